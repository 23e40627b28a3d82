import csv
import json
import sys

import pytest

from classroom import DICE, FIRST, PERFECT, folder_of, zipped
from noughts import NoughtsError
from noughts.grading import rubric


@pytest.mark.slow
def test_a_class_is_graded_whatever_its_submissions_do(cli, tmp_path):
    files = {
        "ada_1_1_bot.py": PERFECT,
        "=cmd()_2_2_bot.py": FIRST,
        "<b>frozen_3_3_bot.py": "def MyBot(state):\n    while True: pass",
        "dee_4_4_bot.py": "import missing\n" + FIRST,
        "eli_5_5_notes.txt": "",
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    (tmp_path / "rubric.toml").write_text("seconds = 2")
    assert cli("grade", "all.zip", "--out", "out", "--rubric", "rubric.toml").returncode == 0
    rows = {row["name"]: row for row in csv.DictReader((tmp_path / "out" / "grades.csv").open())}
    totals = {name: row["total"] for name, row in rows.items()}
    assert totals.pop("dee") == ("" if sys.version_info < (3, 14) else "0")
    assert totals == {"ada": "100", "'=cmd()": "30", "<b>frozen": "0", "eli": ""}
    assert "No module named 'missing'" in rows["dee"]["note"] and "notes.txt" in rows["eli"]["note"]
    assert "&lt;b&gt;frozen: 0 of 100" in (tmp_path / "out/b_frozen_3/feedback.html").read_text(
        "utf-8"
    )
    assert "it plays" in (tmp_path / "out/cmd_2/feedback.html").read_text("utf-8")
    results = json.loads((tmp_path / "out/cmd_2/results.json").read_text())
    assert (results["score"], [test["score"] for test in results["tests"]]) == (30, [30, 0, 0, 0])


@pytest.mark.slow
def test_partial_credit_and_pruning_of_ones_own(cli, tmp_path):
    plain = PERFECT.replace("alpha >= beta", "False").replace("-beta, -alpha", "-1, 1")
    files = {
        "right.py": PERFECT,
        "cached.py": "import functools\n"
        + plain.replace("def value", "@functools.cache\ndef value"),
        "borrowed.py": "import noughts\ndef MyBot(state): return noughts.analyse(state).move",
        "dice.py": DICE,
        "nearly.py": PERFECT.replace(
            "return min", "return 0 if len(state.legal_moves) == 8 else min"
        ),
    }
    (tmp_path / "rubric.toml").write_text("[perfect]\npartial = true\n[nodes]\nprunes = true")
    folder_of(tmp_path / "all", files)
    done = cli("grade", "all", "--out", "out", "--rubric", "rubric.toml", "--json")
    rows = {row["name"]: row for row in json.loads(done.stdout)}
    assert [name for name, row in rows.items() if row["nodes"]] == ["right"]
    assert rows["dice"]["perfect"] < 3 and 39 < rows["nearly"]["perfect"] < 40
    assert rows["cached"]["note"] == "It does not prune."
    assert "built-in bot" in rows["borrowed"]["note"]


def test_a_rubric_grades_only_the_parts_that_it_names(cli, tmp_path):
    folder_of(tmp_path / "work", {"old/bot.py": "", "bot.py": FIRST, "arnold.py": PERFECT})
    text = "variant = 'classic:line=2'\n[perfect]\npoints = 2.5\n[nodes]\npoints = 1\nmost = 10\n"
    (tmp_path / "rubric.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    (row,) = json.loads(
        cli("grade", "work", "--single", "--out", "out", "--rubric", "rubric.toml", "--json").stdout
    )
    assert (row["total"], row["out_of"], row["nodes"]) == (2.5, 3.5, 0)
    assert json.loads((tmp_path / "out" / "results.json").read_text())["score"] == 2.5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[perfet]\npoints = 1", "Did you mean perfect"),
        ("[legal]\npoints = 'ten'", "must be a number"),
        ("[match]\nopponent = 'nobody'", "no bot called"),
        ("[match]\nscore = 50", "score from 0 to 1"),
        ("[nodes]\nprunes = 'yes'", "true or false"),
        ("", "is empty"),
        ("legal = 10", "is a section"),
        ("[legal", "line 1|end of document"),
    ],
)
def test_a_bad_rubric_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "rubric.toml").write_text(text)
    with pytest.raises(NoughtsError, match=cause):
        rubric.read(tmp_path / "rubric.toml")


@pytest.mark.slow
def test_our_own_tracing_does_not_use_up_a_bots_memory(cli, tmp_path):
    folder_of(tmp_path, {"a.py": PERFECT, "rubric.toml": "[nodes]"})
    result = cli("grade", "a.py", "--out", "out", "--rubric", "rubric.toml", "--memory", "64")
    assert "15 / 15" in result.stdout


def test_a_crash_that_loses_a_match_is_the_reason_that_the_teacher_sees(cli, tmp_path):
    (tmp_path / "eli.py").write_text("def MyBot(state):\n    return state.moves[0]")
    (tmp_path / "rubric.toml").write_text('[match]\npoints = 5\ngames = 2\nopponent = "random"')
    assert cli("grade", "eli.py", "--out", "out", "--rubric", "rubric.toml").returncode == 0
    [row] = csv.DictReader((tmp_path / "out/grades.csv").open())
    assert row["total"] == "0" and "forfeited 2 games" in row["note"]
    assert "A crash with AttributeError" in (tmp_path / "out/class.html").read_text("utf-8")
    assert "Advice only" not in (tmp_path / "out/eli/feedback.html").read_text("utf-8")
