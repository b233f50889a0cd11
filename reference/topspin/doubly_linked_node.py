"""One link of a circular chain."""


class DoublyLinkedNode:
    """Holds a value, and knows the nodes on either side of it."""

    def __init__(self, value: int) -> None:
        """Make a ring of one: the node is its own neighbour, so no link is ever None."""
        self.value = value
        self.previous = self
        self.next = self

    def insert_before(self, other: "DoublyLinkedNode") -> None:
        """Join the ring of the other node, just before it."""
        self.previous = other.previous
        self.next = other
        other.previous.next = self
        other.previous = self
