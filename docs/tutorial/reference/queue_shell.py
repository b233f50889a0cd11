from bounded_queue import BoundedQueue


def answer(queue: BoundedQueue, command: str) -> str:
    try:
        if command == "take":
            return str(queue.take())
        queue.add(int(command.removeprefix("add")))
        return "ok"
    except ValueError:
        return "full"
    except IndexError:
        return "empty"


if __name__ == "__main__":
    queue = BoundedQueue(int(input("Capacity? ")))
    while (command := input("> ")) != "quit":
        print(answer(queue, command))
