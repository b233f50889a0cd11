"""Documentation and layout, in the files that hold the required classes. Both give part credit."""

from fractions import Fraction

from grader.judge.current import current_trial
from grader.judge.failures import Blocked, Failure
from grader.judge.wording import wording
from grader.languages.facts import Definition

_COST_OF_EACH_KIND = Fraction(1, 4)


def expect_documented() -> None:
    """Expect every class and method to be documented. The share that is earns its credit."""
    everything = _definitions()
    kind = wording("docstring", java="Javadoc comment")
    if bare := [each for each in everything if not each.documented]:
        raise Failure(
            f"{len(bare)} of the {len(everything)} classes and methods lack a {kind}.",
            seen="\n".join(
                f"{each.location.file}:{each.location.line} {each.name}" for each in bare
            ),
            hint=f"A {kind} needs two words at least, and a plain comment does not count.",
            at=bare[0].location,
            credit=1 - Fraction(len(bare), len(everything)),
        )


def expect_tidy_layout() -> None:
    """Expect the language's usual layout. Each kind of fault costs a quarter."""
    _definitions()
    found = list(current_trial().exam.project.layout_faults())
    first_of_kind = {fault.kind: fault for fault in reversed(found)}
    if faults := sorted(
        first_of_kind.values(), key=lambda each: (each.location.file, each.location.line)
    ):
        raise Failure(
            "The layout has faults. Each kind costs once, and its first place is shown.",
            seen="\n".join(
                f"{each.location.file}:{each.location.line} {each.text}" for each in faults
            ),
            at=faults[0].location,
            credit=max(1 - _COST_OF_EACH_KIND * len(faults), Fraction(0)),
        )


def _definitions() -> list[Definition]:
    if everything := list(current_trial().exam.project.definitions()):
        return everything
    raise Blocked("No required class has been written in a file that parses.")
