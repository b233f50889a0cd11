"""Works out, with coverage.py, which lines of the graded files no check reached."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from grader.languages.python.files import PythonFiles
from grader.result.model import Unreached


def unreached_lines(
    files: PythonFiles, arcs: Mapping[str, set[tuple[int, int]]]
) -> tuple[Unreached, ...]:
    import coverage

    found = []
    with tempfile.TemporaryDirectory() as folder:
        measure = coverage.Coverage(data_file=None, config_file=False, branch=True)
        # The empty bodies of an interface are never meant to run.
        measure.set_option(
            "report:exclude_lines", [r"^\s*(pass|\.\.\.|raise NotImplemented.*)\s*$"]
        )
        for number, path in enumerate(files.in_use()):
            if files.surveys[path].error:
                continue
            copy = Path(folder, f"{number}.py").resolve()
            # The copy is UTF-8, whatever a coding line may say of the original.
            copy.write_text(files.sources[path].replace("coding", "cod1ng", 1), "utf-8")
            measure.get_data().add_arcs({str(copy): arcs.get(path, set())})
            missing = measure.analysis2(str(copy))[3]
            # Top-level statements run one at a time, so their branches cannot be followed.
            passed_over = {*missing, *files.surveys[path].statement_lines}
            one_way = [
                line
                for line, (exits, taken) in sorted(measure.branch_stats(str(copy)).items())
                if taken < exits and line not in passed_over
            ]
            if missing or one_way:
                found.append(Unreached(path, tuple(missing), tuple(one_way)))
    return tuple(found)
