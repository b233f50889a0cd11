"""The compiler's survey of each Java file, from its syntax alone."""

from msgspec import Struct

from grader.languages.surveys import ClassSurvey, FileSurvey, MethodSurvey


class JavaMethod(MethodSurvey, frozen=True, kw_only=True):
    comment: str
    is_constructor: bool
    overrides: bool
    private: bool
    static: bool
    abstract: bool
    stub: bool
    parameters: list[str]
    types: list[str]
    returns: str
    throws: list[str]
    changes: list[str]
    calls: list[str]
    outside_calls: list[str]
    last_line: int
    # Places in the text count UTF-16 units, as Java does.
    body_start: int
    body_end: int


class JavaClass(ClassSurvey, frozen=True, kw_only=True):
    methods: tuple[JavaMethod, ...] = ()
    comment: str
    binary_name: str
    is_interface: bool
    has_main: bool
    mentions: frozenset[str]
    last_line: int
    start: int
    end: int

    @property
    def is_nested(self) -> bool:
        return self.binary_name.rpartition(".")[2] != self.name


class LayoutSurvey(Struct, frozen=True):
    kind: str
    line: int
    text: str


class JavaFile(FileSurvey, frozen=True, kw_only=True):
    classes: tuple[JavaClass, ...]
    package: str = ""
    layout: tuple[LayoutSurvey, ...] = ()

    def outermost(self, inner: JavaClass) -> JavaClass:
        name = inner.binary_name.partition("$")[0]
        return next((each for each in self.classes if each.binary_name == name), inner)
