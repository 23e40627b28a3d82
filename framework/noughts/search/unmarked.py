"""Adds the results and boards of a search without `@traced` to its trace."""

from collections import Counter
from types import FrameType
from typing import Any

from noughts.core.clock import time_used
from noughts.search.arguments import plain
from noughts.search.functions import Function
from noughts.search.profiling import ActiveCall, Profiler, is_raising
from noughts.search.proxy import RecordingProxy
from noughts.search.recorder import Recorder
from noughts.search.tree import Node, NodeCall, Place

IDLE_CALLS = 300  # in which a helper has shown no new position, after which it is passed over


class UnmarkedSearch(Profiler):
    """Follows a search's calls. That is slow, so it stops at `deadline` to let the bot finish."""

    def __init__(self, recorder: Recorder, deadline: float) -> None:
        super().__init__()
        self._recorder, self._deadline = recorder, deadline
        recorder.is_profiled = True
        self._idle, self._leads_on = Counter[Function](), set[Function]()
        self._open: dict[FrameType, NodeCall] = {}
        self._valued: list[Node] | None = []  # None once results prove to be for other positions

    def entered(self, call: ActiveCall, caller: ActiveCall) -> None:
        function, position = call.function, call.position
        if self._recorder.method != "reads" or time_used() > self._deadline:
            self.stop()
            return
        if position is not None and (call.marks or function.is_recursive):
            position._read()
            if call.marks and position._node:
                position._node.judged = self._recorder.has_own_board = True
        if position is not None and (function.is_recursive or caller.frame is None):
            self._note_call(call, caller, position)
        if function.is_recursive:
            if position is not None and (window := call.window):
                self._recorder.node_of(position).window = window
            caller.reached.pop(call.marks or (), None)  # a second search of it is a second visit
        elif position is not None and position is not caller.nearest and call.marks:
            self._leads_on.add(function)
        elif function not in self._leads_on and len(self.stack) > 3 and call.frame:
            self._idle[function] += 1
            if self._idle[function] > IDLE_CALLS:
                self.functions[call.frame.f_code] = None

    def _note_call(self, call: ActiveCall, caller: ActiveCall, position: RecordingProxy) -> None:
        """Give a node the outermost call about its position."""
        is_outermost = position is not caller.nearest or caller.frame is None
        if not (call.frame and is_outermost):
            return
        if (node := self._recorder.node_of(position)).depth <= self._recorder.store.deepest:
            given = {
                name: plain(call.frame.f_locals.get(name)) for name in call.function.parameters
            }
            site = caller.frame and Place.of(caller.frame)
            node.call = self._open[call.frame] = NodeCall(call.function, given, site)

    def returned(self, call: ActiveCall, result: Any) -> None:
        if (
            call.frame
            and (noted := self._open.pop(call.frame, None))
            and not is_raising(call.frame)
        ):
            noted.returned_at, noted.result = call.frame.f_lineno, plain(result)
        if not call.function.is_recursive or call.position is None or self._valued is None:
            return
        if self._repeats(call.position, caller=self.stack[-1]):
            for node in self._valued:
                node.result = None
            self._valued = None
            return
        node = self._recorder.node_of(call.position)
        if result is not None and (node.parent or not isinstance(result, int)):  # or the move
            node.result = result.copy() if isinstance(result, list | dict) else result
            self._valued.append(node)

    def _repeats(self, position: RecordingProxy, caller: ActiveCall) -> bool:
        """Return whether the function seems to take a position and a move to play there."""
        caller.searched.append(position._original)
        is_third = caller.searched[-3:].count(position._original) == 3
        return is_third and caller.function.is_recursive and position is not caller.nearest

    def stop(self) -> None:
        super().stop()
        if self._recorder.method == "reads":
            self._recorder.break_off(self.stack[-1].nearest)
