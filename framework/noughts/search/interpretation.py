"""Turns a recording into a trace, with its values, its bounds and its maximiser."""

import linecache
from dataclasses import asdict
from math import inf

from noughts.core import layout
from noughts.core.optional import has_score
from noughts.core.state import Move
from noughts.search import values
from noughts.search.recorder import Recorder
from noughts.search.samples import Replay
from noughts.search.trace import Trace
from noughts.search.tree import Node
from noughts.search.viewpoints import convention_of


def trace_of(recorder: Recorder, bot: str, move: Move, error: str | None) -> Trace:
    root = recorder.close().root
    tree = Trace(
        state=recorder.start,
        bot=bot,
        move=move,
        **asdict(recorder.counts),
        error=error,
        root=root,
        method=recorder.method,
        passes=recorder.passes,
        simulations=recorder.simulations,
        maximiser=recorder.start.player,
    )
    tree.sources = _sources(root)
    interpret(tree, has_results=not recorder.broken_off or recorder.has_own_board)
    return as_typed(tree)


def _sources(root: Node) -> dict[str, list[str]]:
    """Return the lines of each file that the search ran, before anybody edits them."""
    files = set[str]()
    for node in root.walk():
        if call := node.call:
            files |= {call.function.file, *(p.file for p in (call.called_from, node.cut_at) if p)}
    for file in files:
        linecache.checkcache(file)
    return {file: linecache.getlines(file) for file in files}


def as_typed(tree: Trace) -> Trace:
    """Return the trace with MAX's values, if the game is a tree of numbers."""
    if layout.is_bare_tree(tree.state) and tree.maximiser == 2:
        values.negate(list(tree.root.walk()))
        tree.maximiser, tree.is_negated = 1, not tree.negamax
    return tree


def interpret(tree: Trace, has_results: bool) -> None:
    if tree.method == "samples":
        replay = Replay(tree.state)
        for simulation in tree.simulations:
            replay.back_up(simulation)
        tree.root, tree.nodes, tree.pruned, tree.cutoffs = replay.root, replay.root.visits, 0, 0
        return
    if [child.state for child in tree.root.children] == [None]:  # that call was the root itself
        tree.root, tree.nodes = tree.root.children[0], tree.nodes - 1
        tree.root.state, tree.root.parent = tree.state, None
        for node in tree.root.walk():
            node.depth -= 1
    nodes = list(tree.root.walk())
    if has_results:
        values.take_results(nodes)
    tree.own_values = tree.method == "calls" or any(node.value is not None for node in nodes)
    if not tree.own_values:
        values.score_leaves(nodes)
        values.settle(nodes, tree.maximiser, inf if has_score(tree.state) else 1)
        return
    convention = convention_of(nodes, tree.move)
    tree.maximiser, tree.negamax = convention.maximiser, any(map(convention.is_negated, nodes))
    for node in nodes if tree.negamax else ():
        node.value, node.window = convention.value(node), convention.window(node)
    values.settle(nodes, tree.maximiser)
