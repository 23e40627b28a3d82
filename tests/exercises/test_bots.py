"""The exercises that are played out: the four bots, and `my_evaluation`."""

import functools
import random

import pytest

import noughts
import searches

CELLS = [column + row for row in "123" for column in "abc"]
ACROSS = dict(zip(CELLS, reversed(CELLS), strict=True))


def wins(state):
    return [move for move in state.legal_moves if state.play(move).winner]


def safe(state):
    return [move for move in state.legal_moves if not wins(state.play(move))]


def by_its_generator(state, turn):
    return turn.rng.choice(wins(state) or safe(state) or state.legal_moves)


class Careful:
    def __call__(self, state):
        return (wins(state) or safe(state) or state.legal_moves)[-1].upper()


def mirror(state):
    replies = [ACROSS[cell] for cell, mark in state.cells.items() if mark == "O"]
    return next(cell for cell in ["b2", *replies] if cell in state.legal_moves)


class RemembersTheBoard:
    def __init__(self):
        self.seen = set()

    def __call__(self, state):
        new = {cell for cell, mark in state.cells.items() if mark == "O"} - self.seen
        self.seen |= new
        return ACROSS[new.pop()] if new else "b2"


def first_that_does_not_lose(state):
    return min(state.legal_moves, key=lambda move: bool(state.play(move).winner))


def searches_a_copy(state):
    copy = noughts.position("misere", board=list(state.cells.values()))
    return searches.as_negamax(searches.undecorated)(copy)


def minimax_bot(decorate):
    @decorate
    def value(state, me):
        best = max if state.player == me else min
        values = (value(state.play(move), me) for move in state.legal_moves)
        return best(values, default=state.utility(me))

    return lambda state: max(state.legal_moves, key=lambda m: value(state.play(m), state.player))


def greedy(state):
    return max(state.legal_moves, key=lambda move: state.play(move).evaluate(state.player))


def two_ahead(state, turn):
    def worst_case(move):
        after = state.play(move)
        replies = [after.play(reply) for reply in after.legal_moves] or [after]
        return min(reply.evaluate(state.player) for reply in replies), turn.rng.random()

    return max(state.legal_moves, key=worst_case)


def evaluation(mine=(0, 1, 10, 100, 0), theirs=(0, 1, 10, 1000, 0), player=lambda state, me: me):
    def evaluate(state, me):
        cells, mark, total = state.cells, state.mark(player(state, me)), 0
        for line in state.lines:
            marks = [cells[cell] for cell in line if cells[cell]]
            if len(set(marks)) == 1:
                total += mine[len(marks)] if marks[0] == mark else -theirs[len(marks)]
        return total

    return lambda state, me: evaluate(state, me)


def built_in_guess(state, me):
    return state.evaluate(me)


RIGHT = {
    "careful by its generator": by_its_generator,
    "careful as a class, in capitals": Careful,
    "no_search by the marks": mirror,
    "no_search by memory": RemembersTheBoard,
}
RIGHT_AND_SLOW = {
    "my_evaluation with a helper called evaluate": evaluation(),
    "contender with a generator": two_ahead,
    "my_evaluation with even weights": evaluation(theirs=(0, 1, 10, 100, 0)),
    "my_evaluation that expects to have moved": evaluation(player=lambda state, _: state.opponent),
    "my_bot as negamax": searches.as_negamax(searches.undecorated),
    "my_bot with a flag": searches.with_a_flag(noughts.traced),
    "my_bot as a pair, with a cache": searches.as_a_pair(functools.cache),
}
WRONG = {
    "careful only to win": (lambda state: (wins(state) or state.legal_moves)[0], "should play"),
    "careful to block first": (lambda s: (safe(s) or wins(s) or s.legal_moves)[0], "should play"),
    "careful without a last resort": (lambda s: (wins(s) or safe(s))[0], "raised IndexError"),
    "careful with a list": (lambda state: state.legal_moves, "It returns ['"),
    "no_search from the centre": (
        lambda state: sorted(state.legal_moves, key="b2".__ne__)[0],
        "It loses",
    ),
    "no_search at random": (lambda state: random.choice(state.legal_moves), "It loses"),
    "no_search one move ahead": (first_that_does_not_lose, "looks ahead"),
    "no_search by the solver": (lambda state: noughts.solve(state).best[0], "to the solver"),
    "no_search on a copy": (searches_a_copy, "recurses"),
    "my_evaluation by a helper": (lambda state, me: built_in_guess(state, me), "state.evaluate"),
    "my_evaluation for X": (evaluation(player=lambda *_: 1), "for O (me=2) should fall"),
    "my_evaluation for the mover": (evaluation(player=lambda s, _: s.player), "should rise"),
    "my_evaluation of their lines": (evaluation(mine=(0,) * 5), "for X (me=1) should rise"),
    "my_evaluation of its own lines": (evaluation(theirs=(0,) * 5), "should fall"),
    "my_evaluation of nothing": (lambda state, me: 0, "from 0 to 0"),
    "my_evaluation that cannot count to 3": (evaluation(mine=(0, 1, 10)), "raised IndexError"),
    "my_bot with more parameters": (lambda state, depth: "b2", "needs a default for depth"),
    "contender that crashes": (lambda state: state.legal_moves[99], "18 games forfeited"),
}
WRONG_AND_SLOW = {
    "contender at random": (lambda state: random.choice(state.legal_moves), "lead by 3 points"),
    "my_evaluation that attacks": (evaluation((0, 99, 199, 999, 0), (0, 0, 0, 1, 0)), "12 wins"),
    "my_bot that is greedy": (greedy, "gives up the result"),
    "my_bot with a cache": (minimax_bot(functools.cache), "It does not prune"),
    "my_bot by the solver": (lambda state: noughts.solve(state).best[0], "to the solver"),
    "contender that is greedy": (greedy, "lead by 3 points"),
}


def cases(quick, slow):
    marked = [(quick, ()), (slow, pytest.mark.slow)]
    return [
        pytest.param(name.split()[0], case, id=name, marks=marks)
        for table, marks in marked
        for name, case in table.items()
    ]


@pytest.mark.parametrize(("exercise", "answer"), cases(RIGHT, RIGHT_AND_SLOW))
def test_a_right_answer_passes_in_any_style(exercise, answer):
    verdict = noughts.verify(exercise, answer)
    assert verdict.passed, verdict


@pytest.mark.parametrize(("exercise", "case"), cases(WRONG, WRONG_AND_SLOW))
def test_a_wrong_answer_is_told_where_to_look(exercise, case):
    answer, said = case
    verdict = noughts.verify(exercise, answer)
    assert not verdict.passed and said in verdict.message, verdict
