"""Draws the first wrong call of a search."""

from noughts.core import layout, optional
from noughts.explain.culprit import Culprit
from noughts.views.pictures import trees
from noughts.views.pictures.boards import Notes, figure_for, labels_for
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Sketch, Style, beside, passage, stacked, text_width

CODE = 10.5  # the font size of source code


def board(culprit: Culprit) -> Sketch:
    """Return a sketch of the call's position, labelled with the value returned for each move."""
    state = culprit.state
    if not node_format(state).shows_position:
        return trees.of_leaves(state)
    figure = figure_for(state, 114 if len(optional.cells(state)) <= 25 else 220, fold=True)
    sketch = Sketch(figure.width + 26, figure.height + 24)
    labels = labels_for(state, culprit.children)
    figure.draw(sketch, 22, 20, Notes({}, labels, layout.kind(state) != "layers"))
    return sketch


def of_culprit(culprit: Culprit, width: float) -> Sketch:
    facts = "\n".join(f"{label}: {text}" for label, text in culprit.facts)
    call = beside(drawn := board(culprit), passage(facts, width - drawn.width, 11))
    heading, message = passage(culprit.heading, width, 13), passage(culprit.message, width)
    return stacked(heading, _listing(culprit), call, message)


def _listing(culprit: Culprit) -> Sketch:
    """Return a sketch of the source. Indents are offsets, since the font is proportional."""
    rows = [
        (number, 48 + 0.6 * CODE * (len(text) - len(text.lstrip())), text.lstrip())
        for number, text in culprit.source
    ]
    width = max((left + text_width(text, CODE) + 12 for _, left, text in rows), default=0)
    sketch, height = Sketch(width, 1.5 * CODE * len(rows)), 1.5 * CODE
    for row, (number, left, text) in enumerate(rows):
        middle = (row + 0.5) * height
        if number == culprit.line:
            sketch.box(12, row * height, width - 12, height, Style(fill="accent", opacity=0.3))
        sketch.text((38, middle), str(number), CODE, "muted", "end")
        sketch.text((left, middle), text, CODE, anchor="start")
    return sketch
