"""The bookkeeping around minimax and alpha-beta: scores, counts, clocks and how deep to look."""

from collections.abc import Callable
from math import inf
from random import Random

from noughts import WIN, Move, NoughtsError, State, Turn
from noughts_bots.cache import Cache
from noughts_bots.clock import time_to_answer

BUDGET = 1_000_000  # the nodes for one pass when neither a clock nor a depth is given
DEEPEST = 200  # well within Python's limit on recursion


class Stop(Exception):
    """The clock or the budget has run out."""


class Search:
    """What the calls of one pass share."""

    def __init__(self, me: int, depth: int, turn: Turn, reserve: float, budget: float) -> None:
        self.me = me
        self.depth = depth
        self.order = False
        self.cache: Cache | None = None
        self.nodes = 0
        self.reached = 0  # the deepest ply scored
        self.guessed = False  # whether any score was only an estimate
        self._turn, self._reserve, self._budget = turn, reserve, budget
        self._stride = 1000 if turn.seconds_left == inf else 1  # visits between looks at the clock
        self._next_look = self._stride

    def visit(self) -> None:
        self.nodes += 1
        if self.nodes >= self._next_look:
            self._next_look += self._stride
            if self.nodes >= self._budget or self._turn.seconds_left <= self._reserve:
                raise Stop

    def score(self, state: State, ply: int) -> float:
        """A win outweighs any estimate, and a sooner win a later one."""
        if ply > self.reached:
            self.reached = ply
        winner = state.winner
        if winner is not None:
            return WIN - ply if winner == self.me else ply - WIN
        if state.is_over:
            return state.utility(self.me)
        self.guessed = True
        return state.evaluate(self.me)


Algorithm = Callable[[State, Search], tuple[float, Move]]


def decide(
    algorithm: Algorithm,
    state: State,
    turn: Turn,
    depth: int | None,
    order: bool = False,
    cache: bool = False,
) -> Move:
    """Search once if that is sure to finish; otherwise deepen one ply at a time."""
    if depth is not None and depth < 1:
        raise NoughtsError(f"depth must be 1 or more, not {depth}.")
    timed, reserve = turn.seconds_left < inf, time_to_answer(turn)
    budget = inf if timed or depth else BUDGET
    deepest = min(depth or DEEPEST, DEEPEST)
    move, nodes = state.legal_moves[0], 0

    def run(limit: int) -> Search | None:
        """One pass. If it is stopped, the move stays that of the last pass to finish."""
        nonlocal move, nodes
        search = Search(state.player, limit, turn, reserve, budget)
        search.order, search.cache = order, Cache() if cache else None
        try:
            value, move = algorithm(state, search)
        except Stop:
            return None
        finally:
            nodes += search.nodes
            turn.report(nodes=nodes)
        if abs(value) >= WIN - DEEPEST:
            value, search.guessed = round(value / WIN), False
        turn.report(value=value, depth=search.reached)
        return search

    if not timed and (depth or estimated_size(state) <= BUDGET) and run(deepest):
        return move
    for limit in range(1, deepest + 1):
        search = run(limit)
        # Each pass costs many times the last, so after a large one the next would not finish.
        if not search or not search.guessed or search.nodes > budget / 20:
            break
    return move


def estimated_size(state: State, probes: int = 20) -> float:
    """The nodes in the whole game tree, by Knuth's method: multiply the choices along a game."""
    rng, total = Random(0), 0
    for _ in range(probes):
        position, width = state, 1
        for _ in range(DEEPEST):
            if position.is_over:
                break
            moves = position.legal_moves
            width *= len(moves)
            total += width
            if total > BUDGET * probes:
                return inf
            position = position.play(rng.choice(moves))
    return total / probes
