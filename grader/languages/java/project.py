"""Gets a Java submission ready: finds its classes, and compiles what they need."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from grader.contract.names import CONSTRUCTOR, TEXT, plain
from grader.files.storage import MB
from grader.languages.choosing import Chooser
from grader.languages.facts import Call, ClassInfo, Definition, LayoutFault, Unavailable
from grader.languages.java import style
from grader.languages.java.build import Build
from grader.languages.java.compiler import Compiler
from grader.languages.java.describing import describe, spellings
from grader.languages.java.examples import write_example
from grader.languages.java.hints import hint_for
from grader.languages.java.shells import java_name
from grader.languages.java.surveys import JavaClass, JavaFile, JavaMethod
from grader.languages.project import BLANK_SETUP, Project
from grader.result.model import Location
from grader.sandbox.messages import Problem, Trap
from grader.sandbox.problems import what_it_did, where_it_happened
from grader.sandbox.worker import Worker

_TEST_LIBRARY = re.compile(r"(org\.)?(junit|testng)\.")
_NO_CLASSES = ("module-info.java", "package-info.java")
# Like Object's own, but the same in every run.
_OBJECTS_TEXT = 'public String toString() { return getClass().getName() + "@1b6d3586"; }'
_LITERALS = {"True": "true", "False": "false", "None": "null"}

Found = tuple[str, JavaClass]


class JavaProject(Project):
    language = "java"
    warm_up_seconds = 0.3

    def prepare(self, program_name: str | None) -> None:
        compiler = self._sandbox.resident(Compiler)
        self.workers.runtime = compiler.jvm.runtime("runtime", self._rubric.limits.memory_mb)
        sources = {
            path: text for path, text in self.sources.items() if not path.endswith(_NO_CLASSES)
        }
        self.surveys = {
            path: each for path, each in compiler.survey(sources).items() if not self._is_test(each)
        }
        self.chooser = Chooser[JavaClass](
            self.surveys, [each["name"] for each in self.declarations]
        )
        self.chosen: dict[str, Found] = {}
        for name in (each["name"] for each in self.declarations):
            found = self.chooser.definitions(name)
            self._note_choice(name, [path for path, _ in found])
            self.chosen.update((name, each) for each in found[:1])
        self.homes = {name: path for name, (path, _) in self.chosen.items()}
        self._main = self._find_main(program_name) if program_name else None

        self._used = self._classes_in_use()
        texts = {path: sources[path] for path, _ in self._used.values()}
        self._build = Build(compiler, texts, self.surveys, self.declarations, self.homes)
        self._textless: set[str] = set()
        self._complete()
        self._lineages: dict[str, list[str]] = {}
        self._install()
        while self._replaces_one_that_fails_to_load():
            self._install()
        self.classes = {each["name"]: self._assess(each) for each in self.declarations}
        if program_name:
            self.program = self._assess_program(program_name)
        for error in self._build.lacks_library[:1]:
            self.flags.append(f"{error.file} imports what the grading machine lacks: {error.text}.")

    def fresh_worker(self, setup: dict[str, Any], for_program: bool = False) -> Worker:
        return self.workers.reset({**BLANK_SETUP, **setup})

    def signature(self, owner: str, method: str) -> JavaMethod | None:
        """Find a declared method as the student wrote it."""
        info = self.classes.get(owner)
        found = info.method(method) if isinstance(info, ClassInfo) else None
        if found is None or found.file not in self.surveys:
            return None
        for kind in self.surveys[found.file].classes:
            for each in kind.methods:
                name = CONSTRUCTOR if each.is_constructor else each.name
                if (name, each.line, each.parameters) == (found.name, found.line, found.parameters):
                    return each
        return None

    def write_example(self, calls: list[Call], runnable: bool) -> str:
        packages = {name: self.surveys[path].package for name, path in self.homes.items()}
        return write_example(calls, self, packages if runnable else None)

    def definitions(self) -> Iterator[Definition]:
        for path in self._judged_files():
            for each in self.surveys[path].classes:
                if each.name not in self.chosen or not self.chooser.is_stub(each):
                    yield from style.definitions(path, each)

    def layout_faults(self) -> Iterator[LayoutFault]:
        for path in self._judged_files():
            yield from style.layout_faults(path, self.sources[path], self.surveys[path])

    def usual_spelling(self, method: str) -> str:
        return java_name(method)

    def as_literal(self, text: str) -> str:
        return _LITERALS.get(text, text)

    def hint_for(self, trap: Trap, problem: Problem | None) -> str | None:
        return hint_for(trap, problem)

    def _is_test(self, survey: JavaFile) -> bool:
        declared = {plain(each["name"]) for each in self.declarations}
        defines_one = any(plain(each.name) in declared for each in survey.classes)
        return not (defines_one or survey.runs) and any(map(_TEST_LIBRARY.match, survey.imports))

    def _judged_files(self) -> list[str]:
        written = [path for path, each in self.chosen.values() if not self.chooser.is_stub(each)]
        return sorted({path for path in written if self.surveys[path].error is None})

    def _find_main(self, name: str) -> Found | None:
        path = self.chooser.program(name, list(self.homes.values()))
        if path is None or not self.surveys[path].classes:
            return None
        classes = self.surveys[path].classes
        return path, max(classes, key=lambda each: (each.has_main, plain(each.name) == plain(name)))

    def _classes_in_use(self) -> dict[str, Found]:
        """Follow the names from the required classes, so that no test or old copy is compiled."""
        starts = [*self.chosen.values(), *([self._main] if self._main else [])]
        used = {each.name: (path, each) for path, each in reversed(starts)}
        defined = {each.name for survey in self.surveys.values() for each in survey.classes}
        paths = list(dict.fromkeys(path for path, _ in starts))
        for path in paths:
            survey = self.surveys[path]
            for each in survey.classes:
                used.setdefault(each.name, (path, each))
            for name in sorted(defined.intersection(survey.mentions) - used.keys()):
                found = [each for each in self.chooser.definitions(name) if each[1].name == name]
                folder = path.rpartition("/")[0]
                if found:
                    used[name] = min(found, key=lambda each: each[0].rpartition("/")[0] != folder)
                    if used[name][0] not in paths:
                        paths.append(used[name][0])
        return used

    def _complete(self) -> None:
        """Take out the second definition of a class, and put in what a stand-in needs."""
        build = self._build
        for path in list(build.surveys):
            for each in reversed(build.surveys[path].classes):
                home, chosen = self._used[each.name]
                is_twin = home != path and chosen.binary_name == each.binary_name
                if is_twin and not each.is_nested and not build.surveys[path].error:
                    build.remove(path, each)
        for declaration in sorted(self.declarations, key=lambda each: each["kind"] == "class"):
            name = declaration["name"]
            if name not in self.chosen and declaration["kind"] != "helper":
                build.add_shell(name, self._package_for(name))
        for declaration in self.declarations:
            declares_text = any(each["name"] == TEXT for each in declaration["methods"])
            if declares_text and TEXT not in self._spellings(declaration):
                build.add_members(declaration["name"], [_OBJECTS_TEXT])
                self._textless.add(declaration["name"])

    def _package_for(self, name: str) -> str:
        surveys = self._build.surveys.values()
        imported = [
            each for survey in surveys for each in survey.imports if each.endswith(f".{name}")
        ]
        usual = Counter(survey.package for survey in surveys).most_common(1)
        return imported[0].rpartition(".")[0] if imported else usual[0][0] if usual else ""

    def _spellings(self, declaration: dict[str, Any]) -> dict[str, str]:
        found = self._build.find(declaration["name"])
        return spellings(declaration, [found, *self._build.ancestors(found[1])]) if found else {}

    def _install(self) -> None:
        code = self._build.compiled()
        limits = self._rubric.limits
        main = self._main and self._build.find(self._main[1].name)
        self.workers.install(
            {
                "code": code,
                "program": main and main[1].binary_name,
                "declarations": list(map(self._as_written, self.declarations)),
                "cpu_seconds": limits.cpu_seconds,
                "sleep_seconds": limits.sleep_seconds,
                "output_bytes": limits.output_mb * MB,
            }
        )

    def _as_written(self, declaration: dict[str, Any]) -> dict[str, Any]:
        found, spelt = self._build.find(declaration["name"]), self._spellings(declaration)
        methods = [
            {
                **each,
                "spelling": spelt.get(each["name"]),
                "is_missing": each["name"] == TEXT and declaration["name"] in self._textless,
            }
            for each in declaration["methods"]
        ]
        return {**declaration, "binary_name": found and found[1].binary_name, "methods": methods}

    def _replaces_one_that_fails_to_load(self) -> bool:
        """Learn each class's ancestors, and run its static initialisers."""
        for name, (home, original) in self.chosen.items():
            path, found = self._build.find(name) or ("", None)
            if found is None or path != home:
                continue
            # The program's own initialisers may well be where it starts to ask questions.
            is_main = self._main is not None and self._main[1].name == original.name
            worker = self.fresh_worker({})
            content = {"class": found.binary_name, "initialise": not is_main}
            reply = worker.request("load", content, self._rubric.limits.cpu_seconds)
            self._lineages[name] = list(map(str, reply.values))
            if problem := reply.problem:
                worker.stop(problem)
                place = where_it_happened(problem) or Location(path, found.line)
                top = self._build.surveys[path].outermost(found)
                reason = f"Loading {found.name} {what_it_did(problem)}"
                self._build.broken.setdefault(top.name, Unavailable(reason, place))
                self._build.replace(path, top)
                return True
        return False

    def _why_broken(self, path: str, start: JavaClass) -> Unavailable | None:
        """A fault in a helper belongs to the class that uses it, and is the one to name."""
        has_stand_in = {
            plain(each["name"]) for each in self.declarations if each["kind"] != "helper"
        }
        names = [self.surveys[path].outermost(start).name]
        for name in names:
            mentions = (
                self._used[name][1].mentions & self._used.keys() if name in self._used else ()
            )
            names += sorted(n for n in mentions if n not in names and plain(n) not in has_stand_in)
        causes = [cause for name, cause in self._build.broken.items() if name in names]
        return causes[0] if causes else None

    def _assess(self, declaration: dict[str, Any]) -> ClassInfo | Unavailable:
        name = declaration["name"]
        if name not in self.chosen:
            return self._absence_of(name, f"No file defines the class {name}.")
        path, found = self.chosen[name]
        if cause := self._why_broken(path, found):
            return cause
        location = Location(path, found.line)
        if declaration["kind"] in ("class", "module") and self.chooser.is_stub(found):
            reason = f"{name} is not written yet: its methods are all stubs."
            return Unavailable(reason, location, unwritten=True)
        lineage = self._lineages.get(name, [found.name])
        bases = [self._used[each] for each in lineage[1:] if each in self._used]
        described = describe(declaration, [(path, found), *bases], lineage)
        return ClassInfo.of(described, location, found.empty)

    def _assess_program(self, name: str) -> str | Unavailable:
        if self._main is None:
            return self._absence_of(name, f"No file holds the program, {name}.")
        path, found = self._main
        absent = Unavailable(f"{found.name} has no method main.", Location(path, found.line), True)
        return self._why_broken(path, found) or (path if found.has_main else absent)

    def _absence_of(self, name: str, reason: str) -> Unavailable:
        path = self.chooser.file_named(name)
        if path and (error := self.surveys[path].error):
            reason = f"Line {error.line} of {path} does not compile: {error.text}."
            return Unavailable(reason, Location(path, error.line))
        return Unavailable(reason, Location(path, 1) if path else None, unwritten=True)


PROJECT = JavaProject
