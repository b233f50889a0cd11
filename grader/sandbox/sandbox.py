"""A source of workers, confined as well as this machine allows."""

import os
import sys
import tempfile
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from grader.contract.packages import Packages
from grader.errors import GraderError, suggest
from grader.files.storage import MB
from grader.rubric.model import Limits
from grader.sandbox.packages import find_packages
from grader.sandbox.process import Runtime
from grader.sandbox.scratch import Scratch
from grader.sandbox.shortages import Shortages
from grader.sandbox.worker import Worker
from grader.workers.cleaning import remove_tree

if TYPE_CHECKING:
    from grader.sandbox.forked import ForkingLauncher
    from grader.sandbox.spawned import SpawningLauncher

Resident = TypeVar("Resident")

LAYERS = {
    "limits": "the kernel caps file size, open files and, on Linux, memory",
    "privileges": "no capabilities, and no way to gain any",
    "user": "a grader that is root runs student code as nobody",
    "landlock": "no files but its own copy and, to read, the runtime",
    "seccomp": "no new processes, no sockets, no signals to other processes",
}
_OPTIONAL = ["fork", "user", "landlock", "seccomp"]


def missing_protection(layers: list[str]) -> list[str]:
    """Name the layers without which strangers' code should not be run."""
    return [name for name in ("landlock", "seccomp") if name not in layers]


class Sandbox:
    def __init__(self, seed: int, packages: tuple[str, ...] = (), traces: bool = False) -> None:
        """Workers may import the `packages`. `traces` runs them under coverage.py."""
        self.packages = find_packages(packages)
        coverage_home = str(distribution("coverage").locate_file("")) if traces else ""
        disabled = _disabled_features()
        self._residents: dict[object, Any] = {}
        self._temporary = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self.shortages = Shortages(self._temporary)
        try:
            self._launcher = _start_launcher(
                self._temporary, seed, disabled, coverage_home, self.packages
            )
        except BaseException:
            remove_tree(self._temporary)
            raise

    @property
    def layers(self) -> list[str]:
        return self._launcher.greeting.layers

    def require_packages(self) -> None:
        """Wait until the packages are loaded, and stop the run if one cannot be."""
        if failure := self._launcher.greeting.package_failure:
            raise GraderError(f"The rubric's package {failure}. Nothing was graded.")

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_details: object) -> None:
        try:
            for resident in self._residents.values():
                resident.close()
        finally:
            self._launcher.close()
            remove_tree(self._temporary)

    def resident(self, kind: Callable[..., Resident], *arguments: object) -> Resident:
        """Return an object that lasts as long as the sandbox, such as a warm compiler.

        The first call makes it, from the sandbox and the arguments.
        """
        if kind not in self._residents:
            self._residents[kind] = kind(self, *arguments)
        return cast(Resident, self._residents[kind])

    def share(self, name: str, data: bytes) -> Path:
        """Put a file where workers can be allowed to read it."""
        path = self._temporary / name
        path.write_bytes(data)
        path.chmod(0o644)
        return path

    def make_scratch(self, files: dict[str, bytes], limits: Limits) -> Scratch:
        user = self._launcher.greeting.user
        if user is not None:
            # That user may pass through to its own folder, but not list the others.
            self._temporary.chmod(0o711)
        return Scratch(self._temporary, files, limits.scratch_mb * MB, user, self.shortages)

    def start_worker(
        self, scratch: Scratch, limits: Limits, runtime: Runtime | None = None
    ) -> Worker:
        scratch.tidy()
        memory_bytes = limits.memory_mb * MB + self._launcher.greeting.package_bytes
        if runtime:
            memory_bytes = runtime.memory_bytes
        return Worker(
            self._launcher.start(scratch, memory_bytes, runtime), scratch, limits, memory_bytes
        )


def _start_launcher(
    temporary: Path, seed: int, disabled: list[str], coverage_home: str, packages: Packages
) -> "ForkingLauncher | SpawningLauncher":
    # Packages use macOS's own libraries, such as Accelerate, which crash after a fork.
    is_unsafe = sys.platform == "darwin" and packages.homes
    # Each is imported only where it is used, since Windows has no termios.
    if hasattr(os, "fork") and "fork" not in disabled and not is_unsafe:
        from grader.sandbox import forked

        return forked.ForkingLauncher(temporary, seed, disabled, coverage_home, packages)
    from grader.sandbox import spawned

    return spawned.SpawningLauncher(seed, coverage_home, packages)


def available_layers() -> list[str]:
    with Sandbox(seed=0) as sandbox:
        return sandbox.layers


def _disabled_features() -> list[str]:
    """Read GRADER_DISABLE, which lets one machine behave like a poorer one."""
    names = os.environ.get("GRADER_DISABLE", "").replace(",", " ").split()
    for name in names:
        if name not in _OPTIONAL:
            raise GraderError(f"GRADER_DISABLE cannot hold {name!r}. {suggest(name, _OPTIONAL)}")
    return names
