"""A log of the calls that a bot makes in one move, as plain data that can leave its process."""

from __future__ import annotations

import linecache
from dataclasses import dataclass, fields, replace
from types import FrameType
from typing import Any

from noughts.search.arguments import plain
from noughts.search.functions import Function
from noughts.search.own_boards import Marks
from noughts.search.profiling import ActiveCall, Profiler, is_raising
from noughts.search.proxy import RecordingProxy
from noughts.system.timeouts import Interrupted


@dataclass(eq=False)
class Call:
    function: Function
    caller: Call | None
    called_at: int  # the line in its caller
    arguments: dict[str, Any]
    moves: tuple[str, ...] | None  # from the root to its position, if it has one that is legal
    board: Marks | None  # one of its own, on the way in
    board_after: Marks | None = None
    returned_at: int = 0  # stays 0 if it was stopped
    raised: bool = False
    result: Any = None
    result_board: Marks | None = None

    @property
    def has_returned(self) -> bool:
        return bool(self.returned_at) and not self.raised


@dataclass
class CallLog:
    calls: list[Call]  # in the order in which they began
    tokens: list[tuple[Any, str | None]]  # what each stands for on the bot's own board
    order: list[int]  # for each of the game's cells, its place on that board
    sources: dict[str, list[str]]  # the lines of each file
    played: str | None = None
    error: str = ""  # what it did in place of playing
    unset_variable: str | None = None  # the name in its NameError
    unset_attribute: str | None = None  # the name in its AttributeError


class CallLogger(Profiler):
    """Logs a bot's calls, and raises `Interrupted` after `most` of them."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most, self._calls, self._open = most, list[Call](), list[Call]()
        self._yielded: dict[FrameType, list[Any]] = {}

    def entered(self, call: ActiveCall, caller: ActiveCall) -> None:
        assert call.frame
        given = {name: plain(call.frame.f_locals.get(name)) for name in call.function.parameters}
        moves = None if call.position is None else _moves_to(call.position)
        above, line = (self._open[-1], caller.frame.f_lineno) if caller.frame else (None, 0)
        self._calls.append(Call(call.function, above, line, given, moves, call.marks))
        self._open.append(self._calls[-1])
        if len(self._calls) > self._most:
            raise Interrupted

    def returned(self, call: ActiveCall, result: Any) -> None:
        assert call.frame
        logged = self._open.pop()
        logged.result, logged.returned_at = plain(result), call.frame.f_lineno or call.function.line
        logged.raised = result is None and is_raising(call.frame)
        if call.reference and isinstance(after := self.locator.read(call.reference), tuple):
            logged.board_after = after
        if not isinstance(result, int | float | None):
            logged.result_board = self.locator.marks_in(result, call.nearest._original)

    def left_generator(self, frame: FrameType, item: Any) -> None:
        """Log a finished generator as a call that returned all of its items."""
        if is_raising(frame):  # as a yield also seems to be
            self._yielded.setdefault(frame, []).append(item)
        elif self._open and (outer := self.stack[-1].frame):
            function, caller = self.generators[frame.f_code], self._open[-1]
            given = {name: plain(frame.f_locals.get(name)) for name in function.parameters}
            call = Call(function, caller, outer.f_lineno, given, caller.moves, None)
            call.result, call.returned_at = plain(self._yielded.pop(frame, [])), frame.f_lineno
            self._calls.append(call)

    def log(
        self, played: str | None = None, error: str = "", cause: BaseException | None = None
    ) -> CallLog:
        readers = list(self.locator.readers.values())
        tokens = [(plain(t), mark) for reader in readers for t, mark in reader.marks.items()]
        files = {call.function.file for call in self._calls}
        sources = {file: linecache.getlines(file) for file in files}
        order = readers[0].order if readers else []
        variable = cause.name if type(cause) is NameError else None
        attribute = cause.name if isinstance(cause, AttributeError) else None
        return CallLog(self._calls, tokens, order, sources, played, error, variable, attribute)


def _moves_to(position: RecordingProxy) -> tuple[str, ...]:
    moves = []
    while (above := position._above) is not None:
        moves.append(above._original.notation(position._last_move))
        position = above
    return tuple(moves[::-1])


def pack(log: CallLog) -> dict[str, Any]:
    functions = {function: n for n, function in enumerate({c.function: 0 for c in log.calls})}
    numbers: dict[Call | None, int] = {call: n for n, call in enumerate(log.calls)}
    calls = [
        [functions[call.function], numbers.get(call.caller), *list(vars(call).values())[2:]]
        for call in log.calls
    ]
    names = [one.name for one in fields(Function) if not one.name.startswith("_")]
    rows = [{name: getattr(function, name) for name in names} for function in functions]
    return vars(log) | {"calls": calls, "functions": rows}


def unpack(data: dict[str, Any]) -> CallLog:
    functions = [Function(**function) for function in data.pop("functions")]
    calls: list[Call] = []
    for function, caller, *facts in data["calls"]:
        above = None if caller is None else calls[caller]
        calls.append(Call(functions[function], above, *map(_with_tuples, facts)))
    return replace(CallLog(**data), calls=calls)


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
