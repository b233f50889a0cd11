"""Java's generators work in the worker, and give the same numbers on every run."""

import re

import pytest

from tests.languages.java_grading import grade_java
from tests.own import by_id
from tests.suites.adopting import adopted, graded, lost

DECLARED = """
class Dice(Required):
    def roll(self, way: int) -> str: ...
ASSIGNMENT = Assignment(classes=(Dice,))
"""
WAYS = [
    "new Random()",
    "RandomGenerator.getDefault()",
    "getDefault()",
    'RandomGenerator.of("Random")',
    'RandomGenerator.of("SecureRandom")',
    'RandomGenerator.SplittableGenerator.of("L64X128MixRandom").split()',
    'RandomGenerator.JumpableGenerator.of("Xoshiro256PlusPlus").copy()',
    "factory.create()",
    "factory.create(System.nanoTime())",
    'RandomGeneratorFactory.<SplittableRandom>of("SplittableRandom").create().split()',
    "Stream.generate(RandomGenerator::getDefault).findFirst().get()",
    'Optional.of("L128X256MixRandom").map(RandomGenerator::of).get()',
    "Stream.generate(factory::create).findFirst().get()",
    "Stream.generate(RandomGeneratorFactory.getDefault()::create).findFirst().get()",
    "Optional.of(factory).map(RandomGeneratorFactory::create).get()",
]
CASES = "\n".join(f"case {number} -> {way};" for number, way in enumerate(WAYS))
DICE = f"""
import static java.util.random.RandomGenerator.getDefault;

import java.util.*;
import java.util.random.*;
import java.util.stream.Stream;

class Dice {{
    String roll(int way) {{
        var factory = RandomGeneratorFactory.getDefault();
        RandomGenerator generator = switch (way) {{
            {CASES}
            default -> factory.create(7L);
        }};
        return "" + generator.nextLong();
    }}
}}
"""
CHECKS = {
    "shows": f"""
        dice = Dice()
        pytest.fail(" ".join(f"<{{dice.roll(way)}}>" for way in [*range({len(WAYS)})] * 2))
    """,
    "keeps_a_given_seed": "assert Dice().roll(-1) == Dice().roll(-1)",
}


def numbers_in(criterion):
    return re.findall(r"<([-\d]+)>", criterion.message)


@pytest.mark.slow
def test_generators_differ_from_each_other_and_repeat_on_every_run(jdk, tmp_path):
    sources = {"Dice.java": DICE}
    first, second = (by_id(grade_java(tmp_path / run, DECLARED, CHECKS, sources)) for run in "ab")
    assert len(set(numbers_in(first["shows"]))) == 2 * len(WAYS), first["shows"].message
    assert numbers_in(first["shows"]) == numbers_in(second["shows"])
    assert first["keeps_a_given_seed"].status == "passed"


SUITE = """
import static org.junit.Assert.*;

import java.util.random.*;
import org.junit.Test;

public class DiceTest {
    @Test
    public void rolls() {
        long own = RandomGenerator.getDefault().nextLong();
        long made = RandomGeneratorFactory.of("L64X128MixRandom").create().nextLong();
        String rolled = new Dice().roll(1);
        assertFalse("<" + own + "> <" + made + "> <" + rolled + ">", rolled.startsWith("0"));
    }

    @Test
    public void seesNoWorker() {
        new Dice();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        String name = "puzzle_grader.runtime.Session";
        assertThrows(ClassNotFoundException.class, () -> loader.loadClass(name));
    }
}
"""


@pytest.mark.slow
def test_generators_load_and_repeat_under_junit(junit, tmp_path):
    adopted(tmp_path, {"DiceTest.java": SUITE}, {"Dice.java": DICE})
    padded = {"Dice.java": DICE.replace('return ""', 'return "0"')}
    (first,), (second,) = (lost(graded(tmp_path, {"a": padded})["a"]).values() for _ in range(2))
    assert len(set(numbers_in(first))) == 3, first.message
    assert numbers_in(first) == numbers_in(second)
