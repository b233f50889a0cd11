class Stack:
    def push(self, item):
        raise NotImplementedError

    def pop(self):
        raise NotImplementedError

    def size(self):
        raise NotImplementedError
