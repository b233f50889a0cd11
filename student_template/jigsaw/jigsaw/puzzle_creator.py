class PuzzleCreator:
    def create(self, rows, columns):
        # TODO: return a shuffled, flat list of pieces that fit together.
        raise NotImplementedError

    def shuffle(self, objects):
        # TODO: put the list itself in a random order.
        raise NotImplementedError
