"""The types in a declaration, in terms that fit any language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    """A name such as `int` or `list`, or a class's, with the types of its parts."""

    name: str
    arguments: tuple["Type", ...] = ()

    def __str__(self) -> str:
        if not self.arguments:
            return self.name
        return f"{self.name}[{', '.join(map(str, self.arguments))}]"

    def argument(self, index: int) -> "Type":
        return self.arguments[index] if index < len(self.arguments) else ANY

    def innermost(self) -> tuple[int, "Type"]:
        """Return how many lists deep this type is, and the type of the innermost items."""
        if self.name != "list" or not self.arguments:
            return 0, self
        depth, inner = self.arguments[0].innermost()
        return depth + 1, inner


ANY = Type("Any")
NONE = Type("None")
