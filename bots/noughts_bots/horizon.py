"""A depth limit, as a game that ends early. The searches need not know that there is one."""

from collections.abc import Callable, Mapping
from math import inf
from operator import attrgetter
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

    __slots__ = ("is_over", "player", "ply", "search", "state")
    is_over: bool
    player: int

    legal_moves = property(attrgetter("state.legal_moves"))
    winner = property(attrgetter("state.winner"))

    def at(self, state: State, search: Pass, ply: int) -> Self:
        """Set up a new position and count it. This is quicker to call than `__init__` would be."""
        if search.nodes >= search.next_check:
            search.check()
        search.nodes += 1
        self.state, self.search, self.ply = state, search, ply
        self.player = state.player
        self.is_over = state.is_over or ply == search.depth
        return self

    def play(self, move: Move) -> Self:
        return type(self)().at(self.state.play(move), self.search, self.ply + 1)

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
        """Return the real state, which a trace draws."""
        return self.state


class WithChance(DepthLimited):
    """A position in a pass with chance. Only players' moves count towards the depth."""

    __slots__ = ()

    def at(self, state: State, search: Pass, ply: int) -> Self:
        super().at(state, search, ply)
        self.is_over = state.is_over or (ply == search.depth and not self.chances)
        return self

    @property
    def chances(self) -> Mapping[Move, float]:
        return optional.chances(self.state)

    def play(self, move: Move) -> Self:
        return type(self)().at(self.state.play(move), self.search, self.ply + (not self.chances))


def refuse_chance(state: State) -> None:
    """Raise an error for a game with chance, which minimax and alpha-beta cannot play."""
    if optional.has_chance(state):
        raise NoughtsError(CHANCE)
