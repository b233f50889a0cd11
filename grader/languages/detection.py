"""Works out which language a submission is in."""

from importlib import import_module

from grader.contract.names import normalize_name
from grader.errors import NotGradable
from grader.intake.submission import Submission
from grader.known_languages import LANGUAGES, SUFFIXES
from grader.languages.facts import Requirements
from grader.languages.file_names import names_in
from grader.languages.project import Project


def require_source(submission: Submission) -> None:
    if not any(name.endswith(SUFFIXES) for name in submission.files):
        wanted = " or ".join(language.title() for language in LANGUAGES)
        reason = f"{submission.name} holds no {wanted} file."
        raise NotGradable(" ".join([reason, *submission.skipped[:1], submission.listing]).strip())


def project_type(submission: Submission, required: Requirements) -> type[Project]:
    """Choose a suite's language, or else that in which more of the required classes is written."""
    require_source(submission)
    wanted = set(map(normalize_name, required.names))

    def weight(language: str) -> tuple[int, int]:
        suffixes = LANGUAGES[language].suffixes
        own = [(path, data) for path, data in submission.files.items() if path.endswith(suffixes)]
        return sum(len(data) for path, data in own if names_in(path, data) & wanted), len(own)

    language = required.suite.language if required.suite else max(LANGUAGES, key=weight)
    package = "java.junit" if required.suite and language == "java" else language
    module = import_module(f"grader.languages.{package}.project")
    found: type[Project] = module.PROJECT
    return found
