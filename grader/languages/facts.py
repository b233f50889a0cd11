"""What is known of a submission once it is ready, in terms that fit any language."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.contract.declarations import Declaration
from grader.contract.descriptions import Description, MethodInfo
from grader.contract.problems import Location
from grader.contract.surveys import ClassSurvey
from grader.intake.provided import Provided
from grader.languages.suites import Suite


@dataclass(frozen=True)
class Requirements:
    """What an assignment asks students to write."""

    declarations: tuple[Declaration, ...]
    modules: tuple[str, ...]
    program: str | None
    # The files that students start from, in every language.
    template: Mapping[str, bytes]
    provided: Provided
    suite: Suite | None = None
    # The Python files that a suite runs as programs, named as modules.
    scripts: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """Return the names that their files and classes are likely to have."""
        modules = [name.rpartition(".")[2] for name in (*self.modules, *self.scripts)]
        classes = [declaration.class_name for declaration in self.declarations]
        return [*filter(None, [self.program]), *classes, *modules]


@dataclass(frozen=True)
class Example:
    steps: str
    # The steps as a whole program. None if one of them cannot be written as code.
    program: str | None


@dataclass(frozen=True)
class ClassInfo(Description):
    """A class as the student wrote it, and where."""

    location: Location
    has_empty_body: bool

    @classmethod
    def of(cls, described: Description, location: Location, has_empty_body: bool) -> "ClassInfo":
        return cls(**vars(described), location=location, has_empty_body=has_empty_body)

    def method(self, declared: str) -> MethodInfo | None:
        """Find the student's spelling of a declared method."""
        return next((method for method in self.methods if method.declared == declared), None)


@dataclass(frozen=True)
class Unavailable:
    """Why a class or the program cannot be judged."""

    reason: str
    location: Location | None = None
    unwritten: bool = False

    @classmethod
    def not_written(cls, name: str, survey: ClassSurvey, location: Location) -> "Unavailable":
        why = "none of its methods does anything" if survey.methods else "it has no methods"
        return cls(f"{name} is not written yet: {why}.", location, unwritten=True)


@dataclass(frozen=True)
class Definition:
    """A class or a method, which ought to be documented."""

    name: str
    location: Location
    documented: bool


@dataclass(frozen=True)
class LayoutFault:
    kind: str
    text: str
    location: Location
