"""The findings of an audit, as `--format json` shows them."""

from msgspec import Struct

from grader.audit.pairs import WrongPair
from grader.result.model import Unreached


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
