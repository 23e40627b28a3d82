"""Finds the call to blame when a search passes down a board that no move leads to."""

import re

from noughts.core import optional
from noughts.explain.blame import Blame
from noughts.explain.defects import Defect
from noughts.explain.sides import Sides, mark_placed
from noughts.explain.visits import Visit
from noughts.search.call_log import Call
from noughts.search.own_boards import Marks, marks_of

_UNDOES = re.compile(r"undo|unmake|unplay|take_?back|revert|erase|remove|retract", re.I)
_MAKES = re.compile(
    r"^_?(make|place|put|apply|play(?!er)|do|set|insert|result|push)(?!.*key)", re.I
)


def of_bad_board(visit: Visit, bad: Visit, sides: Sides) -> Blame:
    earlier = visit.calls[: visit.calls.index(bad)]
    changer = next(filter(_leaves_a_change, earlier), None)
    if changer and not _hands_out_copies(visit, bad):
        return _of_changer(changer)
    if mark_placed(visit) == visit.state.opponent and sides.is_misdirected(visit, mark_placed):
        caller = visit.parent or visit
        # The side only seems wrong if a helper has failed to make the move before this call.
        unmade = by_helper(caller, visit.preamble) if visit.is_delegate else None
        return unmade or Blame(Defect.WRONG_SIDE, caller, visit)
    helpers = [call for one in [*earlier, bad] for call in one.preamble]
    found = _by_turn(visit, bad) or by_helper(visit, helpers)
    return found or Blame(Defect.BAD_BOARD, visit, bad)


def of_filled_cells(visit: Visit) -> Blame | None:
    """Blame a call that left marks on the board, if those marks explain the skipped moves."""
    for changer in filter(_leaves_a_change, visit.calls):
        cells = zip(optional.cells(visit.state), changer.call.board_after or (), strict=True)
        if {*visit.skipped} <= {name for name, mark in cells if mark}:
            return _of_changer(changer)
    return None


def _of_changer(changer: Visit) -> Blame:
    while deeper := next(filter(_leaves_a_change, changer.calls), None):
        changer = deeper
    return by_helper(changer, changer.helpers) or Blame(Defect.BOARD_LEFT_CHANGED, changer)


def _by_turn(visit: Visit, bad: Visit) -> Blame | None:
    """Blame an undo that restores the cells but not the turn."""
    state = visit.state
    undo = next((call for call in bad.preamble if _UNDOES.search(call.function.name)), None)
    if undo is None or undo.board_after != marks_of(state) or bad.call.board is None:
        return None
    is_told = any(
        visit.run.side(v) and isinstance(v, str) for c in bad.preamble for v in c.arguments.values()
    )
    is_switched = _changes(marks_of(state), bad.call.board) == [(None, state.mark(state.opponent))]
    return (
        Blame(Defect.TURN_NOT_RESTORED, visit, helper=undo) if is_switched and not is_told else None
    )


def _leaves_a_change(visit: Visit) -> bool:
    return visit.call.board_after not in (None, visit.call.board)


def _hands_out_copies(visit: Visit, bad: Visit) -> bool:
    """Return whether each child gets its own copy of the board."""
    return any(call.result_board and call.board_after == call.board for call in bad.preamble)


def by_helper(visit: Visit, helpers: list[Call]) -> Blame | None:
    calls = (call for outer in helpers for call in visit.run.below(outer))
    wrong = next((call for call in calls if call.board and _misplaces(visit, call)), None)
    return Blame(Defect.BAD_BOARD_HELPER, visit, helper=wrong) if wrong else None


def _misplaces(visit: Visit, call: Call) -> bool:
    """Return whether a helper that should make or undo a move does something else."""
    assert call.board
    name, mover = call.function.name, visit.state.mark(visit.state.player)
    in_place = _changes(call.board, call.board_after or call.board)
    if call.result_board and not (in_place and call.result_board == call.board_after):
        changes = in_place + _changes(call.board, call.result_board)
    else:
        changes = in_place
    if (
        call.result_board
        and in_place
        and not any(_UNDOES.search(c.function.name) for c in visit.helpers)
    ):
        return True  # it returns the next board, and has spoilt the one that it was given
    if _UNDOES.search(name):
        return changes != [(mover, None)] and call.board != marks_of(visit.state)
    if call.board != marks_of(visit.state) or not (changes or _MAKES.search(name)):
        return False
    given = [visit.state.mark(side) for v in call.arguments.values() if (side := visit.run.side(v))]
    return changes not in [[(None, mark)] for mark in [mover, *given]]


def _changes(before: Marks, after: Marks) -> list[tuple[str | None, str | None]]:
    return [(old, new) for old, new in zip(before, after, strict=True) if old != new]
