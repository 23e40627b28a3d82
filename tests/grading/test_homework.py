"""Homework in parts, from the rubric to the gradebook."""

import json
import shlex
import subprocess
import sys
import zipfile

import nbformat
import pytest

from classroom import folder_of, notebook
from grading_runs import CHECKS, DOUBLES, OWN_TEST, TRIPLES, graded, table
from homework_answers import EVALUATION, MINIMAX, PRUNING, RIGHT, handed_in
from lessons import COURSE, ROOT
from noughts import NoughtsError
from noughts.grading import rubric

TWO_PARTS = """
[part.a]
function = "part_a"
expect = "minimax"
points = 10

[part.b]
function = "part_b"
expect = "alpha-beta"
points = 20
partial = true
"""


@pytest.mark.slow
def test_a_part_that_is_missing_or_broken_costs_only_itself(tmp_path):
    rows, _ = graded(
        tmp_path,
        TWO_PARTS,
        {
            "two_files/first.py": MINIMAX,
            "two_files/more/second.ipynb": notebook(PRUNING),
            "misspelt.py": MINIMAX + PRUNING.replace("part_b", "prat_b"),
            "missing.py": MINIMAX,
            "syntax.py": MINIMAX + PRUNING.replace("part_b(state):", "part_b(state)"),
            "tries_it.py": MINIMAX + "def part_b(state): 1 / 0\nprint(part_b(None))",
            "hangs.py": MINIMAX + "def part_b(state):\n    while True: pass",
            "dies.py": MINIMAX + "import os\ndef part_b(state): os._exit(1)",
        },
    )
    assert {row["a"] for row in rows.values()} == {"10"}
    assert rows.pop("two_files")["b"] == "20"
    assert rows.pop("syntax")["b"] == ("" if sys.version_info < (3, 14) else "0")
    misspelt = rows.pop("misspelt")
    assert misspelt["b"] == "" and "prat_b" in misspelt["note"] and "20 of 20" in misspelt["note"]
    assert {row["b"] for row in rows.values()} == {"0"}
    assert "part_a" not in rows["missing"]["note"] and "ZeroDivision" in rows["tries_it"]["note"]


@pytest.mark.slow
def test_partial_credit_is_explained_and_the_feedbacks_command_repeats_the_verdict(tmp_path, cli):
    work = MINIMAX + "part_b = part_a"
    rows, _ = graded(tmp_path, TWO_PARTS, {"ann.py": work, "bo.py": MINIMAX + PRUNING})
    assert (rows["ann"]["b"], rows["ann"]["mistake"]) == ("10", "misses-cutoffs")
    tests = json.loads((tmp_path / "grades/ann/results.json").read_bytes())["tests"]
    assert [(test["name"], test["score"]) for test in tests] == [("a", 10), ("b", 10)]
    assert "✗ It prunes as alpha-beta does. 0 / 10" in tests[1]["output"]
    (tmp_path / "ann.py").write_text(work)
    done = cli(*shlex.split(tests[1]["output"].rpartition(": noughts ")[2]))
    assert done.returncode == 1 and done.stdout.strip() in tests[1]["output"]
    page = (tmp_path / "grades/class.html").read_text("utf-8")
    assert "<b>Cutoffs missed</b>: 1 of 2" in page and "which alpha-beta prunes" in page


def test_a_teachers_own_test_is_isolated(tmp_path):
    work = {"ann.py": DOUBLES, "bo.py": TRIPLES, "cy.py": "def double(n):\n    while True: pass"}
    work |= {
        "di/double.py": "def double(n):\n import checks\n return checks.X",
        "di/checks.py": "X=4",
    }
    rows, _ = graded(tmp_path, OWN_TEST, work)
    assert [rows[name]["own"] for name in ("ann", "bo", "cy", "di")] == ["5", "0", "0", "5"]
    assert "Twice 2 is 4." in (tmp_path / "grades/bo/feedback.html").read_text("utf-8")


