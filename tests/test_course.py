"""Every exercise can be solved, and none is solved already."""

import runpy

import pytest

import noughts
from lessons import COURSE, ROOT, Lesson
from noughts.checking.exercises.catalogue import EXERCISES

RELEASED = ROOT / "tests" / "released" / "727e9b0" / "lessons"
SOLUTIONS = ROOT / "solutions" / "answers.py"


def blanks_in(folder):
    """The cell of each exercise, by the name that it verifies."""
    cells = (cell for path in sorted(folder.glob("*.ipynb")) for cell in Lesson(path).exercises)
    return {cell.rstrip(")").rpartition("(")[2].split()[-1]: cell for cell in cells}


def verdict_of(cell, names):
    *definitions, call = cell.splitlines()
    exec("\n".join(definitions), names)
    return eval(call, names)


BLANKS = blanks_in(COURSE)


def test_the_lessons_set_every_exercise_in_order():
    assert list(BLANKS) == list(EXERCISES)


@pytest.mark.parametrize("name", BLANKS)
def test_the_blank_exercise_fails_and_the_solution_passes(name):
    assert not verdict_of(BLANKS[name], {"noughts": noughts, "__name__": "__main__"}).passed
    verdict = noughts.verify(name, runpy.run_path(str(SOLUTIONS))[name])
    assert verdict.passed, verdict


@pytest.mark.parametrize("cell", blanks_in(RELEASED).values(), ids=blanks_in(RELEASED))
def test_a_released_lesson_works_beside_the_exercises_file_of_today(cell):
    names = {"noughts": noughts, **runpy.run_path(str(COURSE / "exercises.py"))}
    verdict = verdict_of(cell.replace("from exercises import verify", ""), names)
    assert repr(verdict).startswith("✗ Not yet.") and "name" not in verdict.message
