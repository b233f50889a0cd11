"""Documentation and layout, in the files that are graded. Both give part credit."""

from fractions import Fraction

from grader.languages.facts import Definition
from grader.languages.wording import wording
from grader.remote.current import current_session
from grader.remote.failures import Blocked, Failure

_COST_OF_EACH_KIND = Fraction(1, 4)


def expect_documented() -> None:
    """Expect every class and method to be documented. The share that is earns its credit."""
    everything = _definitions()
    kind = wording("docstring", java="Javadoc comment")
    if bare := [found for found in everything if not found.documented]:
        raise Failure(
            f"{len(bare)} of the {len(everything)} classes and methods lack a {kind}.",
            seen="\n".join(
                f"{found.location.file}:{found.location.line} {found.name}" for found in bare
            ),
            hint=f"A {kind} needs two words at least, and a plain comment does not count.",
            at=bare[0].location,
            credit=1 - Fraction(len(bare), len(everything)),
        )


def expect_tidy_layout() -> None:
    """Expect the language's usual layout. Each kind of fault costs a quarter."""
    _definitions()
    found = list(current_session().project.layout_faults())
    first_of_kind = {fault.kind: fault for fault in reversed(found)}
    if faults := sorted(
        first_of_kind.values(), key=lambda fault: (fault.location.file, fault.location.line)
    ):
        raise Failure(
            "The code has layout mistakes. Each kind costs points once, and is shown once.",
            seen="\n".join(
                f"{fault.location.file}:{fault.location.line} {fault.text}" for fault in faults
            ),
            at=faults[0].location,
            credit=max(1 - _COST_OF_EACH_KIND * len(faults), Fraction(0)),
        )


def _definitions() -> list[Definition]:
    if everything := list(current_session().project.definitions()):
        return everything
    raise Blocked("There is no code to check: each class is missing or has a syntax error.")
