"""Asks a worker what each piece of a Python submission uses."""

from collections.abc import Mapping
from contextlib import closing

from grader.contract.messages import SurveyUsage
from grader.contract.problems import Problem
from grader.languages.facts import Unavailable
from grader.languages.python.files import PythonFiles
from grader.languages.python.template import placeholders_in
from grader.languages.usage import UsageMap
from grader.languages.workers import OWN_WORK_SECONDS, Workers
from grader.rubric.model import Limits
from grader.sandbox.sandbox import Sandbox


def survey_usage(
    files: PythonFiles,
    causes: Mapping[str, Unavailable],
    template: Mapping[str, str],
    sandbox: Sandbox,
    limits: Limits,
) -> UsageMap | Problem:
    """Survey the files in use. `causes` has the reason for each file that does not parse."""
    surveys = {path: files.surveys[path] for path in files.in_use()}
    sources = {path: files.sources[path] for path in surveys}
    request = SurveyUsage(sources, placeholders_in(template), files.program, surveys=surveys)
    # Student code could have tampered with any worker that has run it.
    with closing(Workers({}, sandbox, limits)) as workers:
        reply = workers.live().request(request, OWN_WORK_SECONDS)
    faults = {one.number: causes[one.file] for one in reply.pieces if surveys[one.file].error}
    return reply.problem or UsageMap({piece.number: piece for piece in reply.pieces}, faults)
