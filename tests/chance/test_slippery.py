"""The solver, the coach and the search tree, in every position of `slippery`."""

import pytest

import noughts
from chance_games import best_moves, exact
from games import unfinished
from noughts.arena.coach import advise
from noughts.board.coaching import advice
from noughts.core.solver import Score
from noughts.plugins.built_in import exact_search


@pytest.fixture(scope="module")
def turns():
    states = [state for state in unfinished("slippery") if not state.chances]
    assert len(states) == 4520  # as in tic-tac-toe
    return states


@pytest.mark.slow
def test_the_solver_and_the_coach_give_expected_values_everywhere(turns):
    for state in turns:
        solution, values = noughts.solve(state), advise(state)
        assert solution.best == best_moves(state)
        for move, outcome in solution.outcomes:
            assert abs(outcome.value - exact(state.play(move), state.player)) < 1e-9
            assert isinstance(outcome, Score)
            assert values[move].is_numeric and values[move].value == outcome.value


@pytest.mark.parametrize("step", [25, pytest.param(1, marks=pytest.mark.slow)])
def test_the_tree_is_searched_by_expectimax_everywhere(turns, step):
    assert {exact_search(state) for state in turns} == {"expectimax"}
    for state in turns[::step]:
        assert not noughts.trace(state, f"{exact_search(state)}:depth=1").error


def test_the_whole_tree_of_a_gamble_has_its_exact_value():
    state = noughts.position("slippery", board="X../XO./.O.")
    assert noughts.trace(state, exact_search(state)).value == pytest.approx(exact(state, 1))


def test_the_coach_speaks_of_luck_to_the_end():
    moves = ["a1", "a1", "b2", "b2", "a2", "a2", "b3", "b3", "b1", "c1", "c2", "c3"]
    states = [noughts.position("slippery", moves=moves[:n]) for n in range(len(moves) + 1)]
    text = advice(states, moves, ["Ann", "Bo"])["text"]
    assert "Chance then gave c1" in text and "expected result" in text
