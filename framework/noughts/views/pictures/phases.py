"""Draws the phases of an MCTS simulation as slides, with wins, visits and UCB scores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from noughts.core.wording import clipped
from noughts.exams.monte_carlo import Phase, Tally
from noughts.views.pictures import tree_layout
from noughts.views.pictures.sketch import Sketch, Style, passage, stacked, text_width

RADIUS, ROW, NARROWEST = 21, 88, 560
MOST_CHILDREN = 9
WHOLE = 24  # nodes. A larger tree is opened only along the path.
KEY = "Each node has wins/visits for the player who moved into it. The opponent's are shaded."
PATH, EDGE = Style("good", 3), Style("muted", 0.9)


@dataclass
class Placed:
    tally: Tally
    path: list[str]
    children: list[Placed] = field(default_factory=list)
    width: float = 2 * RADIUS + 8
    x: float = 0


def slides(phases: Sequence[Phase], exploration: float, is_score: bool) -> list[Sketch]:
    """Return a slide for each phase. Each node has the same position on every slide."""
    last = phases[-1]
    root = _placed(last.root, [], last.path, is_whole=_size(last.root) <= WHOLE)
    needed = tree_layout.lay_out(root, gap=6)
    width, rows = max(NARROWEST, needed + 24), 1 + max(len(one.path) for one in _all(root))
    height = ROW * max(rows, len(last.path) + 1.7)
    key = KEY.replace("wins/", "its total/") if is_score else KEY
    drawn = []
    for number, phase in enumerate(phases, 1):
        words = passage(f"{number}. {phase.title}. {phase.sentence}", width, 13)
        words.height = max(words.height, 68)
        tree = Sketch(width, height)
        _draw(tree, root, phase, (width - needed) / 2, exploration)
        drawn.append(stacked(words, tree, passage(key, width, 10, "muted")))
    return drawn


def _size(tally: Tally) -> int:
    return 1 + sum(map(_size, tally.children))


def _all(node: Placed) -> Iterator[Placed]:
    yield node
    for child in node.children:
        yield from _all(child)


def _placed(tally: Tally, path: list[str], taken: list[str], is_whole: bool) -> Placed:
    is_on_path = path == taken[: len(path)]
    following = taken[len(path) :][:1] if is_on_path else []
    ranked = sorted(tally.children, key=lambda one: (one.name not in following, -one.visits))
    shown = ranked if is_whole else ranked[: MOST_CHILDREN * is_on_path]
    children = [
        _placed(one, [*path, one.name], taken, is_whole) for one in tally.children if one in shown
    ]
    return Placed(tally, path, children)


def _draw(sketch: Sketch, node: Placed, phase: Phase, left: float, exploration: float) -> None:
    *above, tally = phase.root.along(node.path)
    x, y = left + node.x, RADIUS + 4 + ROW * len(node.path)
    children = [one for one in node.children if len(tally.along([one.tally.name])) > 1]
    for child in children:
        style = PATH if child.path == phase.path[: len(child.path)] else EDGE
        sketch.line(
            [(x, y + RADIUS + 15 * bool(above)), (left + child.x, y + ROW - RADIUS - 14)], style
        )
        _draw(sketch, child, phase, left, exploration)
    is_on_path = node.path == phase.path[: len(node.path)]
    is_opponents = tally.chooser == phase.root.chooser
    sketch.circle((x, y), RADIUS, Style(fill="rule" if is_opponents else "paper", opacity=0.5))
    sketch.circle((x, y), RADIUS, PATH if is_on_path else Style("ink", 1.1))
    counts = f"{tally.wins:g}/{tally.visits}"
    sketch.text((x, y), counts, min(12, 1.75 * RADIUS / text_width(counts, 1, True)), bold=True)
    sketch.text((x, y - RADIUS - 7), clipped(tally.name, 8), 10)
    if above and not above[-1].is_chance:
        score = tally.ucb(above[-1], exploration)
        text = "∞" if score == inf else f"{score:.2f}".replace("-", "−")
        sketch.text((x, y + RADIUS + 8), f"UCB {text}", 9.5, bold=is_on_path)
    if hidden := len(tally.children) - len(children):
        sketch.text((x + RADIUS - 2, y - RADIUS + 1), f"+{hidden}", 9, "muted", "start")
    if phase.result and node.path == phase.path:
        zigzag = [(x + (0, 5, 0, -5)[n % 4], y + RADIUS + 17 + 4 * n) for n in range(9)]
        sketch.line(zigzag, Style("good", 2))
        half = text_width(phase.result, 11, True) / 2 + 4
        at = min(max(x, half), sketch.width - half), zigzag[-1][1] + 11
        sketch.text(at, phase.result, 11, bold=True)
