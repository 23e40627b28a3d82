"""The exact result of a position, for games small enough to search to the end."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, TypeVar

from noughts.core import layout, retrograde
from noughts.core.chance import expectation, is_equal, likeliest
from noughts.core.display import Shown
from noughts.core.errors import TooLarge
from noughts.core.optional import (
    can_repeat,
    cells,
    chances,
    has_chance,
    has_score,
    is_numeric,
    overrides_utility,
)
from noughts.core.proxy import unwrapped
from noughts.core.state import Move, State, side

LIMIT = 200_000
"""The positions that one solve may visit before it gives up."""
TOO_LONG = "This game has chance, and is very long or need never end. noughts cannot solve it."

# What has been proven is kept from one solve to the next, until it grows past `_KEPT` entries.
_KEPT = 500_000
Answer = TypeVar("Answer")


class _Memory(NamedTuple):
    bounds: dict[State, tuple[float, float]]  # the value for player 1 lies between these
    lengths: dict[State, tuple[float, float]]  # the winner needs over [0], and at most [1], moves
    results: dict[State, retrograde.Result]


_memory = _Memory({}, {}, {})


class Outcome(NamedTuple):
    """How the game ends when both sides play their best."""

    value: float  # for the player to move
    plies: int  # the moves left, both players' together; 0 for a draw that may never end

    def __str__(self) -> str:
        return f"{'win' if self.value > 0 else 'loss'} in {self.plies}" if self.value else "draw"

    @property
    def merit(self) -> tuple[float, int]:
        """Return a sort key that prefers sooner wins and later losses."""
        return self.value, -self.plies if self.value > 0 else self.plies if self.value < 0 else 0


class Score(Outcome):
    """An outcome whose value is a score or an expected result."""

    def __str__(self) -> str:
        return f"worth {float(self.value) + 0:.6g}"

    @property
    def merit(self) -> tuple[float, int]:
        return self.value, 0


class _UrgentScore(Score):
    """A score in a game that can repeat. A player who does not hurry may never collect it."""

    merit = Outcome.merit


def brief(outcome: Outcome) -> str:
    """Return an outcome as text that is short enough for a cell."""
    if not isinstance(outcome, Score):
        return str(outcome)
    digits = "+g" if outcome.value == round(outcome.value) else "+.2f"
    return format(float(outcome.value), digits).replace("-", "−") if outcome.value else "0"


@dataclass(frozen=True)
class Solution(Shown):
    """A solved position."""

    state: State
    value: float  # for the player to move: 1, 0 or -1, a score, or with chance the expected one
    best: list[Move]  # every move that keeps that value; none where chance is to move
    plies: int  # the moves left when the winner hurries and the loser holds out
    outcomes: list[tuple[Move, Outcome]]  # where each legal move leads

    def __str__(self) -> str:
        mover = side(self.state, self.state.player)
        result: object = Outcome(self.value, self.plies)
        if has_chance(self.state):
            result = f"an expected {self.value:.6g}"
        elif has_score(self.state):
            result = self.value
        best = " ".join(self.state.notation(move) for move in self.best) or "none"
        return f"Best play gives {mover}: {result}.\nMoves that keep it: {best}."


def solve(state: State, limit: int = LIMIT) -> Solution:
    """Solve a position, or raise `TooLarge` after visiting `limit` positions."""
    state = unwrapped(state)  # a trace's proxy must not be remembered
    if len(_memory.bounds) + len(_memory.lengths) + len(_memory.results) > _KEPT:
        for known in _memory:
            known.clear()
    return _ask(_solved, state, limit, _memory)


def value_for_first(state: State) -> float:
    """Return only the value for player 1, which is much quicker than a full solve."""
    return _ask(lambda state, solver: solver.exact_value(state), state, LIMIT, _memory)


def looks_small(state: State) -> bool:
    """Return whether the board is small enough for a full solve to be worth trying."""
    return len(cells(state)) <= 12


def solve_afresh(state: State, limit: int) -> Solution:
    """Solve without the cache, so that earlier solves cannot change what is too large."""
    return _ask(_solved, state, limit, _Memory({}, {}, {}))


def _ask(
    question: Callable[[State, "_Solver"], Answer], state: State, limit: int, memory: _Memory
) -> Answer:
    """Answer by a search, or by retrograde analysis if a search would never return."""
    if has_chance(state) or not (can_repeat(state) or state in memory.results):
        with suppress(RecursionError):
            return question(state, _Solver(limit, memory))
    if has_chance(state):
        raise TooLarge(TOO_LONG)
    if state not in memory.results:
        memory.results.update(retrograde.analyse(state, limit, memory.results))
    return question(state, _Lookup(limit, memory))


def _solved(state: State, solver: "_Solver") -> Solution:
    if state.is_over:
        return Solution(state, state.utility(state.player), [], 0, [])
    numeric = is_numeric(state)
    outcomes = [(move, solver.outcome(state, move, numeric)) for move in state.legal_moves]
    if odds := chances(state):
        value = expectation((odds[move], outcome.value) for move, outcome in outcomes)
        return Solution(state, value, [], dict(outcomes)[likeliest(state)].plies, outcomes)
    if any(isinstance(outcome.value, float) for _, outcome in outcomes):
        outcomes = _without_rounding_errors(outcomes)
    value, plies = max((outcome for _, outcome in outcomes), key=lambda outcome: outcome.merit)
    best = [move for move, outcome in outcomes if outcome.value == value]
    return Solution(state, value, best, plies, outcomes)


def _without_rounding_errors(outcomes: list[tuple[Move, Outcome]]) -> list[tuple[Move, Outcome]]:
    """Return the outcomes, with one value for all values that differ only by rounding."""
    values = [outcome.value for _, outcome in outcomes]
    alike = {value: next(other for other in values if is_equal(other, value)) for value in values}
    return [(move, type(one)(alike[one.value], one.plies)) for move, one in outcomes]


class _Solver:
    def __init__(self, limit: int, memory: _Memory) -> None:
        self.bounds, self.lengths, self.results = memory
        self.limit, self.visits = limit, 0

    def outcome(self, state: State, move: Move, numeric: bool) -> Outcome:
        value = self.exact_value(after := state.play(move))
        numeric = numeric or value not in (1, 0, -1)
        if value and not numeric:
            winner = 1 if value > 0 else 2
            plies = next(n for n in count() if self.wins_within(after, winner, n))
        else:
            plies = self.length(after)
        return (Score if numeric else Outcome)(value if state.player == 1 else -value, plies + 1)

    def exact_value(self, state: State) -> float:
        reach = math.inf if overrides_utility(state) else 1
        return self.value(state, -reach, reach)

    def value(self, state: State, alpha: float, beta: float) -> float:
        """Return the value for player 1, by alpha-beta with a transposition table."""
        self.visit()
        if state.is_over:
            return state.utility(1)
        low, high = self.bounds.get(state, (-math.inf, math.inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        if odds := chances(state):
            mean = expectation((odds[move], self.exact_value(state.play(move))) for move in odds)
            self.bounds[state] = mean, mean
            return mean
        floor, ceiling = alpha, beta = max(alpha, low), min(beta, high)
        maximising = state.player == 1
        best = -math.inf if maximising else math.inf
        for after in self.promising_first(state):
            value = self.value(after, alpha, beta)
            if maximising:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if alpha >= beta:
                break
        self.bounds[state] = (best if best > floor else low, best if best < ceiling else high)
        return best

    def wins_within(self, state: State, winner: int, plies: int) -> bool:
        """Return whether `winner` can force a win within `plies` moves, counting both sides."""
        self.visit()
        if state.is_over or not plies:
            return state.winner == winner
        too_few, enough = self.lengths.get(state, (0, math.inf))
        if not too_few < plies < enough:
            return plies >= enough and self.is_won(state, winner)
        if not self.is_won(state, winner):
            return False
        quantifier = any if state.player == winner and not chances(state) else all
        wins = quantifier(
            self.wins_within(after, winner, plies - 1) for after in self.promising_first(state)
        )
        self.lengths[state] = (too_few, plies) if wins else (plies, enough)
        return wins

    def is_won(self, state: State, winner: int) -> bool:
        return self.value(state, 0, 1) > 0 if winner == 1 else self.value(state, -1, 0) < 0

    def length(self, state: State) -> int:
        """Return the length of a game of best moves, in which chance takes its likeliest move."""
        plies = 0
        while not state.is_over:
            if chances(state):
                state = state.play(likeliest(state))
            else:
                value, children = self.exact_value(state), map(state.play, state.legal_moves)
                state = next(after for after in children if self.exact_value(after) == value)
            plies += 1
        return plies

    def promising_first(self, state: State) -> list[State]:
        player = state.player
        children = [state.play(move) for move in state.legal_moves]
        self.visits += len(children) // 4  # on a large board, making them is most of the work
        if layout.is_bare_tree(state):  # a typed tree may have no estimates
            return children
        return sorted(children, key=lambda after: -after.evaluate(player))

    def visit(self) -> None:
        self.visits += 1
        if self.visits > self.limit:
            raise TooLarge(
                f"This position is too large to solve exactly: it takes over {self.limit:,} "
                "visits. Try one nearer the end, or a search such as alpha-beta or mcts."
            )


class _Lookup(_Solver):
    """Answers from the results of retrograde analysis."""

    def outcome(self, state: State, move: Move, numeric: bool) -> Outcome:
        value, plies = self.results[state.play(move)]
        kind = _UrgentScore if numeric or value not in (1, 0, -1) else Outcome
        return kind(value if state.player == 1 else -value, plies + 1 if value else 0)

    def exact_value(self, state: State) -> float:
        return self.results[state][0]
