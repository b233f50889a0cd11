from grader.api import Assignment, Required


class BoundedQueue(Required):
    def __init__(self, capacity: int) -> None: ...
    def add(self, item: int) -> None: ...
    def take(self) -> int: ...
    def size(self) -> int: ...


class Model:
    def __init__(self, capacity):
        self.capacity, self.items = capacity, []

    def add(self, item):
        if len(self.items) == self.capacity:
            raise ValueError("the queue is full")
        self.items.append(item)

    def take(self):
        return self.items.pop(0)

    def size(self):
        return len(self.items)


ASSIGNMENT = Assignment(
    classes=(BoundedQueue,), program="QueueShell", stand_ins={BoundedQueue: Model}
)
