"""Runs a bot in a worker process. This limits accidents, but is not a security sandbox."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from noughts.loading.notebook_run import Skip
from noughts.runners import faults
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.process import WorkerProcess
from noughts.runners.runner import Clock, Position, Reply, Runner
from noughts.runners.seeding import Seed

REQUEST_TIMEOUT = 10  # seconds for a request that runs none of the bot's code
MOST_AVOIDED = 10  # statements of one notebook
_keys = count()


class ProcessRunner(Runner):
    """Runs a bot in `process`, which only the server shares. `opening` is a pickled state."""

    def __init__(self, bundle: BotBundle, opening: bytes, process: WorkerProcess) -> None:
        super().__init__(bundle.name)
        self.bundle, self.process, self._opening = bundle, process, opening
        self._key = next(_keys)
        self._is_in_process = False
        self._seed: Seed | None = None
        self._unsent_seed: Seed | None = None  # sent with the next request
        self._skipped: list[Skip] = []
        process.users[self._key] = self

    def on_process_end(self) -> None:
        self._is_in_process = False
        self.reset()

    def seed(self, seed: Seed) -> None:
        self._seed = self._unsent_seed = seed

    def skipped(self) -> list[Skip]:
        return self._skipped

    def stray_threads(self) -> list[str]:
        with suppress(Fault):
            return list(self._ask("stray_threads", REQUEST_TIMEOUT)) if self._is_in_process else []
        return []

    def _load(self) -> None:
        """Load the bot. If a notebook statement ends the process, retry without that statement."""
        while True:
            try:
                return self._load_once()
            except Fault as fault:
                avoid = self.bundle.avoid
                if not fault.fatal or fault.statement is None or len(avoid) >= MOST_AVOIDED:
                    raise
                slow = f"ran for over {self.bundle.loading_limit:g} s"
                avoid[fault.statement] = slow if fault.kind == "time" else fault.message

    def _load_once(self) -> None:
        if not self._is_in_process:
            keep = set(self.process.users)
            self.process.set_up("add_bot", self._key, self.bundle, self._opening, keep)
            self._is_in_process, self._unsent_seed = True, self._seed
        try:
            self._ask("load", self.bundle.loading_limit, on_timeout=faults.slow_to_load)
        finally:
            if self.bundle.cells and self._is_in_process:
                self._skipped = [Skip(*one) for one in self._ask("skipped", REQUEST_TIMEOUT)]

    def _prepare(self, position: Position) -> bool:
        limit = self.bundle.loading_limit
        return bool(self._ask("prepare", limit, position.moves, on_timeout=faults.slow_to_prepare))

    def _move(self, position: Position, clock: Clock) -> Reply:
        answer = self._ask("move", clock.limit, position.moves, clock.seconds, clock.left)
        # The worker has checked the move, but a bot may have tampered with the worker.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            text, facts = answer
            if (move := position.state.parse(text)) in position.state.legal_moves:
                return Reply(move, float(facts["seconds"]), facts)
        raise Fault("illegal", "played an illegal move.")

    def call(self, limit: float, function: Callable[..., Any], *arguments: object) -> Any:
        if not self.loaded:
            self.load()
        return self._ask("call", limit, function, *arguments)

    def _ask(
        self,
        method: str,
        limit: float,
        *arguments: object,
        on_timeout: faults.OnTimeout = faults.late,
    ) -> Any:
        seed, self._unsent_seed = self._unsent_seed, None
        request = self._key, seed, method, *arguments
        return self.process.ask("ask_bot", limit, *request, on_timeout=on_timeout)
