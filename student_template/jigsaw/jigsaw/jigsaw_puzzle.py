class JigsawPuzzle:
    def main(self):
        # TODO: create a puzzle, print it, solve it, check it and print it again.
        raise NotImplementedError

    def print(self, grid):
        # TODO: draw each piece in a box.
        raise NotImplementedError


if __name__ == "__main__":
    JigsawPuzzle().main()
