"""The exact result of a position, for games small enough to search to the end."""

import math
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from noughts.core.display import Shown
from noughts.core.errors import TooLarge
from noughts.core.optional import cells, has_score
from noughts.core.proxy import unwrapped
from noughts.core.state import Move, State, side

LIMIT = 200_000
"""The positions that one solve may visit before it gives up."""

# What has been proven is kept from one solve to the next, until it grows past `_KEPT` entries.
_KEPT = 500_000
Known = dict[State, tuple[float, float]]
_bounds: Known = {}  # the value for player 1 lies between these
_lengths: Known = {}  # the winner needs over [0], and at most [1], moves


class Outcome(NamedTuple):
    """How the game ends when both sides play their best."""

    value: float  # for the player to move
    plies: int  # the moves left, both players' together

    def __str__(self) -> str:
        return f"{'win' if self.value > 0 else 'loss'} in {self.plies}" if self.value else "draw"

    @property
    def merit(self) -> tuple[float, int]:
        """Sorts sooner wins above later ones, and later losses above sooner ones."""
        return self.value, -self.plies if self.value > 0 else self.plies if self.value < 0 else 0


@dataclass(frozen=True)
class Solution(Shown):
    """A solved position."""

    state: State
    value: float  # for the player to move: 1, 0 or -1
    best: list[Move]  # every move that keeps that value
    plies: int  # the moves left when the winner hurries and the loser holds out
    outcomes: list[tuple[Move, Outcome]]  # where each legal move leads

    def __str__(self) -> str:
        mover = side(self.state, self.state.player)
        result = self.value if has_score(self.state) else Outcome(self.value, self.plies)
        best = " ".join(self.state.notation(move) for move in self.best) or "none"
        return f"Best play gives {mover}: {result}.\nMoves that keep it: {best}."


def solve(state: State, limit: int = LIMIT) -> Solution:
    """Solve a position, or raise `TooLarge` after visiting `limit` positions."""
    state = unwrapped(state)  # a trace's proxy must not be remembered
    if len(_bounds) + len(_lengths) > _KEPT:
        _bounds.clear()
        _lengths.clear()
    return _solved(state, _Solver(limit, _bounds, _lengths))


def value_for_first(state: State) -> float:
    """The value alone, for player 1, which is far quicker to find than how long each game lasts."""
    reach = math.inf if has_score(state) else 1
    return _Solver(LIMIT, _bounds, _lengths).value(state, -reach, reach)


def looks_small(state: State) -> bool:
    """Whether a solve is worth trying in full: the board, if there is one, has few cells."""
    return len(cells(state)) <= 12


def solve_afresh(state: State, limit: int) -> Solution:
    """Solve with no help from earlier solves, so that what is too large never depends on them."""
    return _solved(state, _Solver(limit, {}, {}))


def _solved(state: State, solver: "_Solver") -> Solution:
    if state.is_over:
        return Solution(state, state.utility(state.player), [], 0, [])
    try:
        outcomes = [(move, solver.outcome(state, move)) for move in state.legal_moves]
    except RecursionError:
        raise TooLarge("This game is too long to solve exactly, or need never end.") from None
    value, plies = max((outcome for _, outcome in outcomes), key=lambda outcome: outcome.merit)
    best = [move for move, outcome in outcomes if outcome.value == value]
    return Solution(state, value, best, plies, outcomes)


class _Solver:
    def __init__(self, limit: int, bounds: Known, lengths: Known) -> None:
        self.limit, self.bounds, self.lengths = limit, bounds, lengths
        self.visits = 0

    def outcome(self, state: State, move: Move) -> Outcome:
        after = state.play(move)
        scored = has_score(state)
        reach = math.inf if scored else 1
        value = self.value(after, -reach, reach)
        if value and not scored:
            winner = 1 if value > 0 else 2
            plies = next(n for n in count() if self.wins_within(after, winner, n))
        else:
            plies = self.length(after, value, reach)
        return Outcome(value if state.player == 1 else -value, plies + 1)

    def value(self, state: State, alpha: float, beta: float) -> float:
        """The value for player 1, by alpha-beta with a table of bounds."""
        self.visit()
        if state.is_over:
            return state.utility(1)
        low, high = self.bounds.get(state, (-math.inf, math.inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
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
        """Whether `winner` can force a win in so many moves, both players' together."""
        self.visit()
        if state.is_over or not plies:
            return state.winner == winner
        too_few, enough = self.lengths.get(state, (0, math.inf))
        if not too_few < plies < enough:
            return plies >= enough and self.is_won(state, winner)
        if not self.is_won(state, winner):
            return False
        quantifier = any if state.player == winner else all
        wins = quantifier(
            self.wins_within(after, winner, plies - 1) for after in self.promising_first(state)
        )
        self.lengths[state] = (too_few, plies) if wins else (plies, enough)
        return wins

    def is_won(self, state: State, winner: int) -> bool:
        return self.value(state, 0, 1) > 0 if winner == 1 else self.value(state, -1, 0) < 0

    def length(self, state: State, value: float, reach: float) -> int:
        """The length of the first game that keeps the value to its end."""
        plies = 0
        while not state.is_over:
            children = map(state.play, state.legal_moves)
            state = next(after for after in children if self.value(after, -reach, reach) == value)
            plies += 1
        return plies

    def promising_first(self, state: State) -> list[State]:
        player = state.player
        children = [state.play(move) for move in state.legal_moves]
        self.visits += len(children) // 4  # on a large board, making them is most of the work
        return sorted(children, key=lambda after: -after.evaluate(player))

    def visit(self) -> None:
        self.visits += 1
        if self.visits > self.limit:
            raise TooLarge(
                f"This position is too large to solve exactly: it takes over {self.limit:,} "
                "visits. Try one nearer the end, or a search such as alpha-beta or mcts."
            )
