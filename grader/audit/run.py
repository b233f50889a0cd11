"""Grades the mutants and rewrites of a right solution, and compares their results."""

import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from pathlib import PurePosixPath
from posixpath import dirname

from grader.audit.model import Audit, Survivor, UnfairRewrite
from grader.audit.mutants import Mutant, mutants_of, style_mutants
from grader.audit.pairs import Pair, WrongPair, pairs_of
from grader.audit.rewrites import rewrites_of
from grader.batch.pool import JudgePool
from grader.contract.notebooks import is_notebook
from grader.errors import GraderError
from grader.files.text import decode, printable
from grader.intake.sources import is_source
from grader.intake.submission import Submission
from grader.result.model import Result, Unreached

# One of each kind that `style_mutants` makes.
_STYLE_MUTANTS = 2


class Auditor:
    def __init__(
        self, solution: Submission, pool: JudgePool, files: str | None, pairs: int
    ) -> None:
        self._solution = solution
        self._most_pairs = pairs
        self._pool = pool
        self._covers_all_files = files is None
        (baseline,) = pool.grade([solution])
        _refuse_unsuitable(baseline)
        self._seed = baseline.seed
        self._criteria = [criterion.id for criterion in baseline.criteria]
        graded = baseline.files or {}
        used = _files_in_use(solution, set(graded.values()))
        names = {name for text in used.values() for name in re.findall(r"\w+", text)}
        chosen = [path for path in used if fnmatch(f"/{path}", f"*/{files or '*'}")]
        if not chosen:
            raise GraderError(f"{solution.name}: none of its files matches {files!r}.")
        mutants = [mutant for path in chosen for mutant in mutants_of(path, used[path], names)]
        data = {path: content for path, content in solution.files.items() if not is_source(path)}
        rewrites = rewrites_of(used, data, graded.get("program"))
        # Each is kept under the name of its submission, since results come in any order.
        self._mutants = {f"mutant {number}": mutant for number, mutant in enumerate(mutants)}
        self._rewrites = {f"rewrite {number}": rewrite for number, rewrite in enumerate(rewrites)}
        slips = [{path: text} for path in used for text in style_mutants(used[path])]
        self._style_mutants = slips[:_STYLE_MUTANTS]

    @property
    def size(self) -> int:
        """The most submissions that `run` will grade."""
        singles = len(self._mutants) + len(self._rewrites) + len(self._style_mutants)
        return singles + self._most_pairs

    def run(
        self, accepted: set[str], unreached: tuple[Unreached, ...], on_result: Callable[[], None]
    ) -> Audit:
        lost: dict[str, list[str]] = {}
        failed_by_a_mutant = set()
        undecided = set()
        for result in self._pool.grade(self._submissions()):
            self._require_graded(result)
            on_result()
            lost[result.submission] = _lost(result)
            if result.status == "review":
                undecided.add(result.submission)
            if result.submission not in self._rewrites:
                failed_by_a_mutant |= {
                    criterion.id
                    for criterion in result.criteria
                    if criterion.status in ("failed", "partial")
                }

        behaviour = {name for name in self._criteria if not _is_style(name)}
        losses = {
            mutant: frozenset(lost[name]) & behaviour
            for name, mutant in self._mutants.items()
            if name not in undecided and behaviour.intersection(lost[name])
        }
        pairs = pairs_of(losses, self._most_pairs, self._seed)
        wrong_pairs = self._wrong_pairs(pairs, behaviour, on_result)
        alive = [
            mutant for name, mutant in self._mutants.items() if behaviour.isdisjoint(lost[name])
        ]
        never_cost = []
        needlessly_accepted = []
        if self._covers_all_files:
            # No mutant is made to break a rule such as "no loops".
            testable = [name for name in self._criteria if "rules" not in name.split(".")]
            never_cost = [name for name in testable if name not in failed_by_a_mutant]
            # Another seed tries other pairs.
            single = {name for name in accepted if not self._names_a_pair(name)}
            needlessly_accepted = sorted(single - {mutant.name for mutant in alive})
        return Audit(
            mutants=len(self._mutants),
            killed=len(self._mutants) - len(alive),
            accepted=sum(mutant.name in accepted for mutant in alive),
            survivors=[_survivor(mutant) for mutant in alive if mutant.name not in accepted],
            never_cost=never_cost,
            rewrites=len(self._rewrites),
            unfair=list(self._unfair(lost)),
            unreached=unreached,
            needlessly_accepted=needlessly_accepted,
            pairs=len(pairs),
            wrong_pairs=[pair for pair in wrong_pairs if pair.name not in accepted],
        )

    def _require_graded(self, result: Result) -> None:
        if result.status == "ungraded":
            mutant = self._mutants.get(result.submission)
            subject = f"With {mutant.name}" if mutant else result.submission
            raise GraderError(f"{subject}: {result.reason}", result.log)

    def _names_a_pair(self, name: str) -> bool:
        return any(name.startswith(f"{mutant.name} + ") for mutant in self._mutants.values())

    def _wrong_pairs(
        self, pairs: list[Pair], among: set[str], on_result: Callable[[], None]
    ) -> list[WrongPair]:
        by_name = {printable(pair.name): pair for pair in pairs}
        submissions = (self._edited(name, pair.sources) for name, pair in by_name.items())
        found = []
        for findings in self._pool.examine(submissions):
            self._require_graded(findings.unscored)
            on_result()
            found.append(by_name[findings.unscored.submission].judged(findings, among))
        return sorted(filter(None, found), key=lambda pair: pair.name)

    def _unfair(self, lost: dict[str, list[str]]) -> Iterator[UnfairRewrite]:
        for submission, rewrite in self._rewrites.items():
            losses = [
                name for name in lost[submission] if rewrite.keeps_layout or not _is_style(name)
            ]
            if losses:
                yield UnfairRewrite(rewrite.name, losses)

    def _edited(self, name: str, sources: dict[str, str]) -> Submission:
        changed = {path: text.encode() for path, text in sources.items()}
        return Submission(name, {**self._solution.files, **changed})

    def _submissions(self) -> Iterator[Submission]:
        for name, rewrite in self._rewrites.items():
            yield Submission(name, rewrite.files)
        for number, sources in enumerate(self._style_mutants):
            yield self._edited(f"style slip {number}", sources)
        for name, mutant in self._mutants.items():
            yield self._edited(name, {mutant.file: mutant.source})


