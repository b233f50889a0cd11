import re

import pytest

from grader import catalog
from grader.files.storage import files_under
from grader.languages.outline import blocks_of
from tests.week import RIGHT, SATTOLO

PYTHON = '''
class Pile:
    """A pile."""

    def __init__(self, size):
        self.size = size  # how many

    def show(self, rows):
        return f"{rows} rows" + "#".join([str(row), "x"])
'''
JAVA = """
package lab;
import java.util.*;
/** A pile. */
class Pile {
    int size;
    int twice(int n) { if (n > 0) { return 2 * n; } return 0; } // doubled
    String show() { return "// " + size; }
}
"""


@pytest.mark.parametrize(
    ("path", "original", "copy"),
    [
        (
            "a.py",
            PYTHON,
            "class Heap:\n def draw(me,n):\n  return (f'{n} rows'+\n'#'.join([str(r),'x',]))\n"
            " def __init__(me,count):\n  me.size=count\n",
        ),
        (
            "A.java",
            JAVA,
            'class Heap{ String text(){return "// "+count;} int count;\n'
            "int dbl(int k){if(k>0) return 2*k;\nreturn 0;}}",
        ),
    ],
)
def test_names_comments_layout_and_order_leave_the_outline(path, original, copy):
    assert sorted(blocks_of(path, original)) == sorted(blocks_of(path, copy))


@pytest.mark.parametrize(
    ("path", "original", "old", "new"),
    [
        ("a.py", PYTHON, "= size", "= self"),
        ("a.py", PYTHON, '"#"', '"-"'),
        ("A.java", JAVA, "n > 0", "n >= 0"),
        ("A.java", JAVA, '"// "', '"// x"'),
    ],
)
def test_other_code_has_another_outline(path, original, old, new):
    assert blocks_of(path, original) != blocks_of(path, original.replace(old, new))


def test_copies_are_flagged_and_keep_their_scores(week):
    template = files_under(catalog.template_of(catalog.find("jigsaw"), "python"))
    disguised = {
        name: b"# My own work\n" + re.sub(rb"\bgrid\b", b"table", data)
        for name, data in RIGHT.items()
    }
    hand_ins = {"al": RIGHT, "bo": RIGHT, "cy": disguised, "dee": SATTOLO}
    week.write("class", hand_ins | {"eli": template, "fay": template})
    done = week.batch()
    flags = [line.strip() for line in done.text.splitlines() if "Compare them" in line]
    assert [flag.split(maxsplit=1)[1].partition(".")[0] for flag in flags] == [
        "al, bo and cy have the same code, but for names, comments and layout",
        "al and bo are identical",
    ]
    assert (done.status, week.finals["bo"], week.finals["cy"]) == (0, "100", "100")
    assert "identical" not in week.page("al")
