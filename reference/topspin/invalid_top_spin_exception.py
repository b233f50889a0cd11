"""The error for a puzzle that cannot exist."""


class InvalidTopSpinException(RuntimeError):
    """No puzzle has the size and spin size that were asked for."""
