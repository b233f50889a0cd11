"""What every TopSpin puzzle can do, however it stores its pieces."""

from abc import ABC, abstractmethod


class TopSpin(ABC):
    """A ring of numbered pieces, with a window that can reverse the first few."""

    @abstractmethod
    def shift_left(self) -> None:
        """Move every piece one place to the left: 1 2 3 4 5 becomes 2 3 4 5 1."""

    @abstractmethod
    def shift_right(self) -> None:
        """Move every piece one place to the right: 1 2 3 4 5 becomes 5 1 2 3 4."""

    @abstractmethod
    def spin(self) -> None:
        """Reverse the pieces in the window."""

    @abstractmethod
    def is_solved(self) -> bool:
        """Tell whether the pieces, read from the window on, are in numerical order."""
