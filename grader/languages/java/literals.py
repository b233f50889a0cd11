"""Writes a check's values as Java, each in the type that the student's parameter has."""

import json
import math
from collections import deque
from collections.abc import Callable, Collection, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from types import FunctionType, MethodType
from typing import Any

from grader.contract.names import normalize_name
from grader.contract.types import Type
from grader.languages.calls import Handle, link_of
from grader.languages.examples import holds_objects, one_to_a_line
from grader.languages.functions import as_lambda
from grader.languages.java.naming import ARRAY, BOXES, OBJECT, boxed, simple_name, write_type
from grader.languages.java.surveys import JavaClass

_SEQUENCES = (list, tuple, set, frozenset, deque, range)
# The class to make for a parameter of each of these types. Any other is made as it is.
_IMPLEMENTATIONS = {
    **dict.fromkeys(("List", "Collection", "Iterable", "Iterator", "Stream"), "ArrayList"),
    **dict.fromkeys(("Queue", "Deque"), "LinkedList"),
    **dict.fromkeys(("Set", "HashSet"), "LinkedHashSet"),
    **dict.fromkeys(("SortedSet", "NavigableSet"), "TreeSet"),
    **dict.fromkeys(("Map", "HashMap"), "LinkedHashMap"),
    **dict.fromkeys(("SortedMap", "NavigableMap"), "TreeMap"),
}
_COPYING_COLLECTIONS = {
    *("ArrayList", "LinkedList", "LinkedHashSet", "TreeSet", "ArrayDeque", "PriorityQueue"),
    "Vector",
}
_TIME_CLASSES = {date: "LocalDate", time: "LocalTime", datetime: "LocalDateTime"}
_TYPES_OF_SCALARS = {bool: "Boolean", float: "Double", str: "String", Decimal: "BigDecimal"}
# Python refuses to write a much longer integer in decimal.
_WIDEST_DECIMAL_BITS = 10_000


