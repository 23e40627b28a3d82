"""A line is blamed only where the recorded calls hold evidence about that line."""

import runpy

import pytest

import noughts
from games import keeps_the_result
from noughts.checks import minimax_size, plies
from noughts.explain.defects import Defect
from noughts.explain.descent import Descent
from noughts.explain.explanation import explain
from noughts.explain.visits import Run
from noughts.loading.bots import config_for
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position

OWN_BOARD = """\
import array, collections
LINES = "012 345 678 036 147 258 048 246".split()

def won(board):
    return any(board[int(a)] == board[int(b)] == board[int(c)] != 0 for a, b, c in LINES)

def put(board, spot, side):
    new = board.__copy__() if hasattr(board, "__copy__") else board.copy()
    new[spot] = side
    return new

def value(board, side):
    if won(board):
        return -1
    if all(board):
        return 0
    spots = [n for n in range(9) if board[n] == 0]
    return max(-value(put(board, spot, side), 3 - side) for spot in spots)

def bot(state):
    board = list([{None: 0, "X": 1, "O": 2}[mark] for mark in state.cells.values()])
    spots, me = [n for n in range(9) if board[n] == 0], state.player
    return list(state.cells)[max(spots, key=lambda n: -value(put(board, n, me), 3 - me))]
"""
MARKED_CELLS = """\
LINES = "012 345 678 036 147 258 048 246".split()
KEYS = {keys}

def value(board, mark):
    if any({{board.get(KEYS[int(n)]) for n in line}} in ({{"X"}}, {{"O"}}) for line in LINES):
        return -1
    if len(board) == 9:
        return 0
    other = "XO".replace(mark, "")
    return min(-value({{**board, key: mark}}, other) for key in KEYS if key not in board)

def bot(state):
    names = dict(zip(KEYS, state.cells))
    me, other = state.mark(state.player), state.mark(state.opponent)
    board = {{key: state.cells[name] for key, name in names.items() if state.cells[name]}}
    free = [key for key in KEYS if key not in board]
    return names[min(free, key=lambda key: value({{**board, key: me}}, other))]
"""
MINIMAX = """\
def score(state, player):
    return state.utility(player)

def value(state, me):
    if state.is_over:
        return score(state, me)
    best = -9 if state.player == me else 9
    for move in state.legal_moves:
        best = (max if state.player == me else min)(best, value(state.play(move), me))
    return best

def bot(state):
    return max(state.legal_moves, key=lambda move: value(state.play(move), state.player))
"""
VALUES_IN_A_DICT = """\
def value(state, found):
    if state.is_over:
        return state.utility(state.player)
    for move in state.legal_moves:
        found[move] = -value(state.play(move), {})
    return max(found.values())

def pick(found):
    return min(found, key=found.get)

def bot(state):
    found = {}
    value(state, found)
    return min(found, key=found.get)
"""
DEEPENING = """\
def value(state, depth, table):
    if state in table:
        return table[state]
    if state.is_over or depth == 0:
        return state.utility(state.player) if state.is_over else 0
    table[state] = max(-value(state.play(m), depth - 1, table) for m in state.legal_moves)
    return table[state]

def bot(state):
    table = {}
    for depth in range(6):
        best = min(state.legal_moves, key=lambda m: value(state.play(m), depth, table))
    return best
"""


