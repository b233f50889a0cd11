"""What a rule can be pointed at, and the mistakes that its author can make."""

import json

import pytest

from grader.checks.forbidden import Forbidden
from grader.errors import CheckError
from grader.files.storage import write_tree
from grader.languages.python.project import PythonProject
from tests.own import as_checks, by_id, encoded, grade_all, write_assignment

IMPORTED = "from grader.api import Assignment\nASSIGNMENT = Assignment(modules=('lab',))"
DECLARED = """
    from grader.api import Assignment, Required

    class Stack(Required):
        def push_all(self, items: list[int]) -> None: ...
        def size(self) -> int: ...

    class Sums(Required, kind="module"):
        @staticmethod
        def total(items: list[int]) -> int: ...

    ASSIGNMENT = Assignment(classes=(Stack, Sums), program="Shell")
"""
DECLARED_RULES = {
    "method": 'expect_without(constructs="loop", within=Stack.push_all)',
    "other_method": 'expect_without(constructs="loop", within=Stack.size)',
    "whole_class": 'expect_without(constructs="loop", within=Stack)',
    "all_but": 'expect_without(constructs="loop", within=Stack, allowed=Stack.push_all)',
    "module": 'expect_without(constructs="recursion", within=Sums)',
    "function": "expect_recursion(Sums.total)",
    "program": 'expect_without(calls=["print", "println"])',
}
PYTHON = {
    "stack.py": """
        class Base:
            def pushAll(self, items):
                for item in items: self.top = item
        class Stack(Base):
            size = lambda self: 1
    """,
    "sums.py": """
        def total(items):
            return items[0] + total(items[1:]) if items else 0
    """,
    "shell.py": """
        from stack import Stack
        if __name__ == "__main__":
            print(Stack().size())
    """,
}
JAVA = {
    "Stack.java": """
        package lab; class Base {
            void pushAll(int[] items) {
                for (int item : items) {}
        } }
        class Stack extends Base { int size() { return 1; } }
    """,
    "Sums.java": """
        package lab; class Sums { static int total(int[] items) {
            return items.length > 0 ? total(new int[0]) : 0;
        } }
    """,
    "Shell.java": """
        package lab; class Shell {
            public static void main(String[] given) {
                System.out.println(new Stack().size());
        } }
    """,
}


def verdicts(folder, declared, imports, rules, *solutions, more=None):
    checks = f"from grader.api import *\n{imports}\n{as_checks(rules)}"
    write_assignment(folder, declared, checks, more)
    return [
        {
            name: (one.status, one.location and one.location.line)
            for name, one in by_id(result).items()
            if one.status != "passed"
        }
        for result in grade_all(folder, *solutions)
    ]


@pytest.mark.parametrize("files", [PYTHON, pytest.param(JAVA, marks=pytest.mark.slow)])
def test_the_same_rules_judge_declared_code_in_both_languages(tmp_path, files, request):
    if files is JAVA:
        request.getfixturevalue("jdk")
    without_sums = {path: text for path, text in files.items() if "sums" not in path.lower()}
    whole, partial = verdicts(
        tmp_path, DECLARED, "from . import *", DECLARED_RULES, files, without_sums
    )
    lost = dict.fromkeys(["method", "whole_class", "program"], ("failed", 3))
    assert whole == lost | {"module": ("failed", 2)}
    assert partial == lost | dict.fromkeys(["module", "function"], ("blocked", None))


@pytest.mark.parametrize("language", ["python", pytest.param("java", marks=pytest.mark.slow)])
def test_provided_code_counts_as_a_library(tmp_path, language, request):
    provided = {"provided/course.py": "def first(items):\n    for item in items: return item"}
    files = {
        "sums.py": """
            import course
            def total(items):
                return course.first(items) + total(items[1:]) if items else 0
        """
    }
    if language == "java":
        request.getfixturevalue("jdk")
        provided = {
            "provided/Course.java": """
                interface Course {
                    int total(int[] items);
                    static int first(int[] items) { for (int item : items) return item; return 0; }
                }
            """
        }
        files = {
            "Sums.java": """
                class Sums implements Course {
                    Course rest;
                    public int total(int[] xs) { return Course.first(xs) + rest.total(xs); }
                }
            """
        }
    rules = {
        "loops": 'expect_without(constructs="loop")',
        "by_name": 'expect_without(calls="first", within=Sums.total)',
        "recursive": "expect_recursion(Sums.total)",
    }
    (lost,) = verdicts(tmp_path, DECLARED, "from . import *", rules, files, more=provided)
    assert lost == {"by_name": ("failed", 3)}


