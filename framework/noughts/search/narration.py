"""A trace as a sequence of steps, each with a sentence on what happened and why."""

from typing import Literal, NamedTuple

from noughts.core.chance import expectation, is_equal
from noughts.core.optional import has_stakes
from noughts.core.state import side
from noughts.core.wording import clipped, counted
from noughts.search.trace import Trace
from noughts.search.tree import Node
from noughts.search.values import written
from noughts.search.windows import WIDE, Window


class Step(NamedTuple):
    kind: Literal["enter", "leaf", "cut", "leave"]
    node: Node


class Narration:
    def __init__(self, tree: Trace) -> None:
        self.tree = tree
        nodes = list(tree.root.walk())
        in_order = sorted(nodes, key=lambda node: node.order)
        # Only a search that goes depth first can be said to finish with a position.
        self.depth_first = in_order == nodes and tree.method != "samples"
        implied = self.depth_first and tree.pruned > 0
        self.has_windows = implied or any(node.window for node in nodes)
        if self.depth_first:
            self.steps = _depth_first(tree.root)
        else:
            self.steps = [Step("enter", node) for node in in_order]
        last = len(self.steps) - 1
        self.begins = {step.node: last - n for n, step in enumerate(reversed(self.steps))}
        self.ends = {
            step.node: n if self.depth_first else last for n, step in enumerate(self.steps)
        }

    def role(self, node: Node) -> str:
        if node.is_chance:
            return "Chance"
        return "MAX" if node.player == self.tree.maximiser else "MIN"

    def _written(self, value: float) -> str:
        text = written(value, self.tree.state)
        return f"a {text}" if " in " in text else text

    def _best(self, node: Node, children: list[Node]) -> float | None:
        found = [c.value for c in children if c.value is not None and not node.is_chance]
        return (max if self.role(node) == "MAX" else min)(found, default=None)

    def window_after(self, node: Node, children: list[Node]) -> Window:
        """Return a node's α and β after these children have been searched."""
        if node.is_chance:  # no one child's value decides anything
            return WIDE
        window = node.window or WIDE
        if node.parent and not node.window:
            window = self.window_after(node.parent, _earlier_siblings(node))
        best = self._best(node, children)
        return window if best is None else window.narrowed(best, self.role(node) == "MAX")

    @property
    def narrows_windows(self) -> bool:
        """Whether each call got the window that the values before it imply, as in the textbook."""
        calls = [node for node in self.tree.root.walk() if node.parent and node.window]
        implied = (
            self.window_after(node.parent or node, _earlier_siblings(node)) for node in calls
        )
        return bool(calls) and [node.window for node in calls] == list(implied)

    def window(self, step: Step) -> Window | None:
        """Return the α and β of the node at which the search continues after this step."""
        kind, node = step
        if not self.has_windows:
            return None
        if node.parent and self.returns(step):
            return self.window_after(node.parent, [*_earlier_siblings(node), node])
        return self.window_after(node, [] if kind == "enter" else node.children)

    def returns(self, step: Step) -> bool:
        """Return whether this step takes the search back to the parent."""
        return step.kind in ("leaf", "leave") and step.node.parent is not None

    def sentence(self, step: Step) -> str:
        kind, node = step
        if kind == "cut":
            return self.why_cut(node)
        if kind == "leave":
            return self._conclusion(node)
        if node.parent is None:
            then = "the search begins here" if node.children else "looks no further"
            return f"{self.role(node)} is to move, and {then}."
        tries = f"{self.role(node.parent)} tries {node.label or 'a move'}"
        if (probability := node.probability) is not None:
            tries = f"With probability {probability:.3g}, chance leads to {node.label}"
        if kind == "enter":
            return f"{tries}{self._arrival(node)}."
        return f"{tries}{self._finding(node)}{self._effect(node)}."

    def _arrival(self, node: Node) -> str:
        if node.state is not None and node.state.is_over:
            return self._finding(node)
        if node.is_chance:
            return ", and chance moves next"
        again = " again" if node.parent and node.parent.player == node.player else ""
        return f", and it is {self.role(node)}'s turn{again}"

    def _finding(self, node: Node) -> str:
        state, worth = node.state, self._worth(node)
        if node.noted("cache"):
            return f" and finds it in the cache as {worth}"
        if node.hidden:
            return f" and searches {counted(node.hidden, 'node')} below it, finding it {worth}"
        if state is not None and state.is_over:
            if has_stakes(state):
                return f" and reaches a leaf {worth}"
            result = "a draw" if state.winner is None else f"a win for {side(state, state.winner)}"
            ends = f", which ends the game in {result}"
            return ends if node.value is None else f"{ends}, {worth}"
        stops = " and looks no further"
        return stops if node.value is None else f"{stops}, judging it {worth}"

    def _worth(self, node: Node) -> str:
        if node.value is None:
            return "of unknown value"
        if node.low == node.high:
            return f"worth {self._written(node.value)}"
        return (
            f"worth at {'most' if node.low < node.value else 'least'} {self._written(node.value)}"
        )

    def _effect(self, node: Node) -> str:
        """Describe the effect of a node's value on its parent."""
        parent = node.parent
        if parent is None or node.value is None:
            return ""
        if (probability := node.probability) is not None:
            share = self._written(probability * node.value)
            return f"; that adds {self._term(node)} = {share} to the sum"
        elders, role = _earlier_siblings(node), self.role(parent)
        before = self._best(parent, elders)
        if before is not None and before == self._best(parent, [*elders, node]):
            return f"; that is no better for {role} than {self._written(before)}"
        moved = self.window_after(parent, elders) != self.window_after(parent, [*elders, node])
        change = ", so α rises to it" if role == "MAX" else ", so β falls to it"
        return f"; that is {role}'s best here so far{change if moved and self.has_windows else ''}"

    def why_cut(self, node: Node) -> str:
        count = len(node.skipped)
        moves = f"other {count} moves are" if count > 1 else "last move is"
        skipped = f"the {moves} skipped"
        alpha, beta = self.window_after(node, node.children)
        best, role = self._best(node, node.children), self.role(node)
        if alpha >= beta and best is not None:
            if role == "MAX":
                reason = f"MAX can already get {self._written(best)} here and MIN can hold it to "
                return f"{reason}{self._written(beta)} elsewhere, so {skipped}."
            reason = f"MIN can already hold this to {self._written(best)} and MAX has "
            return f"{reason}{self._written(alpha)} elsewhere, so {skipped}."
        last = node.children[-1]
        if last.state is not None and last.state.winner == node.player:
            return f"{role} has found a move that wins at once, so {skipped}."
        if node.window:
            bounds = f"α ({self._written(alpha)}) is still below β ({self._written(beta)})"
            return f"Although {bounds}, {skipped}."
        return f"The search moves on, and {skipped}."

    def _conclusion(self, node: Node) -> str:
        if node.unfinished:
            return self.tree.error or "The search stopped here."
        if node.parent is None:
            if self.tree.error:
                return self.tree.error
            worth = "" if node.value is None else f", {self._worth(node)}"
            move = self.tree.state.notation(self.tree.move)
            return f"The search is over: {self.role(node)} plays {move}{worth}."
        if node.value is None:
            return f"The search is done with {node.label or 'this move'}."
        worth = self._worth(node)
        if terms := self.weighted_sum(node):
            worth = f"worth {terms} = {self._written(node.value)}"
        return f"So {node.label or 'this move'} is {worth}{self._effect(node)}."

    def weighted_sum(self, node: Node) -> str:
        """Return a chance node's weighted sum as text, if the terms add up to its value."""
        terms = [(child.probability or 0, child.value or 0) for child in node.children]
        is_sum = node.is_chance and terms and is_equal(expectation(terms), node.value or 0)
        return " + ".join(map(self._term, node.children)) if is_sum else ""

    def _term(self, node: Node) -> str:
        value = self._written(node.value or 0)
        return f"{node.probability:.3g} × {f'({value})' if (node.value or 0) < 0 else value}"

    def facts(self, node: Node) -> list[str]:
        """Return the depth that a call was given, and the bot's notes on that call."""
        found = [f"{node.horizon[0]} = {node.horizon[1]}"] if node.horizon else []
        for event, facts in node.notes[:5]:
            if facts or event not in ("cutoff", "cache"):
                found.append(" ".join([event, *(f"{k}={v!r}" for k, v in facts.items())]))
        return [clipped(fact, 80) for fact in found]


def _earlier_siblings(node: Node) -> list[Node]:
    """Return the siblings that were searched before this node."""
    return node.parent.children[: node.parent.children.index(node)] if node.parent else []


def _depth_first(root: Node) -> list[Step]:
    steps, waiting = [], [Step("enter", root)]
    while waiting:
        kind, node = step = waiting.pop()
        if kind != "enter":
            steps.append(step)
        elif node.parent and not node.children and not node.unfinished:
            steps.append(Step("leaf", node))
        else:
            steps.append(step)
            if not (node.unfinished and any(child.unfinished for child in node.children)):
                waiting.append(Step("leave", node))
            if node.children and node.skipped:
                waiting.append(Step("cut", node))
            waiting += [Step("enter", child) for child in reversed(node.children)]
    return steps
