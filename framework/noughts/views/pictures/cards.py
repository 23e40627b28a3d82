"""Draws one item of a tree as a card: its move, its board, and the search's result for it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from noughts.core import optional, placement
from noughts.core.state import State, mover
from noughts.core.wording import clipped, counted
from noughts.search.samples import mean
from noughts.search.tree import Node
from noughts.search.values import with_bound, written
from noughts.views.pictures.boards import Notes, figure_for, stressed
from noughts.views.pictures.folding import Item
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Point, Sketch, Style, text_width

Stage = Literal["ahead", "open", "done"]
Role = Literal["MAX", "MIN", "CHANCE", ""]  # "" for a finished game
Line = tuple[str, float, str]  # text, size and colour
LABEL = 14  # the height of the move above a card
FOLDED = Style("muted", 0.8, "band")
FAINT = Style("rule", 1.1, dashed=True)
LIT = Style("accent", 2.5)


@dataclass
class TreeStyle:
    """Settings for drawing a tree, either after the search or at one of its steps."""

    game: State
    maximiser: int
    samples: bool = False
    line: set[Node] = field(default_factory=set)  # the nodes to emphasise
    lit: Node | None = None
    stage: Callable[[Node], Stage] = lambda _: "done"
    is_cut: Callable[[Node], bool] = lambda _: True
    window: Callable[[Node], tuple[float, float] | None] = lambda node: node.window
    last_window: Callable[[Node], tuple[float, float] | None] = lambda _: None
    notes: Callable[[Node], list[str]] = lambda _: []  # further lines of text under a node
    line_name: str = ""
    lit_name: str = "where they part"
    triangles: bool = False  # draw triangles even if there is a board

    @property
    def shows_position(self) -> bool:
        return node_format(self.game).shows_position and not self.triangles


def board_size(state: State) -> float:
    return min(120, 12 + 9 * max(9, len(optional.cells(state))) ** 0.5)


def card(item: Item, parent: Item | None, style: TreeStyle, faint: bool) -> Sketch:
    """Return a sketch of one item, centred on x = 0."""
    sketch = Sketch(height=LABEL)
    node = item.nodes[0] if item.kind == "node" else None
    stressed_move = node in style.line
    label = clipped(item.label, 14)
    sketch.width = text_width(label, 9.5, bold=True)
    colour = "good" if stressed_move else "muted" if faint else "ink"
    sketch.text((0, 6), label, 9.5, colour, bold=stressed_move)
    if item.kind == "group" or (item.kind == "pruned" and item.state is None):
        _bundle(sketch, item, style, faint)
        return sketch

    done = node is not None and style.stage(node) == "done"
    value = "" if not (node and done) else _value(node, style)
    lit = node is not None and node is style.lit
    if item.state is None or not style.shows_position:
        if item.state is not None and item.state.is_over and not value:
            value = written(item.state.utility(style.maximiser), item.state)
        role = role_in(item.nodes[0] if item.state is None else item.state, style)
        _shape(sketch, role, value, faint, lit)
    else:
        before = parent.state if parent else None
        _board(sketch, item.state, _stressed(before, item.label, item.state), faint, lit)
        if node:
            _value_line(sketch, value, "" if faint else role_in(item.state, style))
    if node:
        top = sketch.height
        _lines(sketch, _details(node, style), visible=not faint)
        if faint and item.children:  # extend the edge through the hidden details
            sketch.line([(0, top), (0, sketch.height)], FAINT)
        if (node.children or node.hidden) and not item.children and not faint:
            _fold(sketch, node.size - node.visits if done and not style.samples else None)
    return sketch


def role_in(place: State | Node, style: TreeStyle) -> Role:
    """Return who moves at a position. Pass a node if the position itself cannot be read."""
    if not isinstance(place, Node) and not mover(place):
        return "" if place.is_over else "CHANCE"
    return "MAX" if place.player == style.maximiser else "MIN"


def _value(node: Node, style: TreeStyle) -> str:
    if style.samples:
        return f"{mean(node):+.2f}".replace("-", "−") if node.parent and node.visits else ""
    return with_bound(node, style.game)


def _details(node: Node, style: TreeStyle) -> list[Line]:
    if style.samples:
        return [(counted(node.visits, "visit"), 8.5, "muted")]
    lines: list[Line] = [(text, 9.5, "ink") for text in style.notes(node)]
    if (estimate := optional.estimate(node.state)) is not None:
        lines.append((f"estimate {written(estimate, style.game)}", 8.5, "muted"))
    if (node.followed or node.noted("cache")) and (window := style.window(node)):
        for name, *bounds in zip("αβ", window, style.last_window(node) or window, strict=True):
            course = " → ".join(written(bound, style.game) for bound in dict.fromkeys(bounds))
            lines.append((f"{name} = {course}", 8.5, "muted"))
    if node.noted("cache"):
        lines.append(("cached", 8.5, "bad"))
    if node.unfinished and style.stage(node) == "done":
        lines.append(("unfinished", 8.5, "bad"))
    return lines


def _stressed(before: State | None, move: str, state: State) -> list[str]:
    return [] if before is None else placement.touched(before, move, state)


def _board(sketch: Sketch, state: State, moved: list[str], faint: bool, lit: bool) -> None:
    figure, top = figure_for(state, board_size(state), fold=True), sketch.height
    left = -figure.width / 2
    figure.draw(sketch, left, top, Notes(stressed(moved)))
    if faint:
        sketch.texts[1:] = [replace(text, colour="rule") for text in sketch.texts[1:]]
        veil = Style(fill="paper", opacity=0.68)
        sketch.box(left - 1, top - 1, figure.width + 2, figure.height + 2, veil)
    if lit:
        sketch.box(left - 1.5, top - 1.5, figure.width + 3, figure.height + 3, LIT)
    sketch.width, sketch.height = max(sketch.width, figure.width), top + figure.height + 2


def _shape(sketch: Sketch, role: Role, value: str, faint: bool, lit: bool) -> None:
    """Draw the textbook's shape: a triangle for MAX or MIN, a circle for chance, else a box."""
    top, room = sketch.height, text_width(value, 11, bold=True)
    if role in ("MAX", "MIN"):
        width, height, at = max(46, 1.6 * room + 12), 36.0, top + (27 if role == "MAX" else 9)
    else:
        width = max(32 if role else 24, room + 8)
        height = width if role else 24
        at = top + height / 2
    edge = LIT if lit else Style("rule" if faint else "ink", 1.1, dashed=faint)
    for style in Style(fill="paper"), edge:
        outline(sketch, role, (0, top + height / 2), width, height, style)
    sketch.text((0, at), value, 11, "muted" if faint else "ink", bold=not faint)
    sketch.width, sketch.height = max(sketch.width, width), top + height + 2


