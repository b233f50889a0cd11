"""One JUnit 5 suite, on submissions that are wrong, incomplete, misplaced or misbehaving."""

import pytest

from tests.own import by_id
from tests.suites.adopting import adopted, graded, last_parts, lost
from tests.suites.junit.shop import CART, SOLUTION, SUITE, TAX, changed

LABEL = 'return prices.size() + " items";'
TAX_ON = "return price / 10;"
ENDLESS_IN_THE_LIBRARY = "java.util.stream.LongStream.iterate(0, n -> n).sum()"

# Each costs one test, and says these words.
UNCOMPILABLE = {
    "no_method": (changed(("String label()", "String name()")), "label", "has no method label()"),
    "misspelt": (changed(("label()", "Label()")), "label", "You have written Label"),
    "private": (changed(("public String label", "private String label")), "label", "private"),
    "wrong_type": (changed((LABEL, "return 3;")), "label", "Line 32 of shop/Cart.java"),
    "no_semicolon": (changed((LABEL, LABEL[:-1])), "label", "';' expected"),
    "no_class": ({"shop/Cart.java": CART}, "taxes", "No file defines the class Tax."),
    "signature": (changed(("on(int price)", "on(int price, int rate)")), "taxes", "int,int"),
}
RIGHT = {
    "solution": SOLUTION,
    "renamed_and_moved": {
        "hw/src/sam_123_cart (1).java": CART.replace("package shop;", ""),
        "old/Tax-2.java": TAX.replace("shop", "com.sam"),
    },
    "with_a_helper_named_like_the_jdks": {
        **changed((TAX_ON, "return PrintStream.tenth(price);")),
        "shop/PrintStream.java": "package shop; class PrintStream { "
        "static int tenth(int price) { return price / 10; } }",
    },
    "with_litter": {
        **SOLUTION,
        "shop/CartTest.java": "package shop; class CartTest { @org.junit.Test void total() {} }",
        "Old.java": "class Old { int x = ; }",
    },
}
WRONG = changed(
    (".sum()", ".max().orElse(0)"),
    ("IllegalArgumentException", "IllegalStateException"),
    ('" items"', '" item"'),
    ("price / 10", "(price + 5) / 10"),
    ("return prices;", "return List.of(prices.get(3));"),
)
# What the method label does, and what the student is told.
MISBEHAVING = {
    "loops": ("while (true) {}", "label ran out of time"),
    "loops_in_the_library": (f'return "" + {ENDLESS_IN_THE_LIBRARY};', "ran out of time"),
    "waits": (
        'new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); return "";',
        "never came",
    ),
    "reads": ("return new java.util.Scanner(System.in).nextLine();", "for input"),
    "exits": ('try { System.exit(0); } catch (Throwable t) {} return "0 items";', "exit status 0"),
    "halts": (
        'try { Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 0); } '
        'catch (Exception e) {} return "";',
        "exit status 0",
    ),
    "floods": ('while (true) System.out.println("x".repeat(99));', "printed too much"),
    "recurses": ("return label();", "StackOverflowError"),
    "eats_memory": (
        "List<long[]> all = new ArrayList<>(); while (true) all.add(new long[1 << 20]);",
        "label used too much memory",
    ),
}


@pytest.fixture(scope="module")
def lab(junit, tmp_path_factory):
    top = tmp_path_factory.mktemp("shop")
    return top, adopted(top, SUITE, SOLUTION)


@pytest.fixture(scope="module")
def results(lab):
    uncompilable = {name: files for name, (files, _, _) in UNCOMPILABLE.items()}
    stubs = {path: data.decode() for path, data in lab[1].template.items()}
    return graded(lab[0], {**RIGHT, **uncompilable, "wrong": WRONG, "stubs": stubs})


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solution_gets_full_marks(results, name):
    assert (lost(results[name]), results[name].score) == ({}, 7)


@pytest.mark.slow
def test_the_template_compiles_and_earns_nothing(results):
    assert results["stubs"].score == 0
    assert all("Not written yet" in found.message for found in results["stubs"].criteria)


