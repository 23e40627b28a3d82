"""Draws a folded tree: its levels, its edges and its cards."""

from dataclasses import dataclass
from fractions import Fraction
from math import hypot

from noughts.core.chance import is_equal
from noughts.core.state import side
from noughts.views.pictures import cards, tree_layout
from noughts.views.pictures.cards import TreeStyle
from noughts.views.pictures.folding import Item
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Point, Sketch, Style, Target, text_width

EDGE, BEST = Style("muted", 0.9), Style("good", 3)
PRUNED, CUT = cards.FAINT, Style("bad", 1.8)


@dataclass
class Placed:
    item: Item
    parent: "Placed | None"
    card: Sketch
    faint: bool
    bottom: float = 0


def draw(root: Item, style: TreeStyle, least_width: float = 0) -> tuple[Sketch, list[Item]]:
    """Return a sketch of the tree, and its clickable items, indexed by their targets' keys."""
    rows = _rows(root, style)
    names = [_level_name(row, style) for row in rows]
    margin = 16 + max(text_width(line, 10, bold=True) for name in names for line in name)
    needed = margin + tree_layout.lay_out(root, gap=7) + 20
    sketch = Sketch(max(needed, least_width))
    margin += (sketch.width - needed) / 2
    items: list[Item] = []
    top = bottom = 4.0
    for level, row in enumerate(rows):
        if level:
            reach = max(abs(one.item.x - one.parent.item.x) for one in row if one.parent)
            top = bottom + min(70, 20 + reach / 14) + 14 * any(map(_probability, row))
        height = max(one.card.height for one in row) + 4
        if names[level][0] == "MIN":
            sketch.box(0, top - 3, sketch.width, height + 3, Style(fill="band"))
        for number, line in enumerate(names[level]):
            at = 8.0, top + cards.LABEL + 10 + 13 * number
            sketch.text(at, line, 10, "muted", "start", bold=not number)
        for one in row:
            x = one.item.x + margin + 6
            if one.parent:
                _edge(sketch, one, style, (one.parent.item.x + margin + 6, bottom), (x, top))
            width = sketch.width
            sketch.paste(one.card, x, top)
            sketch.width, one.bottom = width, top + one.card.height
            if one.item.children:  # edges leave from below the whole row, clear of its cards
                stem = BEST if style.line.intersection(_nodes(one.item.children)) else EDGE
                sketch.line([(x, one.bottom + 1), (x, top + height)], PRUNED if one.faint else stem)
            area = x - one.card.width / 2, top, one.card.width, one.card.height
            if one.parent is None:
                sketch.start = area
            if one.item.kind == "node" and one.item.nodes[0] is style.lit:
                sketch.focus = area
            if name := _target_name(one.item):
                at = x - one.card.width / 2 - 2, top
                sketch.targets.append(Target(at, one.card.width + 4, height, len(items), name))
                items.append(one.item)
        bottom = top + height
    sketch.height = bottom + 4
    return sketch, items


def _nodes(items: list[Item]) -> list[object]:
    return [item.nodes[0] for item in items if item.kind == "node"]


def _rows(root: Item, style: TreeStyle) -> list[list[Placed]]:
    def placed(item: Item, parent: Placed | None) -> Placed:
        faint = item.kind == "pruned" or style.stage(item.nodes[0]) == "ahead"
        card = cards.card(item, parent.item if parent else None, style, faint)
        item.width = card.width
        return Placed(item, parent, card, faint)

    rows = [[placed(root, None)]]
    while below := [placed(child, one) for one in rows[-1] for child in one.item.children]:
        rows.append(below)
    return rows


def _level_name(row: list[Placed], style: TreeStyle) -> list[str]:
    """Return the label for who moves on a level, or "both" or "mixed" if the nodes differ."""
    places = [one.item for one in row if one.item.state is not None or one.item.kind == "node"]
    roles = {cards.role_in(i.nodes[0] if i.state is None else i.state, style) for i in places} - {
        ""
    }
    if len(roles) != 1:
        return [("mixed" if "CHANCE" in roles else "both") if roles else ""]
    (role,) = roles
    if role == "CHANCE" or not node_format(style.game).shows_position:
        return [role]
    return [role, side(style.game, style.maximiser if role == "MAX" else 3 - style.maximiser)]


def _edge(sketch: Sketch, one: Placed, style: TreeStyle, start: Point, end: Point) -> None:
    is_best = one.item.kind == "node" and one.item.nodes[0] in style.line
    sketch.line([start, end], PRUNED if one.faint else BEST if is_best else EDGE)
    above = one.parent.item if one.parent else one.item
    if one.item.kind == "pruned" and above.kind == "node" and style.is_cut(above.nodes[0]):
        cut_mark(sketch, start, end)
    if text := _probability(one):
        x, y = (a + 0.68 * (b - a) for a, b in zip(start, end, strict=True))
        width = text_width(text, 9) + 3
        sketch.box(x - width / 2, y - 6, width, 12, Style(fill="paper"))
        sketch.text((x, y), text, 9, "muted" if one.faint else "ink")


def _probability(one: Placed) -> str:
    """Return the probability of the branch to this item as text, or "" if it has none."""
    probability = one.item.nodes[0].probability if one.item.kind == "node" else None
    if probability is None or round(probability, 3) == round(probability, 9):
        return "" if probability is None else f"{float(probability):g}"
    fraction = Fraction(probability).limit_denominator(99)
    return str(fraction) if is_equal(float(fraction), probability) else f"{float(probability):.2g}"


def cut_mark(sketch: Sketch, start: Point, end: Point) -> None:
    """Draw a cutoff mark: two strokes across an edge."""
    length = hypot(end[0] - start[0], end[1] - start[1])
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    for back in (max(7, 0.25 * length), max(7, 0.25 * length) + 4):
        x, y = end[0] - back * dx, end[1] - back * dy
        sketch.line([(x - 4.5 * dy, y + 4.5 * dx), (x + 4.5 * dy, y - 4.5 * dx)], CUT)


def _target_name(item: Item) -> str:
    if item.kind == "group":
        return f"Show {item.count} more moves"
    if item.kind == "node" and item.nodes[0].children:
        path = " ".join(node.label for node in item.nodes[0].path[1:]) or "the root"
        return f"{'Close' if item.children else 'Open'} {path}"
    return ""
