"""Describes one MCTS simulation, on a tree of wins and visits like the textbook's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from math import inf, log, sqrt
from string import ascii_lowercase
from typing import NamedTuple

from noughts.core.errors import NoughtsError
from noughts.core.optional import has_score
from noughts.core.state import State, side
from noughts.core.wording import listed, quoted
from noughts.search.samples import Replay, Simulation
from noughts.search.tree import Node

RESULTS = {"win": 1, "draw": 0.5, "loss": 0}
_COUNTS = re.compile(r"\s*(\d{1,9}(?:\.\d+)?)\s*/\s*(\d{1,9})\s*")


@dataclass(eq=False)
class Tally:
    """An MCTS node. `wins` are for `chooser`, the player who moved into it. A draw is half."""

    name: str
    wins: float
    visits: int
    chooser: int
    children: list[Tally] = field(default_factory=list)
    is_chance: bool = False

    def ucb(self, parent: Tally, exploration: float) -> float:
        if not self.visits:
            return inf
        return self.wins / self.visits + exploration * sqrt(log(parent.visits) / self.visits)

    def along(self, names: list[str]) -> list[Tally]:
        """Return the path from this node through the descendants with these names."""
        path = [self]
        for name in names:
            path += [child for child in path[-1].children if child.name == name]
        return path


class Phase(NamedTuple):
    title: str
    sentence: str
    root: Tally
    path: list[str]  # from the root
    result: str = ""  # of the playout, while it is shown


class Playout(NamedTuple):
    """The path, the new node and the result of one simulation."""

    selected: list[str]
    added: Tally | None
    gains: dict[int, float]  # for each player
    result: str


def phases(root: Tally, playout: Playout, exploration: float, is_score: bool) -> Iterator[Phase]:
    root, path = deepcopy(root), playout.selected
    yield Phase("Select", _selection(root.along(path), exploration), deepcopy(root), path)
    said = "There is no move to add: the playout begins at this node."
    if playout.added:
        root.along(path)[-1].children.append(playout.added)
        path, said = [*path, playout.added.name], f"{playout.added.name} joins the tree, at 0/0."
    yield Phase("Expand", said, deepcopy(root), path)
    said = f"Both sides play at random to the end, and no node is kept: {playout.result}."
    yield Phase("Simulate", said, deepcopy(root), path, playout.result)
    for node in root.along(path):
        node.visits, node.wins = node.visits + 1, node.wins + playout.gains[node.chooser]
    gain = f"the {'score' if is_score else 'result'} for the player who moved into it"
    yield Phase("Back up", f"Each node on the path gains a visit, and {gain}.", root, path)


def _selection(path: list[Tally], exploration: float) -> str:
    if len(path) == 1:
        return "The root has a move that is not yet tried, so the search stays there."
    root, first = path[:2]
    said = f"The highest UCB at each turn leads along {listed(node.name for node in path[1:])}."
    if any(node.is_chance for node in path):
        said += " Chance's moves are drawn."
    if first.visits:
        bonus = f"{exploration:g} × √(ln {root.visits} / {first.visits})"
        terms = f"{first.wins:g}/{first.visits} + {bonus}"
        said += f" For {first.name} it is {terms} = {first.ucb(root, exploration):.2f}."
    return said


def typed(counts: object, name: str = "", chooser: int = 2) -> Tally:
    """Parse a typed tree: a leaf such as `"60/79"`, or a list of a node's counts and children."""
    own, *below = counts if isinstance(counts, list | tuple) and counts else [counts]
    where = name or "the root"
    if not (isinstance(own, str) and (found := _COUNTS.fullmatch(own))):
        example = '["11/21", "7/10", ["3/8", "1/2", "2/3"]]'
        raise NoughtsError(f"At {where}, {quoted(own)} is not wins/visits. A tree is as {example}.")
    if len(below) > len(ascii_lowercase) or len(name) > 8:
        raise NoughtsError("A tree of counts has at most 26 branches at a node, and 8 levels.")
    letters = zip(ascii_lowercase, below, strict=False)
    children = [typed(child, name + letter, 3 - chooser) for letter, child in letters]
    node = Tally(name, float(found[1]), int(found[2]), chooser, children)
    if node.wins > node.visits:
        raise NoughtsError(f"At {where}, {own.strip()} has more wins than visits.")
    if sum(child.visits for child in children) > node.visits:
        raise NoughtsError(f"The children of {where} have more visits than it has.")
    return node


def playout_of_typed(root: Tally, exploration: float, result: str) -> Playout:
    """Return the next simulation of a typed tree, ending in `result` for the root's player.

    Every move of an inner node is assumed to have been tried.
    """
    if (word := str(result).strip().lower()) not in RESULTS:
        raise NoughtsError(f"result is win, draw or loss, not {quoted(result)}.")
    node, selected = root, []
    while node.children:
        scores = [child.ucb(node, exploration) for child in node.children]
        selected.append((node := node.children[scores.index(max(scores))]).name)
    added = Tally(f"{node.name}a", 0, 0, 3 - node.chooser) if node.visits else None
    gains = {1: RESULTS[word], 2: 1 - RESULTS[word]}
    return Playout(selected, added, gains, f"a {word} for the player at the root")


def recorded(replay: Replay, simulation: Simulation) -> tuple[Tally, Playout]:
    """Return the tree so far and the next simulation, from the record of a real search."""
    state, end = replay.root.state, simulation.end
    assert state is not None
    is_score = has_score(state)

    def tally(node: Node) -> Tally:
        chooser = node.parent.player if node.parent else 3 - node.player
        total = node.total if node.parent else -node.total
        wins = total if is_score else (total + node.visits) / 2
        children = [*map(tally, node.children)]
        return Tally(node.label, wins, node.visits, chooser, children, node.is_chance)

    root, path = tally(replay.root), simulation.leaf.path[1:]
    known = root
    for step in path:  # a chance node's children are created during selection
        if not any(child.name == step.label for child in known.children):
            new = Tally(step.label, 0, 0, (step.parent or step).player, [], step.is_chance)
            if step is path[-1]:
                return root, Playout([n.label for n in path[:-1]], new, *_outcome(end, is_score))
            known.children.append(new)
        known = known.along([step.label])[-1]
    return root, Playout([node.label for node in path], None, *_outcome(end, is_score))


def _outcome(end: State, is_score: bool) -> tuple[dict[int, float], str]:
    if is_score:
        return {p: end.utility(p) for p in (1, 2)}, f"{end.utility(1):g} for {side(end, 1)}"
    result = f"{side(end, end.winner)} wins" if end.winner else "a draw, which is half a win each"
    return {player: (end.utility(player) + 1) / 2 for player in (1, 2)}, result
