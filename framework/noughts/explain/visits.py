"""A bot's calls as a tree of the positions that its search visited."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

from noughts.core.optional import chances
from noughts.core.state import State
from noughts.search.call_log import Call, CallLog
from noughts.search.results import Key, numbers_in, value_in, value_key
from noughts.search.windows import Window

Name = tuple[str, int]  # a function's name and first line, which stay the same from run to run


def name_of(call: Call) -> Name:
    return call.function.name, call.function.line


class Run:
    """What the bot did in one position."""

    root: Visit | None = None  # the call of the bot itself

    def __init__(self, state: State, moves: Sequence[str], log: CallLog) -> None:
        self.state, self.moves, self.log, self.me = state, moves, log, state.player
        self.visits: list[Visit] = []
        self.callees = defaultdict[Call | None, list[Call]](list)
        for call in log.calls:
            self.callees[call.caller].append(call)
        self._states = {tuple[str, ...](): state}

    def state_of(self, call: Call) -> State | None:
        return None if call.moves is None else self.after(call.moves)

    def after(self, moves: tuple[str, ...]) -> State:
        if moves not in self._states:
            before = self.after(moves[:-1])
            self._states[moves] = before.play(before.parse(moves[-1]))
        return self._states[moves]

    @cached_property
    def _sides(self) -> dict[Any, int]:
        marks = {self.state.mark(player): player for player in (1, 2) if self.state.mark(player)}
        own = {token: marks[mark] for token, mark in self.log.tokens if mark in marks}
        return marks | own if any(call.board for call in self.visited) else {1: 1, 2: 2, **marks}

    @cached_property
    def states(self) -> set[State]:
        return {visit.state for visit in self.visits if visit.moves}

    @property
    def chooser(self) -> Visit | None:
        """The call that searched the moves of the root position."""
        return next((v for v in reversed(self.visits) if v.moves == () and v.children), None)

    @property
    def visited(self) -> Iterator[Call]:
        return (visit.call for visit in self.visits)

    def side(self, value: Any) -> int | None:
        """Return the player that a value stands for in this bot's code."""
        is_token = isinstance(value, str | int | float) and not isinstance(value, bool)
        return self._sides.get(value) if is_token else None

    def below(self, call: Call) -> Iterator[Call]:
        """Yield a call and everything that it called, each after its own callees."""
        for callee in self.callees[call]:
            yield from self.below(callee)
        yield call


@dataclass(eq=False)
class Visit:
    """A call of a search function: one that recurses, or calls one that does."""

    run: Run
    call: Call
    parent: Visit | None
    moves: tuple[str, ...] | None  # from the root; None if its board shows no legal position
    value: float | None = None
    calls: list[Visit] = field(default_factory=list)
    helpers: list[Call] = field(default_factory=list)  # the other functions that it called
    preamble: list[Call] = field(default_factory=list)  # its parent's helpers, just before it

    @cached_property
    def state(self) -> State:
        assert self.moves is not None
        return self.run.after(self.moves)

    @property
    def is_chance(self) -> bool:
        return self.moves is not None and bool(chances(self.state))

    @property
    def ply(self) -> int:
        return len(self.moves or ())

    @property
    def move(self) -> str:
        return self.moves[-1] if self.moves else ""

    @property
    def is_delegate(self) -> bool:
        """Whether the call was given the same position as its parent."""
        return self.parent is not None and self.moves == self.parent.moves is not None

    @property
    def is_one_move_on(self) -> bool:
        return bool(self.parent and self.moves and self.moves[:-1] == self.parent.moves)

    @cached_property
    def children(self) -> list[Visit]:
        """The last search of each move, as some are searched again, deeper or in a new window."""
        last = {visit.move: visit for visit in self.calls if visit.is_one_move_on}
        return [visit for visit in self.calls if last.get(visit.move) is visit]

    @property
    def delegate(self) -> Visit | None:
        return next((visit for visit in reversed(self.calls) if visit.is_delegate), None)

    @property
    def skipped(self) -> list[str]:
        searched = {child.move for child in self.children}
        return [m for m in map(self.state.notation, self.state.legal_moves) if m not in searched]

    @property
    def played(self) -> Visit | None:
        """For a call at the root, the search of the move that the bot then played."""
        return next((child for child in self.children if child.move == self.run.log.played), None)

    @cached_property
    def window(self) -> Window | None:
        """The α and β that the call was given, in the bot's own numbers."""
        bounds = [self.call.arguments[name] for name in self.call.function.window or ()]
        return Window(*bounds) if bounds and {*map(type, bounds)} <= {int, float} else None

    @property
    def is_max(self) -> bool:
        """Whether the player at the root is to move."""
        return self.state.player == self.run.me

    @property
    def unsearched(self) -> dict[str, State]:
        """The position after each move that was skipped."""
        return {move: self.run.after((*(self.moves or ()), move)) for move in self.skipped}

    @property
    def may_use_a_cache(self) -> bool:
        """Whether a skipped move leads to a position that the run visited elsewhere."""
        return not self.run.states.isdisjoint(self.unsearched.values())

    @property
    def path(self) -> list[Visit]:
        return [*(self.parent.path if self.parent else ()), self]

    @property
    def has_returned(self) -> bool:
        return self.call.has_returned


