"""The coach, which says what each move is worth."""

from dataclasses import dataclass, replace
from itertools import count
from time import perf_counter

from noughts.arena.analysis import analyse
from noughts.core import solver
from noughts.core.chance import expectation
from noughts.core.errors import TooLarge
from noughts.core.optional import chances, has_chance, is_numeric
from noughts.core.solver import Outcome, Score, brief
from noughts.core.state import State
from noughts.plugins.built_in import ALPHA_BETA, ENGINE, EXPECTIMAX
from noughts.system.capabilities import can_ask_engine

SECONDS = 1.0  # for estimates, where the position cannot be solved
WORDS = {1: "a win", 0: "a draw", -1: "a loss"}


@dataclass(frozen=True)
class MoveValue:
    """What a move leads to, for the player who makes it."""

    value: float
    exact: bool
    plies: int | None = None
    is_numeric: bool = False  # a score or an expected result, and not a win, a draw or a loss

    def __str__(self) -> str:
        if self.is_numeric:
            return brief(Score(self.value, 0)) + ("" if self.exact else "?")
        if not self.exact:
            return f"{round(100 * self.value):+d}?".replace("-", "−")
        if self.plies is None and self.value:
            return WORDS[round(self.value)].removeprefix("a ")
        return str(Outcome(self.value, self.plies or 0))


def solved(state: State) -> solver.Solution | None:
    """Return the solution, or None. A large board gets a low limit, enough for an endgame."""
    limit = solver.LIMIT
    if not solver.looks_small(state):
        limit = 3000 if can_ask_engine(state) else 20_000  # the engine proves more, sooner
    try:
        return solver.solve(state, limit)
    except TooLarge:
        return None


def advise(state: State) -> dict[str, MoveValue]:
    """Return the value of each move, by its notation."""
    values, numeric = _values(state), is_numeric(state)
    return {move: replace(worth, is_numeric=numeric) for move, worth in values.items()}


def _values(state: State) -> dict[str, MoveValue]:
    if solution := solved(state):
        return {state.notation(m): MoveValue(o.value, True, o.plies) for m, o in solution.outcomes}
    afters = {state.notation(move): state.play(move) for move in state.legal_moves}
    if not can_ask_engine(state):
        return _by_deepening(state.player, afters)
    values, best = _by_engine(state.player, afters), analyse(state, ENGINE, SECONDS / 10)
    move = state.notation(best.move)
    if best.proven and not values[move].exact:  # a long win is easier to prove from before its move
        values[move] = MoveValue(best.value or 0, True)
    return values


def _without_search(me: int, after: State) -> MoveValue:
    return (
        MoveValue(after.utility(me), True, 1)
        if after.is_over
        else MoveValue(after.evaluate(me), False)
    )


def _by_engine(me: int, afters: dict[str, State]) -> dict[str, MoveValue]:
    values = {}
    for move, after in afters.items():
        if after.is_over:
            values[move] = _without_search(me, after)
        else:
            found = analyse(after, ENGINE, max(0.004, SECONDS / len(afters)))
            value = (found.value or 0) * (1 if after.player == me else -1)
            values[move] = MoveValue(value, bool(found.proven))
    return values


def _by_deepening(me: int, afters: dict[str, State]) -> dict[str, MoveValue]:
    deadline = perf_counter() + SECONDS
    values = {move: _without_search(me, after) for move, after in afters.items()}
    # Estimates from different depths cannot be compared, so an unfinished pass adds only proofs.
    for depth in count(1):
        deeper = {}
        for move in [move for move, worth in values.items() if not worth.exact]:
            if perf_counter() > deadline:
                return values
            if (found := _searched(me, afters[move], depth)).exact:
                values[move] = found
            else:
                deeper[move] = found
        values |= deeper
        if not deeper or depth > 60:
            break
    return values


def _searched(me: int, state: State, depth: int) -> MoveValue:
    if state.is_over:
        return _without_search(me, state)
    if odds := chances(state):
        terms = [(odds[move], _searched(me, state.play(move), depth)) for move in odds]
        mean = expectation((probability, one.value) for probability, one in terms)
        return MoveValue(mean, all(one.exact for _, one in terms))
    search = f"{EXPECTIMAX}:" if has_chance(state) else f"{ALPHA_BETA}:order,"
    found = analyse(state, f"{search}depth={depth}")
    value = (found.value or 0) * (1 if state.player == me else -1)
    return MoveValue(value, bool(found.proven), depth + 1)
