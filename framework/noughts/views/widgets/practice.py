"""A widget in which a learner works through alpha-beta by hand."""

from collections.abc import Iterator
from typing import Any

import anywidget
import traitlets

from noughts.arena.trace import trace
from noughts.core.state import State
from noughts.core.wording import clipped
from noughts.exams.marking import ROOT, SIGNS, Remark, Working
from noughts.search.trace import unread_leaves
from noughts.search.tree import Node
from noughts.search.values import written
from noughts.views import assets
from noughts.views.pictures import trees
from noughts.views.pictures.sketch import Sketch, passage, stacked
from noughts.views.widgets.parts import Pictured

TASK = (
    "Run alpha-beta from left to right, and cut off when α ≥ β. Give each node's value for MAX, "
    "with α and β as they stand when the search leaves it. Press a branch's name to strike it out."
)


class Practice(Pictured, anywidget.AnyWidget):
    """Asks a question on each of `trees` in turn. `tree` is the current one."""

    _esm = assets.script("practice.js")
    _css = assets.styles("theme.css", "practice.css")
    question = traitlets.Dict().tag(sync=True)
    working = traitlets.Dict().tag(sync=True)  # what the learner has typed and struck out
    remark = traitlets.Dict().tag(sync=True)  # with the working that it is about

    def __init__(self, trees: Iterator[State], has_more: bool) -> None:
        super().__init__()
        self._trees, self._has_more, self._number = trees, has_more, 0
        self.on_msg(lambda _, message, __: self._handle(message))
        self._deal()

    def _handle(self, message: dict[str, Any]) -> None:
        if message["action"] == "check":
            self._check(**message["working"])
        elif self._has_more:
            self._deal()

    def _deal(self) -> None:
        self.tree, self._number = next(self._trees), self._number + 1
        with self.hold_sync():
            self.working, self.remark = {"entries": {}, "struck": []}, {}
            facts = {"task": TASK, "hasMore": self._has_more, "number": self._number}
            self.question = facts | {"root": _outline(self.tree, ROOT)}

    def _check(self, entries: dict[str, dict[str, str]], struck: list[str]) -> None:
        search = trace(self.tree)
        plays = f"{self.tree.mark(self.tree.player)} plays {search.move}."
        praise = Remark(f"All right. {plays} {unread_leaves(search)}", is_wrong=False)
        remark = Working(search, entries, struck).first_remark() or praise
        self.remark = remark._asdict() | {"working": {"entries": entries, "struck": struck}}

    def _sketch(self) -> Sketch:
        tree = trees.of_leaves(self.tree, self.working["struck"], self._typed_at)
        is_checked = self.remark.get("working") == self.working
        width = max(trees.NARROWEST, tree.width)
        return stacked(
            passage(TASK, width), tree, passage(self.remark["text"] if is_checked else "", width)
        )

    def _typed_at(self, node: Node) -> list[str]:
        typed = self.working["entries"].get(node.label or ROOT, {})
        signs = ({"value": "v"} | SIGNS).items()
        return [f"{sign}: {clipped(typed[field], 8)}" for field, sign in signs if typed.get(field)]

    def __repr__(self) -> str:
        return f"Practice on the tree {self.tree!r}."


def _outline(state: State, name: str) -> dict[str, Any]:
    children = [_outline(state.play(move), state.notation(move)) for move in state.legal_moves]
    label = state.mark(state.player) if children else written(state.utility(1), state)
    return {"name": name, "label": label, "children": children}
