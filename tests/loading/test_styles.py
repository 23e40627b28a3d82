"""Bots in other courses' styles, written here from the descriptions of their interfaces."""

import pytest

import noughts
from classroom import folder_of, notebook

CS50 = """
from functools import cache
SPOTS = [(i, j) for i in range(3) for j in range(3)]
LINES = [SPOTS[n : n + 3] for n in (0, 3, 6)] + [SPOTS[n::3] for n in range(3)]
LINES += [SPOTS[::4], SPOTS[2:7:2]]

def initial_state(): return [[None] * 3 for _ in range(3)]
def player(board): return "XO"[len(actions(board)) % 2 == 0]
def actions(board): return {(i, j) for i, j in SPOTS if board[i][j] is None}
def result(board, action):
    rows = [list(row) for row in board]
    rows[action[0]][action[1]] = player(board)
    return tuple(map(tuple, rows))
def winner(board):
    return next((m for m in "XO" for l in LINES if all(board[i][j] == m for i, j in l)), None)
def terminal(board): return bool(winner(board)) or not actions(board)
def utility(board): return {"X": 1, "O": -1, None: 0}[winner(board)]
def show(board): print(board)

@cache
def worth(board):
    if terminal(board): return utility(board)
    return (max if player(board) == "X" else min)(worth(result(board, a)) for a in actions(board))

def minimax(board):
    pick = max if player(board) == "X" else min
    return pick(actions(board), key=lambda action: worth(result(board, action)))
"""
AIMA = """
def worth(game, state, me):
    if game.terminal_test(state): return game.utility(state, me)
    pick = max if game.to_move(state) == me else min
    return pick(worth(game, game.result(state, move), me) for move in game.actions(state))

def decide(state, game):
    me = game.to_move(state)
    return max(game.actions(state), key=lambda move: worth(game, game.result(state, move), me))
"""
PAIR = """
def search(game, state, depth=9):
    if game.is_terminal(state) or not depth: return game.utility(state, state.to_move), None
    return max((-search(game, game.result(state, m), depth - 1)[0], m) for m in game.actions(state))
"""
# Only a3 wins here, and it is not on the diagonal, so rows and columns cannot be confused.
POSITION = noughts.position("classic", board=".../XOO/.X.")


@pytest.mark.parametrize("source", [CS50, AIMA, PAIR], ids=["CS50", "aima", "aima pair"])
def test_another_style_plays_from_a_file_a_notebook_and_a_cell(tmp_path, source):
    folder_of(tmp_path, {"a.py": source, "b.ipynb": notebook(source)})
    exec(source, names := {"__name__": "cell"})
    function = next(names[name] for name in ("minimax", "decide", "search") if name in names)
    for bot in (tmp_path / "a.py", tmp_path / "b.ipynb", function):
        assert noughts.analyse(POSITION, bot).move == "a3"
    assert noughts.check(function, POSITION).passed


def test_a_check_finds_a_wrong_rule_by_the_moves_that_it_causes(tmp_path):
    folder_of(tmp_path, {"tictactoe.py": CS50.replace("SPOTS[::4], ", "")})
    assert not noughts.check(tmp_path / "tictactoe.py", POSITION).passed


def test_a_function_of_a_state_and_a_game_is_traced_and_takes_its_options(tmp_path):
    path = folder_of(tmp_path, {"a.py": PAIR}) / "a.py"
    assert noughts.trace(POSITION, path).nodes == noughts.trace(POSITION, "minimax").nodes
    assert noughts.trace(POSITION, f"{path}:depth=1").nodes == 6


def test_cs50s_style_says_that_it_plays_no_other_board(tmp_path):
    with pytest.raises(noughts.NoughtsError, match="only classic"):
        noughts.match("3d", folder_of(tmp_path, {"a.py": CS50}) / "a.py", "random", 1)


def test_a_learners_own_adapter_is_still_their_bot(tmp_path):
    folder_of(tmp_path, {"a.py": f"{CS50}\ndef play(state): return minimax and 'c3'"})
    assert noughts.analyse(POSITION, tmp_path / "a.py").move == "c3"
