"""An outside program as a bot. It gets a new process for each game."""

import re
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import inf
from pathlib import Path
from time import perf_counter
from typing import ClassVar, cast

from noughts.core.clock import time_used
from noughts.core.errors import IllegalMove
from noughts.core.state import Move, State, validate_move
from noughts.core.turn import Turn
from noughts.loading import files, lineage
from noughts.loading.environment import SCRIPT
from noughts.loading.loaders import Adaptation, Source
from noughts.outside import builds, protocols
from noughts.outside.child import Child, Ended
from noughts.runners.faults import Fault
from noughts.system.stopwatch import observed

PATIENCE = 10  # seconds to start, and for a move if there is no clock


def bot_for(path: Path) -> Source:
    name = files.name_for(path, None)
    made = type(name, (Program,), {"built": builds.built(path), "__module__": SCRIPT})
    made._noughts_adaptation = Adaptation(path.name, is_outside=True)  # type: ignore[attr-defined]
    return made


class Program:
    built: ClassVar[builds.Built]

    def __init__(self) -> None:
        self.lineage: lineage.Lineage | None = None  # a runner sets this before each call
        self.seconds = 0.0  # its processor time for the last move, under a game's clock
        self._child: Child | None = None
        # A weak reference, so that the process ends as soon as nothing holds this bot.
        exchange = partial(Program._exchange, cast(Program, weakref.proxy(self)))
        self._protocol = protocols.BY_NAME[self.built.protocol](exchange)
        self._turn, self._patience = Turn(), float(PATIENCE)

    def prepare(self, state: State) -> None:
        self.close()
        self._child = child = Child(self.built.run, self.built.folder, print)
        weakref.finalize(self, child.close)
        with self._explained(child):
            self._protocol.begin(state, self.lineage or lineage.of(state))
        self._charged = child.processor_time()

    def __call__(self, state: State, turn: Turn) -> Move:
        if not self._child:
            self.prepare(state)
        child = self._child
        assert child
        self._turn, began = turn, perf_counter()
        allowed = turn.seconds_left if turn.clock_left == inf else turn.clock_left
        self._patience = PATIENCE + (0 if allowed == inf else allowed)  # a runner is stricter
        with self._explained(child):
            text = self._protocol.ask(state, self.lineage or lineage.of(state), turn)
            try:
                move = validate_move(state, text)
            except IllegalMove as error:
                raise Fault("illegal", f"answered with an illegal move. {error}") from None
        if turn.clock_left < inf:  # quick moves slip between the ticks of the ordinary clock
            self.seconds = min(child.processor_time() - self._charged, perf_counter() - began)
            self._charged += self.seconds
        return move

    def _exchange(self, lines: Sequence[str], pattern: str) -> re.Match[str]:
        child = self._child
        assert child
        child.send(*lines)
        deadline = time_used() + self._patience
        while not (found := re.fullmatch(pattern, line := child.read_line(deadline), re.I)):
            if not self._protocol.overhear(line, self._turn):
                print(line)
        return found

    @contextmanager
    def _explained(self, child: Child) -> Iterator[None]:
        """End the program after any failure in this block, and show what it last said."""
        try:
            with observed():
                yield
        except BaseException as error:
            details, is_silent = child.transcript, not isinstance(error, Exception)
            if isinstance(error, Ended):
                is_silent = error.is_late
                error = Fault("time" if is_silent else "error", str(error))
            details = f"{child.likely_cause}\n{details}" if is_silent else details
            vars(error)["details" if isinstance(error, Fault) else "noughts_details"] = details
            self.close()
            raise error from None

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.send(*self._protocol.farewell)
            child.close()
