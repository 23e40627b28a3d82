"""The rules, held to counts that are known from outside this project."""

from collections import Counter
from functools import cache
from math import inf

import pytest

import noughts
from games import SMALL, reachable, unfinished, value


@cache
def tree_size(state):
    return 1 + sum(tree_size(state.play(move)) for move in state.legal_moves)


@cache
def results(state):
    if state.is_over:
        return Counter([state.winner])
    return sum((results(state.play(move)) for move in state.legal_moves), Counter())


def sequences(state, length):
    if length == 1:
        return len(state.legal_moves)
    return sum(sequences(state.play(move), length - 1) for move in state.legal_moves)


def pruned_size(state, alpha=-inf, beta=inf, strict=False):
    """Plain alpha-beta's value for player 1, and its count of nodes."""
    if state.is_over:
        return state.utility(1), 1
    nodes, values = 1, []
    for move in state.legal_moves:
        found, below = pruned_size(state.play(move), alpha, beta, strict)
        nodes += below
        values.append(found)
        alpha, beta = (max(alpha, found), beta) if state.player == 1 else (alpha, min(beta, found))
        if alpha > beta or (alpha == beta and not strict):
            break
    return (max if state.player == 1 else min)(values), nodes


@pytest.mark.parametrize(
    ("variant", "result", "openings", "full", "pruned"),
    [
        ("classic", 0, "a1 b1 c1 a2 b2 c2 a3 b3 c3", 549_946, 18_297),
        ("misere", 0, "b2", 549_946, 12_023),
        ("wild", 1, "b2=X b2=O", 87_208_051, 205_686),
        ("wild-misere", 0, "b2=X b2=O", 87_208_051, 305_949),
    ],
)
def test_each_small_game_has_its_known_result_and_size(variant, result, openings, full, pruned):
    state = noughts.position(variant)
    assert tree_size(state) == full
    assert pruned_size(state) == (result, pruned)
    solution = noughts.solve(state)
    assert (solution.value, solution.best) == (result, openings.split())


def test_cutting_only_when_alpha_exceeds_beta_visits_146_120_nodes():
    assert pruned_size(noughts.position("classic"), strict=True) == (0, 146_120)


def test_classic_has_its_known_positions_and_games():
    assert (len(reachable("classic")), len(unfinished("classic"))) == (5478, 4520)
    assert results(noughts.position("classic")) == {1: 131_184, 2: 77_904, None: 46_080}


def test_ultimate_has_its_known_move_sequences():
    state = noughts.position("ultimate")
    counts = [sequences(state, length) for length in range(1, 7)]
    assert counts == [81, 720, 6336, 55_080, 473_256, 4_020_960]


@pytest.mark.parametrize(
    ("variant", "lines"),
    [
        ("classic", 8),
        ("3d", 76),
        ("3d:size=3", 49),
        ("classic:size=5", 28),
        ("classic:size=15", 572),
    ],
)
def test_boards_have_their_known_lines(variant, lines):
    assert len({frozenset(line) for line in noughts.position(variant).lines}) == lines


@pytest.mark.parametrize("variant", SMALL)
def test_evaluate_leans_the_way_of_the_exact_result(variant):
    guesses = {1: [], -1: []}
    for state in unfinished(variant):
        guesses.get(value(state, state.player), []).append(state.evaluate(state.player))
    won, lost = (sum(found) / len(found) for found in guesses.values())
    assert won > lost + 0.2
