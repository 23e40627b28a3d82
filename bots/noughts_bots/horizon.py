"""A depth limit, as a game that ends early. The searches need not know that there is one."""

from collections.abc import Sequence
from math import inf
from typing import Self

from noughts import WIN, Move, State, Turn


class OutOfBudget(Exception):
    """The clock has run out, or the search has visited all the nodes that it may."""


class Pass:
    """One search to one depth: its limits, and its counts."""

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


class DepthLimited(State):
    """A position in a pass. At the horizon the game is over, and `evaluate` gives its result."""

    __slots__ = ("is_over", "ply", "search", "state")
    is_over: bool

    def __init__(self, state: State, search: Pass, ply: int = 0) -> None:
        if search.nodes >= search.next_check:
            search.check()
        search.nodes += 1
        self.state, self.search, self.ply = state, search, ply
        self.is_over = state.is_over or ply == search.depth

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
        """A win outweighs any estimate, and a sooner win a later one."""
        state, search, ply = self.state, self.search, self.ply
        if ply > search.reached:
            search.reached = ply
        if (winner := state.winner) is not None:
            return WIN - ply if winner == player else ply - WIN
        if state.is_over:
            return state.utility(player)
        search.estimated = True
        return state.evaluate(player)

    @property
    def __wrapped__(self) -> State:
        """What a trace draws."""
        return self.state
