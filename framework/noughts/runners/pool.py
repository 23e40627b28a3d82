"""A pool of runners for submitted bots, each in its own process where Python allows that.

A process is reused between games, but only for the same bot, so one bot cannot affect another.
"""

import pickle
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

from noughts.core.state import State
from noughts.runners.bundle import BotBundle, OnArrival, pickled
from noughts.runners.process import WorkerProcess
from noughts.runners.process_runner import ProcessRunner
from noughts.runners.runner import Runner
from noughts.runners.scratch import ScratchRunner
from noughts.system.capabilities import can_isolate

IDLE_MEMORY = 2500  # MB, for all the processes that are waiting for their next game


class RunnerPool:
    """Provides runners for games from `opening`, with `memory` MB each. It is thread-safe."""

    def __init__(self, opening: State, memory: int) -> None:
        self.opening, self._memory = opening, memory
        self._pickled = pickled(opening, "The variant") if can_isolate() else b""
        # Each one's size in MB, least recently used first.
        self._idle: dict[ProcessRunner, float] = {}
        self._busy: set[ProcessRunner] = set()
        self._lock = threading.Lock()
        self._closed = False

    def sendable(self, argument: object) -> object:
        """Return an argument for `Runner.call`, with the opening replaced by its pickled form."""
        if argument is self.opening and self._pickled:
            return OnArrival(pickle.loads, (self._pickled,))
        return argument

    @contextmanager
    def runner(self, bundle: BotBundle) -> Iterator[Runner]:
        """Lend a runner for one game, or for one side of a check."""
        if not can_isolate():
            with closing(ScratchRunner(bundle, bundle.loading_limit)) as inline:
                yield inline
            return
        runner = self._take(bundle)
        try:
            yield runner
        except BaseException:
            runner.process.close()  # it may be in the middle of a move
            raise
        finally:
            self._give_back(runner)

    def _take(self, bundle: BotBundle) -> ProcessRunner:
        with self._lock:
            if self._closed:
                raise InterruptedError
            runner = next((one for one in reversed(self._idle) if one.name == bundle.name), None)
            runner = runner or ProcessRunner(bundle, self._pickled, WorkerProcess(self._memory))
            self._idle.pop(runner, None)
            self._busy.add(runner)
            return runner

    def _give_back(self, runner: ProcessRunner) -> None:
        runner.reset()
        size = runner.process.size_if_idle()
        with self._lock:
            self._busy.remove(runner)
            spent = [runner] if size is None or self._closed else []
            if size is not None and not spent:
                self._idle[runner] = size
            while sum(self._idle.values()) > IDLE_MEMORY:
                spent.append(oldest := next(iter(self._idle)))
                del self._idle[oldest]
        for one in spent:
            one.process.close()

    def close(self) -> None:
        """End every process, even in the middle of a game."""
        with self._lock:
            self._closed = True
            idle, busy = list(self._idle), list(self._busy)
            self._idle.clear()
        for runner in busy:
            runner.process.kill()
        for runner in idle:
            runner.process.close()
