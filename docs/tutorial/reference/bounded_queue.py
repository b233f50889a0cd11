class BoundedQueue:
    """Keeps its items in a ring of slots, so that none of them ever moves."""

    def __init__(self, capacity: int) -> None:
        self.slots = [0] * capacity
        self.oldest = 0
        self.count = 0

    def add(self, item: int) -> None:
        if self.count == len(self.slots):
            raise ValueError("the queue is full")
        self.slots[(self.oldest + self.count) % len(self.slots)] = item
        self.count += 1

    def take(self) -> int:
        if self.count == 0:
            raise IndexError("the queue is empty")
        item = self.slots[self.oldest]
        self.oldest = (self.oldest + 1) % len(self.slots)
        self.count -= 1
        return item

    def size(self) -> int:
        return self.count
