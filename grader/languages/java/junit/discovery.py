"""Finds the tests in a suite's surveys, as JUnit would find them in its classes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation

from grader.languages.java.junit.messages import Framework
from grader.languages.java.junit.surveys import Member, SuiteClass, SuiteFile, SuiteMethod
from grader.languages.suites import SuiteTest

_WITH_CASES = ("ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate")
_ORDERS = ("TestMethodOrder", "FixMethodOrder")
_HIDDEN = ("HIDDEN", "AFTER_DUE_DATE", "AFTER_PUBLISHED")


@dataclass(frozen=True)
class JUnitTest:
    listed: SuiteTest
    framework: Framework
    # The binary names of the classes to make, outermost first.
    classes: tuple[str, ...]
    method: str
    # Each class that it needs, and itself as Class#method.
    parts: tuple[str, ...]
    # Its class sets an order, so it may lean on the tests before it.
    is_ordered: bool


class Discovery:
    def __init__(self, surveys: Mapping[str, SuiteFile]) -> None:
        self._surveys = surveys
        self._classes = [owner for survey in surveys.values() for owner in survey.all_classes]
        self._files = {
            owner.binary_name: survey for survey in surveys.values() for owner in survey.all_classes
        }

    def tests(self) -> dict[str, JUnitTest]:
        """Return the tests by name, in source order. Overloads of one name are one test."""
        found: dict[str, JUnitTest] = {}
        for path, survey in self._surveys.items():
            for owner in survey.all_classes:
                stands_alone = owner in survey.classes or "static" in owner.modifiers
                if stands_alone and not owner.is_abstract and "private" not in owner.modifiers:
                    for test in self._tests_of(path, [owner]):
                        first = found.setdefault(test.listed.name, test)
                        if first is not test:
                            listed = replace(first.listed, has_cases=True)
                            found[listed.name] = replace(first, listed=listed)
        return found

    def _tests_of(self, path: str, chain: list[SuiteClass]) -> Iterator[JUnitTest]:
        family = self._family(chain[-1])
        methods: dict[tuple[str, int], list[tuple[SuiteClass, SuiteMethod]]] = {}
        for owner in reversed(family):
            for method in owner.methods:
                methods.setdefault((method.name, method.parameter_count), []).append(
                    (owner, method)
                )
        for versions in methods.values():
            for owner, method in reversed(versions):
                framework = self._framework_of(method, owner, family)
                # Only JUnit 4 runs a method that overrides a test and has no annotation itself.
                if framework == "JUnit4" or (framework and owner is versions[-1][0]):
                    yield self._test(path, chain, owner, method, framework)
                    break
        for inner in (inner for owner in reversed(family) for inner in owner.classes):
            is_nested = self._annotation(inner, "Nested") is not None and not inner.is_abstract
            if is_nested and "static" not in inner.modifiers and inner not in chain:
                yield from self._tests_of(path, [*chain, inner])

    def _framework_of(
        self, method: SuiteMethod, owner: SuiteClass, family: list[SuiteClass]
    ) -> Framework | None:
        if not method.modifiers.isdisjoint({"private", "static"}):
            return None
        imports = self._files[owner.binary_name].imports
        is_plain = "Test" in method.annotations and "org.junit.jupiter.api.Test" not in imports
        is_fourth = is_plain and not {"org.junit.Test", "org.junit.*"}.isdisjoint(imports)
        is_theory = method.annotation("Theory") is not None
        if is_fourth or is_theory or "org.junit.Test" in method.annotations:
            return "JUnit4"
        if any(self._annotation(method, name) is not None for name in ("Test", *_WITH_CASES)):
            return "Jupiter"
        bases = [base.rpartition(".")[2] for one in family for base in one.bases]
        is_third = method.name.startswith("test") and "public" in method.modifiers
        return "JUnit4" if "TestCase" in bases and is_third and not method.parameter_count else None

    def _test(
        self,
        path: str,
        chain: list[SuiteClass],
        owner: SuiteClass,
        method: SuiteMethod,
        framework: Framework,
    ) -> JUnitTest:
        around = [one for link in chain for one in self._family(link)]
        runners = [(one.annotation("RunWith") or {}).get("value", "") for one in around]
        graded = method.annotation("GradedTest") or {}
        shown = (self._annotation(method, "DisplayName") or {}).get("value") or graded.get("name")
        names = [chain[0].binary_name.replace("$", "."), *(one.name for one in chain[1:])]
        listed = SuiteTest(
            name=".".join([*names, method.name]),
            file=path,
            rule=" ".join((shown or _first_sentence(method.comment)).split()),
            skipped=self._why_skipped([method, *chain]),
            has_cases=any("Param" in runner for runner in runners)
            or any(self._annotation(method, name) is not None for name in _WITH_CASES),
            weight=_number(graded.get("max_score") or graded.get("points")),
            is_hidden=graded.get("visibility", "").upper().endswith(_HIDDEN),
        )
        return JUnitTest(
            listed,
            framework,
            classes=tuple(one.binary_name for one in chain),
            method=method.name,
            parts=(
                *(name for one in around for name in _with_outer(one.binary_name)),
                f"{owner.binary_name}#{method.name}",
            ),
            is_ordered=any(one.annotation(name) is not None for one in around for name in _ORDERS),
        )

    def _why_skipped(self, members: list[Member]) -> str | None:
        for member in members:
            for name in ("Disabled", "Ignore"):
                if (arguments := self._annotation(member, name)) is not None:
                    return arguments.get("value") or f"It is marked @{name}."
        return None

    def _annotation(self, member: Member, name: str) -> dict[str, str] | None:
        """Return an annotation's arguments. It may be on an annotation of the suite's own."""
        own = [one for one in self._classes if member.annotation(one.name) is not None]
        found = (one.annotation(name) for one in (member, *own))
        return next((arguments for arguments in found if arguments is not None), None)

    def _family(self, owner: SuiteClass) -> list[SuiteClass]:
        """Return a class and its ancestors in the suite, nearest first."""
        family = [owner]
        for member in family:
            for written in member.bases:
                if (base := self._class_meant(written, member)) and base not in family:
                    family.append(base)
        return family

    def _class_meant(self, written: str, user: SuiteClass) -> SuiteClass | None:
        file = self._files[user.binary_name]

        def distance(owner: SuiteClass) -> tuple[bool, ...]:
            home = self._files[owner.binary_name]
            is_imported = owner.binary_name in file.imports
            return home is not file, not is_imported, home.package != file.package

        named = [
            owner
            for owner in self._classes
            if f".{owner.binary_name}".replace("$", ".").endswith(f".{written}")
        ]
        return min(named, key=distance, default=None)


def _with_outer(binary_name: str) -> list[str]:
    names = binary_name.split("$")
    return ["$".join(names[: depth + 1]) for depth in range(len(names))]


def _first_sentence(javadoc: str) -> str:
    text = re.split(r"(?m)^\s*@|\n\s*\n|<p>", javadoc.strip())[0]
    text = re.sub(r"\{@\w+\s+([^}]*)\}", r"\1", text)
    return re.split(r"(?<=[.!?])\s", text)[0]


def _number(text: str | None) -> Decimal | None:
    with suppress(InvalidOperation):
        return Decimal(text).normalize() + 0 if text else None
    return None
