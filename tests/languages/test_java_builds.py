"""What counts as unwritten in Java, and that a class which does not compile blocks no other."""

import pytest

from grader.languages.java.compiler import try_out
from grader.languages.java.jdk import Jvm
from grader.sandbox.sandbox import Sandbox
from tests.languages.java_grading import grade_java
from tests.own import by_id

DOG = """
class Dog(Required):
    def legs(self) -> int: ...
ASSIGNMENT = Assignment(classes=(Dog,))
"""


@pytest.mark.parametrize(
    ("answer", "in_template", "is_unwritten"),
    [(4, None, False), (4, 0, False), (0, 0, True), (0, None, False)],
)
def test_a_constant_is_a_stub_only_if_the_template_has_it(
    jdk, tmp_path, answer, in_template, is_unwritten
):
    def dog(legs):
        return {"Dog.java": f"class Dog {{ int legs() {{ return {legs}; }} }}"}

    template = None if in_template is None else dog(in_template)
    checks = {"legs": "assert Dog().legs() == 4"}
    legs = by_id(grade_java(tmp_path, DOG, checks, dog(answer), template))["legs"]
    assert (legs.status == "passed") == (answer == 4)
    assert ("not written yet" in legs.message) == is_unwritten


PILE = """
class Pile(Required):
    def add(self, item: int) -> None: ...
    def count(self) -> int: ...
class User(Required):
    def total(self) -> int: ...
class Plain:
    items = 0
    def add(self, item): self.items += 1
    def count(self): return self.items
ASSIGNMENT = Assignment(classes=(Pile, User), stand_ins={Pile: Plain})
"""
PILE_CHECKS = """
@criterion("pile")
def test_pile():
    Pile().count()

@criterion("user", leans_on=[Pile])
def test_user():
    assert User().total() == 2
"""
OTHERS = {
    "Counted.java": "interface Counted<E> extends Iterable<E> { void add(E item); int count(); }",
    "Base.java": "abstract class Base<K, V> implements Counted<V> { V last() { return null; } }",
    "User.java": """
        class User {
            Pile<Integer> pile = new Pile<>();
            Counted<Integer> counted = pile;
            Iterable<Integer> items = pile;
            int total() { counted.add(5); pile.add(6); return pile.count(); }
        }
    """,
}
BODY = """
    public void add(T item) { size++; }
    public int count() { return size; }
    public Iterator<T> iterator() { return List.<T>of().iterator(); }
    int size;
"""
USUAL = "class Pile<T> implements Counted<T>"
BROKEN_PILES = {
    "absent_library": ("import course.lib.Unused;", USUAL, ""),
    "misspelt_import": ("import java.utils.*;", USUAL, ""),
    "field_of_an_absent_type": ("import course.Node;", USUAL, "Node<T> top;"),
    "method_of_an_absent_type": ("", USUAL, "Node<T> top() { return null; }"),
    "bound": ("", "class Pile<T extends Comparable<? super T>> implements Counted<T>", "Node top;"),
    "generic_superclass": ("", "class Pile<T> extends Base<String, T>", "Node top;"),
    "absent_interface": ("", f"{USUAL}, Absent<T>", ""),
    "generic_method": ("", USUAL, "Node top; <R> List<R> map(R one) { return null; }"),
    "syntax": ("", USUAL, "int extra"),
}


@pytest.mark.parametrize("fault", BROKEN_PILES)
@pytest.mark.slow
def test_a_generic_class_that_does_not_compile_blocks_no_other(jdk, tmp_path, fault):
    imports, heading, member = BROKEN_PILES[fault]
    pile = f"{imports}\nimport java.util.*;\n{heading} {{\n{BODY}\n{member}\n}}\n"
    criteria = by_id(grade_java(tmp_path, PILE, PILE_CHECKS, {**OTHERS, "Pile.java": pile}))
    assert "Pile.java does not compile" in criteria["pile"].message
    assert criteria["user"].status == "passed", criteria["user"].message


LIBRARY_INTERFACES = """
class Iterator(Required, kind="interface"):
    def has_next(self) -> bool: ...
    def next(self) -> int: ...
class Comparable(Required, kind="interface"):
    def compare_to(self, other: Any) -> int: ...
class Bag(Comparable):
    def iterator(self) -> Iterator: ...
ASSIGNMENT = Assignment(classes=(Iterator, Comparable, Bag))
"""


@pytest.mark.parametrize("imported", ["*", "Iterator"])
def test_a_declared_interface_may_be_the_jdks(jdk, tmp_path, imported):
    bag = f"""
        import java.util.{imported};
        class Bag implements Iterable<Integer>, Comparable<Bag> {{
            public Iterator<Integer> iterator() {{ return java.util.List.of(7).iterator(); }}
            public int compareTo(Bag other) {{ return other == this ? 0 : 1; }}
        }}
    """
    body = """
        bag = Bag()
        walk = bag.iterator()
        assert (walk.next(), walk.has_next(), bag.compare_to(bag)) == (7, False, 0)
    """
    result = grade_java(tmp_path, LIBRARY_INTERFACES, {"walk": body}, {"Bag.java": bag})
    assert by_id(result)["walk"].status == "passed", by_id(result)["walk"].message


def test_this_jdk_has_all_the_private_names(jdk):
    with Sandbox(seed=0) as sandbox:
        assert try_out(sandbox) == []


def test_a_jdk_that_hides_its_generators_only_warns(jdk, monkeypatch):
    usual = Jvm.runtime

    def closed(self, package, heap_mb):
        runtime = usual(self, package, heap_mb)
        runtime.command.remove("--add-opens=java.base/java.util=ALL-UNNAMED")
        return runtime

    monkeypatch.setattr(Jvm, "runtime", closed)
    with Sandbox(seed=0) as sandbox:
        (warning,) = try_out(sandbox)
    assert warning.startswith("Collections.shuffle cannot be seeded")
