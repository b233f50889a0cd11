# TODO: implement the TopSpin interface, keeping the pieces in a ring of DoublyLinkedNodes.
class LLTopSpin:
    def __init__(self, size, spin_size):
        # TODO: refuse impossible sizes, then set out the pieces 1 to size.
        raise NotImplementedError

    def shift_left(self):
        # TODO: 1 2 3 4 5 becomes 2 3 4 5 1.
        raise NotImplementedError

    def shift_right(self):
        # TODO: 1 2 3 4 5 becomes 5 1 2 3 4.
        raise NotImplementedError

    def spin(self):
        # TODO: reverse the pieces in the window.
        raise NotImplementedError

    def is_solved(self):
        # TODO: return True or False.
        raise NotImplementedError

    def __str__(self):
        # TODO: return the three lines of the board.
        raise NotImplementedError
