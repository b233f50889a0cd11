"""How an assignment declares the classes that students must write."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar, get_args, get_origin

from grader.errors import GraderFault
from grader.judge.current import current_trial
from grader.languages.facts import Call, Kind, Reference
from grader.result.scoring import MANUAL_RULE
from grader.rubric.model import AssignmentRubric
from grader.workers.names import CONSTRUCTOR

Method = TypeVar("Method", bound=Callable[..., Any])
# A declared class, or one of its methods.
Member = Callable[..., Any]
# A whole number of 64 bits. A plain `int` has 32 in Java.
Long = Annotated[int, "long"]


class Required(Reference):
    """A class that students write. Each instance is a handle to one of theirs, in a worker.

    List the methods with `...` for a body. Calling one calls the student's, however they spelt it.
    """

    declaration: ClassVar[dict[str, Any]]

    def __init__(self) -> None:
        """Take no arguments, unless a constructor is declared."""

    def __init_subclass__(cls, kind: Kind = "class") -> None:
        methods = {CONSTRUCTOR: Required.__init__} | {
            name: inspect.unwrap(function)
            for ancestor in reversed(cls.__mro__[: cls.__mro__.index(Required)])
            for name, function in vars(ancestor).items()
            if inspect.isfunction(function)
        }
        declared = [
            _declare(name, each) for name, each in methods.items() if each is not Required.__init__
        ]
        ancestors = [vars(each).get("declaration", {}) for each in cls.__mro__[1:]]
        bases = [each["name"] for each in ancestors if each.get("kind") == "interface"]
        cls.declaration = {"name": cls.__name__, "kind": kind, "bases": bases, "methods": declared}
        for name, function in methods.items():
            setattr(cls, name, _remote(cls.__name__, name, function))

    def __repr__(self) -> str:
        return f"<{self.class_name} object>"


class Opaque(Reference):
    """An object of a class that the assignment does not declare. It equals only itself."""

    def __repr__(self) -> str:
        return f"<{self.class_name} object>"


def also_named(*names: str) -> Callable[[Method], Method]:
    """Accept other names for a declared method. Other letter cases need no mention."""

    def mark(method: Method) -> Method:
        vars(method)["also_named"] = names
        return method

    return mark


def member_name(member: Member) -> str:
    """Give "Class" or "Class.method"."""
    if isinstance(member, type) and issubclass(member, Required):
        return member.__name__
    name: str | None = getattr(member, "member_name", None)
    if name is None:
        raise GraderFault(f"{member!r} is not a declared class or method")
    return name


@dataclass(frozen=True)
class Rule:
    """What the handout asks for a criterion, in a sentence, and the freedom that it leaves."""

    text: str
    accepted: str


@dataclass(frozen=True)
class NoPolicies:
    pass


@dataclass(frozen=True, kw_only=True)
class Assignment:
    name: str
    # The folder whose test_*.py files are the checks.
    checks: Path
    classes: tuple[type[Required], ...]
    # What the file, or the class, that is run as the program is named after.
    program: str | None = None
    # For each class that others lean on, a plain class with the same methods.
    stand_ins: Mapping[type[Required], Callable[..., object]] = field(default_factory=dict)
    # A dataclass with a field for each of the rubric's policies.
    policies: type = NoPolicies
    # From the policies: each criterion's rule, and each marked passage of the handout.
    rules: Callable[[Any], Mapping[str, Rule]]
    rulings: Callable[[Any], Mapping[str, str]] = lambda policies: {}
    # The name of the archive to hand in, with {name} and perhaps {partner}.
    archive: str
    # Parts of the work to add up apart, each with the beginnings of its criteria's names.
    subtotals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def stated_rules(self, rubric: AssignmentRubric) -> dict[str, Rule]:
        """Give each criterion's rule under a rubric, with those that a person marks."""
        rules = dict(self.rules(rubric.policies))
        for name, text in rubric.manual.items():
            usual = rules[name].text if name in rules else MANUAL_RULE
            rules[name] = Rule(text or usual, MANUAL_RULE)
        return rules


def _declare(name: str, function: Callable[..., Any]) -> dict[str, Any]:
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())[1:]
    return {
        "name": name,
        "also": getattr(function, "also_named", ()),
        "parameters": [each.name for each in parameters],
        "variadic": any(each.kind is each.VAR_POSITIONAL for each in parameters),
        "types": [_type_name(each.annotation) for each in parameters],
        "returns": _type_name(signature.return_annotation),
    }


def _type_name(annotation: Any) -> str:
    """Name a type in terms that fit any language."""
    if annotation == Long:
        return "long"
    if get_origin(annotation) is list:
        return f"list[{_type_name(get_args(annotation)[0])}]"
    if annotation is None or isinstance(annotation, str):
        return str(annotation)
    kind = get_origin(annotation) or annotation
    is_declared = isinstance(kind, type) and issubclass(kind, Required)
    return kind.__name__ if is_declared or kind in (int, float, bool, str, dict) else "Any"


def _remote(owner: str, method: str, function: Callable[..., Any]) -> Callable[..., Any]:
    shows_result = function.__annotations__.get("return") is not None

    @wraps(function)
    def call(handle: Required, *arguments: Any) -> Any:
        trial = current_trial()
        if method == CONSTRUCTOR:
            return trial.construct(owner, [handle], [list(arguments)])
        return trial.call([Call(owner, method, handle, list(arguments), 1, shows_result)]).values[0]

    vars(call).update(member_name=f"{owner}.{method}", shows_result=shows_result)
    return call
