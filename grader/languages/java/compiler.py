"""The judge's side of the compiler, which is confined too and serves a whole batch."""

from collections.abc import Mapping, Sequence

import msgspec

from grader.contract.messages import (
    Compiled,
    CompileJava,
    InstallJava,
    Request,
    Reset,
    Setup,
    SomeReply,
    SurveyJava,
    SurveyUsage,
    Usage,
    WorkerLimits,
)
from grader.contract.problems import ProblemKind
from grader.errors import NotGradable
from grader.files.storage import MB
from grader.languages.java.jdk import Jvm
from grader.languages.java.surveys import JavaFile
from grader.languages.workers import DONE, Workers
from grader.rubric.model import Limits
from grader.sandbox.sandbox import Sandbox

_SECONDS = 60
_HEAP_MB = 192
_LIMITS = Limits(_SECONDS, 0, _SECONDS, _HEAP_MB, output_mb=1, scratch_mb=1)


class Compiler:
    def __init__(self, sandbox: Sandbox, *jars: bytes) -> None:
        self.jvm = Jvm(sandbox, jars)
        self._workers = Workers({}, sandbox, _LIMITS)
        self._workers.use_runtime(self.jvm.runtime("compiler", _HEAP_MB))
        self._templates: dict[frozenset[str], dict[str, JavaFile]] = {}
        self._jdk_interfaces: dict[str, bool] = {}

    def survey(
        self, sources: Mapping[str, str], placeholders: Sequence[str] = ()
    ) -> dict[str, JavaFile]:
        """Describe each file. A method that only returns one of the placeholders is a stub."""
        if not sources:
            return {}
        reply = self.ask(SurveyJava(dict(sources), list(placeholders)))
        return msgspec.convert(reply.surveys, dict[str, JavaFile])

    def survey_template(self, template: Mapping[str, str]) -> dict[str, JavaFile]:
        """Describe each file of a template, which is read only once."""
        key = frozenset(template.values())
        if key not in self._templates:
            self._templates[key] = self.survey(template)
        return self._templates[key]

    def placeholders_in(self, template: Mapping[str, str]) -> list[str]:
        """List the template's methods that only return a constant."""
        surveys = self.survey_template(template).values()
        found = {method.placeholder for survey in surveys for method in survey.all_methods}
        return sorted(filter(None, found))

    def compile(self, sources: Mapping[str, str]) -> Compiled:
        """Return the errors, or else the code for a worker."""
        return self.ask(CompileJava(dict(sources)))

    def survey_usage(self, request: SurveyUsage) -> Usage:
        """Return what the code uses. The reply has a problem if the code is too large to tell."""
        return self.ask(request, allowed=("oversize", "memory"))

    def has_interface(self, qualified_name: str) -> bool:
        """Return whether the JDK has an interface of this name, such as java.util.Iterator."""
        if qualified_name not in self._jdk_interfaces:
            probe = {"Probe.java": f"interface Probe extends {qualified_name} {{}}"}
            self._jdk_interfaces[qualified_name] = not self.compile(probe).errors
        return self._jdk_interfaces[qualified_name]

    def close(self) -> None:
        self._workers.close()

    def ask(self, request: Request[SomeReply], allowed: Sequence[ProblemKind] = ()) -> SomeReply:
        """Return the reply. Raise NotGradable if it has a problem of a kind that is not allowed."""
        worker = self._workers.live()
        reply = worker.request(request, _SECONDS)
        if reply.problem:
            worker.stop(DONE)
            if reply.problem.kind not in allowed:
                raise NotGradable(f"The Java compiler {reply.problem.in_words()}")
        return reply


def try_out(sandbox: Sandbox) -> list[str]:
    """Start the compiler and a worker, and return a warning for all that this JDK cannot do.

    Raise NotGradable if Java cannot be graded here at all.
    """
    compiler = sandbox.resident(Compiler)
    sources = {"Empty.java": ""}
    compiler.survey(sources)
    code = compiler.compile(sources).code
    workers = Workers({}, sandbox, _LIMITS)
    try:
        workers.use_runtime(compiler.jvm.runtime("runtime", _HEAP_MB))
        workers.install(InstallJava([], None, code, WorkerLimits(_SECONDS, 0, MB), []))
        workers.reset(Reset(Setup()))
        return sorted(workers.warnings)
    finally:
        workers.close()
