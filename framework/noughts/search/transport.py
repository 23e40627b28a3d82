"""A trace as plain data, to come back from a bot's own process as JSON."""

from typing import Any

from noughts.core.state import State
from noughts.search.trace import Trace
from noughts.search.tree import Node
from noughts.search.windows import Window

_SUMMARY = ("bot", "nodes", "pruned", "cutoffs", "error", "method", "passes")
_TRACE = (*_SUMMARY, "maximiser", "negamax", "own_values", "is_negated")
_COUNTS = ("visits", "hidden", "size", "choices", "order", "unfinished", "judged")
_NUMBERS = ("value", "low", "high", "total")


def pack(tree: Trace) -> dict[str, Any]:
    def row(node: Node) -> list[Any]:
        own = vars(node)  # only what differs from the class's defaults
        facts = {name: own[name] for name in _COUNTS if name in own}
        facts |= {name: float(own[name]) for name in _NUMBERS if own.get(name) is not None}
        window = node.window and [float(bound) for bound in node.window]
        return [node.depth, node.label, facts, window, node.noted("cache")]

    move = None if tree.error else tree.state.notation(tree.move)
    rows = [row(node) for node in tree.root.walk()]
    return {name: getattr(tree, name) for name in _TRACE} | {"move": move, "rows": rows}


def unpack(data: dict[str, Any], state: State) -> Trace:
    path: list[Node] = []
    for depth, label, facts, window, cached in data["rows"]:
        del path[depth:]
        node = _child(path[-1], label) if path else Node(state)
        vars(node).update({name: facts[name] for name in (*_COUNTS, *_NUMBERS) if name in facts})
        node.window = window and Window(*window)
        node.notes = (("cache", {}),) if cached else ()
        path.append(node)
    move = None if data["move"] is None else state.parse(data["move"])
    fields = {name: data[name] for name in _TRACE}
    return Trace(state, move=move, root=path[0], simulations=[], **fields)


def _child(parent: Node, label: str) -> Node:
    if label and parent.state is not None:
        move = parent.state.parse(label)
        node = Node(parent.state.play(move), move, parent)
        if move not in parent.followed:
            parent.followed.append(move)
    else:
        node = Node(None, None, parent)
    parent.children.append(node)
    return node
