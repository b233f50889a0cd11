"""What students must write. Calling one of these methods in a check calls the student's."""

from grader.api import Assignment, Required


class Stack(Required):
    def push(self, item: str) -> None: ...
    def pop(self) -> str: ...
    def size(self) -> int: ...


class Brackets(Required, kind="module"):
    """The functions of brackets.py."""

    @staticmethod
    def is_balanced(text: str) -> bool: ...


class PlainStack:
    """The stack that the student's is compared with. It also stands in for a broken one."""

    def __init__(self) -> None:
        self.items: list[str] = []

    def push(self, item: str) -> None:
        self.items.append(item)

    def pop(self) -> str:
        return self.items.pop()

    def size(self) -> int:
        return len(self.items)


ASSIGNMENT = Assignment(classes=(Stack, Brackets), stand_ins={Stack: PlainStack})
