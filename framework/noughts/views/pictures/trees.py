"""Draws a whole search: its title, its tree, a key, and a note on what is left out."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace

from noughts.arena.comparison import Comparison
from noughts.core.optional import chances
from noughts.core.state import State
from noughts.core.wording import counted, listed
from noughts.search.narration import Narration
from noughts.search.trace import Trace, counts_moves, summary, unread_leaves
from noughts.search.tree import Node
from noughts.search.viewpoints import Convention
from noughts.views.pictures import branches, cards
from noughts.views.pictures.boards import figure_for
from noughts.views.pictures.cards import TreeStyle
from noughts.views.pictures.folding import DEEPEST, DEPTH, MOST_ITEMS, Folding, Item
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Sketch, Style, beside, passage, stacked, text_width

SLIDE = 860  # the width to aim for
NARROWEST = 440
MEANS = "Each number is the mean result for the player who made that move."
_LINE_NAMES = {"calls": "best line", "reads": "its choice", "samples": "most visited"}


def columns(state: State, room: float = SLIDE) -> int:
    """Return the number of positions that fit in a row."""
    if not node_format(state).shows_position:
        return round(room / 36)
    return max(4, round(room / (figure_for(state, cards.board_size(state), True).width + 24)))


def folding_for(tree: Trace, depth: int | None = None, width: int | None = None) -> Folding:
    folding = Folding(tree.root, width or columns(tree.state))
    most_leaves = width or (
        folding.width * 3 // 2 if node_format(tree.state).shows_position else 100
    )
    if not folding.open_whole(most_leaves, depth or 9):
        depth = depth or (3 if tree.method == "samples" else DEPTH)
        stopped = [node for node in tree.root.walk() if node.unfinished] if tree.error else []
        folding.open_along([tree.root], through=True)
        folding.open_along((stopped[-1].path if stopped else tree.best_line)[: depth + 1])
        folding.fill(depth)
    return folding


def style_for(tree: Trace) -> TreeStyle:
    line = set() if tree.error else set(tree.best_line[1:])
    style = TreeStyle(tree.state, tree.maximiser, tree.method == "samples", line)
    style.line_name = _LINE_NAMES[tree.method]
    if _shows_last_windows(tree):
        narration = Narration(tree)
        style.last_window = lambda node: narration.window_after(node, node.children)
    return style


def _shows_last_windows(tree: Trace) -> bool:
    """Return whether to show each node's final α and β.

    There is room for them only beside shapes. They are computed rather than recorded, so the search
    must narrow its windows correctly.
    """
    return not node_format(tree.state).shows_position and Narration(tree).narrows_windows


def of_trace(
    tree: Trace, depth: int | None = None, width: int | None = None, triangles: bool = False
) -> Sketch:
    style = replace(style_for(tree), triangles=triangles)
    return framed(tree, folding_for(tree, depth, width).item(), style)


def framed(tree: Trace, root: Item, style: TreeStyle) -> Sketch:
    drawn, _ = branches.draw(root, style, NARROWEST)
    width, heading = drawn.width, summary(tree)
    if not tree.error and text_width(heading, 13) > width - 30:
        heading = "\n".join(heading.rsplit(": ", 1))
    title = passage(heading, width, 13, "bad" if tree.error else "ink")
    said = filter(None, [unread_leaves(tree), conventions(tree), omissions(tree, root)])
    remarks = passage(" ".join(said), width, 9.5, "muted")
    return stacked(title, drawn, key(root, style, width), remarks)


def of_leaves(
    state: State, struck: Container[str] = (), notes: Callable[[Node], list[str]] = lambda _: []
) -> Sketch:
    """Return a sketch of a typed tree that shows its leaves, and no search.

    A learner's working may be added: the branches that are `struck` out, and `notes` on the nodes.
    """
    root = Node(state)
    nodes = [root]
    for node in nodes:
        if node.state is not None and len(nodes) < 5000:
            moves = node.state.legal_moves
            node.choices = len(moves)
            node.followed = [move for move in moves if node.state.notation(move) not in struck]
            node.children = [Node(node.state.play(move), move, node) for move in node.followed]
            nodes += node.children
    folding = Folding(root, 100)
    if not folding.open_whole(100, DEEPEST):
        folding.open_along([root], through=True)
        folding.fill(DEEPEST)
    return branches.draw(folding.item(), TreeStyle(state, 1, stage=lambda _: "open", notes=notes))[
        0
    ]


def unfolded(root: Node) -> Item:
    """Return the root item of a small search, with every node open."""
    return Folding(root, MOST_ITEMS, dict.fromkeys(root.walk(), MOST_ITEMS)).item()


def compared(comparison: Comparison) -> Iterator[tuple[Trace, Folding, TreeStyle]]:
    """Yield each tree of a comparison, opened down to the node where the searches diverge."""
    for index, tree in enumerate(comparison.traces):
        width, style = columns(tree.state, SLIDE / 2), style_for(tree)
        if comparison.divergence is None:
            yield tree, folding_for(tree, width=width), style
            continue
        folding, style.lit = Folding(tree.root, width), comparison.divergence.nodes[index]
        if comparison.divergence.is_wrong_call:
            style.lit_name = "where the first wrong call is"
        if not folding.open_whole(width * node_format(tree.state).density, 9):
            # Above the divergence the trees are the same, so show only the path to it.
            folding.opened = dict.fromkeys(style.lit.path[:-1], 4) | {style.lit: width}
            folding.wanted = {*style.lit.path, *tree.best_line}
        yield tree, folding, style


def of_comparison(comparison: Comparison) -> Sketch:
    halves = (framed(tree, folding.item(), style) for tree, folding, style in compared(comparison))
    both = beside(*halves, gap=16)
    return stacked(passage(comparison.explanation, both.width, 13), both)


def _items(root: Item) -> list[Item]:
    items = [root]
    for item in items:
        items += item.children
    return items


def key(root: Item, style: TreeStyle, width: float) -> Sketch:
    """Return a legend of the symbols in this picture."""
    entries = [_role_key("MAX", "MAX to move"), _role_key("MIN", "MIN to move")]
    if any(chances(item.state) for item in _items(root)):
        entries.append(_role_key("CHANCE", "chance"))
    if style.line:
        entries.append(_line_key(style.line_name, branches.BEST))
    if any(item.kind == "pruned" for item in _items(root)):
        entries.append(_line_key("pruned", branches.PRUNED))
    if style.lit:
        entries.append(entry := _key_entry(style.lit_name))
        entry.box(16, 5, 10, 10, cards.LIT)
    return beside(*entries, width=width)


def _key_entry(name: str) -> Sketch:
    """Return a legend entry's name, with room on its left for the symbol."""
    sketch = Sketch(text_width(name, 9.5) + 38, 18)
    sketch.text((35, 10), name, 9.5, "muted", "start")
    return sketch


