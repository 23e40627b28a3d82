"""What the positions that a bot read show about how it searches."""

from collections.abc import Callable, Iterable
from functools import cached_property

from noughts.core.state import State
from noughts.judge.positions.quiz import Answer
from noughts.search.reference import ReferenceSearch
from noughts.search.trace import Trace
from noughts.search.tree import Node

FEWEST_MISSES = 3  # deep cutoffs that a bot must miss to be told so


class TraceAnalysis:
    """`trace_again` traces the same position under another seed."""

    def __init__(self, tree: Trace, trace_again: Callable[[], Trace | None]) -> None:
        self.tree, self._trace_again = tree, trace_again
        self.nodes = [node for node in tree.root.walk() if node.state is not None]
        self.expanded = [node for node in self.nodes if node.children]
        self.leaves = [node for node in self.nodes if not (node.children or node.hidden)]
        self.open_leaves = [node for node in self.leaves if not node.position.is_over]

    @cached_property
    def horizon(self) -> int | None:
        """The depth at which the search stops with the game still open, if there is one."""
        deepest = max(node.depth for node in self.nodes)
        cached = {node.state for node in self.expanded}
        stops = any(node.depth == deepest and node.state not in cached for node in self.open_leaves)
        return deepest if stops and not any(node.hidden for node in self.nodes) else None

    @cached_property
    def samples(self) -> bool:
        """Whether the bot plays games out, and was seen to play other games under another seed."""
        if not (self.plays_games_out and (other := self._trace_again())):
            return False
        first, second = ({node.state for node in tree.root.walk()} for tree in (self.tree, other))
        # A clock or a cache only makes the same search longer or shorter.
        return bool(first - second and second - first)

    @cached_property
    def plays_games_out(self) -> bool:
        """Whether the bot goes back to positions, and follows single lines from them to the end."""
        ends = (node for node in self.leaves if node.position.is_over)
        return (
            any(map(_ends_a_playout, ends))
            and any(node.visits > 1 for node in self.nodes)
            and not self._proves_the_value()
        )

    def _proves_the_value(self) -> bool:
        read = {node.position for node in self.nodes}
        low, high = ReferenceSearch().bounds(self.tree.state, read, reach=1)
        return low == high

    @property
    def reads_results(self) -> bool:
        """False if the search reaches won games, and never asks who won them."""
        won = [node for node in self.leaves if node.position.winner]
        return len(won) <= 3 or any(node.judged for node in won)

    def horizon_explains(self, wrong: Iterable[Answer]) -> bool:
        """Return whether a right search with the same depth limit could play all these moves."""
        if not self.horizon:
            return False
        references = {player: ReferenceSearch(player, _result_only) for player in (1, 2)}

        def could_play(answer: Answer, depth: int) -> bool:
            state = answer.position.state
            values = references[state.player].move_values(state, depth)
            return values[state.parse(answer.move or "")] == max(values.values())

        # A search may read the positions at its limit without asking for their results.
        depths = {self.horizon, max(1, self.horizon - 1)}
        return any(all(could_play(answer, depth) for answer in wrong) for depth in depths)

    def misses_only_deep_cutoffs(self) -> bool:
        """Many right searches give each first move a new window, so each is replayed alone."""
        if self.plays_games_out or self.open_leaves or not self.tree.pruned:
            return False
        reference, missed = ReferenceSearch(), set()
        for child in self.tree.root.children:
            for cutoff in reference.missed_cutoffs(child, only_after_leaves=True):
                if not cutoff.is_deep:
                    return False
                missed.add(cutoff.node)
        return len(missed) >= FEWEST_MISSES


def _ends_a_playout(leaf: Node) -> bool:
    """Return whether both players, and then the first again, tried only one of their moves.

    Alpha-beta never does that: a reply that was cut off cannot cause a cutoff itself.
    """
    single = [node.choices > 1 and len(node.children) == 1 for node in leaf.path]
    return any(map(all, zip(single, single[1:], single[2:], strict=False)))


def _result_only(state: State, player: int, depth: float) -> float:
    return state.utility(player) if state.is_over else 0
