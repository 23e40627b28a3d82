"""The boundary between a teacher's test and a student's code, which share one process.

Each side runs in its own `Environment`, with its own working folder and modules. The test gets the
student's real classes and objects, so a trace function notices when their code begins to run.
"""

import inspect
import struct
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from traceback import walk_stack
from types import FrameType, MethodType
from typing import IO, Any

from noughts.judge.own_work import MOST_EVENTS
from noughts.loading.environment import Environment
from noughts.plugins.built_in import does_the_work

_RECORD = struct.Struct("ddd??")


@dataclass
class Timesheet:
    """Which side has had the time. It is kept in a file, so that it outlasts a crash."""

    since: float  # when the side that is running now began
    test: float = 0
    student: float = 0
    in_student: bool = False
    was_traced: bool = False  # some of the student's code ran under the trace function

    @classmethod
    def read(cls, path: Path) -> "Timesheet":
        """Return the stored timesheet, with the time since its last entry added."""
        stored = path.read_bytes() if path.exists() else b""
        sheet = cls(*_RECORD.unpack(stored)) if stored else cls(time.monotonic())
        sheet.switch(sheet.in_student)
        return sheet

    def switch(self, to_student: bool) -> None:
        now = time.monotonic()
        if self.in_student:
            self.student += now - self.since
        else:
            self.test += now - self.since
        self.since, self.in_student = now, to_student

    def write(self, file: IO[bytes]) -> None:
        file.seek(0)
        file.write(_RECORD.pack(*vars(self).values()))


class Boundary:
    """`record` is an unbuffered file for the `Timesheet`."""

    def __init__(self, test: Environment, student: Environment, record: IO[bytes]) -> None:
        self.test, self.student, self._record = test, student, record
        self.borrows, self._events = False, 0
        self._sheet = Timesheet(time.monotonic())
        self._owners: dict[str, Environment | None] = {}  # by the file of a module
        self._visitors: set[int] = set()  # the threads that are running the student's code
        self._visit, self._lock = ExitStack(), threading.RLock()

    def call(self, test: Callable[[Any], object], function: Callable[..., Any]) -> object:
        """Call the test with the student's function."""
        is_plain = inspect.isroutine(function) or isinstance(function, partial)
        self._note(in_student=False)
        given, tracer = self._untraced(function) if is_plain else function, sys.gettrace()
        with self.test.active():
            try:
                threading.settrace(self._on_call)
                sys.settrace(self._on_call)
                return test(given)
            finally:
                sys.settrace(tracer)
                self._leave()  # a RecursionError in the trace function switches tracing off
                threading.settrace(None)

    def owner(self, frame: FrameType) -> Environment | None:
        """Return the side whose code a frame runs. A library's code has no side."""
        names = frame.f_globals
        for side in self.student, self.test:
            if names is vars(side.module):
                return side
        if not isinstance(file := names.get("__file__"), str):
            return None
        if file not in self._owners:
            nearest = max(self.test, self.student, key=lambda side: side.nearness(Path(file)))
            self._owners[file] = nearest if nearest.nearness(Path(file)) else None
        return self._owners[file]

    def blame_student(self) -> None:
        """Record that the run has ended in the student's code."""
        self._note(in_student=True)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        if threading.get_ident() in self._visitors or self.owner(frame) is not self.student:
            return None
        self._sheet.was_traced = True
        self._enter()
        frame.f_trace_lines = False
        return self._on_return

    def _on_return(self, frame: FrameType, event: str, _: object) -> Any:
        if event != "return":  # which is also the event for a `yield`, and for leaving by an error
            return self._on_return
        frame.f_trace = None  # the student's own code may be the next to resume a generator
        self._leave()
        return None

    def _untraced(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Return a stand-in that calls a function without the trace function, which is slow."""

        def call(_: object, /, *arguments: object, **named: object) -> Any:
            if threading.get_ident() in self._visitors:
                return function(*arguments, **named)
            tracer = sys.gettrace()
            sys.settrace(None)
            try:
                self._enter()
                return function(*arguments, **named)
            finally:
                self._leave()
                sys.settrace(tracer)

        class StandIn:
            __call__ = call

            def __getattribute__(self, name: str) -> Any:
                return getattr(function, name)

            def __setattr__(self, name: str, value: object) -> None:
                setattr(function, name, value)

            def __get__(self, instance: object, owner: type | None = None) -> Any:
                return self if instance is None else MethodType(self, instance)

            def __repr__(self) -> str:
                return repr(function)

        return StandIn()

    def _enter(self) -> None:
        """Switch to the student's side. A test that captures printing goes on capturing it."""
        with self._lock:
            self._visitors.add(threading.get_ident())
            if len(self._visitors) == 1:
                stdout, stderr = sys.stdout, sys.stderr
                self._visit.enter_context(self.student.active())
                self._visit.enter_context(redirect_stdout(stdout))
                self._visit.enter_context(redirect_stderr(stderr))
                threading.settrace(None)  # a thread of the student's must not switch sides
                if self._events < MOST_EVENTS:
                    self._visit.callback(sys.setprofile, sys.getprofile())
                    sys.setprofile(self._look_for_borrowing)
                self._note(in_student=True)

    def _look_for_borrowing(self, frame: FrameType, event: str, _: object) -> None:
        """Note a built-in bot that the student's code calls. The test's own code may call one."""
        self._events += 1
        if self._events > MOST_EVENTS:
            sys.setprofile(None)
        elif event == "call" and does_the_work(frame.f_globals.get("__name__") or ""):
            owners = (self.owner(caller) for caller, _ in walk_stack(frame))
            self.borrows |= next(filter(None, owners), None) is self.student

    def _leave(self) -> None:
        with self._lock:
            self._visitors.discard(threading.get_ident())
            if not self._visitors:
                self._note(in_student=False)
                threading.settrace(self._on_call)
                self._visit.close()

    def _note(self, in_student: bool) -> None:
        self._sheet.switch(in_student)
        self._sheet.write(self._record)
