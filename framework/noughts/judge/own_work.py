"""Detects an answer that hands its work to a built-in bot, or to the solver."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from traceback import walk_stack
from types import FrameType

from noughts.judge.attempt import NotYet
from noughts.judge.report import Finding
from noughts.plugins.built_in import does_the_work, is_ours
from noughts.search.functions import is_theirs
from noughts.system.timeouts import Interrupted

MOST_EVENTS = 20_000  # profiling is slow, and the first calls are enough


class Callees:
    def __init__(self) -> None:
        self.borrows = False  # a built-in bot or the solver was called
        self.recurses = False  # a function of the learner's was three calls deep in itself

    @contextmanager
    def listening(self, interrupts: bool = False) -> Iterator[None]:
        """Follow the first calls in this block. With `interrupts`, then raise `Interrupted`."""
        previous, events = sys.getprofile(), count()

        def profile(frame: FrameType, event: str, _: object) -> None:
            if event == "call":
                self._note(frame)
            # At any event but a call, the code might be about to release a lock.
            if next(events) > MOST_EVENTS and event == "call":
                sys.setprofile(previous)
                if interrupts:
                    raise Interrupted

        sys.setprofile(profile)
        try:
            yield
        finally:
            sys.setprofile(previous)

    def note_caller(self) -> None:
        """Note the built-in code, if any, that is using a state. This is cheap at any time."""
        frame: FrameType | None = sys._getframe(1)
        while frame and not self.borrows and is_ours(module := _module_of(frame)):
            self.borrows, frame = does_the_work(module), frame.f_back

    def _note(self, frame: FrameType) -> None:
        self.borrows |= does_the_work(_module_of(frame))
        if not self.recurses and is_theirs(frame.f_globals):
            depth = sum(caller.f_code is frame.f_code for caller, _ in walk_stack(frame))
            self.recurses = depth >= 3


def _module_of(frame: FrameType) -> str:
    return frame.f_globals.get("__name__") or ""


def borrowed_by(name: str) -> Finding:
    message = (
        f"{name} hands its work to a built-in bot, or to the solver, so it earns nothing here."
    )
    return Finding(f"{message} This part asks for your own.", "not-own-work")


@contextmanager
def own_work() -> Iterator[Callees]:
    """Refuses an answer that hands its work to a built-in bot, or to the solver, in this block."""
    log = Callees()
    with log.listening():
        yield log
    if log.borrows:
        raise NotYet("It hands its work to a built-in bot, or to the solver. Write your own.")