@pytest.fixture(scope="module")
def states():
    """Positions with two to four empty cells, the simplest first."""
    levels = list(plies(noughts.position(moves="a1 b1")))[3:6]
    open_games = ([state for state in level if not state.is_over] for level in reversed(levels))
    return [state for level in open_games for state in level[:: 1 + len(level) // 10]]


@pytest.fixture
def blamed(tmp_path, states):
    """Return a function that gives the kind, function and source line of a program's culprit."""

    def find(source, *edits, states=states):
        for old, new in edits:
            assert source.count(old) == 1
            source = source.replace(old, new)
        (path := tmp_path / "bot.py").write_text(source, "utf-8")
        runner = InlineRunner(config_for(runpy.run_path(path, run_name="learner")["bot"]))
        runs = [Run(one, [], runner.log_calls(Position(one), Clock(), 300)) for one in states]
        failures = [
            r for r in runs if not (r.log.played and keeps_the_result(r.state, r.log.played))
        ]
        descent = Descent(runs)
        blame = descent.first_blame(failures)
        culprit = explain(blame, descent)
        return blame.kind, culprit.function, culprit.line

    return find


def test_a_caller_that_passes_a_taken_cell_is_at_fault(blamed):
    slip = "if board[n] == 0]\n", "if board[n] != side]\n"
    assert blamed(OWN_BOARD, slip) == (Defect.TAKEN_CELL, "value", 18)


def test_a_helper_that_refuses_a_taken_cell_is_not_at_fault(blamed):
    slip = "if board[n] == 0]\n", "if board[n] != side]\n"
    guard = "    new[spot] = side", "    assert not new[spot]; new[spot] = side"
    assert blamed(OWN_BOARD, slip, guard) == (Defect.TAKEN_CELL, "value", 18)


@pytest.mark.parametrize("place", ["spot - 1", "spot % 3 * 3 + spot // 3"])
def test_a_helper_that_marks_another_cell_than_it_was_given_is_at_fault(blamed, place):
    assert blamed(OWN_BOARD, ("new[spot]", f"new[{place}]"))[1] == "put"


@pytest.mark.parametrize("kind", ["array.array('b', ", "collections.deque(", "bytearray("])
def test_a_board_may_be_any_of_pythons_arrays(blamed, kind):
    edits = ("board = list(", f"board = {kind}"), ("return max(-", "return min(-")
    assert blamed(OWN_BOARD, *edits) == (Defect.WRONG_BACKUP, "value", 18)


@pytest.mark.parametrize(
    "keys", ["range(9)", "[(r, c) for r in (1, 2, 3) for c in (1, 2, 3)]", "[*range(1, 10)]"]
)
def test_a_board_may_be_a_dict_of_the_marked_cells(blamed, keys):
    assert blamed(MARKED_CELLS.format(keys=keys)) == (Defect.WRONG_BACKUP, "value", 10)


def test_a_child_that_a_helper_makes_and_tests_is_counted_once(tmp_path):
    helpers = """
def has_a_line(board):
    return any({board.get(int(n)) for n in line} in ({"X"}, {"O"}) for line in LINES)

def after(board, key, mark):
    has_a_line(child := {**board, key: mark})
    return child
"""
    source = MARKED_CELLS.format(keys="range(9)") + helpers
    (path := tmp_path / "bot.py").write_text(
        source.replace("{**board, key: mark}, other", "after(board, key, mark), other")
    )
    start = noughts.position(moves="a1 b1 b2 c3 c1")
    assert noughts.trace(start, f"{path}::bot").nodes == minimax_size(start)


def test_a_score_that_ignores_the_player_whom_it_is_given_is_at_fault(blamed):
    assert blamed(MINIMAX, ("utility(player)", "utility(1)"))[1:] == ("score", 2)


def test_a_search_that_forgets_draws_is_shown_its_test_for_the_end(blamed):
    assert blamed(MINIMAX, ("state.is_over", "state.winner")) == (Defect.MISSED_END, "value", 5)


@pytest.mark.parametrize(
    "draw", ["state.legal_moves is None:\n        return 0", "not state.legal_moves:\n        0"]
)
def test_a_test_for_a_win_is_not_blamed_for_a_broken_test_for_a_draw(blamed, draw):
    tests = f"{draw}\n    if state.winner"
    assert blamed(MINIMAX, ("state.is_over", tests)) == (Defect.MISSED_END, "value", 4)


def test_a_move_that_is_picked_after_the_search_is_blamed_on_the_line_that_picks_it(blamed):
    assert blamed(VALUES_IN_A_DICT) == (Defect.WRONG_CHOICE, "bot", 14)


def test_a_move_that_a_helper_picks_after_the_search_is_blamed_on_the_helper(blamed):
    by_helper = "found)\n    return min(found, key=found.get)", "found)\n    return pick(found)"
    assert blamed(VALUES_IN_A_DICT, by_helper) == (Defect.WRONG_CHOICE, "pick", 9)


def test_a_value_from_a_shallower_pass_is_blamed_on_the_table(blamed):
    needs_a_fork = [noughts.position(moves="a1 b1 b2 c3")]
    assert blamed(DEEPENING, states=needs_a_fork) == (Defect.REUSED_SHALLOW, "value", 3)
