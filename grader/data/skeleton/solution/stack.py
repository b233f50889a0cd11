class Stack:
    """Gives its items back, the newest first."""

    def __init__(self) -> None:
        self._items: list[str] = []

    def push(self, item: str) -> None:
        self._items.append(item)

    def pop(self) -> str:
        return self._items.pop()

    def size(self) -> int:
        return len(self._items)
