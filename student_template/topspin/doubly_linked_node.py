# TODO: give a node one value and two links. The names are yours to choose.
class DoublyLinkedNode:
    def __init__(self, value):
        raise NotImplementedError
