"""Gets a Java submission ready: compiles its classes, and learns which of them can be judged."""

from grader.contract.declarations import Declaration
from grader.contract.messages import (
    InstallJava,
    JavaClassBinding,
    JavaMethodBinding,
    LoadClass,
    Setup,
)
from grader.contract.names import TEXT, normalize_name
from grader.contract.problems import Location
from grader.intake.provided import package_of
from grader.languages.facts import ClassInfo, Unavailable
from grader.languages.java.base_project import BaseJavaProject
from grader.languages.java.build import Build
from grader.languages.java.compiler import Compiler
from grader.languages.java.describing import describe
from grader.languages.java.naming import java_names
from grader.languages.java.provided import moved_sources
from grader.languages.java.selection import Selection
from grader.languages.java.sources import Sources
from grader.languages.java.surveys import JavaClass

_NO_CLASSES = ("module-info.java", "package-info.java")
# Like Object's own, but the same in every run.
_DEFAULT_TO_STRING = 'public String toString() { return getClass().getName() + "@1b6d3586"; }'
_INHERITED_TO_STRING = "public String toString() { return super.toString(); }"


class JavaProject(BaseJavaProject):
    def prepare(self) -> None:
        compiler = self._sandbox.resident(Compiler, *self.requirements.provided.jars.values())
        self.workers.use_runtime(compiler.jvm.runtime("runtime", self._rubric.limits.memory_mb))
        self._select(compiler)
        self.workers.scratch.replace(self._own_data())
        self._build = Build(compiler, self._sources, self.declarations)
        self._remove_duplicates()
        self._add_what_stand_ins_need()
        self._lineages: dict[str, list[str]] = {}
        self._install()
        while self._replace_one_that_fails_to_load():
            self._install()
        for cause in self._build.broken.values():
            survey = cause.location and self._selection.surveys.get(cause.location.file)
            self._refuse_fault_of_provided(cause, uses=survey.mentions if survey else ())
        self.classes = {declared.name: self._assess(declared) for declared in self.declarations}
        if self.requirements.program:
            self.program = self._assess_program(self.requirements.program)
        self._flag_missing_library(self._build.missing_libraries)

    # Compiling

    def _select(self, compiler: Compiler) -> None:
        """Choose the files to compile."""
        placeholders = compiler.placeholders_in(self.template)
        texts = {
            path: text for path, text in self.sources.items() if not path.endswith(_NO_CLASSES)
        }
        surveys = compiler.survey(texts, placeholders)
        selection = Selection(surveys, self.requirements, self._origins(surveys))
        if self.provided and (moved := self._moved_provided(selection)):
            texts |= moved
            surveys |= compiler.survey(moved, placeholders)
            selection = Selection(surveys, self.requirements, self._origins(surveys))
        for name, found in selection.candidates.items():
            self._note_choice(name, [path for path, _ in found])
        self.class_files = {name: path for name, (path, _) in selection.chosen.items()}
        used = {path: texts[path] for path in selection.paths}
        self._selection = selection
        self._sources = Sources(compiler, used, selection.surveys, self.class_files, placeholders)

    def _moved_provided(self, selection: Selection) -> dict[str, str]:
        handed_in = self._own_sources(self._submission.files).values()
        in_use = {path: selection.surveys[path] for path in selection.paths}
        return moved_sources(self.sources, in_use, self.provided, set(map(package_of, handed_in)))

    def _remove_duplicates(self) -> None:
        """Take out the second definition of any class."""
        for path, survey in list(self._sources.surveys.items()):
            for owner in reversed(survey.classes):
                chosen_path, chosen = self._selection.used[owner.name]
                is_duplicate = chosen_path != path and chosen.binary_name == owner.binary_name
                if is_duplicate and not owner.is_nested and not survey.error:
                    self._sources.remove_class(path, owner)

    def _add_what_stand_ins_need(self) -> None:
        """Put in the declared classes that are missing, and any declared toString."""
        for declared in sorted(self.declarations, key=lambda declared: declared.kind == "class"):
            if declared.name not in self._selection.chosen and declared.kind != "helper":
                self._build.add_missing(declared)
        self._without_to_string: set[str] = set()
        for declared in self.declarations:
            found = self._sources.find(declared.class_name)
            if not (found and declared.method(TEXT)) or TEXT in self._written_methods(declared):
                continue
            if found[1].is_record:
                self._sources.add_members(declared.class_name, [_to_string_of_record(found[1])])
            elif self._extends_jdk_class(found[1]):
                self._sources.add_members(declared.class_name, [_INHERITED_TO_STRING])
            elif not found[1].is_interface:
                self._sources.add_members(declared.class_name, [_DEFAULT_TO_STRING])
                self._without_to_string.add(declared.name)

    def _extends_jdk_class(self, owner: JavaClass) -> bool:
        superclass = self._sources.inheritance(owner).other_superclass
        return owner.is_enum or superclass not in ("", "Object", "java.lang.Object")

    def _install(self) -> None:
        code = self._build.compile()
        main = self._selection.main and self._sources.find(self._selection.main[1].name)
        program = main[1].binary_name if main else None
        bindings = list(map(self._binding, self.declarations))
        self.workers.install(
            InstallJava(bindings, program, code, self._worker_limits(), sorted(self.provided))
        )

    def _binding(self, declared: Declaration) -> JavaClassBinding:
        found, written = self._sources.find(declared.class_name), self._written_methods(declared)
        methods = [
            JavaMethodBinding(
                name=method.name,
                spelling=written[method.name].name if method.name in written else None,
                usual_spellings=java_names(method),
                parameter_count=len(method.parameters),
                is_variadic=method.is_variadic,
                returns_nothing=method.returns_nothing,
                is_missing=method.name == TEXT and declared.name in self._without_to_string,
            )
            for method in declared.methods
        ]
        binary_name = found[1].binary_name if found else None
        return JavaClassBinding(declared.name, declared.kind, binary_name, methods)

    def _replace_one_that_fails_to_load(self) -> bool:
        """Load each class, and learn its ancestors. Return whether one had to be replaced."""
        main = self._selection.main
        for name, (chosen_path, chosen) in self._selection.chosen.items():
            path, owner = self._sources.find(chosen.name) or ("", None)
            if owner is None or path != chosen_path:
                continue
            # The program's own initialisers may well be where it starts to ask questions.
            is_main = main is not None and main[1].name == chosen.name
            worker = self.fresh_worker(Setup())
            request = LoadClass(owner.binary_name, initialises=not is_main)
            reply = worker.request(request, self._rubric.limits.cpu_seconds)
            self._lineages[name] = list(reply.lineage)
            if problem := reply.problem:
                worker.stop(problem)
                reason = f"Loading {owner.name} {problem.in_words()}"
                cause = Unavailable(reason, problem.location or Location(path, owner.line))
                outermost = self._sources.surveys[path].outermost(owner)
                self._build.broken.setdefault(outermost.name, cause)
                self._build.replace(path, outermost)
                return True
        return False

    # What can be judged

    def _assess(self, declared: Declaration) -> ClassInfo | Unavailable:
        name, selection = declared.class_name, self._selection
        if declared.name not in selection.chosen:
            return self._absence_of(name, f"No file defines the class {name}.")
        path, owner = selection.chosen[declared.name]
        if cause := self._why_broken(path, owner):
            return cause
        location = Location(path, owner.line)
        if declared.kind in ("class", "module") and self._is_unwritten(owner):
            return Unavailable.not_written(name, owner, location)
        lineage = self._lineages.get(declared.name) or [owner.name]
        bases = [selection.used[base] for base in lineage[1:] if base in selection.used]
        described = describe(declared, [(path, owner), *bases], lineage)
        return ClassInfo.of(described, location, owner.empty)

    def _is_unwritten(self, owner: JavaClass) -> bool:
        has_stubs = any(not method.is_constructor for method in owner.methods)
        inherits_all = not has_stubs and self._extends_jdk_class(owner)
        return self._selection.chooser.is_stub(owner) and not inherits_all

    def _assess_program(self, name: str) -> str | Unavailable:
        if self._selection.main is None:
            return self._absence_of(name, f"The program {name} was not found in any file.")
        path, owner = self._selection.main
        if cause := self._why_broken(path, owner):
            return cause
        if not owner.has_main:
            location = Location(path, owner.line)
            return Unavailable(f"{owner.name} has no method main.", location, unwritten=True)
        return path

    def _why_broken(self, path: str, start: JavaClass) -> Unavailable | None:
        """Return the fault in a class, or in a class that it uses and that is not declared."""
        used = self._selection.used
        declared = {normalize_name(d.class_name) for d in self.declarations if d.kind != "helper"}
        names = [self._selection.surveys[path].outermost(start).name]
        for name in names:
            if name in used:
                others = sorted(used[name][1].mentions.intersection(used).difference(names))
                names += [other for other in others if normalize_name(other) not in declared]
        return next((cause for name, cause in self._build.broken.items() if name in names), None)

    def _absence_of(self, name: str, reason: str) -> Unavailable:
        path = self._selection.chooser.file_named(name)
        if path and (error := self._selection.surveys[path].error):
            reason = f"Line {error.line} of {path} does not compile: {error.text}."
            return Unavailable(reason, Location(path, error.line))
        return Unavailable(reason, Location(path, 1) if path else None, unwritten=True)


def _to_string_of_record(record: JavaClass) -> str:
    """Write out the toString that a record is given, so that it can have a hook."""
    parts = ", ".join(f'{part.name}=" + this.{part.name} + "' for part in record.components)
    return f'public String toString() {{ return "{record.name}[{parts}]"; }}'


PROJECT = JavaProject
