"""What the teacher types into grades.csv reaches the total, the pages and the gradebook."""

import json

import pytest

from grading_runs import DOUBLES, OWN_TEST, TRIPLES, graded, saved, table, type_into
from noughts import NoughtsError
from noughts.grading.totals import RowTotal

RULES = OWN_TEST + OWN_TEST.replace("part.own", "part.more")
WORK = {"ann_1_11_hw.py": TRIPLES, "bo_2_21_hw.pdf": "%PDF", "cy_3_31_hw.py": DOUBLES}
EXPORT = [["Student", "ID", "Section", "HW (9)"], ["Points Possible", "", "", "100"]]
EXPORT += [[name, number, "A", ""] for number, name in enumerate(["ann", "bo", "cy"], 1)]


@pytest.mark.slow
def test_typed_marks_reach_everything_and_last_until_the_work_changes(tmp_path):
    grades, export = tmp_path / "grades", saved(tmp_path / "export.csv", EXPORT)

    def run(work=WORK, **options):
        rows, done = graded(tmp_path, RULES, work, export, **options)
        entered = {line["Student"]: line["HW (9)"] for line in table(grades / "gradebook.csv")[1:]}
        return rows, entered, " ".join(done.warnings)

    rows, entered, _ = run()
    assert (rows["bo"]["status"], rows["bo"]["total"]) == ("held", "")
    assert entered == {"ann": "0", "cy": "100"}
    type_into(grades, "ann", own="2,5")
    type_into(grades, "bo", total="6")
    type_into(grades, "cy", total="9")
    for options in {}, {"memory": 2000}:  # with more memory, ann and bo are graded again
        rows, entered, _ = run(**options)
        assert entered == {"ann": "25", "bo": "60", "cy": "90"}
        assert [row["adjustment"] for row in rows.values()] == ["0", "6", "-1"]
        pages = {path.parent.name: path.read_text("utf-8") for path in grades.glob("*/*.html")}
        assert "ann: 2.5 of 10" in pages["ann_1"] and "Twice 2 is 4." in pages["ann_1"]
        assert "bo: 6 of 10" in pages["bo_2"] and "awaits" not in pages["bo_2"]
        assert "cy: 9 of 10" in pages["cy_3"] and "<td>-1</td>" in pages["cy_3"]
        assert json.loads((grades / "ann_1/results.json").read_bytes())["score"] == 2.5
        assert "mean 5.8, median 6" in (grades / "class.html").read_text("utf-8")
    _, entered, said = run(WORK | {"cy_3_32_hw.py": f"{DOUBLES}  # again"})
    assert entered == {"ann": "25", "bo": "60", "cy": "100"} and "your 9 for total" in said


def after_edits(start, *edits):
    """Return a row's total, adjustment and status after a run for each edit."""
    row = {"name": "ann", "id": "", "total": None, "status": "held", "a": start[0], "b": start[1]}
    last = dict(row)
    for edit in {}, *edits, {}:
        row = {name: "" if cell is None else str(cell) for name, cell in row.items()} | edit
        (total := RowTotal(row, last, {"a": 10, "b": 10})).settle()
        last = total.as_written()
    return last["total"], last["adjustment"], last["status"]


@pytest.mark.parametrize(
    ("start", "edits", "total", "adjustment"),
    [
        ((1, 2), [{"a": "5"}], 7, 0),
        ((1, 2), [{"a": "5", "total": "7"}], 7, 0),
        ((1, 2), [{"total": "10"}, {"a": "2"}], 11, 7),
        ((1, 2), [{"total": "10"}, {"total": "3"}], 3, 0),
        ((1, 2), [{"total": "10"}, {"adjustment": ""}], 3, 0),
        ((1, 2), [{"adjustment": "+2"}], 5, 2),
        ((1, 2), [{"penalty": "1"}], 2, 0),
        ((1, 2), [{"total": ""}], 3, 0),
        ((1, 2), [{"a": ""}], None, 0),
        ((1, 2), [{"a": "7/10"}], None, 0),
        ((1, 2), [{"a": "7/10"}, {"a": "7"}], 9, 0),
        ((1, 2), [{"total": "=A1"}, {"total": "4"}], 4, 1),
        ((1, 2), [{"status": "held"}], None, 0),
        ((1, 2), [{"status": "held"}, {"status": "graded"}], 3, 0),
        ((1, None), [{"b": "4"}], 5, 0),
        ((1, None), [{"adjustment": "4"}], None, 4),
        ((1, None), [{"total": "8"}], 8, 7),
        ((1, None), [{"total": "8"}, {"b": "7"}], 8, 0),
        ((1, None), [{"total": "8"}, {"total": ""}], None, 0),
    ],
)
def test_a_total_follows_what_was_typed(start, edits, total, adjustment):
    found, adjusted, status = after_edits(start, *edits)
    assert (float(found) if found else None, float(adjusted)) == (total, adjustment)
    assert status == ("held" if total is None else "graded")


def test_a_total_and_an_adjustment_that_disagree_are_refused():
    with pytest.raises(NoughtsError, match="disagree"):
        after_edits((1, 2), {"total": "9", "adjustment": "1"})
