"""What each move is worth, and which move threw a game away."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from time import perf_counter

from noughts.arena.analysis import analyse
from noughts.core import solver
from noughts.core.errors import TooLarge
from noughts.core.solver import Outcome
from noughts.core.state import State
from noughts.plugins.built_in import ALPHA_BETA, ENGINE
from noughts.system.capabilities import can_compile

SECONDS = 1.0  # for estimates, where the position cannot be solved
WORDS = {1: "a win", 0: "a draw", -1: "a loss"}


@dataclass(frozen=True)
class MoveValue:
    """What a move leads to, for the player who makes it."""

    value: float
    exact: bool
    plies: int | None = None

    def __str__(self) -> str:
        if not self.exact:
            return f"{round(100 * self.value):+d}?".replace("-", "−")
        if self.plies is None and self.value:
            return WORDS[round(self.value)].removeprefix("a ")
        return str(Outcome(self.value, self.plies or 0))


def _solve(state: State) -> solver.Solution | None:
    """On a large board, give up soon: only an endgame will be solved, and that is quick."""
    limit = solver.LIMIT
    if not solver.looks_small(state):
        limit = 3000 if can_compile(state) else 20_000  # the engine proves more, sooner
    try:
        return solver.solve(state, limit)
    except TooLarge:
        return None


def advise(state: State) -> dict[str, MoveValue]:
    """A verdict on each move, by its notation."""
    if solution := _solve(state):
        return {state.notation(m): MoveValue(o.value, True, o.plies) for m, o in solution.outcomes}
    afters = {state.notation(move): state.play(move) for move in state.legal_moves}
    judge = _by_engine if can_compile(state) else _by_deepening
    return judge(state.player, afters)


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
    # Estimates compare only at one depth, so a round that is cut short adds just its proofs.
    for depth in count(1):
        search, deeper = f"{ALPHA_BETA}:depth={depth},order", {}
        for move in [move for move, worth in values.items() if not worth.exact]:
            if perf_counter() > deadline:
                return values
            found = analyse(afters[move], search)
            value = (found.value or 0) * (1 if afters[move].player == me else -1)
            if abs(value) == 1:
                values[move] = MoveValue(value, True, depth + 1)
            else:
                deeper[move] = MoveValue(value, False)
        values |= deeper
        if not deeper or depth > 60:
            break
    return values


@dataclass(frozen=True)
class Review:
    text: str
    before: int | None = None  # how many moves had been played before the one at fault


def review(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> Review:
    """The last move of a finished game that changed its exact result."""
    for index in reversed(range(len(moves))):
        state = states[index]
        value, better = _truth(state)
        result = states[-1].utility(state.player)
        who = f"{names[state.player - 1]} played {moves[index]}"
        if value is None and result < 0 and better and moves[index] not in better:
            lost = f"The game was lost for certain at move {index + 1}, when {who}."
            return Review(f"{lost} The engine prefers {better[0]}.", index)
        if value is None:
            if index + 1 == len(moves):
                return Review("Before the last move, the game is too large to solve.")
            settled = f"The result was settled by move {index + 1}."
            return Review(f"{settled} Before that, the game is too large to solve.")
        if value > result:
            change = f"which turned {WORDS.get(round(value))} into {WORDS.get(round(result))}"
            advice = f"Try {' or '.join(better[:2])}."
            return Review(f"Move {index + 1} threw it away: {who}, {change}. {advice}", index)
    return Review("Nobody threw anything away: this is the result of best play from the start.")


def _truth(state: State) -> tuple[float | None, list[str]]:
    """A position's exact value, if that can be had, and the best moves known."""
    if solution := _solve(state):
        return solution.value, [*map(state.notation, solution.best)]
    if not can_compile(state):
        return None, []
    found = analyse(state, ENGINE, SECONDS / 3)
    return found.value if found.proven else None, [state.notation(found.move)]
