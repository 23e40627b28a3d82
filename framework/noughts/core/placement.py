"""Where marks go on a state's board: what a move changes, and which line won."""

import re
from collections.abc import Sequence

from noughts.core import layout, optional
from noughts.core.optional import cells
from noughts.core.state import Move, State


def changed(before: State, after: State) -> list[str]:
    """Return the cells that differ between two positions."""
    old = cells(before)
    return [name for name, mark in cells(after).items() if mark != old.get(name)]


def touched(before: State, move: str, after: State) -> list[str]:
    """Return the cells that a move changed, or the cell aimed at if chance has yet to move."""
    return changed(before, after) or ([move] if move in cells(after) else [])


def aimed(states: Sequence[State], moves: Sequence[str]) -> str:
    """Return the cell that a player last aimed at, if chance has not put a mark there."""
    last = len(moves) - 1
    while last > 0 and optional.chances(states[last]):
        last -= 1
    if last < 0 or not optional.chances(states[last + 1]) or moves[last] not in cells(states[-1]):
        return ""
    return "" if moves[last] in changed(states[last], states[-1]) else moves[last]


def route(state: State, move: Move) -> Sequence[str]:
    """Return the cells to click for a move. The game declares them, or names them as in `a1-a2`."""
    marks, notation = cells(state), state.notation(move)
    if declared := optional.move_cells(state, move):
        return declared if all(name in marks for name in declared) else ()
    for names in notation.split("-"), re.split("[-x]", notation):
        if len(names) > 1 and all(name in marks for name in names):
            return names
    return ()


def routes(state: State) -> dict[str, Sequence[str]]:
    """Return the route of each legal move that has one, by its notation."""
    moves = state.legal_moves if layout.kind(state) else ()
    return {state.notation(move): found for move in moves if (found := route(state, move))}


def source(before: State, move: str) -> str:
    """Return the cell from which a move takes a piece, or an empty string."""
    steps = route(before, before.parse(move)) if cells(before) else ()
    return steps[0] if len(steps) > 1 and cells(before)[steps[0]] else ""


def taken(before: State, move: str, after: State) -> tuple[list[str], list[str]]:
    """Return the cells of the opponent's pieces that a move captured, and of those it flipped."""
    mine, theirs = before.mark(before.player), before.mark(before.opponent)
    old, new, steps = cells(before), cells(after), route(before, before.parse(move))
    lost = [name for name in changed(before, after) if theirs and old.get(name) == theirs]
    flipped = [name for name in lost if new[name] == mine and name not in steps]
    return [name for name in lost if not new[name] or name in steps], flipped


def places(state: State) -> dict[str, tuple[str, str | None]]:
    """Return the cell and the mark of each move that belongs to one cell, by its notation."""
    marks = cells(state) if layout.kind(state) else {}
    found: dict[str, tuple[str, str | None]] = {}
    for move in state.legal_moves if marks else ():
        notation = state.notation(move)
        name, _, mark = notation.partition("=")
        if steps := route(state, move):
            if len(steps) == 1:
                found[notation] = steps[0], None if marks[steps[0]] else state.mark(state.player)
        elif name in marks:
            found[notation] = name, mark or state.mark(state.player)
        elif len(names := changed(state, after := state.play(move))) == 1:
            found[notation] = names[0], cells(after)[names[0]]
    return found


def worth_marking(state: State) -> list[str]:
    """Return the empty cells where a player may move, if other cells like them are not allowed."""
    marks, shapes = cells(state), optional.cell_shapes(state)
    if layout.kind(state) == "boards":  # there, the whole of an open board is marked
        return []
    legal = dict.fromkeys(name for name, _ in places(state).values() if not marks[name])
    kinds = {*map(shapes.get, legal)}
    alike = [name for name, mark in marks.items() if not mark and shapes.get(name) in kinds]
    return [*legal] if len(legal) < len(alike) else []


def winning_line(state: State) -> Sequence[str]:
    """Return the cells of the line that ended the game, if there is one."""
    if state.winner is None:
        return ()
    if (own := optional.winning_line(state)) is not None:
        return own
    marks = cells(state)
    for line in optional.lines(state):
        if marks[line[0]] and all(marks[cell] == marks[line[0]] for cell in line):
            return line
    return ()