def build_visits(runs: Sequence[Run]) -> None:
    """Build each run's tree of visits. A function's role is decided from all the runs."""
    calls = [(run, call) for run in runs for call in run.log.calls]
    _play_given_moves(calls)
    searching = _search_calls([call for _, call in calls], _never_updated(calls))
    below = {call: [c for c in run.callees[call] if c in searching] for run, call in calls}
    keys = _value_keys(searching, below)
    wrappers = _wrappers(searching, below)

    def add(run: Run, call: Call, parent: Visit | None) -> Visit:
        moves = call.moves if call.moves is not None or call.board or not parent else parent.moves
        visit = Visit(run, call, parent, moves if parent else ())
        visit.value = value_in(call.result, keys.get(name_of(call)))
        run.visits.append(visit)
        waiting, since = run.callees[call][::-1], 0
        while waiting:
            if (callee := waiting.pop()) not in searching:
                visit.helpers.append(callee)
            elif name_of(callee) in wrappers:
                waiting += run.callees[callee][::-1]
            elif len(visit.path) < 200:  # a recursion without end is seen long before that
                visit.calls.append(add(run, callee, visit))
                visit.calls[-1].preamble, since = visit.helpers[since:], len(visit.helpers)
        return visit

    for run in runs:
        if outermost := run.callees[None]:
            run.root = add(run, outermost[-1], None)


def _play_given_moves(calls: list[tuple[Run, Call]]) -> None:
    """If a search is given a position and a move, take each call to be about the next position.

    That is so if the calls of each loop get one position, and each goes on to a different one.
    """
    next_to, has_loops = dict[Call, Call](), False
    for run, call in calls:
        loop = [one for one in run.callees[call] if one.function.is_recursive and one.has_returned]
        if len({one.moves for one in loop}) > 1:
            return
        has_loops |= len(loop) > 1
        for one in loop:
            later = (c for c in run.callees[one] if c.moves and c.moves[:-1] == one.moves)
            if after := next(later, None):
                next_to[one] = after
        if len(loop) > 1 and len({next_to[one].moves for one in loop if one in next_to}) < len(
            loop
        ):
            return
    places = [(call, c.moves, c.board) for call, c in next_to.items() if has_loops]
    for call, moves, board in places:
        call.moves, call.board, call.board_after = moves, board, None


def _search_calls(calls: list[Call], loops: set[Name]) -> set[Call]:
    """Return the search's calls. A function that recurses only to copy a board is a helper."""
    recursive = {name_of(call) for call in calls if call.function.is_recursive}
    valued = {name_of(call) for call in calls if not call.result_board and _may_be_value(call)}
    names = (recursive & valued | loops) - {name_of(call) for call in calls if call.result_board}
    for call in reversed(calls):
        if name_of(call) in names and call.caller:
            names.add(name_of(call.caller))
    return {call for call in calls if name_of(call) in names}


def _never_updated(calls: list[tuple[Run, Call]]) -> set[Name]:
    """Searches that have lost their recursive call, and so return the best value's first setting.

    In an open game that is always one large number, which a test for the end could also be. But
    such a test gives a small number, and is given finished games too.
    """
    results, sees_ends = defaultdict[Name, Counter[float]](Counter), set[Name]()
    for run, call in calls:
        if call.returned_at and (state := run.state_of(call)) is not None:
            if state.is_over:
                sees_ends.add(name_of(call))
            else:
                size = abs(call.result) if type(call.result) in (int, float) else 0
                results[name_of(call)][size] += 1
    constant = {
        n: size for n, [size, *more] in results.items() if not more and results[n][size] > 4
    }
    if not any(call.function.is_recursive for _, call in calls):
        sees_ends = {name for name in sees_ends if constant.get(name, 0) < 10}
    return {n for n, size in constant.items() if size == inf or (size > 1 and n not in sees_ends)}


def _may_be_value(call: Call) -> bool:
    return call.result is None or bool(numbers_in(call.result))


def _value_keys(searching: set[Call], below: dict[Call, list[Call]]) -> dict[Name, Key]:
    results = defaultdict[Name, list[tuple[Any, list[Any]]]](list)
    for call in filter(searching.__contains__, below):
        results[name_of(call)].append((call.result, [callee.result for callee in below[call]]))
    return {name: value_key(found[:3000]) for name, found in results.items()}


def _wrappers(searching: set[Call], below: dict[Call, list[Call]]) -> set[Name]:
    """Return the functions that only pass one move of their caller's loop to the search."""
    looped, branching = set[Name](), set[Name]()
    for call in searching:
        alike = Counter(
            name_of(c) for c in below[call] if c.moves in (call.moves, None) and not c.raised
        )
        looped |= {name for name, count in alike.items() if count > 1}
        if len(below[call]) > 1 or any(c.moves == call.moves for c in below[call]):
            branching.add(name_of(call))
    return looped - branching
