"""What the positions that a bot read say about how it searches."""

from collections import Counter
from functools import cached_property

from noughts.core import solver
from noughts.core.state import State
from noughts.tracing.trace import Trace
from noughts.tracing.tree import Node

Interval = tuple[float, float]


class Evidence:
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
        stops = any(node.depth == deepest for node in self.open_leaves)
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
                ranges += [(-1, 1)] * node.unfinished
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
    def one_move_shares(self) -> tuple[float, float]:
        """How often it follows only one of several moves: at its own turns, and at the other's."""
        counts: Counter[tuple[bool, bool]] = Counter()
        for node in self.expanded:
            if node.depth > 1 and node.choices > 1:
                deeper = sum(bool(child.children or child.hidden) for child in node.children)
                # To order moves it reads them all, so count only those that it goes on from.
                single = len(node.children) == 1 or (deeper <= 1 and self._orders)
                counts[node.player == self.tree.state.player, single] += 1
        mine, theirs = (
            counts[own, True] / max(1, counts[own, True] + counts[own, False])
            for own in (True, False)
        )
        return mine, theirs

    @cached_property
    def _orders(self) -> bool:
        return not self.tree.pruned and bool(self.open_leaves)

    @cached_property
    def samples(self) -> bool:
        """Whether it plays random games: thin lines to the end, and some paths many times."""
        thin = [n for n in self.expanded if n.choices > 2 and len(n.children) == 1]
        firsts = sum(n.children[0].move == self.states[n].legal_moves[0] for n in thin)
        repeats = any(node.visits > 1 for node in self.states) or len(self.leaves) < 400
        low, high = self.proven[self.tree.root]
        return (
            len(thin) > 5
            and firsts < 0.6 * len(thin)
            and min(self.one_move_shares) > 0.2
            and repeats
            and low < high
            and self.playouts > 0.2 * len(self.leaves)
        )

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
                    taken["shallow" if safe[0] else "deep"].append(
                        len(node.children) == wins[0] + 1
                    )
        return taken


def searched_at(node: Node) -> int:
    """When the search went into a position, which may be long after it first read it."""
    return min((child.order for child in node.children), default=node.order)


def _searched_before(node: Node) -> list[Node]:
    return node.parent.children[: node.parent.children.index(node)] if node.parent else []


def _holds(node: Node) -> bool:
    """Whether the move to this node gives whoever made it at least a draw."""
    assert node.state is not None and node.parent
    value = solver.solve(node.state).value
    return (value if node.player == node.parent.player else -value) >= 0
