# TODO: write a docstring for this class and for each method, here and in every other file.
class PuzzlePiece:
    def __init__(self, top, left, right, bottom):
        # TODO: keep the four edges in private fields.
        raise NotImplementedError

    def get_top(self):
        raise NotImplementedError

    def get_left(self):
        raise NotImplementedError

    def get_right(self):
        raise NotImplementedError

    def get_bottom(self):
        raise NotImplementedError

    def __str__(self):
        # TODO: return [top left right bottom], with each edge shortened to three digits.
        raise NotImplementedError
