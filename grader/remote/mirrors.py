"""Mirrors each of the worker's classes in the judge, so that `isinstance` and `except` work."""

import collections.abc
import sys
from collections.abc import Callable
from types import FunctionType, GeneratorType
from typing import Any

from grader.contract.actions import OPERATORS
from grader.contract.descriptions import ClassShape
from grader.contract.kinds import BASES, LIBRARIES, SHARED_CLASSES
from grader.contract.names import is_special
from grader.contract.values import Garbled
from grader.languages.calls import Link
from grader.remote.proxies import ClassProxy, MakeCall, Proxy, RemoteAttribute, RemoteDoc, operator

# Proxy has these itself, to keep expected values from the worker and never fail to print.
_OWN_OPERATORS = {"__eq__", "__ne__", "__repr__", "__copy__", "__deepcopy__"}
_ITERATORS = {kind.__name__: kind for kind in (GeneratorType, map, filter, zip, enumerate)}
# Raised in a check, their exceptions would steer the test run.
_STEERING_PACKAGES = ("unittest", "doctest", "bdb")


class Mirrors:
    def __init__(self, describe: Callable[[int], list[ClassShape]], send: MakeCall) -> None:
        self._describe = describe
        self._send = send
        self._classes: dict[int, type] = {}
        self._ancestors: dict[int, list[str]] = {}

    def get(self, number: int) -> type | None:
        """Return the mirror of a class, or None if the worker cannot describe it."""
        if number not in self._classes:
            shapes = self._describe(number)
            self._ancestors[number] = [shape.name for shape in reversed(shapes)]
            for shape in shapes:
                if shape.number not in self._classes:
                    self._classes[shape.number] = _same_class(shape) or self._mirror(shape)
        return self._classes.get(number)

    def ancestors(self, number: int) -> list[str]:
        """Return the names of a class and of those that it derives from, nearest first."""
        self.get(number)
        return self._ancestors.get(number, [])

    def _mirror(self, shape: ClassShape) -> type:
        known = [self._classes[number] for number in shape.bases if number in self._classes]
        mirrored = [base for base in known if isinstance(base, ClassProxy)]
        real = [base for base in known if base is not object and base not in mirrored]
        has_value = any(issubclass(base, BASES) for base in known)
        members = self._members(shape, has_value)
        overrides = {"__eq__", "__repr__"}.intersection(shape.operators)
        members["_grader_overrides"] = frozenset(overrides).union(
            *(base._grader_overrides for base in mirrored)
        )
        try:
            mirror: type = ClassProxy(shape.name, (*(tuple(mirrored) or (Proxy,)), *real), members)
        except (TypeError, ValueError) as error:
            raise Garbled from error
        if shape.module == "collections.abc" and shape.name in collections.abc.__all__:
            getattr(collections.abc, shape.name).register(mirror)
        return mirror

    def _members(self, shape: ClassShape, has_value: bool) -> dict[str, Any]:
        operators = set(shape.operators).intersection(OPERATORS) - _OWN_OPERATORS
        members: dict[str, Any] = {name: operator(name) for name in operators}
        if has_value:
            # It must hash like the plain value that it equals.
            members.pop("__hash__", None)
        elif shape.is_unhashable:
            members["__hash__"] = None
        if shape.module == "builtins" and shape.name in _ITERATORS:
            # `isinstance`, and so `inspect.isgenerator`, believes this.
            members["__class__"] = property(lambda _: _ITERATORS[shape.name])
        elif drawn := _matplotlib_class(shape):
            members["__class__"] = property(lambda _: drawn)
        for names, is_method in ((shape.methods, True), (shape.attributes, False)):
            ordinary = [name for name in names if not is_special(name) and "_grader_" not in name]
            members |= {name: RemoteAttribute(name, is_method) for name in ordinary}
        # An abstract class's own bookkeeping.
        members.pop("_abc_impl", None)
        return members | {
            "__module__": shape.module,
            "__doc__": RemoteDoc(shape.doc),
            "_grader_link": Link(shape.number, shape.name, is_class=True),
            "_grader_send": staticmethod(self._send),
        }


def _same_class(shape: ClassShape) -> type | None:
    """Return the judge's own class, for a built-in base or a library's exception."""
    shared = SHARED_CLASSES.get(shape.name)
    if shared and shared.__module__ == shape.module:
        is_base = shared is object or shared in BASES or issubclass(shared, BaseException)
        return shared if is_base else None
    package = shape.module.partition(".")[0]
    is_standard = package in sys.stdlib_module_names and package not in _STEERING_PACKAGES
    if not (is_standard or package in LIBRARIES):
        return None
    found = _already_imported(shape)
    if not (isinstance(found, type) and issubclass(found, Exception)):
        return None
    # One of NumPy's that prints itself in its own way needs attributes, which do not cross.
    return found if is_standard or not isinstance(found.__str__, FunctionType) else None


def _matplotlib_class(shape: ClassShape) -> type | None:
    """Return the judge's own class of that name, so that a handle to an Axes is a `plt.Axes`."""
    if shape.module.partition(".")[0] not in ("matplotlib", "mpl_toolkits"):
        return None
    found = _already_imported(shape)
    return found if isinstance(found, type) and found.__module__ == shape.module else None


def _already_imported(shape: ClassShape) -> object:
    """Return what the judge has under a class's full name. The worker's word imports nothing."""
    module = sys.modules.get(shape.module)
    return vars(module).get(shape.name) if module else None
