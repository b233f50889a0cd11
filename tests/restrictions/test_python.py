"""Right and wrong Python, against rules on what it may use."""

import pytest

from tests.restrictions.tables import Case, grade_table, verdict

DECLARED = "from grader.api import Assignment\nASSIGNMENT = Assignment(modules=('lab',))"
IMPORTS = "import lab\nfrom grader.api import *\nfrom lab import show"
TEMPLATE = "def show(xs):\n    for x in xs:\n        print(x)\ndef f(xs):\n    return []\n"
RULES = {
    "sort": 'expect_without(calls=["sorted", "sort", "sum"], within=lab.f)',
    "everywhere": 'expect_without(calls="sorted", imports="heapq")',
    "imports": """
        allowed = ["collections.namedtuple", "collections.abc"]
        expect_without(imports=["heapq", "collections"], allowed=allowed, within=lab.f)
    """,
    "lists": 'expect_without(calls=["list", "list.reverse", "math.pow"], within=lab)',
    "loops": 'expect_without(constructs=["loop"], allowed=[show], within=lab.f)',
    "plain_loops": """
        expect_without(constructs=["loop", "slice", "recursion"], allowed="comprehension")
    """,
    "recursive": "expect_recursion(lab.f)",
    "method": "expect_recursion(lab.Tree.insert)",
    "whole_class": 'expect_without(constructs=["loop"], within=lab.Tree)',
}


def case(name, rule, source, status=None, **others):
    files = {f"{module}.py": text for module, text in {"lab": source, **others}.items()}
    return Case(name, rule, files, status)


