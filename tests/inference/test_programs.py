"""Ordinary tic-tac-toe programs. An independent script confirmed each key."""

import csv
import json
import shutil
import sys
from pathlib import Path

import pytest

import noughts
from classroom import folder_of
from noughts.inference.adapter import adapter_for

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).parents[1] / "specimens/programs"
BLIND = PROGRAMS.with_name("blind")
KEY = json.loads((PROGRAMS / "key.json").read_text())
# Small parts of the game, with either side to move, in which the specimens' bugs show.
LATE = noughts.position("classic", moves="a1 b2")
ONLY_A3_WINS = noughts.position("classic", board=".../XOO/.X.")
SIMPLE = (PROGRAMS / "state_for_board.py").read_text()
RIGHT = [
    name
    for name, known in json.loads((BLIND / "key.json").read_text()).items()
    if known["verdict"] == "right"
]


@pytest.mark.parametrize("name", KEY)
def test_the_verdict_the_entry_and_the_function_match_the_key(name):
    start = noughts.position("classic", moves="c1 b2 a2") if "underscore" in name else LATE
    start = "classic" if "slow" in name else start
    report, known = noughts.check(PROGRAMS / name, start), KEY[name]
    assert (report.passed, report.entry) == (known["right"], known["entry"])
    blamed = {finding.culprit.function for finding in report.failures if finding.culprit}
    assert blamed == ({known["function"].split(".")[-1]} if known["function"] else set())
    assert not any(str(finding.mistake).startswith("mcts") for finding in report.findings)


@pytest.mark.parametrize("name", sorted({*RIGHT} - {"p23.py"}))
def test_a_right_program_of_any_style_finds_the_only_win(name):
    for state in ONLY_A3_WINS, noughts.position("classic", board="X../OXX/.O."):
        best = noughts.solve(state)
        assert (
            best.outcomes
            and dict(best.outcomes)[noughts.analyse(state, BLIND / name).move].value == best.value
        )
    assert not {"tkinter", "pygame"} & sys.modules.keys()


def test_the_written_adapter_is_a_bot_and_overwrites_nothing(cli, tmp_path):
    shutil.copy(PROGRAMS / "style_tkinter.py", tmp_path / "my game.py")
    assert "ai_reply puts its move" in cli("adapt", "my game.py", "--out", "bots/a.py").stdout
    assert noughts.analyse(ONLY_A3_WINS, tmp_path / "bots/a.py").move == "a3"
    assert cli("adapt", "my game.py", "--out", "bots/a.py").returncode == 2
    with pytest.raises(noughts.NoughtsError, match="plays only classic"):
        noughts.match("3d", tmp_path / "bots/a.py", "random", 1)


@pytest.mark.parametrize("name", ["style_bitboard.py", "state_for_board.py", "style_tkinter.py"])
def test_a_trace_shows_the_whole_search_whichever_side_the_computer_has(name):
    for moves in "b1 b3 c1 c3", "b1 b3 c1 c3 a2":
        state = noughts.position("classic", moves=moves)
        seen = {node.state for node in noughts.trace(state, PROGRAMS / name).root.walk()}
        assert seen == {node.state for node in noughts.trace(state, "minimax").root.walk()}


@pytest.mark.parametrize(
    ("name", "algorithm"), [("cs50_expect.py", "alpha-beta"), ("state_for_board.py", "minimax")]
)
def test_minimax_and_alpha_beta_are_told_apart_on_the_programs_own_board(name, algorithm):
    for expect, mistake in ("minimax", "skips-leaves"), ("alpha-beta", "misses-cutoffs"):
        report = noughts.check(PROGRAMS / name, LATE, expect)
        assert [one.mistake for one in report.failures] == [mistake] * (expect != algorithm)


def test_a_convention_is_not_chosen_for_its_good_moves(tmp_path):
    path = (
        folder_of(tmp_path, {"a.py": SIMPLE.replace('== "O" else -1', '== "X" else -1')}) / "a.py"
    )
    report = noughts.check(path, LATE)
    assert "computer's mark is 'O'" in report.assumed and report.failures


def test_a_program_that_fits_nothing_or_two_ways_gets_no_verdict(cli, tmp_path):
    folder_of(
        tmp_path, {"a.py": SIMPLE.replace("return max(free, key", "return 9 + max(free, key")}
    )
    run = cli("check", "a.py")
    assert run.returncode == 2 and "NO VERDICT" in run.stdout and "load_program" in run.stdout
    report = noughts.check(BLIND / "p04.py", LATE)  # it is right only as O
    assert report.held and not report.findings


def test_a_function_that_wants_a_list_is_not_blamed_for_a_state():
    assert noughts.check(lambda board: list(board).index(" "), LATE).held
    assert noughts.check(lambda state: state.legal_moves()[0], LATE).failures


def test_a_program_in_several_files_is_loaded_without_their_loops(tmp_path):
    main = "import time\nfrom brain import best_move\ntime.sleep(99)\nprint(best_move([''] * 9))"
    folder_of(tmp_path, {"main.py": main, "brain.py": f"{SIMPLE}\nwhile True: pass"})
    assert adapter_for(tmp_path / "main.py", None).entry == "best_move"


def test_in_a_grade_a_program_that_fails_through_an_adapter_is_held(cli, tmp_path):
    wrong = SIMPLE.replace("else min", "else max")
    folder_of(
        tmp_path, {"work/ann.py": SIMPLE, "work/bo.py": wrong, "r.toml": "[perfect]\npoints = 5"}
    )
    cli("grade", "work", "--rubric", "r.toml", "--out", "grades")
    rows = csv.DictReader((tmp_path / "grades/grades.csv").read_text("utf-8-sig").splitlines())
    assert [(row["total"], row["status"]) for row in rows] == [("5", "graded"), ("", "held")]
