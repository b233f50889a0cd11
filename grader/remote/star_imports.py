"""Works out what `from lab import *` gives, before there is any submission to ask."""

import builtins
import dis
from collections.abc import Collection, Iterator, Mapping
from types import CodeType, FrameType


def names_to_import(
    module: str, in_templates: Mapping[str, Collection[str]], importer: FrameType
) -> list[str]:
    """Return the template's names, and any other that the importing file uses and lacks."""
    elsewhere = {name for names in in_templates.values() for name in names}
    unknown = set(_globals_used(importer.f_code)) - elsewhere
    unknown -= {*importer.f_globals, *vars(builtins)}
    return sorted(name for name in {*in_templates[module], *unknown} if name[0].isalpha())


def _globals_used(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_used(constant)
