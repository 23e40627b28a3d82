"""The right work is graded, and a mark that nothing settles is held."""

import json
import sys

import pytest

from classroom import FIRST, LAST, notebook, zipped
from grading_runs import DOUBLES, OWN_TEST, TRIPLES, graded

pytestmark = pytest.mark.slow

BLANK = "def double(n): ..."
MATCH = "[part.own]\nfunction = 'MyBot'\nexpect = 'match'\ngames = 1\nscore = 0\npoints = 5\n"


def outcomes(tmp_path, work, rules=OWN_TEST):
    rows, _ = graded(tmp_path, rules, work)
    return {name: row["total"] or row["status"] for name, row in rows.items()}, rows


def test_the_best_version_is_kept_whatever_the_files_are_called(tmp_path):
    work = {
        "arnold/hw_arnold.py": DOUBLES,
        "arnold/final_bot.py": BLANK,
        "copy/hw2.ipynb": notebook(BLANK),
        "copy/hw2-Copy1.ipynb": notebook(DOUBLES),
        "deep/hw.py": TRIPLES,
        "deep/old/test_hw.py": DOUBLES,
        "helper/a/hw.py": (helped := "from k import K\ndef double(n): return K * n"),
        "helper/a/k.py": "K = 3",
        "helper/b/hw.py": helped,
        "helper/b/k.py": "K = 2",
    }
    work |= {f"many/v{k}.py": f"def double(n): return {k} * n" for k in range(4)}
    work |= {f"alike/v{k}.py": f"{DOUBLES}\nprint({k})" for k in range(5)}
    totals, rows = outcomes(tmp_path, work)
    assert totals.pop("many") == "held" and set(totals.values()) == {"5"}
    assert rows["copy"]["file"] == "hw2-Copy1.ipynb" and "hw2.ipynb" in rows["copy"]["note"]


def test_a_resubmission_replaces_even_better_work_but_another_file_does_not(tmp_path):
    work = {"ann_1_11_hw.py": DOUBLES, "ann_1_12_hw-1.py": TRIPLES}
    work |= {"bo_2_21_mine.py": DOUBLES, "bo_2_22_starter.py": BLANK}
    assert outcomes(tmp_path, work)[0] == {"ann": "0", "bo": "5"}


def test_versions_that_differ_on_a_match_are_held(tmp_path):
    work = {"two/a.py": FIRST, "two/b.py": LAST, "one/a.py": FIRST, "one/a.ipynb": notebook(FIRST)}
    assert outcomes(tmp_path, work, MATCH)[0] == {"two": "held", "one": "5"}


def test_a_file_that_a_classmate_imports_keeps_its_row_and_lends_no_mark(tmp_path):
    work = {
        "alice.py": f"import bob\n{TRIPLES}",
        "bob.py": DOUBLES,
        "cy.py": "from bob import double",
        "di.py": "import bob\ndef double(n): return bob.double(n)",
        "ed.py": "import utils\ndef double(n): return utils.twice(n)",
        "utils.py": "def twice(n): return 2 * n",
    }
    expected = {"alice": "0", "bob": "5", "cy": "held", "di": "held", "ed": "5"}
    assert outcomes(tmp_path, work)[0] == expected
    pair = {name: work[name] for name in ("alice.py", "bob.py")}
    assert outcomes(tmp_path / "pair", pair)[0] == {"alice": "0", "bob": "5"}


def test_unreadable_work_is_held_and_no_work_is_missing(tmp_path):
    work = {
        "pdf/essay.pdf": "%PDF",
        "damaged/hw.ipynb": "{",
        "beside/starter.py": BLANK,
        "beside/mine.zip": zipped({"hw.py": DOUBLES})[:30],
        "right/hw.py": DOUBLES,
        "right/report.zip": "no zip",
        "nothing/": "",
    }
    totals, _ = outcomes(tmp_path, work)
    assert (totals.pop("right"), totals.pop("nothing")) == ("5", "missing")
    assert totals == {"pdf": "held", "damaged": "held", "beside": "held"}
    (test,) = json.loads((tmp_path / "grades/pdf/results.json").read_bytes())["tests"]
    assert "score" not in test and "awaits" in test["output"]


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="this Python loads it all")
def test_work_for_a_newer_python_is_held_and_wrong_work_is_not(tmp_path):
    node = "class Node:\n    parent: Node | None\n    two = 2\n"
    uses_node = "def double(n): return Node.two * n"
    new_syntax = "def two[T](x: T) -> T: return 2\ntype Two = int\ntry: pass\nexcept A, B: pass"
    work = {
        "annotation.py": node + uses_node,
        "annotation_cell.ipynb": notebook(node, uses_node),
        "helper_cell.ipynb": notebook(new_syntax, "def double(n): return two(0) * n"),
        "own_cell.ipynb": notebook(f"{new_syntax}\n{DOUBLES}"),
        "lazy/hw.py": "def double(n):\n    import lib\n    return lib.two(0) * n",
        "lazy/lib.py": new_syntax,
        "unrelated.ipynb": notebook(new_syntax, node, TRIPLES),
    }
    totals, rows = outcomes(tmp_path, work)
    assert totals.pop("unrelated") == "0" and set(totals.values()) == {"held"}, totals
    assert all("Python 3.14" in rows[name]["note"] for name in totals)
