"""A depth limit, as a game that ends early. The searches need not know that there is one."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Self

from noughts import WIN, Move, NoughtsError, State, Turn, optional

Evaluation = Callable[[State, int], float]
CHANCE = "This game has chance, which minimax and alpha-beta cannot play. Use expectimax."


class OutOfBudget(Exception):
    """The clock has run out, or the search has visited all the nodes that it may."""


class Pass:
    """One search to one depth: its limits, how it scores a position, and its counts."""

    evaluate: Evaluation | None = None  # in place of the game's own
    soonest = True  # whether a sooner win scores more than a later one

    def __init__(self, depth: int, turn: Turn, reserve: float, most_nodes: float) -> None:
        self.depth = depth
        self.nodes = 0
        self.reached = 0  # the deepest ply scored
        self.estimated = False  # whether any score was only an estimate
        self._turn, self._reserve, self._most_nodes = turn, reserve, most_nodes
        self._stride = 1000 if turn.seconds_left == inf else 1  # nodes between checks
        self.next_check = self._stride

    def check(self) -> None:
        self.next_check += self._stride
        if self.nodes >= self._most_nodes or self._turn.seconds_left <= self._reserve:
            raise OutOfBudget

    def estimate(self, state: State, player: int) -> float:
        return self.evaluate(state, player) if self.evaluate else state.evaluate(player)


class DepthLimited(State):
    """A position in a pass. At the horizon the game is over, and an estimate is its result."""

    __slots__ = ("is_over", "ply", "search", "state")
    is_over: bool

    def __init__(self, state: State, search: Pass, ply: int = 0) -> None:
        if search.nodes >= search.next_check:
            search.check()
        search.nodes += 1
        self.state, self.search, self.ply = state, search, ply
        self.is_over = state.is_over or (self._stops() and ply == search.depth)

    def _stops(self) -> bool:
        """Whether the horizon may fall here."""
        if optional.chances(self.state):
            raise NoughtsError(CHANCE)
        return True

    @property
    def player(self) -> int:
        return self.state.player

    @property
    def legal_moves(self) -> Sequence[Move]:
        return self.state.legal_moves

    @property
    def winner(self) -> int | None:
        return self.state.winner

    def play(self, move: Move) -> Self:
        return type(self)(self.state.play(move), self.search, self.ply + 1)

    def utility(self, player: int) -> float:
        state, search, ply = self.state, self.search, self.ply
        if ply > search.reached:
            search.reached = ply
        if not state.is_over:
            search.estimated = True
            return search.estimate(state, player)
        result = state.utility(player)
        if result and search.soonest:  # a win outweighs any estimate, and a sooner win a later one
            return result * WIN - (ply if result > 0 else -ply)
        return result

    @property
    def __wrapped__(self) -> State:
        """What a trace draws."""
        return self.state


class WithChance(DepthLimited):
    """Chance's moves are not counted, and the horizon never falls just before one."""

    __slots__ = ()

    @property
    def chances(self) -> Mapping[Move, float]:
        return optional.chances(self.state)

    def _stops(self) -> bool:
        return not self.chances

    def play(self, move: Move) -> Self:
        return type(self)(self.state.play(move), self.search, self.ply + (not self.chances))


def refuse_chance(state: State) -> None:
    """So that a game with chance is refused before it begins."""
    if optional.has_chance(state):
        raise NoughtsError(CHANCE)
