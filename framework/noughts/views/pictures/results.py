"""Draws positions, games, analyses, solutions and matches."""

from collections.abc import Sequence
from dataclasses import replace

from noughts.arena.analysis import Analysis
from noughts.core import layout, optional, placement
from noughts.core.game import Game, headline
from noughts.core.solver import Solution, brief
from noughts.core.state import State, status
from noughts.core.wording import clipped, counted
from noughts.experiments.result import Match
from noughts.views.pictures import experiments, trees
from noughts.views.pictures.boards import (
    GridFigure,
    Notes,
    TextFigure,
    figure_for,
    labels_for,
    of_move,
)
from noughts.views.pictures.node_format import node_format
from noughts.views.pictures.sketch import Sketch, Style, beside, passage, stacked, text_width

MARGIN = 24
BAR = 300  # the length of a match's bars
CAPTION = 520  # the width of a match's caption


def captioned(state: State, caption: str, notes: Notes | None = None) -> Sketch:
    notes = notes or Notes()
    across = max(1, len(optional.cells(state))) ** 0.5
    is_cube = layout.kind(state) == "layers"
    figure = figure_for(state, 560 if is_cube else min(460, 90 + 26 * across))
    width = max(figure.width, min(text_width(caption, 12) + 1, 340))
    notes = replace(notes, headings=True)
    layers = figure.layers() if isinstance(figure, GridFigure) and is_cube else []
    boards = [_board(layer, notes, right=2, below=18) for layer in layers]
    drawn = beside(*boards) if boards else _board(figure, notes, right=MARGIN / 2, below=4)
    return stacked(drawn, passage(caption, width + 2 * MARGIN, margin=MARGIN))


def _board(figure: GridFigure | TextFigure, notes: Notes, right: float, below: float) -> Sketch:
    top = MARGIN if isinstance(figure, GridFigure) else MARGIN / 2
    sketch = Sketch(MARGIN + figure.width + right, top + figure.height + below)
    figure.draw(sketch, MARGIN, top, notes)
    return sketch


def of_state(state: State) -> Sketch:
    if not (state.is_over or node_format(state).shows_position):
        return trees.of_leaves(state)
    odds = {state.notation(move): f"{float(p):.0%}" for move, p in optional.chances(state).items()}
    labels = labels_for(state, odds) or dict.fromkeys(placement.worth_marking(state), "•")
    return captioned(state, status(state), Notes(labels=labels))


def of_game(game: Game) -> Sketch:
    *earlier, last = game.states
    notes = of_move(earlier[-1], game.moves[-1], last) if earlier else Notes()
    aim = {cell: "aim" for cell in [placement.aimed(game.states, game.moves)] if cell}
    caption = f"{headline(game)}\n{game.reason or ''}"
    return captioned(last, caption, replace(notes, labels={**notes.labels, **aim}))


def of_analysis(found: Analysis) -> Sketch:
    after = found.state.play(found.move)
    return captioned(
        after, str(found), of_move(found.state, found.state.notation(found.move), after)
    )


def of_solution(solution: Solution) -> Sketch:
    state, places = solution.state, placement.places(solution.state)
    labels = labels_for(state, {state.notation(m): brief(end) for m, end in solution.outcomes})
    best = [places[move][0] for move in map(state.notation, solution.best) if move in places]
    tints = dict.fromkeys(best, Style(fill="good", opacity=0.18))
    return captioned(state, str(solution), Notes(tints, labels))


def of_match(match: Match) -> Sketch:
    """Return bars of wins, draws and losses: for all games, and for each side."""
    first, second = (clipped(name, 36) for name in match.bots)
    rows = {
        f"All {counted(len(match.games), 'game')}": match.tally(),
        f"{first} as player 1": match.tally(1),
        f"{first} as player 2": match.tally(2),
    }
    keys = {f"{first} won": "x", "drawn": "muted", f"{second} won": "o"}
    bars = [_bar(label, counts, [*keys.values()]) for label, counts in rows.items() if sum(counts)]
    key = beside(*(_swatch(name, colour) for name, colour in keys.items()), width=CAPTION)
    return stacked(passage(str(match), CAPTION), *bars, key, experiments.of_test(match))


def _bar(label: str, counts: Sequence[int], colours: Sequence[str]) -> Sketch:
    sketch, x = Sketch(24 + max(BAR, text_width(label, 11)), 44), 12.0
    sketch.text((x, 11), label, anchor="start")
    for count, colour in zip(counts, colours, strict=True):
        share = BAR * count / sum(counts)
        sketch.box(x, 20, share, 20, Style("paper", 1, colour))
        if share > text_width(str(count), 10, bold=True) + 2:
            sketch.text((x + share / 2, 30), str(count), 10, "paper", bold=True)
        x += share
    return sketch


def _swatch(name: str, colour: str) -> Sketch:
    sketch = Sketch(32 + text_width(name, 11), 26)
    sketch.box(12, 7, 10, 10, Style(fill=colour))
    sketch.text((26, 12), name, anchor="start")
    return sketch
