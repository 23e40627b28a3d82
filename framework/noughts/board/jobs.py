"""Runs a board's slow work in background threads, so that the board still responds to clicks."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from noughts.system.capabilities import has_threads
from noughts.system.timeouts import POLL, Interrupted, interrupt

PAUSE = 0.15  # seconds before a job starts, so that the last move is drawn first
GRACE = 1.0  # seconds for a cancelled job to stop by itself
KEPT = 2000  # characters of what a bot prints


class Job:
    """Calls `work`, stores its result or exception, then calls `done` unless it was cancelled."""

    def __init__(self, work: "Callable[[Job], Any]", done: "Callable[[Job], None]") -> None:
        self.result: Any = None
        self.error: BaseException | None = None
        self.on_cancel: Callable[[], None] = lambda: None
        self.may_be_forced = False  # true only while it runs code that may never return
        self.printed = ""  # the last `KEPT` characters printed
        self._work, self._done = work, done
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run_later, daemon=True)

    def wanted(self) -> bool:
        return not self._cancelled.is_set()

    def note_printed(self, text: str) -> int:
        self.printed = (self.printed + text[-KEPT:])[-KEPT:]
        return len(text)

    def start(self, inline: bool) -> None:
        if inline or not has_threads():
            self._run()
        else:
            self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()
        self.on_cancel()
        if self._thread.is_alive():
            threading.Thread(target=self._force, daemon=True).start()

    def _force(self) -> None:
        """Keep interrupting the thread until it ends, since a bare `except:` may catch that."""
        self._thread.join(GRACE)
        while self._thread.is_alive():
            if self.may_be_forced:
                interrupt(self._thread)
            self._thread.join(POLL)

    def _run_later(self) -> None:
        with suppress(Interrupted):
            if not self._cancelled.wait(PAUSE):
                self._run()

    def _run(self) -> None:
        try:
            self.result = self._work(self)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self.error = error
        if self.wanted():
            self._done(self)
