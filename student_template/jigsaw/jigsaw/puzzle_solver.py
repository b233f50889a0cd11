class PuzzleSolver:
    def solve(self, rows, columns, pieces):
        # TODO: return the pieces as a list of rows, or say which is missing and exit.
        raise NotImplementedError

    def _find_piece(self, top_wanted, left_wanted):
        # TODO: look for the piece with these edges. Add parameters if you need them.
        raise NotImplementedError
