"""Following the calls of a bot's own functions, with no change to its code."""

import dis
import inspect
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from noughts.core.state import State
from noughts.search.functions import Function, function_in, is_theirs
from noughts.search.locating import Locator, Reference
from noughts.search.own_boards import Marks
from noughts.search.proxy import RecordingProxy
from noughts.search.windows import Window


@dataclass(slots=True)
class ActiveCall:
    frame: FrameType | None
    function: Function
    nearest: RecordingProxy  # its position, or else that of the nearest caller that has one
    position: RecordingProxy | None = None
    reference: Reference | None = None
    marks: Marks | None = None  # on a board of its own, which may show no legal position
    window: Window | None = None
    reached: dict[Marks, RecordingProxy] = field(default_factory=dict)  # by the calls that it made
    searched: list[State] = field(default_factory=list)  # by those of them that recurse


class Profiler(ABC):
    """Reports each of a bot's calls to a subclass, with the position that the call is about."""

    def __init__(self) -> None:
        self.functions: dict[CodeType, Function | None] = {}  # None for those that are passed over
        self.generators: dict[CodeType, Function] = {}

    @abstractmethod
    def entered(self, call: ActiveCall, caller: ActiveCall) -> None: ...

    @abstractmethod
    def returned(self, call: ActiveCall, result: Any) -> None: ...

    def left_generator(self, frame: FrameType, item: Any) -> None:  # noqa: B027
        """Handle an item from one of the bot's generators, or the generator's end."""

    @contextmanager
    def following(self, root: RecordingProxy) -> Iterator[None]:
        """Follow the calls in this block. A profile function does not disturb a debugger."""
        self.locator = Locator()
        self.stack = stack = [ActiveCall(None, Function("", "", 0, [], False), root, root)]
        functions, generators, previous = self.functions, self.generators, sys.getprofile()

        def profile(frame: FrameType, event: str, result: Any) -> None:
            try:
                if event == "call":
                    if functions.get(frame.f_code, True):
                        self._enter(frame)
                elif frame is stack[-1].frame and event == "return":
                    self.returned(stack.pop(), result)
                elif generators and event == "return" and frame.f_code in generators:
                    self.left_generator(frame, result)
            except Exception:  # as at the recursion limit; it must not pass for the bot's error
                self.stop()

        sys.setprofile(profile)
        try:
            yield
        finally:
            sys.setprofile(previous)

    def stop(self) -> None:
        sys.setprofile(None)

    def _enter(self, frame: FrameType) -> None:
        if frame.f_code not in self.functions:
            self.functions[frame.f_code] = function_in(frame) if self._is_followed(frame) else None
            if _is_own_generator(frame):
                self.generators[frame.f_code] = function_in(frame)
        if function := self.functions[frame.f_code]:
            if not function.is_recursive:
                self._note_recursion(function)
            caller = self.stack[-1]
            call = ActiveCall(frame, function, caller.nearest)
            if function.candidates:
                call.window = function.window_of(*map(frame.f_locals.get, function.candidates))
            self._locate(call, frame, caller)
            self.stack.append(call)
            self.entered(call, caller)

    def _is_followed(self, frame: FrameType) -> bool:
        """Lambdas, comprehensions and generators count as part of the function around them."""
        code = frame.f_code
        is_named = code.co_name.isidentifier() and not code.co_flags & inspect.CO_GENERATOR
        is_special = code.co_name.startswith("__") and code.co_name != "__call__"
        is_the_bot = len(self.stack) == 1 and code.co_name == "<lambda>"
        return is_theirs(frame.f_globals) and (is_the_bot or (is_named and not is_special))

    def _note_recursion(self, function: Function) -> None:
        for index, call in enumerate(self.stack):
            if call.function is function:
                for between in self.stack[index:]:
                    between.function.is_recursive = True
                return

    def _locate(self, call: ActiveCall, frame: FrameType, caller: ActiveCall) -> None:
        near = caller.nearest
        call.reference = self.locator.reference(frame, call.function, near._original)
        found = call.reference and self.locator.read(call.reference)
        if isinstance(found, RecordingProxy):
            call.position = call.nearest = found
        elif found:
            call.marks, call.position = found, caller.reached.get(found)
            if call.position is None:
                call.position = self._reach(near, found)
            if call.position is not None:
                call.nearest = caller.reached[found] = call.position
        if call.nearest is near:  # a helper that makes a child does so for its caller
            call.reached = caller.reached

    def _reach(self, position: RecordingProxy, marks: Marks) -> RecordingProxy | None:
        if (line := self.locator.line(position._original, marks)) is None:
            return None
        for move, state in line:
            position = RecordingProxy(state, position._listener, position, move)
        return position


def _is_own_generator(frame: FrameType) -> bool:
    is_generator = bool(frame.f_code.co_flags & inspect.CO_GENERATOR)
    return is_generator and frame.f_code.co_name.isidentifier() and is_theirs(frame.f_globals)


def is_raising(frame: FrameType) -> bool:
    """Return whether a frame is raising. A profile function sees that as a return of None."""
    return "RETURN" not in dis.opname[frame.f_code.co_code[frame.f_lasti]]
