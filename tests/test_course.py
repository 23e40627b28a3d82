"""Every exercise can be solved, and none is solved already."""

import runpy
import sys
from pathlib import Path

import nbformat
import pytest

import noughts

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "notebooks"))
import exercises  # noqa: E402

BLANKS = {
    cell.source.rpartition("mark(")[2].rstrip(")"): cell.source
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
    for cell in nbformat.read(path, as_version=4).cells
    if "exercise" in cell.metadata.get("tags", ())
}


def test_every_test_belongs_to_an_exercise():
    assert BLANKS.keys() == exercises.TESTS.keys()


@pytest.mark.parametrize("name", BLANKS)
def test_the_blank_exercise_fails_and_the_solution_passes(name):
    blank = {"noughts": noughts, "mark": exercises.mark, "__name__": "__main__"}
    exec(BLANKS[name], blank)
    assert not exercises.mark(blank[name]).passed
    verdict = exercises.mark(runpy.run_path(str(ROOT / "solutions" / "answers.py"))[name])
    assert verdict.passed, verdict
