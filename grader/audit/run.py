"""The Auditor, which grades mutants and rewrites, and the Audit that holds its findings."""

import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatch

from msgspec import Struct

from grader.audit.mutants import Mutant, mutants_of, style_mutants
from grader.audit.pairs import Pair, WrongPair, pairs_of
from grader.audit.rewrites import rewrites_of
from grader.batch.pool import JudgePool
from grader.errors import GraderError
from grader.files.text import decode, printable
from grader.intake.submission import Submission
from grader.result.model import Result, Unreached


class Survivor(Struct, frozen=True):
    name: str
    file: str
    diff: str


class UnfairRewrite(Struct, frozen=True):
    name: str
    lost: list[str]


class Audit(Struct, frozen=True):
    mutants: int
    killed: int
    accepted: int
    survivors: list[Survivor]
    # Criteria that no mutant failed, so nothing shows that their checks can fail.
    never_cost: list[str]
    rewrites: int
    unfair: list[UnfairRewrite]
    # Entries of audit.yaml that name no survivor.
    needlessly_accepted: list[str]
    # Lines of the solution that no check ran. They are shown, and fail no audit.
    unreached: tuple[Unreached, ...]
    pairs: int
    wrong_pairs: list[WrongPair]

    @property
    def is_clean(self) -> bool:
        return not (self.survivors or self.never_cost or self.unfair or self.wrong_pairs)


class Auditor:
    def __init__(
        self, solution: Submission, pool: JudgePool, files: str | None, pairs: int
    ) -> None:
        self._solution = solution
        self._most_pairs = pairs
        self._pool = pool
        self._covers_all_files = files is None
        (baseline,) = pool.grade([solution])
        if baseline.reason:
            raise GraderError(f"{baseline.reason}", baseline.log)
        if baseline.language != "python":
            raise GraderError(
                f"{solution.name}: an audit mutates Python. The same checks judge every language, "
                "so audit a Python solution."
            )
        if lost := ", ".join(_lost(baseline)):
            has_bonus = any(criterion.bonus for criterion in baseline.criteria)
            needed = "full marks and every bonus" if has_bonus else "full marks"
            raise GraderError(
                f"{solution.name}: an audit needs a solution with {needed}, but it loses {lost}."
            )
        self._seed = baseline.seed
        self._criteria = [criterion.id for criterion in baseline.criteria]
        used = _files_in_use(solution, set((baseline.files or {}).values()))
        names = {name for text in used.values() for name in re.findall(r"\w+", text)}
        chosen = [path for path in used if fnmatch(f"/{path}", f"*/{files or '*'}")]
        if not chosen:
            raise GraderError(f"{solution.name}: none of its files matches {files!r}.")
        self._mutants = [
            mutant for path in chosen for mutant in mutants_of(path, used[path], names)
        ]
        self._rewrites = list(rewrites_of(used, (baseline.files or {}).get("program")))
        self._style_mutants = [(path, text) for path in used for text in style_mutants(used[path])][
            :2
        ]

    @property
    def size(self) -> int:
        """The most submissions that `run` will grade."""
        singles = len(self._mutants) + len(self._rewrites) + len(self._style_mutants)
        return singles + self._most_pairs

    def run(
        self, accepted: set[str], unreached: tuple[Unreached, ...], on_result: Callable[[], None]
    ) -> Audit:
        lost: dict[str, list[str]] = {}
        failed_by_a_mutant, undecided = set(), set()
        for result in self._pool.grade(self._submissions()):
            self._require_graded(result)
            on_result()
            lost[result.submission] = _lost(result)
            if result.status == "review":
                undecided.add(result.submission)
            if not result.submission.startswith("rewrite"):
                failed_by_a_mutant |= {
                    criterion.id
                    for criterion in result.criteria
                    if criterion.status in ("failed", "partial")
                }

        behaviour = {name for name in self._criteria if not _is_style(name)}
        losses = {
            mutant: frozenset(lost[name]) & behaviour
            for number, mutant in enumerate(self._mutants)
            if (name := f"mutant {number}") not in undecided and behaviour.intersection(lost[name])
        }
        pairs = pairs_of(losses, self._most_pairs, self._seed)
        wrong_pairs = self._wrong_pairs(pairs, behaviour, on_result)
        alive = [
            mutant
            for number, mutant in enumerate(self._mutants)
            if behaviour.isdisjoint(lost[f"mutant {number}"])
        ]
        never_cost = []
        needlessly_accepted = []
        if self._covers_all_files:
            # No mutant is made to break a rule such as "no loops".
            testable = [name for name in self._criteria if "rules" not in name.split(".")]
            never_cost = [name for name in testable if name not in failed_by_a_mutant]
            # Another seed tries other pairs.
            single = {name for name in accepted if not _names_a_pair(name, self._mutants)}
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
            raise GraderError(f"{self._describe(result)}: {result.reason}", result.log)

    def _wrong_pairs(
        self, pairs: list[Pair], among: set[str], on_result: Callable[[], None]
    ) -> list[WrongPair]:
        by_name = {printable(pair.name): pair for pair in pairs}
        submissions = (self._with(name, pair.sources) for name, pair in by_name.items())
        found = []
        for findings in self._pool.examine(submissions):
            self._require_graded(findings.unscored)
            on_result()
            found.append(by_name[findings.unscored.submission].judged(findings, among))
        return sorted(filter(None, found), key=lambda pair: pair.name)

    def _unfair(self, lost: dict[str, list[str]]) -> Iterator[UnfairRewrite]:
        for number, rewrite in enumerate(self._rewrites):
            losses = [
                name
                for name in lost[f"rewrite {number}"]
                if rewrite.keeps_layout or not _is_style(name)
            ]
            if losses:
                yield UnfairRewrite(rewrite.name, losses)

    def _with(self, name: str, sources: dict[str, str]) -> Submission:
        changed = {path: text.encode() for path, text in sources.items()}
        return Submission(name, {**self._solution.files, **changed})

    def _describe(self, result: Result) -> str:
        kind, _, number = result.submission.partition(" ")
        return f"With {self._mutants[int(number)].name}" if kind == "mutant" else result.submission

    def _submissions(self) -> Iterator[Submission]:
        for number, rewrite in enumerate(self._rewrites):
            yield Submission(f"rewrite {number}", rewrite.files)
        for number, (path, text) in enumerate(self._style_mutants):
            yield self._with(f"style slip {number}", {path: text})
        for number, mutant in enumerate(self._mutants):
            yield self._with(f"mutant {number}", {mutant.file: mutant.source})


