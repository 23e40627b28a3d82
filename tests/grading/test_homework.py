"""Homework in parts, from the rubric to the gradebook."""

import csv
import json
import shlex
import subprocess
import sys
import zipfile

import nbformat
import pytest

from classroom import folder_of, notebook, zipped
from homework_answers import EVALUATION, MINIMAX, PRUNING, RIGHT, handed_in
from lessons import COURSE, ROOT
from noughts import NoughtsError
from noughts.api import marking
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
OWN_TEST = '[part.own]\nfunction = "double"\ntest = "checks.py::doubles"\npoints = 5\nseconds = 1\n'
CHECKS = "def doubles(double):\n    assert double(2) == 4, 'Twice 2 is 4.'\n"
DOUBLES, TRIPLES = "def double(n): return 2 * n", "def double(n): return 3 * n"


def table(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def graded(folder, rules, files, gradebook=None, column=""):
    """The rows by name, and the run."""
    folder_of(folder, {"rubric.toml": rules, "checks.py": CHECKS})
    (download := folder / "download.zip").write_bytes(zipped(files))
    terms = folder / "rubric.toml", False, "", False, None, 1024, lambda *_: None, gradebook, column
    run = marking.grade([str(download)], folder / "grades", *terms)
    return {row["name"]: row for row in table(folder / "grades/grades.csv")}, run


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
    assert {name for name, row in rows.items() if row["b"] != "0"} == {"two_files"}
    assert "Did you mean prat_b?" in rows["misspelt"]["note"]
    assert "part_a" not in rows["missing"]["note"] and "ZeroDivision" in rows["tries_it"]["note"]


def test_partial_credit_is_explained_and_the_feedbacks_command_repeats_the_verdict(tmp_path, cli):
    work = MINIMAX + "part_b = part_a"
    rows, _ = graded(tmp_path, TWO_PARTS, {"ann.py": work, "bo.py": MINIMAX + PRUNING})
    assert (rows["ann"]["b"], rows["ann"]["mistake"]) == ("10", "misses-cutoffs")
    tests = json.loads((tmp_path / "grades/ann/results.json").read_bytes())["tests"]
    assert [(test["name"], test["score"]) for test in tests] == [("a", 10), ("b", 10)]
    assert "earns 50% of the points, since it meets 5 of 6" in tests[1]["output"]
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


CANVAS = [
    ["Student", "ID", "SIS User ID", "Section", "Quiz (7)", "Homework 2 (81)", "Current Score"],
    ["    Points Possible", "", "", "", "10.00", "5.00", "(read only)"],
    ["Lee, Ann", "101", "000123", "A", "9.50", "", "=1"],
    ["Ñu, Bo", "0102", "000124", "A", "", "1.00", "80"],
    ["Wu, Cy", "103", "000125", "B", "EX", "2.00", ""],
]
FROM_CANVAS = {
    "leeann_101_901_hw.py": DOUBLES,
    "nubo_LATE_102_902_hw-1.py": TRIPLES,
    "wucy_999_903_hw.py": DOUBLES,
}


def saved(path, rows, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def test_canvas_gets_its_export_back_with_one_column_filled_in(tmp_path):
    export = saved(tmp_path / "export.csv", CANVAS, "utf-8-sig")
    _, run = graded(tmp_path, OWN_TEST, FROM_CANVAS, export, " homework 2")
    expected = export.read_bytes().replace(b"9.50,,", b"9.50,5,").replace(b"1.00,80", b"0,80")
    assert (tmp_path / "grades/gradebook.csv").read_bytes() == expected
    assert [sentence.rpartition(": ")[2] for sentence in run.to_see_to] == ["wucy.", "Wu, Cy."]
    assert zipfile.ZipFile(tmp_path / "grades/feedback.zip").namelist() == [
        "leeann_101_901_feedback.html",
        "nubo_LATE_102_902_feedback.html",
        "wucy_999_903_feedback.html",
    ]


@pytest.mark.parametrize(("column", "words"), [("", "--column"), ("Homwork 2", "Did you mean")])
def test_an_unclear_column_is_refused_before_anything_is_graded(tmp_path, column, words):
    with pytest.raises(NoughtsError, match=words):
        graded(tmp_path, OWN_TEST, FROM_CANVAS, saved(tmp_path / "export.csv", CANVAS), column)
    assert not (tmp_path / "grades").exists()


def test_moodle_gets_its_worksheet_back_and_a_group_is_not_taken_for_a_person(tmp_path):
    rows = [["Identifier", "Full name", "Group", "Grade", "Maximum Grade", "Last modified (grade)"]]
    people = [(11, "Ann", ""), (12, "Bo", "Reds"), (13, "Cy", "Reds"), (14, "Di", "")]
    rows += [[f"Participant {n}", name, group, "", "100.00", "-"] for n, name, group in people]
    work = {
        "Ann_11_assignsubmission_file/a.py": TRIPLES,
        "Reds_14_assignsubmission_file_a.py": DOUBLES,
    }
    _, run = graded(tmp_path, OWN_TEST, work, saved(tmp_path / "sheet.csv", rows))
    assert [row["Grade"] for row in table(tmp_path / "grades/gradebook.csv")] == ["0", "5", "5", ""]
    assert "out of 100, and the rubric out of 5" in run.to_see_to[-1]
    names = zipfile.ZipFile(tmp_path / "grades/feedback.zip").namelist()
    assert names == [name.replace("a.py", "feedback.html") for name in work]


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