def outline(
    sketch: Sketch, role: Role, centre: Point, width: float, height: float, style: Style
) -> None:
    if role == "CHANCE":
        sketch.circle(centre, height / 2, style)
    elif role:
        sketch.polygon(_triangle(centre, width, height, role == "MAX"), style)
    else:
        sketch.box(centre[0] - width / 2, centre[1] - height / 2, width, height, style)


def _triangle(centre: Point, width: float, height: float, up: bool) -> list[Point]:
    (x, y), rise = centre, height / 2 if up else -height / 2
    return [(x, y - rise), (x + width / 2, y + rise), (x - width / 2, y + rise)]


def _value_line(sketch: Sketch, value: str, role: Role) -> None:
    size = 8.5 if " in " in value else 10.5
    glyph = 0 if not role else 10 if value else 7
    width, y = glyph + text_width(value, size, bold=True), sketch.height + 7
    if role:
        outline(sketch, role, (3.5 - width / 2, y), 7, 6.5, Style(fill="muted"))
    sketch.text((width / 2, y), value, size, anchor="end", bold=True)
    sketch.width, sketch.height = max(sketch.width, width), y + 7


def _lines(sketch: Sketch, lines: list[Line], visible: bool = True) -> None:
    for text, size, colour in lines:
        if visible:
            sketch.text((0, sketch.height + 0.6 * size), text, size, colour)
        sketch.width = max(sketch.width, text_width(text, size))
        sketch.height += 1.25 * size


def _fold(sketch: Sketch, count: int | None) -> None:
    text, top = "+" if count is None else f"+{count:,}", sketch.height + 2
    width = max(22, text_width(text, 8.5) + 8)
    sketch.box(-width / 2, top, width, 13, FOLDED)
    sketch.text((0, top + 6.5), text, 8.5)
    sketch.width, sketch.height = max(sketch.width, width), top + 13


def _bundle(sketch: Sketch, item: Item, style: TreeStyle, faint: bool) -> None:
    """Draw several moves as one box with a count."""
    noun = "pruned" if item.kind == "pruned" and style.is_cut(item.nodes[0]) else "moves"
    width, top = max(36, text_width("pruned", 9) + 8), sketch.height
    sketch.box(-width / 2, top, width, 32, Style("rule", 1, dashed=True) if faint else FOLDED)
    sketch.text((0, top + 10), f"{item.count:,}", 10, "muted" if faint else "ink")
    sketch.text((0, top + 22), noun, 9, "muted")
    sketch.width, sketch.height = width, top + 33
    if item.kind == "group" and style.samples:
        _lines(sketch, [(counted(sum(node.visits for node in item.nodes), "visit"), 8.5, "muted")])
    elif item.kind == "group" and style.stage(item.nodes[-1]) == "done":
        below = sum(node.size - node.visits for node in item.nodes)
        if below:
            _fold(sketch, below)
