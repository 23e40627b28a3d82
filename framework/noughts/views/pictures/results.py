"""Pictures of a position, and of what was found out about one."""

from noughts.arena.analysis import Analysis
from noughts.arena.matches import Match
from noughts.core import layout, optional, placement
from noughts.core.game import Game, headline
from noughts.core.solver import Solution
from noughts.core.state import State, status
from noughts.core.wording import clipped, counted
from noughts.views.pictures import trees
from noughts.views.pictures.boards import GridFigure, Notes, figure_for, labels_for, stressed
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Sketch, Style, text_width

MARGIN = 24


def captioned(state: State, caption: str, notes: Notes | None = None) -> Sketch:
    notes = notes or Notes()
    across = max(1, len(optional.cells(state))) ** 0.5
    is_cube = layout.kind(state) == "layers"
    figure = figure_for(state, 560 if is_cube else min(460, 90 + 26 * across))
    width = max(figure.width, min(text_width(caption, 12) + 1, 340))
    sketch = Sketch(width + 2 * MARGIN)
    top = MARGIN if isinstance(figure, GridFigure) else MARGIN / 2
    figure.draw(sketch, MARGIN, top, Notes(notes.tints, notes.labels, headings=True))
    below = top + figure.height + (24 if is_cube else 10)
    sketch.height = sketch.paragraph(MARGIN, below, caption, width, 12) + 10
    return sketch


def of_state(state: State) -> Sketch:
    if not (state.is_over or node_format(state).shows_position):
        return trees.of_leaves(state)
    return captioned(state, status(state))


def of_game(game: Game) -> Sketch:
    *earlier, last = game.states
    moved = placement.changed(earlier[-1], last) if earlier else []
    return captioned(last, f"{headline(game)}\n{game.reason or ''}", Notes(stressed(moved)))


def of_analysis(found: Analysis) -> Sketch:
    after = found.state.play(found.move)
    return captioned(after, str(found), Notes(stressed(placement.changed(found.state, after))))


def of_solution(solution: Solution) -> Sketch:
    state, places = solution.state, placement.places(solution.state)
    labels = labels_for(state, {state.notation(move): str(end) for move, end in solution.outcomes})
    best = [places[move][0] for move in map(state.notation, solution.best) if move in places]
    tints = dict.fromkeys(best, Style(fill="good", opacity=0.18))
    return captioned(state, str(solution), Notes(tints, labels))


def of_match(match: Match) -> Sketch:
    """A bar of wins, draws and losses: in all, then by who opened."""
    first, second = (clipped(name, 36) for name in match.bots)
    rows = {
        f"All {counted(len(match.games), 'game')}": match.tally(),
        f"{first} as player 1": match.tally(1),
        f"{first} as player 2": match.tally(2),
    }
    keys = {f"{first} won": "x", "drawn": "muted", f"{second} won": "o"}
    left = MARGIN + 10 + max(text_width(label, 11) for label in rows)
    length = max(320, sum(text_width(key, 11) + 30 for key in keys))
    sketch = Sketch(left + length + MARGIN)
    y = sketch.paragraph(MARGIN, 12, str(match), sketch.width - 2 * MARGIN, 12) + 10
    for label, counts in rows.items():
        if not sum(counts):
            continue
        sketch.text((left - 10, y + 10), label, anchor="end")
        x = left
        for count, colour in zip(counts, keys.values(), strict=True):
            share = length * count / sum(counts)
            sketch.box(x, y, share, 20, Style("paper", 1, colour))
            if share > text_width(str(count), 10, bold=True) + 2:
                sketch.text((x + share / 2, y + 10), str(count), 10, "paper", bold=True)
            x += share
        y += 26
    x = left
    for key, colour in keys.items():
        sketch.box(x, y + 4, 10, 10, Style(fill=colour))
        sketch.text((x + 14, y + 9), key, anchor="start")
        x += text_width(key, 11) + 30
    sketch.height = y + 28
    return sketch
