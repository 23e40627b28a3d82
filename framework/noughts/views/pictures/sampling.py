"""Draws the visits and the UCB terms of the root's moves in an MCTS search."""

from noughts.core import placement
from noughts.core.state import State
from noughts.core.wording import clipped, counted, listed
from noughts.search.samples import bonus, mean
from noughts.search.tree import Node
from noughts.views.pictures.boards import Notes, labels_for
from noughts.views.pictures.charts import WIDTH
from noughts.views.pictures.results import captioned
from noughts.views.pictures.sketch import Sketch, Style

ROWS = 10


def heat_map(state: State, root: Node) -> Sketch:
    """Return a board tinted by visits. A cell with several moves shows its most visited."""
    places = placement.places(state)
    tried = sorted((child for child in root.children if child.visits), key=lambda c: c.visits)
    tints = {
        places[child.label][0]: Style(
            fill="good", opacity=0.05 + 0.5 * child.visits / tried[-1].visits
        )
        for child in tried
        if child.label in places
    }
    labels = labels_for(state, {child.label: str(child.visits) for child in tried})
    caption = "Visits to each move"
    if others := [f"{c.label} has {c.visits:,}" for c in reversed(tried) if c.label not in places]:
        caption += f"\nOn no one cell: {listed(others, ', ', most=4)}."
    return captioned(state, caption, Notes(tints, labels))


def ucb_terms(node: Node, exploration: float, chosen: Node | None) -> Sketch:
    """Return a table of each move's mean and exploration bonus, whose sum is its UCB."""
    sums = {
        child: mean(child) + bonus(child, exploration) for child in node.children if child.visits
    }
    top = set(sorted(sums, key=lambda child: (child is not chosen, -child.visits))[:ROWS])
    rows = [child for child in sorted(sums, key=lambda child: child.label) if child in top]
    low = min([0, *map(mean, rows)])
    high = max([low + 1, 0, *(sums[child] for child in rows)])

    def at(value: float) -> float:
        return 212 + (WIDTH - 220) * (value - low) / (high - low)

    sketch = Sketch(WIDTH)
    sketch.text((8, 14), "UCB = mean + bonus", 12, anchor="start", bold=True)
    columns = {
        "visits": (82, "muted"),
        "mean": (123, "x"),
        "bonus": (166, "o"),
        "UCB": (204, "ink"),
    }
    for name, (x, colour) in columns.items():
        sketch.text((x, 36), name, 10, colour, "end", bold=True)
    y = 36
    for child in rows:
        y += 18
        if child is chosen:
            sketch.box(4, y - 9, WIDTH - 8, 18, Style(fill="accent", opacity=0.22))
        sketch.text((8, y), clipped(child.label, 7), 10, anchor="start")
        terms = mean(child), sums[child] - mean(child), sums[child]
        texts = f"{child.visits:,}", *(f"{term:.2f}".replace("-", "−") for term in terms)
        for text, (x, _) in zip(texts, columns.values(), strict=True):
            sketch.text((x, y), text, 10, anchor="end")
        sketch.box(at(0), y - 6, at(terms[0]) - at(0), 6, Style(fill="x"))
        sketch.box(at(terms[0]), y, at(terms[2]) - at(terms[0]), 6, Style(fill="o"))
    sketch.line([(at(0), 44), (at(0), max(44, y + 9))], Style("muted", 0.8))
    untried = len(node.state.legal_moves) - len(sums) if node.state is not None else 0
    said = []
    if untried:
        said.append(f"{counted(untried, 'move')} not yet tried: untried moves come first.")
    if left_out := [child.visits for child in sums if child not in top]:
        most = counted(max(left_out), "visit")
        said.append(f"Left out: {counted(len(left_out), 'move')} with at most {most}.")
    sketch.height = sketch.paragraph(8, y + 14, " ".join(said), WIDTH - 16, 10, "muted") + 6
    return sketch