class LiteralWriter:
    def __init__(
        self,
        classes: Mapping[str, JavaClass],
        write_handle: Callable[[Handle], str],
        declare: Callable[[str, str, str], str],
        add_line: Callable[[str], None],
    ) -> None:
        """`declare` takes a type, a name and a value, and returns the new variable's name."""
        # False once a value has come up that Java code cannot make, such as a Python function.
        self.is_complete = True
        self._classes = {normalize_name(name): owner for name, owner in classes.items()}
        self._write_handle = write_handle
        self._declare = declare
        self._add_line = add_line
        self._seen: set[int] = set()

    def begin_call(self) -> None:
        self._seen.clear()

    def write(self, value: Any, java: Type = OBJECT) -> str:
        name = simple_name(java)
        if name.startswith("Optional") and normalize_name(name) not in self._classes:
            if value is None:
                return f"{name}.empty()"
            inner = java.argument(0) if java.arguments else Type(name[8:].lower() or OBJECT.name)
            return f"{name}.of({self.write(value, inner)})"
        if isinstance(value, Handle):
            return self._write_handle(value)
        if isinstance(value, Enum):
            return self.enum_constant(type(value).__name__, value.name, java)
        if isinstance(value, (dict, *_SEQUENCES)):
            return self._container(value, self.concrete_type(value, java))
        return self._scalar(value, java)

    def enum_constant(self, class_name: str, member: str, java: Type = OBJECT) -> str:
        """Write the student's constant that has the name of an enum's member."""
        for name in (simple_name(java), class_name):
            owner = self._classes.get(normalize_name(name))
            for constant in owner.constants if owner else ():
                if owner and normalize_name(constant) == normalize_name(member):
                    return f"{owner.name}.{constant}"
        return self._unwritable(f"{class_name}.{member}")

    def concrete_type(self, value: Any, java: Type) -> Type:
        """Return a type for a value, with whatever the parameter leaves open filled in."""
        if simple_name(java) in ("Any", "Object", "Comparable") or self._is_variable(java):
            return self._type_of([value])
        if java.name == ARRAY and isinstance(value, _SEQUENCES):
            item = java.argument(0)
            return java if item == OBJECT else Type(ARRAY, (self._item_type(value, item),))
        if isinstance(value, dict):
            keys, items = java.argument(0), java.argument(1)
            parts = self._item_type(value, keys), self._item_type(value.values(), items)
            return Type(java.name, parts)
        if isinstance(value, _SEQUENCES) and len(java.arguments) == 1:
            return Type(java.name, (self._item_type(value, java.argument(0)),))
        return java

    def _is_variable(self, java: Type) -> bool:
        """Return whether a type looks like a type variable, such as T."""
        is_short = len(java.name.rstrip("0123456789")) == 1
        return is_short and normalize_name(java.name) not in self._classes

    def _item_type(self, items: Collection[Any], java: Type) -> Type:
        if java.name in ("Any", "Comparable") or self._is_variable(java):
            return self._type_of(items)
        if java.arguments and items:
            first = next(iter(items))
            return java if first is items else self.concrete_type(first, java)
        return java

    def _type_of(self, values: Collection[Any], depth: int = 0) -> Type:
        """Return the type that the worker gives values where it is free to choose."""
        present = [value for value in values if value is not None]
        kinds = set(map(type, present))
        if len(kinds) != 1 or depth > 5:
            return OBJECT
        first = present[0]
        if isinstance(first, Handle | Enum):
            name = link_of(first).class_name if isinstance(first, Handle) else type(first).__name__
            owner = self._classes.get(normalize_name(name))
            return Type(owner.name) if owner else OBJECT
        if isinstance(first, dict):
            keys = [key for mapping in present for key in mapping]
            items = [item for mapping in present for item in mapping.values()]
            return Type("Map", (self._type_of(keys, depth + 1), self._type_of(items, depth + 1)))
        if isinstance(first, _SEQUENCES):
            inner = self._type_of([item for row in present for item in row], depth + 1)
            return Type("Set" if isinstance(first, set | frozenset) else "List", (inner,))
        if kinds == {int}:
            return Type(_integer_class(max(present, key=_bits)))
        return Type(_TYPES_OF_SCALARS.get(type(first), OBJECT.name))

    def _container(self, value: Any, java: Type) -> str:
        if self._is_repeated(value):
            return self._unwritable("...")
        name = simple_name(java)
        if isinstance(value, dict):
            return self._map(value, java)
        items = _in_order(value)
        if java.name == ARRAY:
            return f"new {_erased(java)} {self._array_items(items, java.argument(0))}"
        if name == "Entry" and len(items) == 2:
            pair = (self.write(items[place], java.argument(place)) for place in (0, 1))
            return f"new AbstractMap.SimpleEntry<>({', '.join(pair)})"
        owner = self._classes.get(normalize_name(name))
        if owner and owner.components and len(owner.components) == len(items):
            return f"new {owner.name}({', '.join(self.write(item) for item in items)})"
        return self._collection(items, java)

    def _is_repeated(self, value: Any) -> bool:
        """Return whether a call has had this container already. A literal cannot be shared."""
        if not isinstance(value, list | dict | set | deque):
            return False
        is_repeated = id(value) in self._seen
        self._seen.add(id(value))
        return is_repeated

    def _array_items(self, items: list[Any], item_type: Type) -> str:
        written = [
            self._array_items(_in_order(item), item_type.argument(0))
            if item_type.name == ARRAY and isinstance(item, _SEQUENCES)
            else self.write(item, item_type)
            for item in items
        ]
        if holds_objects(items):
            return one_to_a_line("{", written, "}")
        return f"{{{', '.join(written)}}}"

    def _collection(self, items: list[Any], java: Type) -> str:
        name, item_type = simple_name(java), java.argument(0)
        made = _IMPLEMENTATIONS.get(name, name)
        written = [self.write(item, item_type) for item in items]
        # A single array or null would be taken for the whole of asList's arguments.
        is_ambiguous = len(items) == 1 and (items[0] is None or item_type.name == ARRAY)
        listing = "Collections.singletonList" if is_ambiguous else "Arrays.asList"
        listed = f"{listing}({', '.join(written)})"
        if name in ("Iterator", "Stream"):
            return f"{listed}.{name.lower()}()"
        if made in _COPYING_COLLECTIONS:
            return f"new {made}<>({listed})" if items else f"new {made}<>()"
        variable = self._declare(write_type(java), "values", _empty(java, made))
        self._add_line(f"{variable}.addAll({listed});")
        return variable

    def _map(self, mapping: dict[Any, Any], java: Type) -> str:
        """Write a map as statements, which keep its order and allow null."""
        made = _IMPLEMENTATIONS.get(simple_name(java), simple_name(java))
        variable = self._declare(write_type(java), "map", _empty(java, made))
        for key, item in mapping.items():
            pair = self.write(key, java.argument(0)), self.write(item, java.argument(1))
            self._add_line(f"{variable}.put({', '.join(pair)});")
        return variable

    def _scalar(self, value: Any, java: Type) -> str:
        name = simple_name(java)
        if value is None or isinstance(value, bool):
            return json.dumps(value)
        if isinstance(value, int | float | Decimal):
            return _number(value, simple_name(boxed(java)), is_boxed=name not in BOXES)
        if isinstance(value, str | PurePath):
            return _text(value, java)
        if isinstance(value, bytes | bytearray):
            signed = (str(byte - 256 if byte > 127 else byte) for byte in value)
            return f"new byte[] {{{', '.join(signed)}}}"
        if type(value) in _TIME_CLASSES:
            return f'{_TIME_CLASSES[type(value)]}.parse("{value.isoformat()}")'
        return self._unwritable(f"/* {_description(value)} */ ...")

    def _unwritable(self, text: str) -> str:
        self.is_complete = False
        return text


