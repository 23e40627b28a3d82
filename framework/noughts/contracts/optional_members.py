"""The contract for what a variant may add: its board, its levels and its estimates."""

from collections.abc import Iterator, Mapping, Sequence

from noughts.core import layout, optional
from noughts.core.errors import NoughtsError
from noughts.core.optional import COLOURS, SHAPES, as_declared
from noughts.core.state import State
from noughts.core.wording import clipped, suggestion
from noughts.loading.bots import config_for
from noughts.plugins.built_in import EASY, HARD, MEDIUM

LEVELS = EASY, MEDIUM, HARD
_BLANKS = (".", "-", "_", " ")


def faults_of_board(state: State) -> Iterator[str]:
    cells = as_declared(state, "cells") or {}
    if cells and as_declared(state, "layout") is not None and not layout.kind(state):
        yield "layout is not drawn. It nests cell names two to four deep, as [['a1', 'b1'], …]."
    named = _laid_out(state)
    named += [name for line in optional.lines(state) for name in line]
    if not isinstance(cells, Mapping):
        if named:
            yield "cells must be a dict from each cell's name to its mark or None."
    elif strays := [name for name in named if name not in cells]:
        yield f"layout or lines name {strays[0]!r}, which is not in cells."
    elif blanks := [mark for mark in cells.values() if mark in _BLANKS]:
        yield f"cells holds {blanks[0]!r}, which counts as a mark. An empty cell holds None."
    else:
        for move in state.legal_moves[:50]:
            steps = optional.move_cells(state, move)
            if any(name not in cells for name in steps):
                yield f"move_cells({move!r}) gives {steps!r}. It must list names from cells."


def _laid_out(state: State) -> list[str]:
    return [name for band in layout.panels(state) for grid in band for row in grid for name in row]


def faults_of_opening(state: State) -> Iterator[str]:
    # A game with no board may well have its own uses for these names.
    has_board = all(as_declared(state, name) is not None for name in ("cells", "layout"))
    for name in ("cells", "layout", "lines") if has_board else ():
        if callable(as_declared(state, name)):
            yield f"{name} needs @property above it."
    if as_declared(type(state), "kernels") and not callable(as_declared(state, "kernels")):
        yield "kernels is a method, with no @property above it."
    if as_declared(state, "side_names") is not None and not optional.side_names(state):
        yield "side_names must hold two different names, as in ('Black', 'White')."
    if as_declared(state, "side_colours") is not None and not optional.side_colours(state):
        yield f"side_colours must hold two different colours from: {', '.join(COLOURS)}."
    for level, spec in optional.levels(state).items():
        if level not in LEVELS:
            yield f"levels has no key {level!r}. {suggestion(str(level), LEVELS)}"
        try:
            config_for(spec)
        except NoughtsError as error:
            yield f"levels gives {spec!r} for {level}. {error}"


def advice(games: Sequence[Sequence[State]]) -> Iterator[str]:
    """Yield advice on what is allowed but probably a mistake. A game is a list of positions."""
    last = games[0][-1]
    cells, drawn = optional.cells(last), set(_laid_out(last))
    if drawn and (hidden := [name for name in cells if name not in drawn]):
        yield f"The cell {hidden[0]} is not in layout, and so is never drawn."
    if drawn and (long := [mark for mark in cells.values() if len(str(mark or "")) > 2]):
        yield f"The mark {clipped(repr(long[0]))} will not fit a cell. Use a character or two."
    if odd := [shape for shape in optional.cell_shapes(last).values() if shape not in SHAPES]:
        yield f"A cell cannot have the shape {odd[0]!r}. {suggestion(str(odd[0]), SHAPES)}"
    for name in ("chances", "cell_shapes", "points"):
        if callable(as_declared(last, name)):
            yield f"{name} needs @property above it, if noughts is to read it."
    if callable(as_declared(last, "levels")):
        yield "levels needs @property above it, if it is to name easy, medium and hard."
    open_positions = [state for game in games[:20] for state in game[:-1]]
    if any(state.evaluate(1) * state.evaluate(2) > 0 for state in open_positions):
        yield "evaluate can favour both players at once. Does it use its parameter, player?"
        return
    ends = [game[-1].evaluate(game[-1].winner) for game in games if game[-1].winner]
    if sum(value < 0 for value in ends) > max(15, 2 * sum(value > 0 for value in ends)):
        yield "In finished games, evaluate mostly favours the loser. Is its sign right?"
