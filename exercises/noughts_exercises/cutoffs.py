"""Sets a logged search beside textbook alpha-beta, which tries the moves in the same order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from math import inf
from typing import NamedTuple

from noughts import Move, State
from noughts.checks import SearchLog, Visit
from noughts_exercises.classic import outcome


class Window(NamedTuple):
    alpha: float = -inf
    beta: float = inf

    def after(self, state: State, move: Move, me: int) -> "Window":
        """Narrowed by the value of a move."""
        value = outcome(state.play(move), me).value
        if state.player == me:
            return Window(max(self.alpha, value), self.beta)
        return Window(self.alpha, min(self.beta, value))

    @property
    def is_closed(self) -> bool:
        return self.alpha >= self.beta


WIDEST = Window()


class MissedCutoff(NamedTuple):
    line: tuple[Move, ...]  # from where the search began
    state: State
    window: Window
    move: Move  # which was searched although the window had closed


def missed_cutoffs(
    visit: Visit, me: int, window: Window = WIDEST, line: tuple[Move, ...] = ()
) -> Iterator[MissedCutoff]:
    """A glance at a move, such as to put the moves in order, does not count as searching it."""
    times = {move: child.searched_at for move, child in visit.children.items() if child.searched_at}
    for move in sorted(times, key=times.__getitem__):
        child = visit.children[move]
        if not window.is_closed:
            yield from missed_cutoffs(child, me, window, (*line, move))
        elif child.children:
            yield MissedCutoff(line, visit.state, window, move)
        window = window if window.is_closed else window.after(visit.state, move, me)


def textbook_nodes(state: State, me: int, window: Window = WIDEST) -> int:
    """How many nodes alpha-beta visits when it takes the moves as they come."""
    nodes = 1
    for move in state.legal_moves:
        nodes += textbook_nodes(state.play(move), me, window)
        if (window := window.after(state, move, me)).is_closed:
            break
    return nodes


def prunes_nothing(log: SearchLog) -> bool:
    """Whether it followed every move, unless to a position that it searched elsewhere."""
    searched = log.searched()
    known = {visit.state for visit in searched}

    def was_followed(visit: Visit, move: Move) -> bool:
        child = visit.children.get(move)
        return bool(child and child.was_read and (child.state.is_over or child.state in known))

    return all(was_followed(visit, move) for visit in searched for move in visit.state.legal_moves)


def proves_value(logs: Iterable[SearchLog], start: State, me: int) -> bool:
    """Whether the positions that were read leave only one value that `start` could have."""
    read = defaultdict[State, set[State]](set)
    for visit in (visit for log in logs for visit in log.searched()):
        read[visit.state] |= {child.state for child in visit.children.values() if child.was_read}

    @cache
    def bounds(state: State) -> tuple[float, float]:
        if state.is_over:
            return state.utility(me), state.utility(me)
        children = map(state.play, state.legal_moves)
        ranges = [bounds(child) if child in read[state] else (-1, 1) for child in children]
        best = max if state.player == me else min
        return best(low for low, _ in ranges), best(high for _, high in ranges)

    low, high = bounds(start)
    return low == high
