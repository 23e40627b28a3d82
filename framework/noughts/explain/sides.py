"""Decides whether a call that acts for the wrong player was told to by its caller."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from noughts.explain.scale import Scale
from noughts.explain.visits import Name, Run, Visit, name_of
from noughts.search.own_boards import marks_of

Behaviour = Callable[[Visit], int | None]  # the player that a visit is seen to act for
_ROLE = re.compile(r"(?<![a-z])(?:is)?(max|min)(?!i?max|i?min|_?max|_?min|_?dep)", re.I)


def mark_placed(visit: Visit) -> int | None:
    """Return the player whose mark the call placed for its first move."""
    before = visit.call.board if visit.moves is None else marks_of(visit.state)
    if not (before and visit.calls and (after := visit.calls[0].call.board)):
        return None
    added = [new for old, new in zip(before, after, strict=True) if old != new]
    return next((player for player in (1, 2) if added == [visit.run.state.mark(player)]), None)


class Sides:
    """Compares calls by mode. A mode is a function with its flags: arguments with two values."""

    def __init__(self, runs: Sequence[Run], scale: Scale) -> None:
        self._scale = scale
        self._visits = [visit for run in runs for visit in run.visits]
        self._values = defaultdict[tuple[Name, str], set[Hashable]](set)
        for visit in self._visits:
            for name, value in visit.call.arguments.items():
                self._values[name_of(visit.call), name].add(repr(value))

    def value_taken(self, visit: Visit) -> int | None:
        """Return the player whom a call favours by taking its highest or its lowest child."""
        if visit.moves is None or visit.value is None or visit.is_chance:
            return None
        values = {value for value in map(self._scale.value, visit.children) if value is not None}
        if self._scale.alternates or len(values) < 2:
            return None
        me = visit.run.me
        return {max(values): me, min(values): 3 - me}.get(self._scale.value(visit) or 0)

    def is_misdirected(self, visit: Visit, behaviour: Behaviour) -> bool:
        """Return whether the caller chose a mode that is meant for the other player."""
        if not visit.call.function.is_recursive or visit.moves is None or visit.is_chance:
            return False
        acts_for = defaultdict[Hashable, set[int]](set)
        for other in self._visits:
            is_alike = other.run.me == visit.run.me and other.call.function.is_recursive
            if is_alike and (player := behaviour(other)):
                acts_for[self._mode(other)].add(player)
        mover, own = visit.state.player, acts_for[self._mode(visit)]
        if self._is_told_the_mover(visit):
            return False
        if declared := self._declared(visit, behaviour):
            return (
                declared != mover
                and own <= {declared}
                and (bool(own) or behaviour is not mark_placed)
            )
        return own == {3 - mover} and {mover} in acts_for.values()

    def flags(self, visit: Visit) -> dict[str, object]:
        window, function = visit.call.function.window or (), name_of(visit.call)
        given = visit.call.arguments.items()
        return {n: v for n, v in given if n not in window and len(self._values[function, n]) <= 2}

    def _is_told_the_mover(self, visit: Visit) -> bool:
        """Return whether an argument names the player to move, and changes with each move."""
        below = visit.children[0].call.arguments if visit.children else {}
        side, state = visit.run.side, visit.state
        return any(
            side(value) == state.player and side(below.get(name)) == state.opponent
            for name, value in self.flags(visit).items()
            if isinstance(value, str)
        )

    def _mode(self, visit: Visit) -> Hashable:
        return name_of(visit.call), repr(self.flags(visit))

    def _declared(self, visit: Visit, behaviour: Behaviour) -> int | None:
        """Return the player that a name implies, as in `max_value` or `is_maximising=False`."""
        flags, owner = self.flags(visit), self._scale.owner(visit)
        tokens = [side for value in flags.values() if (side := visit.run.side(value))]
        if behaviour is mark_placed and len(tokens) == 1 and self._is_passed_in_turn(visit):
            return tokens[0]
        named = [(name, value) for name, value in flags.items() if isinstance(value, bool)]
        for name, value in [*named, (visit.call.function.name, True)]:
            if (role := _ROLE.search(name)) and not self._scale.alternates:
                return owner if (role[1].lower() == "max") == value else 3 - owner
        return None

    def _is_passed_in_turn(self, visit: Visit) -> bool:
        """Return whether the player argument is the player to move, and not always the bot."""
        return not any(isinstance(value, bool) for value in self.flags(visit).values()) and (
            len({name_of(v.call) for v in self._visits if v.call.function.is_recursive}) == 1
        )
