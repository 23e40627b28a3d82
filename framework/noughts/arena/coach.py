"""What each move is worth, and which move threw a game away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from time import perf_counter

from noughts.core import layout, solver
from noughts.core.errors import TooLarge
from noughts.core.solver import Outcome
from noughts.core.state import State
from noughts.core.turn import Turn
from noughts.plugins.bots import make_bot

SECONDS = 1.0  # for estimates, where the position cannot be solved
WORDS = {1: "a win", 0: "a draw", -1: "a loss"}


@dataclass(frozen=True)
class Verdict:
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
    try:
        return solver.solve(state, solver.LIMIT if len(layout.cells(state)) <= 12 else 20_000)
    except TooLarge:
        return None


def advise(state: State, wanted: Callable[[], bool] = lambda: True) -> dict[str, Verdict]:
    """A verdict on each move, by its notation. It stops early once it is no longer `wanted`."""
    if solution := _solve(state):
        return {state.notation(m): Verdict(o.value, True, o.plies) for m, o in solution.outcomes}
    me, deadline = state.player, perf_counter() + SECONDS
    afters = {state.notation(move): state.play(move) for move in state.legal_moves}
    verdicts = {
        move: Verdict(after.utility(me), True, 1)
        if after.is_over
        else Verdict(after.evaluate(me), False)
        for move, after in afters.items()
    }
    # Estimates compare only at one depth, so a round that is cut short adds just its proofs.
    for depth in count(1):
        search, deeper = make_bot(f"alpha-beta:depth={depth},order"), {}
        for move in [move for move, verdict in verdicts.items() if not verdict.exact]:
            if perf_counter() > deadline or not wanted():
                return verdicts
            search(afters[move], turn := Turn())
            value = turn.reported["value"] * (1 if afters[move].player == me else -1)
            if abs(value) == 1:
                verdicts[move] = Verdict(value, True, depth + 1)
            else:
                deeper[move] = Verdict(value, False)
        verdicts |= deeper
        if not deeper or depth > 60:
            break
    return verdicts


@dataclass(frozen=True)
class Review:
    text: str
    before: int | None = None  # how many moves had been played before the one at fault


def review(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> Review:
    """The last move of a finished game that changed its exact result."""
    for index in reversed(range(len(moves))):
        state, solution = states[index], _solve(states[index])
        if solution is None:
            settled = f"The result was settled by move {index + 1}. " * (index + 1 < len(moves))
            return Review(f"{settled}Before that, the game is too large to solve.")
        result = states[-1].utility(state.player)
        if solution.value > result:
            right = " or ".join(map(state.notation, solution.best[:2]))
            change = f"turned {WORDS.get(round(solution.value))} into {WORDS.get(round(result))}"
            who = f"{names[state.player - 1]} played {moves[index]}"
            return Review(
                f"Move {index + 1} threw it away: {who}, which {change}. Try {right}.", index
            )
    return Review("Nobody threw anything away: this is the result of best play from the start.")
