"""The exercises `count_games`, `hurried` and `cached`."""

from functools import cache

import pytest

import noughts


def children(state):
    return map(state.play, state.legal_moves)


def games_by_a_stack(state):
    games, waiting = 0, [state]
    while waiting:
        games += (state := waiting.pop()).is_over
        waiting += children(state)
    return games


def counter(at_a_leaf=lambda state: 1, at_a_node=0):
    @cache
    def count(state):
        return at_a_leaf(state) if state.is_over else at_a_node + sum(map(count, children(state)))

    return count


def minimax(score, passed_up=lambda value: value):
    """`score` takes a finished game's utility, its depth and its state."""

    @cache
    def value(state, me, depth=0):
        if state.is_over:
            return score(state.utility(me), depth, state)
        best = max if state.player == me else min
        return passed_up(best(value(child, me, depth + 1) for child in children(state)))

    return value


def free_cells(state):
    return list(state.cells.values()).count(None)


def with_a_cache(key=lambda state, me: state, has=dict.__contains__, below=lambda table: table):
    def search(state, me, table):
        if state.is_over:
            return state.utility(me)
        if not has(table, name := key(state, me)):
            best = max if state.player == me else min
            table[name] = best(search(child, me, below(table)) for child in children(state))
        return table[name]

    return search


def stores_its_children(state, me, table):
    for move in state.legal_moves:
        if state.play(move) not in table:
            table[state.play(move)] = stores_its_children(state.play(move), me, table)
    best = max if state.player == me else min
    return best((table[child] for child in children(state)), default=state.utility(me))


def with_its_own_table(state, me, table):
    table[state] = with_a_cache()(state, me, {})
    return table[state]


def solved(state, me, table=None):
    solution = noughts.solve(state)
    value = solution.value * (1 if state.player == me else -1)
    return value / (1 + solution.plies) if table is None else table.setdefault(state, value)


def occupied(state, me):
    return tuple(map(bool, state.cells.values()))


RIGHT = {
    "count_games by a stack": games_by_a_stack,
    "count_games with a cache": counter(),
    "hurried by dividing": minimax(lambda result, depth, _: result / (1 + depth)),
    "hurried by free cells": minimax(lambda result, _, end: result * (1 + free_cells(end))),
    "hurried by a step to 0": minimax(lambda r, *_: 99 * r, lambda v: v - (v > 0) + (v < 0)),
    "cached by state and player": with_a_cache(key=lambda state, me: (state, me)),
    "cached by the cells": with_a_cache(key=lambda state, me: tuple(state.cells.values())),
    "cached by the parent": stores_its_children,
}
WRONG = {
    "count_games of nodes": (counter(at_a_node=1), "gives 2 here, and should give 1"),
    "count_games that are won": (counter(lambda end: bool(end.winner)), "should give 1"),
    "count_games as text": (lambda state: "1", "should return a number"),
    "hurried not at all": (minimax(lambda result, *_: result), "should be worth more"),
    "hurried to a draw of 100": (minimax(lambda r, d, _: r * (10 - d) or 100), "should be 0"),
    "hurried with too few moves": (minimax(lambda r, d, _: r * (5 - d)), "It gives 0 here"),
    "hurried to a last win of 0": (minimax(lambda r, _, end: r * free_cells(end)), "above 0"),
    "hurried to lose": (minimax(lambda r, d, _: r and 20 * r - d), "should be worth more"),
    "hurried to dawdle": (minimax(lambda r, d, _: r * (1 + d)), "should be worth more"),
    "hurried for X alone": (minimax(lambda r, d, end: end.utility(1) / (1 + d)), "O (me=2)"),
    "hurried by the solver": (solved, "to the solver"),
    "cached but never read": (with_a_cache(has=lambda *_: False), "look there first"),
    "cached but for zeros": (with_a_cache(has=dict.get), "a stored 0"),
    "cached at the top": (with_a_cache(below=lambda table: {}), "calls below get the cache"),
    "cached under a poor key": (with_a_cache(key=occupied), "and the value is"),
    "cached somewhere else": (lambda state, me, _: with_a_cache()(state, me, {}), "stores nothing"),
    "cached for show": (with_its_own_table, "searches again"),
    "cached from the solver": (solved, "to the solver"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_passes_in_any_style(name):
    verdict = noughts.verify(name.split()[0], RIGHT[name])
    assert verdict.passed, verdict


@pytest.mark.parametrize(("most", "warned"), [(7, True), (10, False)])
def test_a_score_that_runs_out_only_in_a_longer_game_passes_with_a_warning(most, warned):
    verdict = noughts.verify("hurried", minimax(lambda result, depth, _: result * (most - depth)))
    assert verdict.passed and ("misses O's win in 8" in verdict.message) is warned


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_is_told_where_to_look(name):
    answer, said = WRONG[name]
    verdict = noughts.verify(name.split()[0], answer)
    assert not verdict.passed and said in verdict.message, verdict