def _description(value: Any) -> str:
    """Describe one of the check's own objects: a function by its name, or else by its code."""
    if not isinstance(value, FunctionType | MethodType):
        return f"the check's {type(value).__name__}"
    if isinstance(value, MethodType) or value.__name__ != "<lambda>":
        return f"the check's function {value.__name__}"
    source = as_lambda(value)
    return f"in Python, {source}" if source and "*/" not in source else "the check's function"


def _in_order(items: Any) -> list[Any]:
    """List a collection's items. A set's are sorted, so that an example is the same each time."""
    return sorted(items, key=repr) if isinstance(items, set | frozenset) else list(items)


def _empty(java: Type, made: str) -> str:
    if made in ("EnumSet", "EnumMap"):
        enum = f"{java.argument(0).name}.class"
        return f"EnumSet.noneOf({enum})" if made == "EnumSet" else f"new EnumMap<>({enum})"
    return f"new {made}<>()"


def _erased(java: Type) -> str:
    return f"{_erased(java.argument(0))}[]" if java.name == ARRAY else java.name


def _bits(number: int) -> int:
    return (~number if number < 0 else number).bit_length()


def _integer_class(number: int) -> str:
    if _bits(number) < 32:
        return "Integer"
    return "Long" if _bits(number) < 64 else "BigInteger"


def _number(value: int | float | Decimal, wanted: str, is_boxed: bool) -> str:
    if not isinstance(value, int) and not math.isfinite(value):
        owner = "Float" if wanted == "Float" else "Double"
        if math.isnan(value):
            return f"{owner}.NaN"
        return f"{owner}.POSITIVE_INFINITY" if value > 0 else f"{owner}.NEGATIVE_INFINITY"
    is_floating = wanted in ("Double", "Float")
    if wanted == "BigDecimal" or (isinstance(value, Decimal) and not is_floating):
        return f'new BigDecimal("{value}")'
    if is_floating or not isinstance(value, int):
        return f"{float(value)}f" if wanted == "Float" else repr(float(value))
    natural = _integer_class(value)
    if "BigInteger" in (wanted, natural):
        if _bits(value) > _WIDEST_DECIMAL_BITS:
            return f'new BigInteger("{value:x}", 16)'
        return f'new BigInteger("{value}")'
    literal = f"{value}L" if natural == "Long" or (wanted == "Long" and is_boxed) else str(value)
    if wanted in ("Short", "Byte"):
        return f"({wanted.lower()}) {literal}"
    return f"(int) {literal}" if (wanted, natural) == ("Integer", "Long") else literal


def _text(value: str | PurePath, java: Type) -> str:
    name, quoted = simple_name(java), json.dumps(str(value))
    if name in ("char", "Character") and len(str(value)) == 1:
        return "'\\''" if value == "'" else f"'{quoted[1:-1]}'"
    if java == Type(ARRAY, (Type("char"),)):
        return f"{quoted}.toCharArray()"
    if name in ("File", "StringBuilder"):
        return f"new {name}({quoted})"
    is_path = name == "Path" or (isinstance(value, PurePath) and name != "String")
    return f"Path.of({quoted})" if is_path else quoted
