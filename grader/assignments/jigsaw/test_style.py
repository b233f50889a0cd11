"""Documentation and layout."""

from fractions import Fraction

from grader.api import Blocked, Failure, criterion, definitions, layout_faults

COST_OF_EACH_KIND = Fraction(1, 4)
NOTHING_TO_JUDGE = "No required class has been written in a file that parses."


@criterion("jigsaw.style.docs")
def test_every_class_and_method_is_documented() -> None:
    everything = definitions()
    if not everything:
        raise Blocked(NOTHING_TO_JUDGE)
    if bare := [each for each in everything if not each.documented]:
        raise Failure(
            f"{len(bare)} of the {len(everything)} classes and methods lack a docstring.",
            seen="\n".join(
                f"{each.location.file}:{each.location.line} {each.name}" for each in bare
            ),
            hint="A docstring needs two words at least, and a comment does not count.",
            at=bare[0].location,
            credit=1 - Fraction(len(bare), len(everything)),
        )


@criterion("jigsaw.style.format")
def test_the_layout_follows_the_style_guide() -> None:
    if not definitions():
        raise Blocked(NOTHING_TO_JUDGE)
    first_of_kind = {fault.kind: fault for fault in reversed(layout_faults())}
    if faults := sorted(
        first_of_kind.values(), key=lambda each: (each.location.file, each.location.line)
    ):
        raise Failure(
            "The layout has faults. Each kind costs once, and its first place is shown.",
            seen="\n".join(
                f"{each.location.file}:{each.location.line} {each.text}" for each in faults
            ),
            at=faults[0].location,
            credit=max(1 - COST_OF_EACH_KIND * len(faults), Fraction(0)),
        )