def _files_in_use(solution: Submission, graded: set[str]) -> dict[str, str]:
    """Return the text of the graded files and those they import, but no test or old copy."""
    sources = {path: decode(data) for path, data in solution.files.items() if path.endswith(".py")}
    used = set(graded)
    # Each round follows one more level of imports. No chain is longer than the number of files.
    for _ in sources:
        imports = " ".join(
            re.findall(r"(?m)^\s*(?:from|import) .*", "\n".join(map(sources.__getitem__, used)))
        )
        folders = {path.rpartition("/")[0] for path in used}
        words = {*re.findall(r"\w+", imports), "__init__"}
        used |= {
            path
            for path in sources
            if path.rpartition("/")[0] in folders and path.rpartition("/")[2][:-3] in words
        }
    return {path: sources[path] for path in sorted(used)}


def _lost(result: Result) -> list[str]:
    return [criterion.id for criterion in result.criteria if criterion.status != "passed"]


def _is_style(criterion: str) -> bool:
    """Return whether a criterion is about how the code is written, and not what it does."""
    return not {"style", "rules"}.isdisjoint(criterion.split("."))


def _names_a_pair(name: str, mutants: list[Mutant]) -> bool:
    return any(name.startswith(f"{mutant.name} + ") for mutant in mutants)


def _survivor(mutant: Mutant) -> Survivor:
    return Survivor(mutant.name, mutant.file, mutant.diff())
