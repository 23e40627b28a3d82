"""Processes that do the server's thinking, so that no bot or coach can hold up a room."""

import queue
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.runners.bundle import BotBundle, pickled
from noughts.runners.faults import Fault
from noughts.runners.process import STARTING, BotProcess
from noughts.server.limits import THINKING
from noughts.tournaments.executors import cores


class Thinkers:
    def __init__(self) -> None:
        self._all = [
            BotProcess(BotBundle("", installed=True), pickled(None, ""))
            for _ in range(max(4, 2 * cores()))
        ]
        self._free: queue.LifoQueue[BotProcess] = queue.LifoQueue()  # the warmest first
        for thinker in self._all:
            self._free.put(thinker)

    @contextmanager
    def _one(self, name: str, wanted: Callable[[], bool]) -> Iterator[BotProcess]:
        thinker = self._free.get()
        try:
            if not wanted():
                raise InterruptedError
            if not thinker.alive:
                thinker.start()
                thinker.give_way()
            yield thinker
        except Fault as fault:
            raise NoughtsError(fault.sentence(name)) from None
        finally:
            self._free.put(thinker)

    def move(self, spec: str, state: State, wanted: Callable[[], bool]) -> str:
        with self._one(spec, wanted) as thinker:
            thinker.ask("hello", STARTING, [], pickled(state, "The variant"))
            thinker.ask("take", STARTING, BotBundle(spec, spec, installed=True))
            thinker.load(str(random.random()))
            return str(thinker.ask("move", 5 * THINKING, [], THINKING)["move"])

    def call(
        self, function: Callable[..., Any], arguments: Sequence[Any], wanted: Callable[[], bool]
    ) -> Any:
        with self._one("It", wanted) as thinker:
            return thinker.ask("call", STARTING / 2, function, *arguments)["result"]

    def close(self) -> None:
        for thinker in self._all:
            thinker.close()
