"""How `verify` is called, and what it makes of an answer that goes wrong in any exercise."""

import functools
import random
import sys

import pytest

import noughts
from noughts.judge import attempt
from noughts_exercises.catalogue import EXERCISES


def most_pruned():
    return [[3, 12, 8], [2, 4, 6], [2, 5, 14]]


def test_a_function_alone_is_tried_in_the_exercise_of_its_name():
    assert repr(noughts.verify(most_pruned)).startswith("✓ Right. ")
    assert repr(noughts.verify("nothing_pruned", most_pruned)).startswith("✗ Not yet. ")
    assert "the exercise's name" in noughts.verify(lambda: 0).message


def test_a_verdict_is_true_only_if_it_passed():
    assert noughts.verify(most_pruned) and not noughts.verify("ucb", most_pruned)


def test_a_mistyped_exercise_is_an_error_that_offers_the_nearest():
    with pytest.raises(noughts.NoughtsError, match="Did you mean alpha_beta"):
        noughts.verify("alphabeta", most_pruned)


def test_a_result_in_place_of_the_function_is_told_so():
    assert "the function itself" in noughts.verify("most_pruned", most_pruned()).message
    assert "the function itself" in noughts.verify(most_pruned()).message


@pytest.mark.parametrize("name", sorted(EXERCISES.keys() - {"my_bot", "contender"}))
@pytest.mark.parametrize(
    ("act", "said"), [(lambda: 1 / 0, "raised ZeroDivisionError"), (sys.exit, "called exit()")]
)
def test_what_an_answer_raises_is_a_verdict(name, act, said):
    verdict = noughts.verify(name, lambda first=0, second=0, third=0, fourth=0, fifth=0: act())
    assert not verdict.passed and said in verdict.message


def test_an_answer_with_only_a_docstring_is_still_blank():
    def careful(state):
        """Win if possible."""

    assert noughts.verify(careful).message == "It returns nothing so far."


def test_an_error_is_shown_with_its_line_and_its_position():
    def count_games(state):
        return state.moves_left

    message = noughts.verify(count_games).message
    assert "return state.moves_left" in message and "a b c" in message


def test_a_parameter_without_a_default_is_told_so_under_any_decorator():
    answer = functools.cache(noughts.traced(lambda state, me, depth: 0))
    assert "needs a default" in noughts.verify("hurried", answer).message


def test_an_answer_that_never_returns_is_stopped(monkeypatch):
    def ucb(*numbers):
        while True:
            pass

    monkeypatch.setattr(attempt, "PATIENCE", 0.05)
    assert "no telling whether it is right" in noughts.verify(ucb).message


def test_an_answer_that_draws_random_numbers_always_gets_the_same_verdict():
    before = random.getstate()
    first, second = (noughts.verify("ucb", lambda *_: random.random()) for _ in range(2))
    assert first == second and random.getstate() == before
