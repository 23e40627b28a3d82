"""The rules agree with OpenSpiel's, move for move."""

import random

import pyspiel
import pytest

import noughts

LETTERS = "abcdefghijklmnopqrs"


def flat_moves(width):
    def moves(peer):
        return {f"{LETTERS[a % width]}{a // width + 1}": [a] for a in peer.legal_actions()}

    return moves


def cube_moves(peer):
    return {f"{a // 16 + 1}{LETTERS[a % 4]}{a // 4 % 4 + 1}": [a] for a in peer.legal_actions()}


def ultimate_moves(peer):
    """OpenSpiel makes a free move in two actions: the board, then the cell."""
    moves = {}
    for action in peer.legal_actions():
        text = peer.action_to_string(action)
        if text.startswith("Choose"):
            moves |= {
                name: [action, *rest] for name, rest in ultimate_moves(peer.child(action)).items()
            }
        else:
            board = int(text.split(":")[0].split()[-1])
            column, row = board % 3 * 3 + action % 3, board // 3 * 3 + action // 3
            moves[f"{LETTERS[column]}{row + 1}"] = [action]
    return moves


@pytest.mark.parametrize(
    ("variant", "name", "moves_of", "games"),
    [
        ("classic", "tic_tac_toe", flat_moves(3), 300),
        ("misere", "misere(game=tic_tac_toe())", flat_moves(3), 300),
        ("3d", "gomoku(size=4,dims=3,connect=4)", cube_moves, 200),
        ("ultimate", "ultimate_tic_tac_toe", ultimate_moves, 200),
        ("classic:size=15", "gomoku", flat_moves(15), 20),
    ],
)
def test_random_games_have_the_same_moves_turns_and_results(variant, name, moves_of, games):
    rng = random.Random(0)
    for _ in range(games):
        state, peer = noughts.position(variant), pyspiel.load_game(name).new_initial_state()
        while not peer.is_terminal():
            moves = moves_of(peer)
            assert sorted(state.legal_moves) == sorted(moves)
            assert state.player == peer.current_player() + 1
            move = rng.choice(state.legal_moves)
            state = state.play(move)
            for action in moves[move]:
                peer.apply_action(action)
        assert state.is_over
        assert [state.utility(1), state.utility(2)] == peer.returns()
