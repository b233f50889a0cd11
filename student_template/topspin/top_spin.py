# TODO: make this an interface, so that every puzzle class must supply these four methods.
class TopSpin:
    def shift_left(self):
        pass

    def shift_right(self):
        pass

    def spin(self):
        pass

    def is_solved(self):
        pass
