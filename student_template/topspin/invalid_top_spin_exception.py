# TODO: make this a runtime error.
class InvalidTopSpinException:
    pass
