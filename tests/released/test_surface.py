"""Every name and flag that the release documents is still there, and takes what it took."""

import json
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

# A check gets the one from `run_program`, and only derives from the other.
NEVER_CALLED = ("Program", "Required")
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(scope="module")
def surfaces(release, today):
    arguments = Path(__file__).with_name("surface.py"), release.root / "docs/api.md"
    printed = [version.python(*arguments, cwd=release.root.parent) for version in (release, today)]
    return [json.loads(done.stdout) for done in printed]


def broken_calls(old, new):
    """Yield each way in which a call that suited the old parameters would go wrong."""
    by_name = {name: (kind, default) for name, kind, default in new}
    for place, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR"):
            if kind not in [each[1] for each in new]:
                yield f"*{name} is gone"
            elif kind == "VAR_POSITIONAL" and new[place][1] != kind:
                yield f"*{name} has moved"
        elif name not in by_name or by_name[name][0] not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is gone, or cannot be given as it was"
        elif kind in BY_POSITION and [each[0] for each in new].index(name) != place:
            yield f"{name} has moved"
        elif default is not None and by_name[name][1] != default:
            yield f"{name} has another default"
    for name, kind, default in new:
        if default is None and not kind.startswith("VAR") and name not in [each[0] for each in old]:
            yield f"{name} is new, and required"


def test_the_api(release, surfaces):
    old, new = (surface["names"] for surface in surfaces)
    page = (release.root / "docs/api.md").read_text("utf-8")
    listed = set(re.findall(r"(?m)^\| `(?:@|with )?(\w+)\(", page))
    assert listed <= {name.rpartition(".")[2] for name in old}
    assert {"describe.methods.outside_calls", "raises.printed", "CallFailed.printed"} <= old.keys()
    assert sorted(old.keys() - new.keys()) == []
    called = [name for name in old if old[name] is not None and name not in NEVER_CALLED]
    faults = {name: list(broken_calls(old[name], new[name] or [])) for name in called}
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_commands(release, surfaces):
    old, new = (surface["commands"] for surface in surfaces)
    page = (release.root / "docs/reference.md").read_text("utf-8")
    flags = {flag for command in old.values() for each in command for flag in each["opts"]}
    assert set(re.findall(r"--[a-z][a-z-]+", page)) <= flags
    for command, parameters in old.items():
        before, now = by_spelling(parameters), by_spelling(new[command])
        for spelling, was in before.items():
            found = now[spelling]
            assert (found["nargs"], found["is_flag"]) == (was["nargs"], was["is_flag"]), spelling
            assert found["multiple"] >= was["multiple"], spelling
            assert found["required"] <= was["required"], spelling
            if found["choices"]:
                assert was["choices"] and set(was["choices"]) <= set(found["choices"]), spelling
        assert [each for each in now.keys() - before.keys() if now[each]["required"]] == []


def by_spelling(parameters):
    """Map each flag, and each argument's position, to its parameter."""
    arguments = [each for each in parameters if each["param_type_name"] == "argument"]
    options = {flag: each for each in parameters if each not in arguments for flag in each["opts"]}
    return dict(enumerate(arguments)) | options