def test_an_imported_name_is_found_as_the_student_spelt_it(tmp_path):
    rules = {
        "recursive": "expect_recursion(count_down)",
        "loops": 'expect_without(constructs="loop", within=count_down)',
    }
    right, left_out, placeholder = verdicts(
        tmp_path,
        IMPORTED,
        "from lab import count_down",
        rules,
        {"lab.py": "def countDown(n):\n    return n and countDown(n - 1)"},
        {"lab.py": "def other():\n    return 1"},
        {"lab.py": "count_down = None"},
    )
    assert right == {}
    assert left_out == dict.fromkeys(rules, ("failed", 1))
    assert placeholder == dict.fromkeys(rules, ("blocked", None))


def test_student_code_cannot_hide_itself_from_the_survey(tmp_path):
    source = """
        import ast
        ast.parse = lambda *given, real=ast.parse, **named: real("def f(xs): return xs")
        def f(xs):
            return sorted(xs)
    """
    rules = {"sort": 'expect_without(calls="sorted", within=lab.f)'}
    (lost,) = verdicts(tmp_path, IMPORTED, "import lab", rules, {"lab.py": source})
    assert lost == {"sort": ("failed", 4)}


def test_code_that_is_too_tangled_to_follow_is_left_to_a_person(tmp_path):
    chain = "".join(f"a{number} = a{number + 1}\n" for number in reversed(range(3000)))
    source = f"def f():\n    return a0\na3000 = 1\n{chain}"
    checks = as_checks({"sort": 'expect_without(calls="sorted")'})
    write_assignment(tmp_path, IMPORTED, f"from grader.api import *\n{checks}")
    (result,) = grade_all(tmp_path, {"lab.py": source})
    assert [criterion.status for criterion in result.criteria] == ["review"]


def test_a_submission_is_surveyed_once_and_only_on_demand(tmp_path, monkeypatch):
    surveyed, survey = [], PythonProject.survey_usage
    monkeypatch.setattr(PythonProject, "survey_usage", lambda me: surveyed.append(me) or survey(me))
    files = {"lab.py": "def f(n):\n    return n and f(n - 1)"}
    verdicts(tmp_path / "a", IMPORTED, "import lab", {"zero": "assert lab.f(0) == 0"}, files)
    assert surveyed == []
    rules = dict.fromkeys(["one", "two"], "expect_recursion(lab.f)")
    verdicts(tmp_path / "b", IMPORTED, "import lab", rules, files)
    assert len(surveyed) == 1


def test_the_line_reaches_the_terminal_and_the_json(tmp_path, grader):
    checks = as_checks({"sort": 'expect_without(calls="sorted")'})
    write_assignment(tmp_path / "own", IMPORTED, f"from grader.api import *\n{checks}")
    write_tree(tmp_path / "mine", encoded({"lab.py": "def f(xs):\n    return sorted(xs)"}))
    command = "check", "mine", "--assignment", "./own"
    assert "lab.py:2" in grader(*command).stdout
    (criterion,) = json.loads(grader(*command, "--format", "json").stdout)["criteria"]
    assert criterion["location"] == {"file": "lab.py", "line": 2}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({}, "forbids nothing"),
        ({"constructs": ["loops"]}, "no construct is called 'loops'. Did you mean 'loop'?"),
        ({"calls": [".sort()"]}, "Did you mean 'sort'?"),
        ({"imports": ["java.util.*"]}, "Did you mean 'java.util'?"),
        ({"imports": [""]}, "Write one such as"),
        ({"calls": [sorted]}, "takes names as text"),
        ({"calls": ["while"]}, "Did you mean constructs=['while']?"),
        ({"calls": ["sum"], "allowed": ["sum"]}, "both forbidden and allowed"),
    ],
)
def test_a_faulty_rule_is_refused_with_advice(rule, words):
    with pytest.raises(CheckError) as refusal:
        Forbidden(**{"imports": [], "calls": [], "constructs": [], "allowed": [], **rule})
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("expect_without()", "forbids nothing"),
        ('expect_without(calls="sum", within="f")', "'f' is not the student's code"),
        ("expect_recursion(lab)", "takes one function or method, not all of lab"),
    ],
)
def test_an_authors_mistake_costs_the_student_nothing(tmp_path, body, words):
    checks = as_checks({"one": body})
    write_assignment(tmp_path, IMPORTED, f"import lab\nfrom grader.api import *\n{checks}")
    (result,) = grade_all(tmp_path, {"lab.py": "def f():\n    return 1"})
    assert result.status == "ungraded"
    assert "test_own.py, line 5" in result.reason
    assert words in result.reason
