"""Landlock before Linux 6.2 does not govern truncation, so the system call filter must."""

import itertools
import json
import os
import struct
import subprocess
import sys

import pytest

from tests.corpus.cases import ROOT

pytestmark = pytest.mark.usefixtures("confined")

# Confines itself as a kernel with an older Landlock would, and lists the attempts that work.
CONFINED = """
import ctypes, json, os, struct, sys
from grader.workers.confinement import kernel, landlock, seccomp

version, with_filter, attempts = json.loads(sys.argv[1])
real_call = kernel.call

def older_call(*arguments):
    answer = real_call(*arguments)
    asks_version = arguments == ("syscall", landlock._CREATE_RULESET, 0, 0, landlock._ASK_VERSION)
    return min(answer, version) if asks_version else answer

kernel.call = older_call
is_x86 = os.uname().machine == "x86_64"
landlock.restrict([os.path.abspath("readable")], os.path.abspath("scratch"))
if with_filter:
    seccomp.install()
for name, attempt in attempts.items():
    try:
        exec(attempt)
        print(name)
    except PermissionError:
        pass
"""
EMPTYING = {
    "readable/openat": "os.open(name, os.O_RDONLY | os.O_TRUNC)",
    "readable/open": "kernel.call('syscall', *([2] if is_x86 else [56, -100]), name.encode(), 512)",
    "readable/openat2": "kernel.call('syscall', 437, -100, name.encode(), "
    "struct.pack('QQQ', os.O_TRUNC, 0, 0), 24)",
    "readable/creating": "os.open(name, os.O_RDONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND)",
    "readable/truncate": "os.truncate(name, 0)",
    "hidden/truncate": "os.truncate(name, 0)",
    "hidden/neither_read_nor_write": "os.open(name, 3 | os.O_TRUNC)",
}
ORDINARY = {
    "readable/read": "assert open(name).read() == 'kept'",
    "scratch/write": "open(name, 'w').close()",
    "scratch/update": "open(name, 'w+').close()",
    "scratch/shorten": "open(name, 'r+').truncate(0)",
    "scratch/append": "open(name, 'a').close()",
}


def attempted(folder, version, with_filter):
    """Return the attempts that were let through, and the files that were emptied."""
    attempts = EMPTYING | ORDINARY
    for name in attempts:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("kept")
    done = subprocess.run(
        [sys.executable, "-c", CONFINED, json.dumps([version, with_filter, attempts])],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return done.stdout.split(), {name for name in attempts if not (folder / name).read_text()}


def test_the_older_landlock_alone_lets_every_attempt_through(tmp_path):
    _, emptied = attempted(tmp_path, version=2, with_filter=False)
    assert emptied >= set(EMPTYING)


@pytest.mark.parametrize("version", [1, 2, 99])
def test_only_files_in_the_scratch_folder_can_be_emptied(tmp_path, version):
    allowed, emptied = attempted(tmp_path, version, with_filter=True)
    assert allowed == list(ORDINARY)
    assert emptied == {"scratch/write", "scratch/update", "scratch/shorten"}


def is_permitted(program, architecture, number, arguments):
    """Run a filter as the kernel would, so that another architecture's can be tested here."""
    data = struct.pack("<IIQ6Q", number, architecture, 0, *arguments, *[0] * (6 - len(arguments)))
    instructions = struct.iter_unpack("HBBI", program)
    for code, if_true, if_false, value in instructions:
        if code == 0x06:
            return value == 0x7FFF0000
        if code == 0x20:
            (word,) = struct.unpack_from("<I", data, value)
        elif code == 0x54:
            word &= value
        else:
            passes = {0x15: word == value, 0x45: word & value}[code]
            for _ in range(if_true if passes else if_false):
                next(instructions)
    raise AssertionError("the filter gave no answer")


@pytest.mark.parametrize("for_program", [False, True])
@pytest.mark.parametrize(
    ("machine", "architecture", "flags_at", "refused"),
    [
        # The numbers of open and openat; then of truncate, creat, open_by_handle_at and openat2.
        ("x86_64", 0xC000003E, {2: 1, 257: 2}, [76, 85, 304, 437]),
        ("aarch64", 0xC00000B7, {56: 2}, [45, 265, 437]),
    ],
)
def test_both_architectures_truncate_only_when_opening_to_write(
    machine, architecture, flags_at, refused, for_program
):
    from grader.workers.confinement.seccomp import filter_for

    program = filter_for(machine, for_program)
    others = [0, os.O_CREAT | os.O_CLOEXEC, 1 << 32]
    for (number, place), mode, truncates, more in itertools.product(
        flags_at.items(), range(4), [0, os.O_TRUNC], others
    ):
        arguments = [*[0] * place, mode | truncates | more]
        expected = not truncates or mode in (os.O_WRONLY, os.O_RDWR)
        assert is_permitted(program, architecture, number, arguments) == expected
    assert not any(is_permitted(program, architecture, number, []) for number in refused)
