"""The compiler's survey of each Java file, from its syntax alone.

Types are as the student wrote them. Offsets in the text count UTF-16 units, as Java does.
"""

from dataclasses import dataclass

from grader.contract.surveys import ClassSurvey, FileSurvey, MethodSurvey


@dataclass(frozen=True, kw_only=True)
class JavaMethod(MethodSurvey):
    comment: str = ""
    is_constructor: bool = False
    overrides: bool = False
    private: bool = False
    static: bool = False
    abstract: bool = False
    type_parameters: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    returns: str
    throws: tuple[str, ...] = ()
    last_line: int
    body_start: int = -1
    body_end: int = -1

    @property
    def signature(self) -> tuple[str, ...]:
        return self.name, *self.types


@dataclass(frozen=True)
class Component:
    """A field of a record."""

    name: str
    type: str


@dataclass(frozen=True, kw_only=True)
class JavaClass(ClassSurvey):
    methods: tuple[JavaMethod, ...] = ()
    comment: str
    binary_name: str
    is_interface: bool
    is_enum: bool
    is_record: bool
    type_parameters: tuple[str, ...]
    # With their type arguments. The superclass is empty if none is written.
    superclass: str
    interfaces: tuple[str, ...]
    components: tuple[Component, ...]
    constants: tuple[str, ...]
    has_main: bool
    mentions: frozenset[str]
    last_line: int
    start: int
    end: int

    @property
    def is_nested(self) -> bool:
        return self.binary_name.rpartition(".")[2] != self.name

    @property
    def all_methods(self) -> list[JavaMethod]:
        """Return the methods, with the accessors and the constructor that a record is given."""
        if not self.components:
            return list(self.methods)
        implicit = [
            JavaMethod(name=part.name, returns=part.type, line=self.line, last_line=self.line)
            for part in self.components
        ]
        constructor = JavaMethod(
            name=self.name,
            is_constructor=True,
            parameters=tuple(part.name for part in self.components),
            types=tuple(part.type for part in self.components),
            returns="",
            line=self.line,
            last_line=self.line,
        )
        written = {method.signature for method in self.methods}
        added = [method for method in (*implicit, constructor) if method.signature not in written]
        return [*self.methods, *added]


@dataclass(frozen=True)
class Import:
    name: str
    static: bool
    line: int
    start: int
    end: int

    def __str__(self) -> str:
        return f"import static {self.name};" if self.static else f"import {self.name};"


@dataclass(frozen=True)
class LayoutSurvey:
    kind: str
    line: int
    text: str


@dataclass(frozen=True, kw_only=True)
class JavaFile(FileSurvey):
    classes: tuple[JavaClass, ...]
    package: str = ""
    import_statements: tuple[Import, ...] = ()
    layout: tuple[LayoutSurvey, ...] = ()

    def outermost(self, inner: JavaClass) -> JavaClass:
        """Return the top-level class that a class is nested in, or the class itself."""
        name = inner.binary_name.partition("$")[0]
        return next((outer for outer in self.classes if outer.binary_name == name), inner)


# A class, after the path of its file.
Found = tuple[str, JavaClass]
