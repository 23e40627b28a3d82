"""Where marks go on a state's board: what a move changes, and which line won."""

from collections.abc import Sequence

from noughts.core import layout, optional
from noughts.core.optional import cells
from noughts.core.state import State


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


def places(state: State) -> dict[str, tuple[str, str | None]]:
    """Return the cell and the mark of each move that belongs to one cell, by its notation."""
    marks = cells(state) if layout.kind(state) else {}
    found: dict[str, tuple[str, str | None]] = {}
    for move in state.legal_moves if marks else ():
        notation = state.notation(move)
        name, _, mark = notation.partition("=")
        if name in marks:
            found[notation] = name, mark or state.mark(state.player)
        elif len(names := changed(state, after := state.play(move))) == 1:
            found[notation] = names[0], cells(after)[names[0]]
    return found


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
