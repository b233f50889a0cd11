def main():
    # TODO: ask for the sizes, scramble a puzzle, and offer the menu until the game is over.
    raise NotImplementedError


if __name__ == "__main__":
    main()
