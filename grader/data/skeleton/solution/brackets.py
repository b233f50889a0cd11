from stack import Stack

CLOSERS = {"(": ")", "[": "]"}


def is_balanced(text: str) -> bool:
    awaited = Stack()
    for bracket in text:
        if bracket in CLOSERS:
            awaited.push(CLOSERS[bracket])
        elif awaited.size() == 0 or awaited.pop() != bracket:
            return False
    return awaited.size() == 0