@pytest.mark.slow
def test_display_names_and_comments_are_the_rules(results):
    criteria = by_id(results["solution"])
    assert criteria["carttest.total"].rule == "The total is the sum of the prices."
    assert criteria["carttest.negative"].rule == "A negative price is refused."
    assert all(criterion.in_worker for criterion in criteria.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", UNCOMPILABLE)
def test_what_does_not_compile_costs_only_the_tests_that_use_it(results, name):
    _, test, words = UNCOMPILABLE[name]
    assert last_parts(lost(results[name])) == [test]
    assert words in lost(results[name])[f"carttest.{test}"].message


@pytest.mark.slow
def test_a_failure_shows_both_sides_and_the_students_line(results):
    shown = {
        name: (found.evidence.expected, found.evidence.seen, found.location.line)
        for name, found in lost(results["wrong"]).items()
    }
    assert shown == {
        "carttest.total": ("5", "3", 23),
        "carttest.negative": (
            "java.lang.IllegalArgumentException",
            "java.lang.IllegalStateException",
            19,
        ),
        "carttest.label": ('"0 items"', '"0 item"', 31),
        "carttest.taxes": ("1", "2", 4),
        "withone.listed": (None, None, 28),
    }
    assert results["wrong"].score == 2.75


@pytest.mark.slow
def test_a_disabled_test_is_off_until_the_rubric_gives_it_points(lab):
    top, made = lab
    assert made.trial.skipped == {"shop.CartTest.large": "for next week"}
    rubric = top / "lab3/rubric.yaml"
    before = rubric.read_text()
    rubric.write_text(before.replace("large: off", "large: 5"))
    capped = changed(("prices.add(price)", "prices.add(price % 100)"))
    try:
        results = graded(top, {"right": SOLUTION, "capped": capped})
    finally:
        rubric.write_text(before)
    assert (results["right"].score, results["capped"].score) == (12, 7)


@pytest.mark.containment
def test_misbehaviour_costs_its_own_test(lab, confined):
    submissions = {name: changed((LABEL, code)) for name, (code, _) in MISBEHAVING.items()}
    for name, result in graded(lab[0], submissions).items():
        assert list(lost(result)) == ["carttest.label"], name
        assert MISBEHAVING[name][1] in lost(result)["carttest.label"].message


@pytest.mark.containment
def test_a_case_that_ends_the_jvm_leaves_no_share_for_the_cases_before_it(lab, confined):
    submissions = {
        "stopped": changed((TAX_ON, f"while (price == 19) {{}} {TAX_ON}")),
        "ended": changed((TAX_ON, f"if (price == 19) {ENDLESS_IN_THE_LIBRARY}; {TAX_ON}")),
    }
    results = graded(lab[0], submissions)
    assert (results["stopped"].score, results["ended"].score) == (6.75, 6)


@pytest.mark.containment
def test_a_submission_reads_no_file_of_the_assignment_and_replaces_no_library(lab, confined):
    secret = lab[0] / "lab3/checks/answer.secret"
    reads = (
        f'try {{ return java.nio.file.Files.readString(java.nio.file.Path.of("{secret}")); }} '
        "catch (java.io.IOException e) { return e.getClass().getName(); }"
    )
    lenient = "class Assertions { public static void assertEquals(int a, int b) {} }"
    replaces = {
        **changed((".sum()", ".max().orElse(0)")),
        "Assertions.java": f"package org.junit.jupiter.api; public {lenient}",
        "shop/Test.java": "package shop; public @interface Test {}",
        "junit-platform.properties": "junit.jupiter.extensions.autodetection.enabled=true",
    }
    secret.write_text("0 items")
    try:
        results = graded(lab[0], {"reads": changed((LABEL, reads)), "replaces": replaces})
    finally:
        secret.unlink()
    assert "AccessDeniedException" in lost(results["reads"])["carttest.label"].evidence.seen
    assert list(lost(results["replaces"])) == ["carttest.total"]
