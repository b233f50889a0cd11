"""Rules on how the code is written: what it may not use, and that it must be recursive."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from grader.checks.forbidden import Forbidden
from grader.checks.targets import Target, Targets
from grader.contract.problems import Location, Problem
from grader.contract.usage import Piece
from grader.errors import CheckError
from grader.languages.facts import Unavailable
from grader.languages.outline import bare_code
from grader.languages.project import Project
from grader.languages.usage import UsageMap
from grader.remote.current import current_session
from grader.remote.failures import Blocked, Failure, NeedsReview, Uncatchable

_MOST_SHOWN = 10
# Not None, which is what `lab.flatten` gives if a student has left it so.
_EVERYWHERE = object()


class _Breach(NamedTuple):
    place: Location
    what: str
    piece: Piece


def expect_without(
    *,
    imports: Iterable[str] = (),
    calls: Iterable[str] = (),
    constructs: Iterable[str] = (),
    within: object = _EVERYWHERE,
    allowed: Iterable[object] = (),
) -> None:
    """Expect none of these in the graded code, or else `within` one part and all that it uses.

    `allowed` names exceptions to the rule, and parts of the student's code to leave out.
    """
    exceptions = _listed(allowed)
    names = [name for name in exceptions if isinstance(name, str)]
    forbidden = Forbidden(_listed(imports), _listed(calls), _listed(constructs), names)
    project, usage = _surveyed()
    targets = Targets(project, usage)
    target = targets.everything() if within is _EVERYWHERE else targets.find(within)
    left_out: set[Piece] = set()
    for part in exceptions:
        with suppress(Blocked, Uncatchable):
            left_out.update([] if isinstance(part, str) else targets.find(part).pieces)
    reached = usage.reached_from(target.pieces, but=left_out)
    _require_readable(reached, usage)
    if breaches := _breaches(reached, usage, forbidden):
        raise _failure(target, breaches, project)
    _require_written(target, reached, project)


def expect_recursion(function: object) -> None:
    """Expect a function to call itself, or to call one that does, directly or through others."""
    project, usage = _surveyed()
    target = Targets(project, usage).find(function)
    if not target.is_function:
        raise CheckError(f"expect_recursion takes one function or method, not all of {target.name}")
    # In `flatten = make_flattener()`, the function is somewhere behind the statement.
    made = [piece.needs for piece in target.pieces if piece.kind == "statement"]
    starts = [*target.pieces, *(piece for numbers in made for piece in usage.numbered(numbers))]
    if any(any(usage.recursive_calls(piece)) for piece in usage.run_by(starts)):
        return
    reached = usage.reached_from(target.pieces)
    _require_readable(reached, usage)
    _require_written(target, reached, project)
    raise Failure(
        f"{target.name} is not recursive.",
        hint="It must call itself, or call a helper that calls itself.",
        at=target.location,
        shows_itself=False,
    )


def _listed(given: Any) -> list[Any]:
    """Take a single name for a list of one, and not for its letters."""
    is_many = isinstance(given, Iterable) and not isinstance(given, str | type)
    return list(given) if is_many and not callable(given) else [given]


def _surveyed() -> tuple[Project, UsageMap]:
    project = current_session().project
    if isinstance(project.usage, Problem):
        raise NeedsReview("The code is too large, or nested too deeply, to see what it uses.")
    return project, project.usage


def _require_readable(reached: list[Piece], usage: UsageMap) -> None:
    for piece in reached:
        if cause := usage.faults.get(piece.number):
            raise Blocked.by(cause)


def _require_written(target: Target, reached: list[Piece], project: Project) -> None:
    """Block a check of code that is still a stub, or still as the template has it."""
    given = [bare_code(path, text) for path, text in project.template.items()]

    def is_work(piece: Piece) -> bool:
        lines = project.sources[piece.file].split("\n")[piece.line - 1 : piece.last_line]
        text = bare_code(piece.file, "\n".join(lines))
        return not piece.stub and not any(text in template for template in given)

    functions = [piece for piece in reached if piece.kind == "function"]
    own = [piece for piece in target.pieces if piece.kind == "function"]
    is_stub = target.is_function and own and all(piece.stub for piece in own)
    # A script, or a function that is made by an assignment, may have only statements.
    code = functions + [
        piece
        for piece in reached
        if piece.kind == "statement" and (piece.uses or piece.calls or piece.needs)
        if not functions or piece.file == project.program
    ]
    needs_no_code = target.is_function and not target.pieces
    if is_stub or not (needs_no_code or any(map(is_work, code))):
        reason = f"{target.name} is not written yet."
        raise Blocked.by(Unavailable(reason, target.location, unwritten=True))


def _breaches(reached: list[Piece], usage: UsageMap, forbidden: Forbidden) -> list[_Breach]:
    def in_piece(piece: Piece) -> Iterator[_Breach]:
        for use in piece.uses:
            if what := forbidden.objection(use):
                yield _Breach(Location(piece.file, use.line), what, piece)
        if forbidden.forbids("recursion"):
            yield from (_Breach(call, "recursion", piece) for call in usage.recursive_calls(piece))

    found = {(one.place, one.what): one for piece in reached for one in in_piece(piece)}
    return sorted(found.values(), key=lambda one: (one.place.file, one.place.line, one.what))


def _failure(target: Target, breaches: list[_Breach], project: Project) -> Failure:
    first = breaches[0]
    is_elsewhere = first.piece.kind == "function" and first.piece not in target.pieces
    through = f" through {first.piece.name}" if is_elsewhere else ""
    places = list(dict.fromkeys(breach.place for breach in breaches))
    lines = []
    for place in places[:_MOST_SHOWN]:
        code = project.sources[place.file].split("\n")[place.line - 1 : place.line]
        lines.append(f"{place.file}:{place.line} {''.join(code).strip()}")
    if len(places) > _MOST_SHOWN:
        lines.append(f"... and {len(places) - _MOST_SHOWN} more")
    return Failure(
        f"{target.name} uses {first.what}{through}, which is not allowed.",
        seen="\n".join(lines),
        at=first.place,
        shows_itself=False,
    )
