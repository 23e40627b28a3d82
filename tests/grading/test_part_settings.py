"""Manual and hidden parts, lateness, a test beside a check, and a notebook's own check cells."""

import inspect
import json
import runpy

import pytest

import noughts
from classroom import folder_of, notebook
from grading_runs import DOUBLES, OWN_TEST, TRIPLES, graded, type_into
from homework_answers import MINIMAX, PRUNING
from lessons import ROOT
from noughts_bots import minimax

pytestmark = pytest.mark.slow

MANUAL = '[part."Written report"]\nexpect = "manual"\npoints = 15\n'
SEARCH = '[part.a]\nfunction = "part_a"\nexpect = "minimax"\npoints = 10\n'


def results(tmp_path, folder):
    return json.loads((tmp_path / "grades" / folder / "results.json").read_bytes())


def page(tmp_path, folder):
    return (tmp_path / "grades" / folder / "feedback.html").read_text("utf-8")


def test_a_manual_part_holds_the_row_until_it_is_typed_and_outlasts_a_regrade(tmp_path):
    work = {"ann.py": DOUBLES, "bo.py": TRIPLES}
    rows, _ = graded(tmp_path, MANUAL + OWN_TEST, work)
    assert [rows["ann"][column] for column in ("status", "total", "own")] == ["held", "", "5"]
    assert [test["name"] for test in results(tmp_path, "ann")["tests"]] == ["own"]
    type_into(tmp_path / "grades", "ann", **{"Written report": "12"})
    for again in False, True:
        rows, _ = graded(tmp_path, MANUAL + OWN_TEST, work, regrade=again)
        assert [row["total"] for row in rows.values()] == ["17", ""]
        assert "ann: 17 of 20" in page(tmp_path, "ann") and "Written report" in page(
            tmp_path, "ann"
        )


def test_late_work_loses_a_share_of_its_marks_unless_the_teacher_excuses_it(tmp_path):
    rules, grades = f"late_penalty = 0.1\n{OWN_TEST}", tmp_path / "grades"
    work = {f"{name}_LATE_{n}_9{n}_hw.py": DOUBLES for n, name in enumerate("abcd", 1)}
    work["e_5_95_hw.py"] = DOUBLES

    def totals():
        return [(row["total"], row["penalty"]) for row in graded(tmp_path, rules, work)[0].values()]

    assert totals() == [("4.5", "0.5")] * 4 + [("5", "0")]
    assert "a: 4.5 of 5" in page(tmp_path, "a_1") and "-0.5" in page(tmp_path, "a_1")
    type_into(grades, "a", late="excused")
    type_into(grades, "b", penalty="0")
    type_into(grades, "c", own="3")
    for _ in range(2):
        assert totals()[:4] == [("5", "0"), ("5", "0"), ("2.7", "0.3"), ("4.5", "0.5")]


def test_a_hidden_part_shows_its_mark_and_no_input_message_or_seed(tmp_path):
    rules = f"seed = 4321\n{OWN_TEST}hidden = true\n{SEARCH}"
    graded(tmp_path, rules, {"ann.py": f"{TRIPLES}\ndef part_a(state): ...", "bo.py": ""})
    shown = page(tmp_path, "ann") + json.dumps(results(tmp_path, "ann"))
    assert "Twice 2" not in shown and "4321" not in shown
    assert [test["score"] for test in results(tmp_path, "ann")["tests"]] == [0, 0]
    assert "Twice 2" in (tmp_path / "grades/class.html").read_text("utf-8")


@pytest.mark.parametrize(("partial", "mark"), [("false", "0"), ("true", "5")])
def test_full_marks_need_both_the_check_and_the_test(tmp_path, partial, mark):
    folder_of(tmp_path, {"more.py": "def t(f): assert f.__doc__, 'Document it.'"})
    rules = f'{SEARCH}test = "more.py::t"\npartial = {partial}\n'
    documented = f"{MINIMAX}part_a.__doc__ = 'Minimax.'"
    work = {"both.py": documented, "check.py": MINIMAX, "test.py": "def part_a(state): 'Blank.'"}
    rows, _ = graded(tmp_path, rules, work)
    assert [row["a"] for row in rows.values()] == ["10", mark, "0"]
    assert "Document it." in page(tmp_path, "check")


def test_a_nearly_right_name_is_tried_and_held(tmp_path):
    rows, _ = graded(
        tmp_path, OWN_TEST, {"ann.py": DOUBLES.replace("double", "duoble"), "bo.py": ""}
    )
    assert [row["status"] for row in rows.values()] == ["held", "graded"]
    assert "duoble" in rows["ann"]["note"] and "5 of 5" in rows["ann"]["note"]


