"""A check says that a bot prunes only if it leaves out moves, whatever else saves it work."""

import functools
from math import inf

import pytest

import noughts
from games import nim

LATE = noughts.position("classic", moves="b2 a1 c3")


def searcher(decorate=lambda function: function, children=None, prunes=False):
    children = children or (lambda state: map(state.play, state.legal_moves))

    @decorate
    def value(state, alpha=-inf, beta=inf):
        best = state.utility(state.player) if state.is_over else -inf
        for child in children(state):
            best = max(best, -(value(child, -beta, -max(alpha, best)) if prunes else value(child)))
            if best >= beta:
                break
        return best

    def bot(state):
        return min(state.legal_moves, key=lambda move: value(state.play(move)))

    return bot


def cache_over_traced(function):
    return functools.cache(noughts.traced(function))


def in_a_table(function):
    table = {}

    def look_up(state):
        if state not in table:
            table[state] = function(state)
        return table[state]

    return look_up


def best_first(state):
    return sorted(map(state.play, state.legal_moves), key=lambda c: c.evaluate(c.player))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "variant", "prunes"),
    [
        (searcher(cache_over_traced), LATE, False),
        (searcher(cache_over_traced), nim, False),
        (searcher(functools.cache, best_first), LATE, False),
        (searcher(in_a_table), LATE, False),
        (searcher(cache_over_traced, prunes=True), LATE, True),
        (searcher(noughts.traced, best_first, prunes=True), LATE, True),
        (searcher(noughts.traced, best_first, prunes=True), nim, True),
    ],
)
def test_a_cache_is_not_taken_for_pruning_nor_does_it_hide_any(bot, variant, prunes):
    report = noughts.check(bot, variant)
    assert report.passed and report.effort.prunes is prunes


def test_a_table_that_was_filled_before_the_check_leaves_the_question_open():
    bot = searcher(in_a_table)
    bot(LATE.play("c1"))
    effort = noughts.check(bot, LATE).effort
    assert effort.prunes is None and "as if it knew them already" in effort.remark


def test_a_search_in_an_untraced_helper_is_counted_in_full():
    helper = searcher()
    effort = noughts.check(noughts.traced(lambda state: helper(state)), LATE).effort
    assert (effort.prunes, effort.nodes) == (False, effort.minimax)
