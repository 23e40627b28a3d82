"""The exercises that are three phases of Monte Carlo search: `select`, `expand` and `simulate`."""

from collections import Counter
from math import log, sqrt
from random import Random
from typing import Any

from noughts import State, position
from noughts.checks import Attempt, NotYet, SearchLog, TreeGame, TreeNode, quoted, unwrapped

Node = dict[str, Any]
PLAYOUTS = 400


def _node(state: State, move: object, chooser: int) -> Node:
    counts = {"visits": 0, "total": 0, "children": [], "untried": list(state.legal_moves)}
    return {"state": state, "move": move, "chooser": chooser, **counts}


def _grown(state: State, move: object, chooser: int, levels: int, rng: Random) -> Node:
    node = _node(state, move, chooser)
    for _ in range(len(node["untried"]) - (rng.random() < 0.2) if levels else 0):
        move = node["untried"].pop()
        node["children"].append(_grown(state.play(move), move, state.player, levels - 1, rng))
    node["visits"] = rng.randint(1, 9) + sum(child["visits"] for child in node["children"])
    node["total"] = rng.uniform(-1, 1) * node["visits"]
    return node


def _selected(node: Node, c: float) -> list[Node]:
    if node["untried"] or not node["children"]:
        return [node]

    def ucb(child: Node) -> float:
        bonus = c * sqrt(log(node["visits"]) / child["visits"])
        return float(child["total"] / child["visits"] + bonus)

    return [node, *_selected(max(node["children"], key=ucb), c)]


def select(attempt: Attempt) -> str:
    rng, state = Random(0), position("classic", board="XOX/OO./.X.")
    for levels in sorted((1, 2, 3) * 200):
        root, c = _grown(state, None, state.opponent, levels, rng), rng.choice((0, 1.4, 5))
        right, found = _selected(root, c), attempt.result(root, c)
        if not (isinstance(found, list | tuple) and found and found[0] is root):
            raise NotYet("It should return a list of nodes, with the root first.")
        if [*map(id, found)] != [*map(id, right)]:
            raise NotYet(_wrong_path(right, len(found), c))
    return "It follows the highest UCB, and stops where there is something to expand."


def _wrong_path(right: list[Node], length: int, c: float) -> str:
    moves = " ".join(node["move"] for node in right[1:])
    if length > len(right):
        return "It goes on past a node that has an untried move, or that ends the game."
    if length < len(right):
        return "It stops at a node whose moves have all been tried. Go on down from there."
    return (
        f"With c = {c:g} the highest UCB leads along {moves}, and it goes another way. Does it use "
        "c, and the visits of each node's own parent? Both players take the highest."
    )


def expand(attempt: Attempt) -> str:
    attempt.require_a_body()
    leaf = TreeNode(1, 0)
    twice = TreeGame(TreeNode(2, 0, (TreeNode(2, 0, (leaf, leaf)),) * 2))  # MIN moves again
    for state in position("classic", board="XOX/OO./.X."), twice:
        parent = _node(state, None, 1)
        for count in range(1, len(state.legal_moves) + 1):
            _require_a_new_child(parent, attempt.result(parent), count)
    return "One new node for each simulation, until every move has one."


def _require_a_new_child(parent: Node, child: Any, count: int) -> None:
    state, children = parent["state"], parent["children"]
    if len(children) != count or not any(child is one for one in children):
        raise NotYet("It should add one node to the children, and return that node.")
    if not isinstance(child, dict):
        raise NotYet(f"The new child is {quoted(child)}. Make it with new_node.")
    if Counter([*(one.get("move") for one in children), *parent["untried"]]) != Counter(
        state.legal_moves
    ):
        raise NotYet("The new child's move should be taken out of the untried ones.")
    if child.get("state") != state.play(child["move"]):
        raise NotYet("The new child's state should be the position after its move.")
    if child.get("chooser") != state.player:
        raise NotYet("The new child's chooser is whoever is to move in its parent. Ask that state.")


def simulate(attempt: Attempt) -> str:
    log = SearchLog(position("classic", moves="b2 a1"))
    for _ in range(PLAYOUTS):
        end = attempt.result(log.state)
        if not (isinstance(end, State) and unwrapped(end).is_over):
            raise NotYet("It should return the state in which the game ends.")
    first = log.root.children
    if len(first) < len(log.start.legal_moves) or all(len(v.children) < 3 for v in first):
        raise NotYet(f"In {PLAYOUTS} games it never tries some moves. Choose each at random.")
    return "Any move may come, and the game is played out."
