"""Asks the compiler what each piece of a Java submission uses."""

from collections.abc import Mapping

from grader.contract.messages import SurveyUsage
from grader.contract.problems import Problem
from grader.contract.usage import Piece
from grader.languages.facts import Unavailable
from grader.languages.java.compiler import Compiler
from grader.languages.java.selection import Selection
from grader.languages.usage import UsageMap


def survey_usage(
    compiler: Compiler,
    texts: Mapping[str, str],
    selection: Selection,
    broken: Mapping[str, Unavailable],
    template: Mapping[str, str],
) -> UsageMap | Problem:
    """Survey the texts that compiled. `broken` has the top-level classes that needed repair."""
    program = selection.main[0] if selection.main else None
    provided = sorted(selection.chooser.origins.provided)
    request = SurveyUsage(dict(texts), compiler.placeholders_in(template), program, provided)
    reply = compiler.survey_usage(request)
    faults = {
        piece.number: broken[owner]
        for piece in reply.pieces
        if (owner := piece.name.partition(".")[0]) in broken
    }
    pieces = [one for one in reply.pieces if one.number in faults or _is_students(one, selection)]
    return reply.problem or UsageMap({piece.number: piece for piece in pieces}, faults)


def _is_students(piece: Piece, selection: Selection) -> bool:
    """Tell the student's code from the shells and the toString methods that the grader adds."""
    survey = selection.surveys.get(piece.file)
    if survey is None:
        return False
    *_, owner, method = f".{piece.name}".split(".")
    lacking = [
        found.name
        for found in survey.classes
        if ("toString",) not in [written.signature for written in found.methods]
    ]
    return not (method == "toString" and owner in lacking)