@pytest.mark.parametrize("suffix", ["ipynb", "py"])
def test_each_part_is_judged_as_its_check_cell_judged_it(tmp_path, suffix):
    cells = [
        "import noughts as nx\nfrom noughts import verify",
        MINIMAX,
        "report = nx.check(part_a, expect='minimax')\nprint(report)",
        PRUNING.replace("search", "value"),  # the name of the first part's helper
        "nx.check(part_b, expect='alpha-beta')\nverify('alpha_beta', value)",
    ]
    text = notebook(*cells) if suffix == "ipynb" else "\n".join(cells)
    path = folder_of(tmp_path, {f"hw.{suffix}": text}) / f"hw.{suffix}"
    for function, expect in ("part_a", "minimax"), ("part_b", "alpha-beta"):
        report = noughts.check(f"{path}::{function}", expect=expect)
        assert report.passed and report.skipped == []


def test_a_copy_of_our_own_code_is_held_and_borrowing_under_a_test_earns_nothing(tmp_path):
    copy = inspect.getsource(minimax.minimax).replace("minimax", "best_of").replace("@traced", "")
    copy = f"from math import inf\nfrom noughts import State\n{copy}"
    copy += "def part_a" + MINIMAX.partition("def part_a")[2].replace("value", "best_of")
    borrows = "import noughts\ndef double(n): return noughts.solve('wild:size=2,line=2') and 2 * n"
    rows, _ = graded(tmp_path, SEARCH + OWN_TEST, {"ann.py": copy, "bo.py": borrows})
    assert (rows["ann"]["a"], rows["ann"]["status"]) == ("", "held") and "10 of 10" in rows["ann"][
        "note"
    ]
    assert (rows["bo"]["own"], rows["bo"]["mistake"]) == ("0", "not-own-work")


def test_a_name_is_offered_only_for_the_part_that_it_is_nearest_to(tmp_path):
    rules = SEARCH + SEARCH.replace("part.a", "part.b").replace("part_a", "part_b")
    work = {f"{name}.py": MINIMAX.replace("part_a", name) for name in ("partB", "part_A")}
    rows, _ = graded(tmp_path, rules, work)
    assert [(row["a"], row["b"]) for row in rows.values()] == [("10", "0"), ("0", "")]


def test_a_blank_function_earns_nothing_though_the_test_trips_over_its_none(tmp_path):
    folder_of(tmp_path, {"order.py": "def rises(f): assert f(2) > f(1)"})
    rules = OWN_TEST.replace("checks.py::doubles", "order.py::rises")
    rows, _ = graded(tmp_path, rules, {"ann.py": "def double(n): ...", "bo.py": DOUBLES})
    assert (rows["ann"]["total"], rows["ann"]["note"]) == ("0", "double is still blank.")


def test_the_digests_of_our_own_code_are_current():
    script = runpy.run_path(str(ROOT / "scripts/digest_our_code.py"))
    assert script["STORED"].read_text() == script["digests"]()


def test_the_class_page_groups_faults_by_cause_and_lists_the_rest(tmp_path):
    bodies = ["...", "pass", "1 / 0", "[][0]", "{}[0]", "return 'z'"]
    work = {f"s{n}.py": f"def part_a(state): {body}" for n, body in enumerate(bodies)}
    graded(tmp_path, SEARCH, work)
    text = (tmp_path / "grades/class.html").read_text("utf-8")
    assert "still blank</b>: 2 of 6" in text and "ZeroDivisionError</b>: 1 of 6" in text
    assert "1 more cause: An illegal move" in text


def test_homework_on_a_game_in_a_file_is_ready_to_hand_out_and_to_grade(tmp_path, cli):
    game = ROOT / "examples/dots-and-boxes/noughts_dots_and_boxes.py"
    source = game.read_text("utf-8").replace("def dots_and_boxes", "@noughts.variant\ndef dots")
    folder_of(tmp_path, {"dots.py": source.partition("@noughts.hookimpl")[0]})
    assert cli("new", "homework", "hw", "--variant", "dots.py").returncode == 0
    assert "may move twice" in (tmp_path / "hw/hw.ipynb").read_text("utf-8")
    options = "--rubric", "hw/rubric.toml", "--out", "out", "--json"
    (row,) = json.loads(cli("grade", "hw/hw.ipynb", *options).stdout)
    assert (row["status"], row["total"]) == ("graded", 0) and {"easy", "medium", "hard"} <= {*row}
    assert "Skipped" not in row["note"]
