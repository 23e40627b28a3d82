"""Runs the server's bots and coach in worker processes, so that they cannot block a room."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from noughts.arena.table import MoveRequest
from noughts.board.jobs import Job
from noughts.board.scheduler import Backend
from noughts.core.state import State
from noughts.loading.bots import BotConfig
from noughts.runners import faults
from noughts.runners.bundle import BotBundle, pickled
from noughts.runners.process import WorkerProcess
from noughts.runners.process_runner import ProcessRunner
from noughts.runners.runner import COMPILING, Clock, Reply, Runner
from noughts.server.limits import MOST_PROCESSES, THINKING
from noughts.system.capabilities import cores
from noughts.views.pictures.search_tree import search_tree


class Workers(Backend):
    """A pool of processes that all visitors share. A bot keeps one process for its whole game."""

    heeds_limit = False

    def __init__(self) -> None:
        super().__init__(search_tree)
        count = max(4, min(2 * cores(), MOST_PROCESSES))
        processes = (WorkerProcess(low_priority=True) for _ in range(count))
        self._locks = {process: threading.Lock() for process in processes}

    def new_runner(self, config: BotConfig, opening: State) -> Runner:
        bundle = BotBundle(config.name, config.name, installed=True)
        process = min(self._locks, key=lambda process: len(process.users))
        return ProcessRunner(bundle, pickled(opening, "The variant"), process)

    def ask(self, request: MoveRequest, job: Job, limit: float) -> Reply:
        assert isinstance(request.runner, ProcessRunner)
        with self._reserved(request.runner.process, job):
            request.prepare()
            return request.think(Clock(THINKING, 5 * THINKING))

    def compute(self, function: Callable[..., Any], arguments: Sequence[Any], job: Job) -> Any:
        process = min(self._locks, key=lambda one: (self._locks[one].locked(), len(one.users)))
        with self._reserved(process, job), faults.as_errors("It"):
            return process.ask("call", COMPILING / 2, function, *arguments)

    @contextmanager
    def _reserved(self, process: WorkerProcess, job: Job) -> Iterator[None]:
        with self._locks[process]:
            if not job.wanted():
                raise InterruptedError
            yield

    def close(self) -> None:
        for process in self._locks:
            process.close()