CASES = [
    case("the built-in", "sort", "def f(xs):\n    return sorted(xs)  # HERE"),
    case(
        "words in comments and strings",
        "sort",
        """
        def f(xs):
            'Not sorted(xs).'
            return ['sorted(xs)', xs]  # xs.sort()
        """,
    ),
    case(
        "an own function",
        "sort",
        """
        def sorted(xs):
            return xs[:]
        def f(xs):
            return sorted(xs)
        """,
    ),
    case("a parameter", "sort", "def f(xs, sorted=False):\n    return xs if sorted else xs[::-1]"),
    case(
        "a variable",
        "sort",
        """
        def f(xs):
            sum = 0
            for x in xs:
                sum += x
            return sum
        """,
    ),
    case(
        "a variable of another function",
        "sort",
        """
        def g():
            sum = 1
            return sum
        def f(xs):
            return sum(xs)  # HERE
        """,
    ),
    case(
        "a variable of a comprehension",
        "sort",
        """
        def f(xs):
            ys = [sum for sum in xs]
            return sum(ys)  # HERE
        """,
    ),
    case(
        "a variable of the driver",
        "sort",
        """
        def f(xs):
            return sum(xs)  # HERE
        if __name__ == '__main__':
            sum = f([1])
        """,
    ),
    case(
        "a method does not hide the built-in",
        "sort",
        """
        class Bag:
            def sum(self, xs):
                return sum(xs)  # HERE
        def f(xs):
            return Bag().sum(xs)
        """,
    ),
    case(
        "an own method",
        "sort",
        """
        class Bag:
            def sort(self):
                return [1]
        def f(bag):
            return bag.sort()
        """,
    ),
    case(
        "a list's method inside one of its name",
        "sort",
        """
        class Bag:
            def __init__(self):
                self.items = []
            def sort(self):
                self.items.sort()  # HERE
        def f(xs):
            Bag().sort()
        """,
    ),
    case(
        "a method that cannot be the own one",
        "sort",
        """
        class Sorter:
            def sort(self, xs):
                xs.sort()  # HERE
        def f(xs):
            Sorter().sort(xs)
        """,
    ),
    case(
        "an inherited method",
        "sort",
        """
        class Bag(list):
            def tidy(self):
                self.sort()  # HERE
        def f(xs):
            Bag(xs).tidy()
        """,
    ),
    case("a method through its class", "sort", "def f(xs):\n    list.sort(xs)  # HERE"),
    case("a method by getattr", "sort", "def f(xs):\n    getattr(xs, 'sort')()  # HERE"),
    case(
        "a method that is kept",
        "sort",
        """
        def f(xs):
            go = xs.sort  # HERE
            go()
        """,
    ),
    case(
        "a field and a keyword",
        "sort",
        """
        def f(xs):
            xs.sort = dict(sorted=1)
            return xs.sort
        """,
    ),
    case(
        "an imported alias",
        "sort",
        """
        from builtins import sorted as s
        def f(xs):
            return s(xs)  # HERE
        """,
    ),
    case(
        "an assigned alias",
        "sort",
        """
        s = sorted  # HERE
        def f(xs):
            return s(xs)
        """,
    ),
    case(
        "an alias of the same name",
        "sort",
        """
        sorted = sorted  # HERE
        def f(xs):
            return sorted(xs)
        """,
    ),
    case("nothing but an alias", "sort", "f = sorted  # HERE"),
    case("a key", "sort", "def f(xs):\n    return max(xs, key=sorted)  # HERE"),
    case("a default", "sort", "def f(xs, sorted=sorted):  # HERE\n    return sorted(xs)"),
    case(
        "a helper in another file",
        "sort",
        """
        from tools import tidy
        def f(xs):
            return tidy(xs)
        """,
        tools="def tidy(xs):\n    return sorted(xs)  # HERE",
    ),
    case(
        "an own function by a star",
        "sort",
        """
        from tools import *
        def f(xs):
            return sorted(xs)
        """,
        tools="def sorted(xs):\n    return xs[:]",
    ),
    case(
        "a function that is not reached",
        "sort",
        """
        import tools
        def g(xs):
            return sorted(xs)
        def f(xs):
            return tools.copy(xs)
        """,
        tools="""
        def copy(xs):
            return xs[:]
        def tidy(xs):
            return sorted(xs)
        """,
    ),
    case(
        "a definition that is replaced",
        "sort",
        """
        def f(xs):
            return sorted(xs)
        def f(xs):
            return xs[:]
        """,
    ),
    case(
        "a helper that does not parse",
        "sort",
        """
        import tools
        def f(xs):
            return tools.tidy(xs)
        """,
        status="blocked",
        tools="def tidy(xs:  # HERE",
    ),
    case("a file that does not parse", "sort", "def f(xs:  # HERE", status="blocked"),
    case("a stub", "sort", "def f(xs):  # HERE\n    pass", status="blocked"),
    case("a missing function", "sort", "def g(xs):\n    return xs", status="failed"),
    case(
        "an untouched template",
        "everywhere",
        """
        def show(xs):
            for x in xs:
                print(x)
        def f(xs):
            return []
        """,
        status="blocked",
    ),
    case(
        "an unused import",
        "everywhere",
        """
        import heapq  # HERE
        def f(xs):
            return xs
        """,
    ),
    case(
        "a function that only the driver calls",
        "everywhere",
        """
        def f(xs):
            return sorted(xs)  # HERE
        if __name__ == '__main__':
            f([])
        """,
    ),
    case(
        "drivers, tests and old copies",
        "everywhere",
        """
        import heapq
        def f(xs):
            return xs
        def _expected(xs):
            return sorted(xs)
        def main():
            print(heapq.nsmallest(1, _expected([])))
        def test_f():
            assert f([]) == sorted([])
        if __name__ == '__main__':
            print(sorted(f([])))
        """,
        test_lab="import lab, heapq",
        lab_old="def f(xs):\n    return sorted(xs)",
    ),
    case(
        "a main that is used",
        "everywhere",
        """
        def main():
            return sorted([])  # HERE
        def f(xs):
            return main()
        """,
    ),
    case(
        "a module's alias",
        "imports",
        """
        import heapq as h  # HERE
        def f(xs):
            h.heapify(xs)
        """,
    ),
    case(
        "a star",
        "imports",
        """
        from heapq import *  # HERE
        def f(xs):
            heapify(xs)
        """,
    ),
    case(
        "an import for another function",
        "imports",
        """
        from heapq import *
        from math import *
        def g(xs):
            heapify(xs)
        def f(x):
            return sqrt(x)
        """,
    ),
    case(
        "the import function", "imports", "def f(xs):\n    __import__('heapq').heapify(xs)  # HERE"
    ),
    case(
        "importlib",
        "imports",
        """
        from importlib import import_module as load
        def f(xs):
            return load('heapq')  # HERE
        """,
    ),
    case(
        "an import that may fail",
        "imports",
        """
        try:
            import heapq  # HERE
        except ImportError:
            heapq = None
        def f(xs):
            heapq.heapify(xs)
        """,
    ),
    case(
        "an import by way of another file",
        "imports",
        """
        from tools import heapify
        def f(xs):
            heapify(xs)  # HERE
        """,
        tools="from heapq import heapify",
    ),
    case(
        "what is allowed",
        "imports",
        """
        import collections
        from collections.abc import Iterator
        def f(xs) -> Iterator:
            return collections.namedtuple('P', 'x')
        """,
    ),
    case(
        "what is beside the allowed",
        "imports",
        """
        import collections
        def f(xs):
            return collections.deque(xs)  # HERE
        """,
    ),
    case(
        "types are not calls",
        "lists",
        """
        def f(xs: list) -> list[int]:
            return isinstance(xs, (list, tuple)) or type(xs) is list
        """,
    ),
    case("a type that is called", "lists", "def f(xs):\n    return list(xs)  # HERE"),
    case("a method by its type", "lists", "def f(xs):\n    xs.reverse()  # HERE"),
    case(
        "a function by its module",
        "lists",
        """
        from math import pow as power
        def f(x):
            return power(x, 2)  # HERE
        """,
    ),
    case("a built-in of the same name", "lists", "def f(x):\n    return pow(x, 2)"),
    case(
        "while",
        "loops",
        """
        def f(n):
            while n:  # HERE
                n -= 1
        """,
    ),
    case("a generator expression", "loops", "def f(xs):\n    return any(x for x in xs)  # HERE"),
    case(
        "a nested function",
        "loops",
        """
        def f(xs):
            def go():
                for x in xs:  # HERE
                    yield x
            return go
        """,
    ),
    case(
        "a loop in a special method",
        "loops",
        """
        class Bag:
            def __len__(self):
                return sum(1 for _ in 'ab')  # HERE
        def f(xs):
            return len(Bag())
        """,
    ),
    case(
        "a special method that is not used",
        "loops",
        """
        class Bag:
            def __str__(self):
                return ''.join(x for x in 'ab')
        def f(xs):
            return Bag(), str(xs)
        """,
    ),
    case(
        "the given helper",
        "loops",
        """
        def show(xs):
            for x in xs:
                print(x)
        def f(xs):
            show(xs)
        """,
    ),
    case("an allowed comprehension", "plain_loops", "def f(xs):\n    return [x for x in xs]"),
    case("a forbidden slice", "plain_loops", "def f(xs):\n    return xs[1:]  # HERE"),
    case(
        "forbidden recursion",
        "plain_loops",
        """
        def f(n):
            if n:
                f(n - 1)  # HERE
        """,
    ),
    case(
        "names that are swapped",
        "plain_loops",
        """
        a = 1
        b = a
        a = b
        def f(n):
            return a
        """,
    ),
    case("direct", "recursive", "def f(n):\n    return n and f(n - 1)"),
    case(
        "nested",
        "recursive",
        """
        def f(n):
            def go(k):
                return k and go(k - 1)
            return go(n)
        """,
    ),
    case(
        "mutual",
        "recursive",
        """
        def odd(n):
            return n and f(n - 1)
        def f(n):
            return not n or odd(n - 1)
        """,
    ),
    case("through map", "recursive", "def f(xs):\n    return list(map(f, xs))"),
    case("a lambda", "recursive", "f = lambda n: n and f(n - 1)"),
    case(
        "a cached helper",
        "recursive",
        """
        from functools import cache
        def _f(n):
            return n and f(n - 1)
        f = cache(_f)
        """,
    ),
    case(
        "imported", "recursive", "from tools import f", tools="def f(n):\n    return n and f(n - 1)"
    ),
    case(
        "an unused helper",
        "recursive",
        """
        def go(n):
            return n and go(n - 1)
        def f(n):  # HERE
            def inner(k):
                return inner(k)
            return n
        """,
    ),
    case(
        "its name in other roles",
        "recursive",
        """
        def f(n):  # HERE
            f.calls = f.__name__
            return n.f()
        """,
    ),
    case("its name hidden", "recursive", "def f(n, f=abs):  # HERE\n    return f(n)"),
    case(
        "a decorator",
        "recursive",
        """
        def logged(function):
            def wrapper(n):
                return function(n)
            return wrapper
        @logged
        def f(n):  # HERE
            return n
        """,
    ),
    case(
        "not yet written", "recursive", "def f(n):\n    raise NotImplementedError", status="blocked"
    ),
    case(
        "on a child",
        "method",
        """
        class Tree:
            def __init__(self, left=None):
                self.left = left
            def insert(self, x):
                self.left.insert(x)
        """,
    ),
    case(
        "on each of a list",
        "method",
        """
        class Tree:
            def __init__(self):
                self.children = []
            def insert(self, x):
                for child in self.children:
                    child.insert(x)
        """,
    ),
    case(
        "inherited, with a private helper",
        "method",
        """
        class Base:
            def insert(self, x):
                self.__go(x)
            def __go(self, x):
                Base.__go(self, x)
        class Tree(Base):
            pass
        """,
    ),
    case(
        "a bucket's method",
        "method",
        """
        class Tree:
            def __init__(self):
                self.rows = [[] for _ in 'ab']
            def insert(self, *x):  # HERE
                self.rows[0].insert(0, x)
        """,
    ),
    case(
        "super",
        "method",
        """
        class Base:
            def insert(self, x):
                self.x = x
        class Tree(Base):
            def insert(self, x):  # HERE
                super().insert(x)
        """,
    ),
    case(
        "a function of the same name",
        "method",
        """
        def insert(x):
            return [x]
        class Tree:
            def insert(self, x):  # HERE
                return insert(x)
        """,
    ),
    case(
        "any of its methods",
        "whole_class",
        """
        class Tree:
            def insert(self, x):
                self.x = x
            def other(self):
                while self.x:  # HERE
                    pass
        """,
    ),
    case(
        "code beside it",
        "whole_class",
        """
        class Tree:
            def insert(self, x):
                self.x = x
        def f(xs):
            return [x for x in xs]
        """,
    ),
    case(
        "by dispatch on a type",
        "recursive",
        """
        from functools import singledispatch
        @singledispatch
        def f(x):
            return [x]
        @f.register
        def _(x: list):
            return [f(item) for item in x]
        """,
    ),
    case("a built-in type in its place", "recursive", "f = list", status="blocked"),
    case("a long chain", "sort", "def f(x):\n    if x: pass\n" + "    elif x: pass\n" * 250),
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    return grade_table(folder, DECLARED, IMPORTS, RULES, CASES, {"template/lab.py": TEMPLATE})


def test_each_snippet_gets_its_verdict_and_its_line(graded):
    seen = {one.name: verdict(graded[one.name], one) for one in CASES}
    assert seen == {one.name: one.expected() for one in CASES}


def test_a_failure_names_the_thing_and_quotes_the_line(graded):
    evidence = graded["a helper in another file"].evidence
    assert evidence.summary == "lab.f uses `sorted` through tidy, which is not allowed."
    assert evidence.seen == "tools.py:2 return sorted(xs)  # HERE"
    assert graded["an unused helper"].evidence.summary == "lab.f is not recursive."


def test_what_cannot_be_judged_says_why(graded):
    assert "tools.py is not valid Python" in graded["a helper that does not parse"].evidence.summary
    assert graded["a stub"].evidence.summary == "lab.f is not written yet."
    assert graded["a missing function"].evidence.summary == "lab has no f."
