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
    cell.source.rpartition("verify(")[2].rstrip(")"): cell.source
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
    for cell in nbformat.read(path, as_version=4).cells
    if "exercise" in cell.metadata.get("tags", ())
}


def test_every_test_belongs_to_an_exercise():
    assert BLANKS.keys() == exercises.TESTS.keys()


@pytest.mark.parametrize("name", BLANKS)
def test_the_blank_exercise_fails_and_the_solution_passes(name):
    blank = {"noughts": noughts, "verify": exercises.verify, "__name__": "__main__"}
    exec(BLANKS[name], blank)
    assert not exercises.verify(blank[name]).passed
    verdict = exercises.verify(runpy.run_path(str(ROOT / "solutions" / "answers.py"))[name])
    assert verdict.passed, verdict


NEAR_MISSES = [  # an answer, a slip in it, and what the verdict must point to
    ("alpha_beta", "alpha >= beta", "alpha > beta", "when α equals β"),
    ("alpha_beta", "me, alpha, beta)\n", "me)\n", "calls below get α and β"),
    ("cached", "me, cache) for", "me, {}) for", "calls below get the cache"),
    ("hurried", "def hurried(state, me)", "def hurried(state, me, depth)", "needs a default"),
    ("my_evaluation", "state.mark(me)", "state.mark(state.player)", "for O (me=2) should rise"),
    ("kayles", "for pin in up if pin + 1 in up]", "for pin in up if pin < max(up)]", "ways"),
    ("proven", '"unknown"', "None", "gives None, and should give 'unknown'"),
]


@pytest.mark.parametrize(("name", "right", "slip", "pointer"), NEAR_MISSES)
def test_a_near_miss_is_told_where_to_look(name, right, slip, pointer):
    source = (ROOT / "solutions" / "answers.py").read_text(encoding="utf-8")
    exec(source.replace(right, slip), answers := {"__name__": "__main__"})
    verdict = exercises.verify(answers[name])
    assert not verdict.passed and pointer in verdict.message
