"""The exercise `alpha_beta` passes any search that prunes as it should, and no other."""

import functools
import random
from math import inf

import pytest

import noughts


def searcher(
    decorate=lambda function: function,
    order=lambda state: state.legal_moves,
    closed=lambda alpha, beta: alpha >= beta,
    passed_down=lambda maximising, alpha, beta: (alpha, beta),
    reach=inf,
):
    """Fail-soft alpha-beta, with each of its parts open to change."""

    @decorate
    def search(state, me, alpha=-reach, beta=reach):
        if state.is_over:
            return state.utility(me)
        maximising = state.player == me
        best = -reach if maximising else reach
        for move in order(state):
            value = search(state.play(move), me, *passed_down(maximising, alpha, beta))
            if maximising:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if closed(alpha, beta):
                break
        return best

    return search


def never(alpha, beta):
    return False


def cache_over_traced(function):
    return functools.cache(noughts.traced(function))


def by_board(function):
    """A table that outlives a search, and whose keys are not states."""
    table = {}

    def look_up(state, *rest):
        if (key := (tuple(state.cells.values()), *rest)) not in table:
            table[key] = function(state, *rest)
        return table[key]

    return look_up


def whatever_the_window(function):
    """A table that outlives a search, and takes a bound for a value."""
    table = {}

    def look_up(state, me, *window):
        if (state, me) not in table:
            table[state, me] = function(state, me, *window)
        return table[state, me]

    return look_up


def in_a_helper(helper):
    return noughts.traced(lambda state, me, alpha=-inf, beta=inf: helper(state, me, alpha, beta))


def best_first(state):
    return sorted(state.legal_moves, key=lambda move: -state.play(move).evaluate(state.player))


def shuffled(state):
    return random.sample(state.legal_moves, len(state.legal_moves))


def negamax(state, me):
    def value(state, alpha, beta):
        if state.is_over:
            return -1 if state.winner else 0
        for child in [state.play(move) for move in state.legal_moves]:
            if (alpha := max(alpha, -value(child, -beta, -alpha))) >= beta:
                break
        return alpha

    return value(state, -inf, inf) * (1 if state.player == me else -1)


def minimax_that_stops_at_a_win(state, me):
    if state.is_over:
        return state.utility(me)
    sign, values = 1 if state.player == me else -1, []
    for move in state.legal_moves:
        values.append(sign * minimax_that_stops_at_a_win(state.play(move), me))
        if values[-1] == 1:
            break
    return sign * max(values)


def solved(state, me):
    return noughts.solve(state).value * (1 if state.player == me else -1)


def solved_below_the_root(state, me):
    best = max if state.player == me else min
    return best((solved(state.play(m), me) for m in state.legal_moves), default=state.utility(me))


def to_depth_6(state, me, alpha=-inf, beta=inf, depth=6):
    """No forced win of tic-tac-toe is longer, so its values happen to be right."""
    if state.is_over or not depth:
        return state.utility(me)
    for move in state.legal_moves:
        value = to_depth_6(state.play(move), me, alpha, beta, depth - 1)
        alpha, beta = (max(alpha, value), beta) if state.player == me else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if state.player == me else beta


def parents_bound_only(maximising, alpha, beta):
    return (alpha, inf) if maximising else (-inf, beta)


RIGHT = {
    "in an untraced helper": (in_a_helper(searcher()), "visits 18,297 nodes"),
    "with a cache over traced": (searcher(cache_over_traced), "visits 18,297 nodes"),
}
RIGHT_AND_SLOW = {
    "as negamax, by the winner": (negamax, "visits 18,297 nodes"),
    "with a table of boards": (searcher(by_board), "where minimax visits 549,946"),
    "best first": (searcher(order=best_first), "where minimax visits 549,946"),
    "in random order": (searcher(order=shuffled), "where minimax visits 549,946"),
    "between -1 and 1": (searcher(reach=1), "but not for the tree of numbers"),
}
WRONG = {
    "no cut-off": (searcher(closed=never), "prunes nothing"),
    "none, in a helper": (in_a_helper(searcher(closed=never)), "prunes nothing"),
    "none, with a cache": (searcher(cache_over_traced, closed=never), "prunes nothing"),
    "none, best first": (searcher(order=best_first, closed=never), "prunes nothing"),
    "no window passed down": (searcher(passed_down=lambda *_: ()), "prunes nothing"),
    "none at a tie": (searcher(closed=lambda alpha, beta: alpha > beta), "when α equals β"),
    "none at a tie, cached": (searcher(by_board, closed=lambda a, b: a > b), "when α equals β"),
    "no deep cut-offs": (searcher(passed_down=parents_bound_only), "get both α and β"),
    "only at a win": (minimax_that_stops_at_a_win, "misses cut-offs"),
    "too many cut-offs": (searcher(closed=lambda alpha, beta: alpha >= 0), "and the value is"),
    "bounds kept as values": (searcher(whatever_the_window), "and the value is"),
    "for the mover only": (lambda state, me: negamax(state, state.player), "and the value is"),
    "the solver": (solved, "to the solver"),
    "the solver, below the root": (solved_below_the_root, "to the solver"),
    "a horizon": (to_depth_6, "no telling whether it prunes soundly"),
}
SLOW = [pytest.param(*case, marks=pytest.mark.slow) for case in RIGHT_AND_SLOW.values()]


@pytest.mark.parametrize(("answer", "said"), [*RIGHT.values(), *SLOW], ids=RIGHT | RIGHT_AND_SLOW)
def test_a_right_search_passes_in_any_style(answer, said):
    verdict = noughts.verify("alpha_beta", answer)
    assert verdict.passed and said in verdict.message, verdict


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "said"), WRONG.values(), ids=WRONG)
def test_a_wrong_search_is_told_where_to_look(answer, said):
    verdict = noughts.verify("alpha_beta", answer)
    assert not verdict.passed and said in verdict.message, verdict


def test_a_table_that_is_already_full_does_not_pass_for_pruning():
    answer = searcher(by_board, closed=never)
    assert "prunes nothing" in noughts.verify("alpha_beta", answer).message
    assert "no telling whether it prunes" in noughts.verify("alpha_beta", answer).message
