"""The descent to the first wrong call, in this process, on one search with one slip at a time."""

import runpy

import pytest

import noughts
from games import keeps_the_result
from noughts.checks import plies
from noughts.explain.defects import Defect
from noughts.explain.descent import Descent
from noughts.explain.explanation import explain
from noughts.explain.naming import Evidence
from noughts.explain.visits import Run
from noughts.loading.bots import config_for
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position

NEGAMAX = """\
def value(state, a, b):
    if state.is_over:
        return state.utility(state.player)
    best = -9
    for move in state.legal_moves:
        best = max(best, -value(state.play(move), -b, -max(a, best)))
        if best >= b:
            break
    return best

def bot(state):
    best, choice = -5, None
    for move in state.legal_moves:
        found = -value(state.play(move), -9, -best)
        if found > best:
            best, choice = found, move
    return choice
"""
PLAYERS_NAMED_A_AND_B = """\
def value(state, a, b):
    if state.is_over:
        return 1 if state.winner == a else -1 if state.winner == b else 0
    values = [value(state.play(m), a, b) for m in state.legal_moves]
    return max(values) if state.player == a else max(values)

def bot(state):
    return max(state.legal_moves, key=lambda m: value(state.play(m), state.player, state.opponent))
"""
DRAW_FIRST = "    if all(state.cells.values()):\n        return 0\n    if state.is_over:"
# A part of NEGAMAX, the slip in its place, and the kind, line and name of the mistake.
SLIPS = [
    ("    best = -9", "    best = 0", Defect.STARTS_AT_ZERO, 4, "best-starts-at-zero"),
    ("-b, -max(a, best)", "-max(a, best), -b", Defect.NARROW_WINDOW, 6, "window-not-swapped"),
    ("if best >= b", "if best >= a", Defect.SKIPS_MOVES, 7, None),
    ("    if state.is_over:", DRAW_FIRST, Defect.WIN_AS_DRAW, 3, "draw-before-win"),
    ("found > best", "found >= best", Defect.BOUND_AS_TIE, 15, "bound-as-tie"),
    ("-5, None", "-1, None", Defect.NO_MOVE, 12, "no-move-when-lost"),
    ("-5, None", "0, None", Defect.NO_MOVE, 12, "best-starts-at-zero"),
    ("best, choice = found, move", "choice = move", Defect.WRONG_CHOICE, 15, None),
]


@pytest.fixture(scope="module")
def states():
    """Positions with two to five empty cells, the simplest first."""
    levels = list(plies(noughts.position(moves="a1 b1")))[2:6]
    open_games = ([state for state in level if not state.is_over] for level in reversed(levels))
    return [state for level in open_games for state in level[:: 1 + len(level) // 15]]


def descend(folder, source, states):
    (path := folder / "bot.py").write_text(source, "utf-8")
    runner = InlineRunner(config_for(runpy.run_path(path, run_name="learner")["bot"]))
    runs = [Run(state, [], runner.log_calls(Position(state), Clock(), 5000)) for state in states]
    failures = [
        run for run in runs if not (run.log.played and keeps_the_result(run.state, run.log.played))
    ]
    descent = Descent(runs)
    return descent, descent.first_blame(failures)


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new", "kind", "line", "mistake"), SLIPS)
def test_a_slip_is_traced_to_its_line_and_named(tmp_path, states, old, new, kind, line, mistake):
    assert NEGAMAX.count(old) == 1
    descent, blame = descend(tmp_path, NEGAMAX.replace(old, new), states)
    assert (blame.kind, explain(blame, descent).line) == (kind, line)
    assert Evidence(descent).mistake(blame, reads_results=True) == mistake


def test_a_right_negamax_is_recognised_and_not_blamed(tmp_path, states):
    descent, blame = descend(tmp_path, NEGAMAX, states)
    assert (descent.scale.convention, blame) == ("mover", None)


def test_players_named_a_and_b_are_not_taken_for_a_window(tmp_path, states):
    descent, blame = descend(tmp_path, PLAYERS_NAMED_A_AND_B, states)
    culprit = explain(blame, descent)
    assert (culprit.function, culprit.line, culprit.step) == ("value", 5, "backup")
    assert not any(visit.window for visit in descent.visits)
