"""Changes to the standard library that make student code quick, harmless and repeatable."""

import os
import random
import site
import subprocess
import time
from typing import Any

from .annotations import add_newer_typing_names
from .guard import Guard
from .scientific import LibrarySettings

_SCREEN_COMMANDS = ("clear", "cls", "color", "title", "pause", "chcp", "tput", "reset")
_real_seed = random.Random.seed
_real_run = subprocess.run
_real_call = subprocess.call


class StdlibPatches:
    def __init__(self, guard: Guard) -> None:
        entropy = self._entropy = random.Random(0)
        self._libraries = LibrarySettings()
        site.setquit()
        add_newer_typing_names()

        def seed_from_entropy(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _real_seed(generator, entropy.getrandbits(128) if a is None else a, version)

        self._seed_shared = seed_from_entropy.__get__(vars(random)["_inst"])
        self._replacements: list[tuple[object, str, object]] = [
            (random.Random, "seed", seed_from_entropy),
            (random, "seed", self._seed_shared),
            (random, "_urandom", entropy.randbytes),
            (os, "urandom", entropy.randbytes),
            (os, "_exit", lambda status: guard.interrupt("exited", int(status) % 256)),
            (os, "system", lambda command: 0),
            (subprocess, "run", _run),
            (subprocess, "call", _call),
            (time, "sleep", guard.sleep),
        ]
        self._originals = [(module, vars(module).copy()) for module in (os, random, time)]

    def renew(self, seed: int) -> None:
        """Undo the student's own patches, and start every source of randomness from the seed."""
        for module, names in self._originals:
            vars(module).update(names)
        for owner, name, replacement in self._replacements:
            setattr(owner, name, replacement)
        self._entropy.seed(seed)
        self._seed_shared()
        self._libraries.renew(seed)


def _only_touches_screen(command: Any) -> bool:
    words = command.split() if isinstance(command, str) else list(command)
    return not words or any(word in _SCREEN_COMMANDS for word in words[:3])


def _run(args: Any, *more: Any, **options: Any) -> Any:
    if _only_touches_screen(args):
        return subprocess.CompletedProcess(args, 0)
    return _real_run(args, *more, **options)


def _call(args: Any, *more: Any, **options: Any) -> int:
    return 0 if _only_touches_screen(args) else _real_call(args, *more, **options)
