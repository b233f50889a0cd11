"""What a worker can tell of a source file without running it."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class MethodSurvey:
    name: str
    line: int
    documented: bool = False
    # It does nothing, refuses to work, or returns the template's placeholder.
    stub: bool = False
    # Its name and its answer, if all that it does is return a constant.
    placeholder: str | None = None
    # It raises NotImplementedError.
    refuses: bool = False
    returns_value: bool = False
    # The fields of its object that it assigns to or alters. "*" stands for any.
    changes: tuple[str, ...] = ()
    # The names that it calls, and those of them that are not its own class's.
    calls: tuple[str, ...] = ()
    outside_calls: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ClassSurvey:
    name: str
    line: int
    bases: tuple[str, ...] = ()
    documented: bool = False
    empty: bool = False
    has_code: bool = True
    # The functions of a file, which stand as a class.
    is_module: bool = False
    methods: tuple[MethodSurvey, ...] = ()


@dataclass(frozen=True)
class ParseError:
    line: int
    text: str


@dataclass(frozen=True, order=True)
class NewFeature:
    """A use of syntax, or of a name in the standard library, that came with Python 3.`minor`."""

    line: int
    minor: int
    name: str


@dataclass(frozen=True, kw_only=True)
class FileSurvey:
    classes: tuple[ClassSurvey, ...]
    functions: tuple[MethodSurvey, ...] = ()
    error: ParseError | None = None
    # The first use of each feature that the rubric's Python does not have.
    too_new: tuple[NewFeature, ...] = ()
    # The error in each cell of a notebook that does not parse.
    left_out: tuple[ParseError, ...] = ()
    compares_identity: bool = False
    has_relative_import: bool = False
    defines: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    # Whether running the file does more than define things.
    runs: bool = False
    statement_lines: tuple[int, ...] = ()

    @property
    def all_methods(self) -> list[MethodSurvey]:
        return [*self.functions, *(method for owner in self.classes for method in owner.methods)]
