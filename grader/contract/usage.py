"""What each piece of a submission uses, and which other pieces it leads to, in any language."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Use(NamedTuple):
    """One use of the language or its library. The student's own names are never uses."""

    # An import is the statement, and a mention is of something that one would import.
    kind: Literal["import", "mention", "call", "construct"]
    # In full, as far as it is known: java.util.Arrays.sort, builtins.sorted, list.sort, while.
    name: str
    line: int


@dataclass(eq=False, repr=False)
class Piece:
    """A part of a file that other code can use on its own. Pieces refer to each other by number."""

    number: int
    # A statement is any other code outside a function, such as a field or a constant.
    kind: Literal["file", "class", "function", "import", "statement"]
    # Within its file, such as Stack.push.
    name: str
    file: str
    line: int
    last_line: int
    stub: bool = False
    # It is the student's own way to try the code out, such as a `main` that is not the program.
    driver: bool = False
    uses: list[Use] = field(default_factory=list)
    # The pieces that it may run, each with the line that does so.
    calls: list[tuple[int, int]] = field(default_factory=list)
    # Those that it depends on in any other way.
    needs: list[int] = field(default_factory=list)
    # Of a file or a class: the pieces that are written in it.
    parts: list[int] = field(default_factory=list)
    # Of a Python file or class: what each of its names stands for, even if imported or inherited.
    names: dict[str, list[int]] = field(default_factory=dict)