def _refuse_unsuitable(baseline: Result) -> None:
    """Refuse a solution unless it is in .py files and earns every point."""
    name = baseline.submission
    if baseline.reason:
        raise GraderError(baseline.reason, baseline.log)
    if baseline.language != "python":
        raise GraderError(
            f"{name}: an audit mutates Python. The same checks judge every language, "
            "so audit a Python solution."
        )
    if lost := ", ".join(_lost(baseline)):
        has_bonus = any(criterion.bonus for criterion in baseline.criteria)
        needed = "full marks and every bonus" if has_bonus else "full marks"
        raise GraderError(f"{name}: an audit needs a solution with {needed}, but it loses {lost}.")
    if notebook := next(filter(is_notebook, (baseline.files or {}).values()), None):
        raise GraderError(
            f"{name}: an audit cannot mutate the notebook {notebook}. "
            "Save its code as a .py file, and audit that."
        )


def _files_in_use(solution: Submission, graded: set[str]) -> dict[str, str]:
    """Return the text of the graded files and those they import, but no test or old copy."""
    sources = {path: decode(data) for path, data in solution.files.items() if path.endswith(".py")}
    used: set[str] = set()
    found = graded
    # Each round follows one more level of imports.
    while found - used:
        used |= found
        code = "\n".join(sources[path] for path in used)
        imports = " ".join(re.findall(r"(?m)^\s*(?:from|import) .*", code))
        modules = {*re.findall(r"\w+", imports), "__init__"}
        folders = set(map(dirname, used))
        found = {
            path
            for path in sources
            if dirname(path) in folders and PurePosixPath(path).stem in modules
        }
    return {path: sources[path] for path in sorted(used)}


def _lost(result: Result) -> list[str]:
    return [criterion.id for criterion in result.criteria if criterion.status != "passed"]


def _is_style(criterion: str) -> bool:
    """Return whether a criterion is about how the code is written, and not what it does."""
    return not {"style", "rules"}.isdisjoint(criterion.split("."))


def _survivor(mutant: Mutant) -> Survivor:
    return Survivor(mutant.name, mutant.file, mutant.diff())