def test_a_test_that_cannot_be_loaded_stops_the_run_before_any_mark(tmp_path):
    folder_of(tmp_path, {"other.py": "import no_such_module\n" + CHECKS})
    with pytest.raises(NoughtsError, match="The rubric's test"):
        graded(tmp_path, OWN_TEST.replace("checks", "other"), {"ann.py": DOUBLES, "bo.py": TRIPLES})
    assert not (tmp_path / "grades/grades.csv").exists()


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"alpha-beta"', '"alphabeta"', 9, "Did you mean alpha-beta"),
        ("points = 20", "point = 20", 10, "Did you mean points"),
        ("points = 20", "points = -1", 10, "from 0 up"),
        ("points = 20\n", "", 7, "points = 10"),
        ("[part.b]", "[part.Total]", 7, "already a column"),
        ("[part.b]", '[part."=b"]', 7, "cannot head a column"),
        ('"part_b"', '"part b"', 8, "name of a function"),
        ('expect = "alpha-beta"\n', "", 7, "or a test"),
        ('expect = "minimax"', 'test = "checks.py::double"', 4, "Did you mean doubles"),
        ('"minimax"', '"exercise"', 3, "No exercise"),
        ("partial = true", 'opponent = "random"', 11, 'expect = "match"'),
        ("partial = true", 'variant = "clasic"', 11, "classic"),
    ],
)
def test_a_wrong_rubric_is_refused_with_its_line(tmp_path, old, new, line, words):
    folder_of(tmp_path, {"rubric.toml": TWO_PARTS.replace(old, new), "checks.py": CHECKS})
    with pytest.raises(NoughtsError, match=f"line {line}: .*{words}"):
        rubric.read(tmp_path / "rubric.toml")


@pytest.mark.slow
def test_a_lessons_examples_earn_nothing_and_its_solved_exercises_earn_their_points(tmp_path):
    lesson = nbformat.read(next(COURSE.glob("06*")), 4)
    untouched = nbformat.writes(lesson)
    lesson.cells.append(nbformat.v4.new_code_cell((ROOT / "solutions/answers.py").read_text()))
    rules = "".join(f'[part.{n}]\nexpect = "exercise"\npoints = 5\n' for n in ("ucb", "back_up"))
    rows, _ = graded(tmp_path, rules, {"ann.ipynb": untouched, "bo.ipynb": nbformat.writes(lesson)})
    assert (rows["ann"]["total"], rows["bo"]["total"]) == ("0", "10")
    third = next(COURSE.glob("03*")).read_text("utf-8")
    rows, _ = graded(tmp_path / "other", "[legal]\n[perfect]", {"a.ipynb": third, "b.ipynb": third})
    assert rows["a"]["total"] == "0" and "own example code" in rows["a"]["note"]


@pytest.mark.slow
def test_a_disguised_copy_is_the_closest_pair_even_when_it_comes_late(tmp_path):
    starter = EVALUATION + DOUBLES
    top, bottom = PRUNING.split("def part_b")
    copy = f"def part_b{bottom}\n# My own work\n{top}"
    for name, other in {"search": "ab", "alpha": "lo", "found": "v", "state": "s"}.items():
        copy = copy.replace(name, other)
    own = {"ann": PRUNING, "bo": MINIMAX, "cy": RIGHT[3], "di": "", "ed": ""}
    graded(tmp_path, OWN_TEST, {f"{name}.py": f"{starter}\n{code}" for name, code in own.items()})
    assert table(tmp_path / "grades/similar.csv") == []
    graded(tmp_path, OWN_TEST, {"flo.py": f"{copy}\n{starter}", "gus.py": starter})
    (pair,) = table(tmp_path / "grades/similar.csv")
    assert (pair["first"], pair["second"]) == ("ann", "flo") and float(pair["share"]) > 0.95


@pytest.mark.slow
def test_new_homework_is_ready_to_grade_with_the_noughts_in_its_autograder(tmp_path, cli):
    assert cli("new", "homework", "hw2").returncode == 0
    assert cli("new", "homework", "hw2").returncode == 2
    with zipfile.ZipFile(tmp_path / "hw2/autograder.zip") as archive:
        archive.extractall(source := tmp_path / "source")
        assert archive.read("run_autograder").startswith(b"#!")
    install = ["pip", "install", "--no-deps", "--offline", "--python", sys.executable, "--target"]
    wheel = next(source.glob("noughts-*.whl"))
    subprocess.run([sys.executable, "-m", "uv", *install, tmp_path / "lib", wheel], check=True)
    assert (tmp_path / "lib/noughts/notebooks").is_dir()
    blank = (tmp_path / "hw2/hw2.ipynb").read_text("utf-8")
    work = {"blank.ipynb": blank, "right.ipynb": handed_in(), "wrong.ipynb": handed_in(0, 1, 2, 3)}
    options = "--rubric", source / "rubric.toml", "--out", "grades", "--json"
    done = cli(
        "grade", folder_of(tmp_path / "class", work), *options, PYTHONPATH=str(tmp_path / "lib")
    )
    blank, right, wrong = (row["total"] for row in json.loads(done.stdout))
    assert (blank, right) == (0, 100) and 0 < wrong < 40
