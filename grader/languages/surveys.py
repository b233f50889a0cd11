"""The worker's survey of each file, which it makes before any student code has run."""

from msgspec import Struct


class MethodSurvey(Struct, frozen=True):
    name: str
    line: int
    documented: bool = False


class ClassSurvey(Struct, frozen=True):
    name: str
    line: int
    bases: tuple[str, ...] = ()
    documented: bool = False
    empty: bool = False
    has_code: bool = True
    # The functions of a file, which stand as a class.
    is_module: bool = False
    methods: tuple[MethodSurvey, ...] = ()


class ParseError(Struct, frozen=True):
    line: int
    text: str


class FileSurvey(Struct, frozen=True):
    classes: tuple[ClassSurvey, ...]
    error: ParseError | None = None
    # Syntax that the rubric's Python does not have.
    too_new: ParseError | None = None
    compares_identity: bool = False
    has_relative_import: bool = False
    # Read by the map of imports.
    defines: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    # Whether running the file does more than define things.
    runs: bool = False
    statement_lines: tuple[int, ...] = ()