def _role_key(role: cards.Role, name: str) -> Sketch:
    sketch = _key_entry(name)
    cards.outline(sketch, role, (21, 10), 10, 9, Style(fill="muted"))
    return sketch


def _line_key(name: str, style: Style) -> Sketch:
    sketch = _key_entry(name)
    sketch.line(ends := [(12, 10), (30, 10)], style)
    if style is branches.PRUNED:
        branches.cut_mark(sketch, *ends)
    return sketch


def conventions(tree: Trace) -> str:
    """Return sentences that explain how to read the tree's numbers."""
    said = []
    if tree.method == "samples":
        said.append(MEANS)
    elif tree.nodes == 1 and not tree.error:
        said.append("It looked at no later position, or did so on a board that cannot be read.")
    elif not tree.own_values:
        said.append("Its own values could not be seen. These are what the positions it read imply.")
    elif tree.negamax:
        said.append("This is a negamax search: its values and windows are shown from MAX's side.")
    elif tree.is_negated:
        said.append("The search is for MIN, and its values and windows are shown from MAX's side.")
    if tree.own_values:
        said += _doubts(tree)
    if any(node.window for node in tree.root.children):
        then = ", and after → on the way out" if _shows_last_windows(tree) else ""
        said.append(f"α and β are as they were on the way in{then}.")
    if counts_moves(tree):
        said.append("Wins and losses are MAX's, counted in moves from the root.")
    if tree.passes > 1:
        said.append(f"This is the last pass{'' if tree.error else ' to finish'}.")
    return " ".join(said)


def _doubts(tree: Trace) -> Iterator[str]:
    """Yield a sentence for each thing that the trace cannot tell about the search's values."""
    finished = [node for node in tree.root.walk() if not (node.unfinished or node.hidden)]
    if any(node.state is None for node in finished):
        yield "It searches a board of its own, so the players are assumed to alternate."
    if not all(map(Convention(tree.maximiser).fits, finished)):
        yield "Some values do not follow from the game, so whose side they are for is a guess."


def omissions(tree: Trace, root: Item) -> str:
    """Return sentences that say what the picture leaves out."""
    drawn = [item.nodes[0] for item in _items(root) if item.kind == "node"]
    shown = len(drawn) if tree.method == "samples" else sum(node.visits for node in drawn)
    if shown >= tree.root.size:
        return ""
    folded = f"{tree.root.size - shown:,} of {counted(tree.root.size, 'node')}"
    said = [f"{folded} are folded away, into the counts marked +."]
    if shed := next((node for node in tree.root.walk() if node.hidden), None):
        said.append(f"Those below depth {shed.depth} were counted but not kept.")
    if len(line := tree.best_line[1:]) > 1 and tree.method != "samples":
        said.append(
            f"Best line: {listed(node.label for node in line)}{' …' if line[-1].hidden else '.'}"
        )
    return " ".join(said)
