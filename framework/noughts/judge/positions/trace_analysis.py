"""What the positions that a bot read say about how it searches."""

from functools import cached_property, lru_cache

from noughts.core import solver
from noughts.core.state import State
from noughts.search.trace import Trace
from noughts.search.tree import Node

Interval = tuple[float, float]


class TraceAnalysis:
    def __init__(self, tree: Trace) -> None:
        self.tree = tree
        self.states = {node: node.state for node in tree.root.walk() if node.state is not None}
        self.expanded = [node for node in self.states if node.children]
        self.leaves = [node for node in self.states if not (node.children or node.hidden)]
        self.open_leaves = [node for node in self.leaves if not self.states[node].is_over]

    @cached_property
    def horizon(self) -> int | None:
        """The depth at which it stops with the game still open, if there is one."""
        deepest = max(node.depth for node in self.states)
        stops = any(node.depth == deepest for node in set(self.open_leaves) - set(self.cache_hits))
        return deepest if stops and not any(node.hidden for node in self.states) else None

    @cached_property
    def proven(self) -> dict[Node, Interval]:
        """What each value must lie between for the mover at the root, even with a perfect cache."""
        me, known, found = self.tree.state.player, dict[State, Interval](), {}

        def prove(node: Node) -> Interval:
            state = self.states[node]
            low, high = (state.utility(me),) * 2 if state.is_over else known.get(state, (-1, 1))
            if node.children:
                best = max if state.player == me else min
                ranges = [prove(child) for child in sorted(node.children, key=searched_at)]
                ranges += [known.get(state.play(move), (-1, 1)) for move in node.skipped]
                if node.unfinished:
                    ranges.append((-1, 1))
                lows, highs = zip(*ranges, strict=True)
                low, high = known[state] = max(low, best(lows)), min(high, best(highs))
            found[node] = low, high
            return low, high

        prove(self.tree.root)
        return found

    @cached_property
    def cache_hits(self) -> list[Node]:
        """Positions that it did not search, having searched them elsewhere."""
        searched = {node.state for node in self.expanded}
        return [node for node in self.open_leaves if node.state in searched]

    @property
    def reuses_a_bound(self) -> bool:
        return any(low < high for low, high in map(self.proven.__getitem__, self.cache_hits))

    @cached_property
    def samples(self) -> bool:
        """Whether it plays random games: thin lines to the end, in no fixed order, some twice."""
        choosing = [node for node in self.expanded if node.choices > 2]
        thin = [node for node in choosing if len(node.children) == 1]
        preferred = {(n.children[0].label, str(move)) for n in thin for move in n.skipped}
        fickle = sum((other, move) in preferred for move, other in preferred)
        low, high = self.proven[self.tree.root]
        return (
            len(thin) > max(5, len(choosing) / 4)
            and fickle > len(preferred) / 4
            and any(node.visits > 1 for node in self.states)
            and low < high
            and self.playouts > len(self.leaves) / 5
        )

    def choosing(self, own_turn: bool) -> list[Node]:
        """The nodes where one side had a choice, under the first move, where the window is new."""
        first = self.tree.root.children[:1]
        return [
            node
            for child in first
            for node in child.walk()
            if node.children
            and node.choices > 1
            and (node.player == self.tree.state.player) == own_turn
        ]

    def believed(self, node: Node, player: int) -> float:
        """A node's value if the moves that were followed were all the moves there are."""
        best = max if node.player == player else min
        values = (self.believed(child, player) for child in node.children)
        return best(values, default=self.states[node].utility(player))

    @property
    def playouts(self) -> int:
        return sum(node.visits for node in self.leaves if self.states[node].is_over)

    @property
    def ignores_results(self) -> bool:
        """It reaches won games, and never asks who won them."""
        won = [node for node in self.leaves if self.states[node].winner]
        return len(won) > 3 and not any(node.judged for node in won)

    def cuts_taken(self) -> dict[str, list[bool]]:
        """Whether it stopped after a winning move, where a bound from above said that it could.

        That bound is "shallow" when it is the parent's own, and "deep" when it is from higher up.
        The root's is left out, since many right searches begin each first move with a new window.
        """
        taken: dict[str, list[bool]] = {"shallow": [], "deep": []}
        for node in self.expanded:
            wins = [n for n, c in enumerate(node.children) if self.states[c].winner == node.player]
            if node.depth >= 2 and wins and wins[0] + 1 < node.choices:
                above = [n for n in node.path[:1:-1] if n.parent and n.parent.player != node.player]
                safe = [any(map(_holds, _searched_before(step))) for step in above]
                if any(safe):
                    stopped = len(node.children) == wins[0] + 1
                    taken["shallow" if safe[0] else "deep"].append(stopped)
        return taken


def searched_at(node: Node) -> int:
    """When the search went into a position, which may be long after it first read it."""
    return min((child.order for child in node.children), default=node.order)


def _searched_before(node: Node) -> list[Node]:
    return node.parent.children[: node.parent.children.index(node)] if node.parent else []


def _holds(node: Node) -> bool:
    """Whether the move to this node gives whoever made it at least a draw."""
    assert node.state is not None and node.parent
    value = _value(node.state)
    return (value if node.player == node.parent.player else -value) >= 0


@lru_cache(maxsize=10_000)
def _value(state: State) -> float:
    return solver.solve(state).value
