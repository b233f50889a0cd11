class BoundedQueue:
    def __init__(self, capacity):
        raise NotImplementedError

    def add(self, item):
        raise NotImplementedError

    def take(self):
        raise NotImplementedError

    def size(self):
        raise NotImplementedError
