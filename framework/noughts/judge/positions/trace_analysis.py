"""What the positions that a bot read show about how it searches."""

from collections.abc import Iterable
from functools import cached_property

from noughts.core.state import State
from noughts.judge.positions.quiz import Answer
from noughts.search.reference import ReferenceSearch
from noughts.search.trace import Trace

FEWEST_MISSES = 3  # deep cutoffs that a bot must miss to be told so


class TraceAnalysis:
    def __init__(self, tree: Trace) -> None:
        self.tree = tree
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
        """Whether it plays random games: single lines to the end, in no fixed order, some twice."""
        choosing = [node for node in self.expanded if node.choices > 2]
        single = [node for node in choosing if len(node.children) == 1]
        preferred = {(n.children[0].label, str(move)) for n in single for move in n.skipped}
        reversals = sum((other, move) in preferred for move, other in preferred)
        playouts = sum(node.visits for node in self.leaves if node.position.is_over)
        return (
            len(single) > max(5, len(choosing) / 4)
            and reversals > len(preferred) / 4
            and any(node.visits > 1 for node in self.nodes)
            and playouts > len(self.leaves) / 5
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
        if self.samples or self.open_leaves or not self.tree.pruned:
            return False
        reference, missed = ReferenceSearch(), set()
        for child in self.tree.root.children:
            for cutoff in reference.missed_cutoffs(child, only_after_leaves=True):
                if not cutoff.is_deep:
                    return False
                missed.add(cutoff.node)
        return len(missed) >= FEWEST_MISSES


def _result_only(state: State, player: int, depth: float) -> float:
    return state.utility(player) if state.is_over else 0
