"""Chooses which part of a search to draw, and folds the rest into counts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Literal

from noughts.core.state import State
from noughts.core.walks import leaves
from noughts.search.tree import Node
from noughts.views.pictures import tree_layout
from noughts.views.pictures.node_format import node_format

DEPTH = 4  # the levels below the root, where a tree is too large to show whole
DEEPEST = 60
MOST_ITEMS = 1500


@dataclass(eq=False)
class Item:
    """One item of the picture: a node, a group of folded nodes, or pruned moves."""

    kind: Literal["node", "group", "pruned"]
    nodes: Sequence[Node] = ()
    state: State | None = None
    label: str = ""  # the move that leads to this item
    count: int = 1  # the number of moves that this item represents
    children: list[Item] = field(default_factory=list)
    width: float = 0.85  # in columns, until the card is measured
    x: float = 0


@dataclass
class Folding:
    root: Node
    width: int  # the most items in a row
    opened: dict[Node, int] = field(default_factory=dict)  # the most children to show for each
    wanted: set[Node] = field(default_factory=set)  # never folded into a group

    def open_whole(self, most_leaves: int, depth: int) -> bool:
        """Open every node if the tree is small enough, and return whether any node is open."""
        nodes = list(islice(self.root.walk(), MOST_ITEMS))
        leaves = sum(self._pruned_count(node) if node.children else 1 for node in nodes)
        fits = len(nodes) < MOST_ITEMS and leaves <= most_leaves
        if fits and max(node.depth for node in nodes) <= depth:
            self.opened = dict.fromkeys(nodes, MOST_ITEMS)
        return bool(self.opened)

    def open_along(self, nodes: Iterable[Node], through: bool = False) -> None:
        """Show a path from the root. With `through`, also show the children of its last node."""
        nodes = list(nodes)[:DEEPEST]
        self.wanted.update(nodes)
        for node in nodes if through else nodes[:-1]:
            self.opened.setdefault(node, self.width if node is self.root else self.width * 2 // 3)

    def fill(self, depth: int) -> None:
        """Open more nodes from the top down, as long as the picture does not grow wider."""
        level, widest = [self.root], max(self.width + 1, self._columns())
        for _ in range(min(depth, DEEPEST)):
            for node in sorted(level, key=lambda node: -node.visits):
                if node not in self.opened and 0 < len(node.children) < self.width:
                    self.opened[node] = self.width
                    if self._columns() > widest:
                        del self.opened[node]
            below = [item for node in level for item in self.item(node).children]
            level = [item.nodes[0] for item in below if item.kind == "node"]

    def _columns(self) -> float:
        return tree_layout.lay_out(self.item(), gap=0.15)

    def item(self, node: Node | None = None) -> Item:
        node = node or self.root
        item = Item("node", [node], node.state, node.label)
        if node in self.opened and node.children:
            pruned = self._pruned(node)
            shown = self._shown(node, self.opened[node] - len(pruned))
            children = node.children
            if node.visits > 1:  # order does not matter in MCTS, so fold the rest into one group
                children = sorted(children, key=lambda child: child not in shown)
            for is_shown, run in groupby(children, key=shown.__contains__):
                nodes = list(run)
                if is_shown or len(nodes) == 1:
                    item.children += map(self.item, nodes)
                else:
                    item.children.append(Item("group", nodes, count=len(nodes)))
            item.children += pruned
        return item

    def _shown(self, node: Node, room: int) -> set[Node]:
        if len(node.children) <= room:
            return set(node.children)
        ranked = sorted(node.children, key=lambda child: (child not in self.wanted, -child.visits))
        return set(ranked[: max(2, room - 2)])

    def _pruned_count(self, node: Node) -> int:
        return len(self._pruned(node)) if node.children else 0

    def _pruned(self, node: Node) -> list[Item]:
        state, moves = node.state, node.skipped
        if state is None or not moves:
            return []
        if len(moves) > node_format(state).most_pruned:
            return [Item("pruned", [node], count=len(moves))]
        return [unvisited(state.play(move), state.notation(move), 30) for move in moves]


def unvisited(state: State, label: str, most_leaves: int) -> Item:
    """Return an item for a pruned position, with its leaves if there is room for them."""
    item = Item("pruned", state=state, label=label)
    if not (node_format(state).shows_position or any(islice(leaves(state), most_leaves, None))):
        for move in state.legal_moves:
            item.children.append(unvisited(state.play(move), state.notation(move), most_leaves))
    return item
