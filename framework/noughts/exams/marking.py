"""Finds the first wrong step in an alpha-beta search that was worked by hand.

Fail-soft and fail-hard values are both right, and so is cutting before or after α or β has moved.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from math import inf, isnan, nan
from typing import NamedTuple

from noughts.core.state import State
from noughts.core.wording import listed, quoted
from noughts.search.narration import Narration
from noughts.search.reference import ReferenceSearch
from noughts.search.trace import Trace
from noughts.search.tree import Node
from noughts.search.values import written

ROOT = "root"
SIGNS = {"alpha": "α", "beta": "β"}


class Remark(NamedTuple):
    text: str
    node: str = ""
    field: str = ""  # "value", "alpha", "beta" or "branch"
    is_wrong: bool = True  # or else it is only still to do


@dataclass
class Working:
    search: Trace
    entries: Mapping[str, Mapping[str, str]]  # by a node's name, what is typed in each field
    struck: Collection[str]  # the nodes whose branches are struck out

    def first_remark(self) -> Remark | None:
        """In the order of the search. There is none if all is right."""
        self._narration = Narration(self.search)
        return next(self._remarks(self.search.root), None)

    def _remarks(self, node: Node) -> Iterator[Remark]:
        for child in node.children:
            assert child.state is not None
            if self._is_struck(child.state, child.label):
                yield Remark(self._why_searched(node, child), child.label, "branch")
            if child.children:
                yield from self._remarks(child)
        name, role, state = node.label or ROOT, self._narration.role(node), node.state
        assert state is not None
        typed = self.entries.get(name, {})
        has_a_value = bool(typed.get("value", "").strip())
        for move in node.skipped:
            branch = state.play(move), (skipped := state.notation(move))
            if not self._is_struck(*branch) and (has_a_value or self._is_filled_in(*branch)):
                why = self._narration.why_cut(node)
                yield Remark(f"Strike out {skipped}. At {_called(node)}, {why}", skipped, "branch")
        if not has_a_value:
            question = f"Right so far. Next, what is {_called(node)} worth?"
            yield Remark(question, name, "value", is_wrong=False)
        for field, right in self._right_numbers(node).items():
            if isnan(number := _number(text := typed.get(field, ""), field)):
                yield Remark(f"{quoted(text)} is not a number. For ∞, type inf.", name, field)
            if number not in right:
                why = self._why_value(node) if field == "value" else self._why_bound(node, field)
                yield Remark(f"At {_called(node)}, {role} moves. {why}", name, field)
        if why := self._why_not_that_sign(state, typed.get("value", "")):
            yield Remark(f"At {_called(node)}, {why}", name, "value")

    def _why_not_that_sign(self, state: State, text: str) -> str:
        """A value may be written as a bound, if the leaves that were read prove that bound."""
        read = {node.state for node in self.search.root.walk()}
        low, high = ReferenceSearch().bounds(state, read)
        number = _number(text, "value")
        if {*text} & {*"<≤"} and high > number:
            return f"the value may be more than {self._written(number)}, so ≤ is the wrong sign."
        if {*text} & {*">≥"} and low < number:
            return f"the value may be less than {self._written(number)}, so ≥ is the wrong sign."
        return ""

    def _is_filled_in(self, state: State, name: str) -> bool:
        """Return whether anything is typed at a node, or below it."""
        below = (self._is_filled_in(state.play(m), state.notation(m)) for m in state.legal_moves)
        return any(map(str.strip, self.entries.get(name, {}).values())) or any(below)

    def _is_struck(self, state: State, name: str) -> bool:
        """Return whether a branch is struck out, or else all the branches below it."""
        below = (self._is_struck(state.play(m), state.notation(m)) for m in state.legal_moves)
        return name in self.struck or (not state.is_over and all(below))

    def _right_numbers(self, node: Node) -> dict[str, set[float]]:
        window_after, value = self._narration.window_after, node.value or 0
        first, last = window_after(node, []), window_after(node, node.children)
        windows: list[tuple[float, float]] = [last]
        if last.is_closed:
            limit = first.beta if self._narration.role(node) == "MAX" else first.alpha
            windows += [window_after(node, node.children[:-1]), (limit, limit)]
        alphas, betas = map(set, zip(*windows, strict=True))
        return {"value": {value, first.clamp(value)}, "alpha": alphas, "beta": betas}

    def _why_searched(self, node: Node, child: Node) -> str:
        earlier = node.children[: node.children.index(child)]
        alpha, beta = map(self._written, self._narration.window_after(node, earlier))
        return (
            f"{child.label} is searched. When its turn comes at {_called(node)}, α is {alpha} and "
            f"β is {beta}. A branch is skipped only once α ≥ β."
        )

    def _why_value(self, node: Node) -> str:
        values = listed((self._written(child.value or 0) for child in node.children), ", ")
        best = "largest" if self._narration.role(node) == "MAX" else "smallest"
        value = self._written(node.value or 0)
        return f"The branches that it searches give {values}, and it takes the {best}: {value}."

    def _why_bound(self, node: Node, field: str) -> str:
        end, sign, window_after = int(field == "beta"), SIGNS[field], self._narration.window_after
        first, last = (self._written(window_after(node, done)[end]) for done in ([], node.children))
        begins = f"{sign} {'comes down from above' if node.parent else 'begins'} as {first}"
        if self._narration.role(node) != (owner := ("MAX", "MIN")[end]):
            return f"Its {begins}, and stays so, since only {owner} changes {sign}."
        if first == last:
            return f"Its {begins}, and stays so, since no branch here is better for {owner}."
        return f"Its {begins}, and {('rises', 'falls')[end]} to {last}, {owner}'s best here."

    def _written(self, value: float) -> str:
        return written(value, self.search.state)


def _called(node: Node) -> str:
    return node.label or "the root"


def _number(text: str, field: str) -> float:
    """Parse a typed number. An empty bound is infinite, and a value may be written as ≤ 2."""
    plain = "".join(text.split()).lstrip("<>=≤≥").lower()
    plain = plain.translate(str.maketrans({"−": "-", "–": "-", ",": ".", "∞": "inf"}))
    try:
        return float(plain.replace("oo", "inf")) if plain else -inf if field == "alpha" else inf
    except ValueError:
        return nan
