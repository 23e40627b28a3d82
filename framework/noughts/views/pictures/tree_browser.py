"""A tree that remembers which of its subtrees the reader has opened and closed."""

from noughts.search.tree import Node
from noughts.views.pictures import branches
from noughts.views.pictures.cards import TreeStyle
from noughts.views.pictures.folding import Folding, Item
from noughts.views.pictures.sketch import Sketch

ZOOM = 1.35  # on a screen, where there is room


class TreeBrowser:
    def __init__(self, least_width: float = 0) -> None:
        self._least_width = least_width
        self.choices: dict[Node, int] = {}  # children to show, as the reader chose; 0 if closed
        self._items: list[Item] = []

    def show(self, folding: Folding, style: TreeStyle) -> Sketch:
        self._folding, self._style = folding, style
        opened = folding.opened | self.choices
        folding.opened = {node: room for node, room in opened.items() if room}
        sketch, self._items = branches.draw(folding.item(), style, self._least_width)
        return sketch

    def click(self, key: int) -> Sketch:
        """Handle a click on a target of the last sketch, and return the new sketch."""
        folding = self._folding
        for item in self._items[key : key + 1]:
            node = item.nodes[0]
            if item.kind == "group" and node.parent:
                self.choices[node.parent] = folding.opened[node.parent] + folding.width
            else:
                self.choices[node] = 0 if item.children else folding.width
        return self.show(folding, self._style)
