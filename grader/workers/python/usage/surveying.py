"""Answers a request for the usage of a submission's files."""

import ast
import sys
import warnings

from grader.contract.messages import SurveyUsage, Usage
from grader.contract.problems import Problem

from ..imports import ImportMap
from .linking import Linker
from .meanings import Meanings
from .reading import Reader
from .scopes import Outline

# Each link of a long `elif` chain takes a few frames. The worker does nothing after this request.
_MOST_FRAMES = 10_000


def survey_usage(request: SurveyUsage) -> Usage:
    """Divide the files into linked pieces. One that does not parse is a single, empty piece."""
    sys.setrecursionlimit(_MOST_FRAMES)
    warnings.simplefilter("ignore")
    outline = Outline()
    broken = [path for path, survey in request.surveys.items() if survey.error]
    try:
        for path, source in request.sources.items():
            tree = ast.parse("" if path in broken else source)
            Reader(outline, path, path == request.program, request.placeholders).read(tree)
        Linker(outline, Meanings(outline, ImportMap(request.surveys)), broken).link()
    except RecursionError:
        return Usage(Problem("oversize"))
    return Usage(pieces=outline.pieces)
