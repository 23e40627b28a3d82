"""Running a bot in this process. A worker process runs its bot with this same code."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any, TypeVar, cast

from noughts.core.clock import time_used
from noughts.core.collector import collector_paused
from noughts.core.errors import IllegalMove
from noughts.core.state import Move, State, validate_move
from noughts.core.turn import Turn, expire
from noughts.core.wording import quoted
from noughts.loading.bots import Bot, BotConfig
from noughts.loading.errors import MissingTool
from noughts.plugins.built_in import is_ours
from noughts.runners import faults, stray_threads
from noughts.runners.faults import BadAnswer, Fault, OnTimeout, StateChanged
from noughts.runners.runner import GRACE, Clock, Position, Reply, Runner
from noughts.runners.seeding import GlobalGenerators, Seed
from noughts.search import interpretation
from noughts.search.call_log import CallLog, CallLogger
from noughts.search.marks import recording
from noughts.search.profiling import Profiler
from noughts.search.proxy import Listener, RecordingProxy
from noughts.search.recorder import Recorder
from noughts.search.trace import Trace
from noughts.search.unmarked import UnmarkedSearch
from noughts.system.stopwatch import observed
from noughts.system.timeouts import Interrupted, Timeout, call_in_thread, call_within

Result = TypeVar("Result")
PROFILED_SHARE = 0.8  # of the time that a trace is allowed
TRACE_PREPARING = 20  # the fewest seconds that a trace waits for `prepare`


class InlineRunner(Runner):
    loading_limit = inf
    pauses_collector = True  # under a short clock, which one of the collector's runs could outlast

    def __init__(self, config: BotConfig) -> None:
        super().__init__(config.name)
        self._config = config
        self._bot: Bot | None = None
        self._turn, self._deadline = Turn(), inf
        self.is_active, self._known_threads = False, threading.enumerate()
        self.seed(0)

    @property
    def is_built_in(self) -> bool:
        return is_ours(getattr(self._config.source, "__module__", None) or "")

    def seed(self, seed: Seed) -> None:
        self._rng = random.Random(seed)
        self._generators = GlobalGenerators(seed)

    def hurry(self) -> None:
        expire(self._turn)

    def end_game(self) -> None:
        if self._bot and self._bot.is_outside:
            self._bot.close()
            self.prepared = False

    def stray_threads(self) -> list[str]:
        return stray_threads.found(self._known_threads)

    def _load(self) -> None:
        """A config's code has been run already."""

    def _prepare(self, position: Position) -> bool:
        with self._running():
            return self._make(position, self.loading_limit).takes_turn

    def _move(self, position: Position, clock: Clock) -> Reply:
        state, short = position.state, (clock.seconds or inf) < 5
        timing = observed() if min(clock.seconds or inf, clock.limit) < inf else nullcontext()
        with timing, self._running(), collector_paused(short and self.pauses_collector):
            before, began = _fingerprint(state), time_used()
            assert self._bot
            self._bot.follow(position.opening or state, position.moves)
            answer = self._ask(state, clock)
            seconds = max(time_used() - began, self._bot.seconds_elsewhere)
            if clock.is_overrun_by(seconds):
                raise Timeout
            if _fingerprint(state) != before:
                raise StateChanged
            return Reply(legal_answer(state, answer), seconds, self._turn.reported)

    def trace(
        self, position: Position, clock: Clock, marks: bool = True, calls: bool = True
    ) -> Trace:
        """Return the search of a newly made bot, by what it reads, its `marks` and its `calls`."""
        recorder = Recorder(position.state, heeds_marks=marks)

        def search() -> Move:
            self._make(position, max(TRACE_PREPARING, clock.limit))
            deadline = time_used() + PROFILED_SHARE * clock.limit
            profiler = (
                UnmarkedSearch(recorder, deadline) if calls and not self.is_built_in else None
            )
            with recording(recorder) as proxy:
                answer = self._ask_through(proxy, clock, profiler)
            return legal_answer(position.state, answer)

        if not self.loaded:
            self.load()
        move, error = None, None
        with observed(), collector_paused():
            try:
                with self._running():
                    move = self.unless_asleep(search)
            except Fault as fault:
                fault.raise_if_refusal()
                error = fault.sentence(self.name)
                if fault.kind == "time":
                    error = f"{self.name} was stopped after {clock.limit:g} s."
                    error += " To wait longer, give limit=."
            return interpretation.trace_of(recorder, self.name, move, error)

    def unless_asleep(self, work: Callable[[], Result]) -> Result:
        """Do some work with the bot, and raise `Timeout` if the bot sleeps past its limit."""
        self._deadline = inf
        return call_in_thread(work, lambda: time_used() > self._deadline + 0.5)

    def log_calls(self, position: Position, clock: Clock, most: int) -> CallLog:
        """Return the first `most` calls that a newly made bot makes of its own functions."""
        logger, played, error, cause = CallLogger(most), None, "", None
        self.prepare(position)
        try:
            with self._running(), suppress(Interrupted):
                proxy = RecordingProxy(position.state, Listener())
                move = legal_answer(position.state, self._ask_through(proxy, clock, logger))
                played = position.state.notation(move)
        except Fault as fault:
            error, cause = "" if fault.kind == "time" else fault.message, fault.__cause__
        return logger.log(played, error, cause)

    def call(self, limit: float, function: Callable[..., Any], *arguments: object) -> Any:
        if not self.loaded:
            self.load()
        with self._running():
            return self._within(limit, faults.late, partial(function, self._config, *arguments))

    def _ask_through(
        self, proxy: RecordingProxy, clock: Clock, profiler: Profiler | None
    ) -> object:
        with profiler.following(proxy) if profiler else nullcontext():
            return self._ask(cast(State, proxy), clock)

    def _make(self, position: Position, limit: float) -> Bot:
        def make() -> Bot:
            self.end_game()
            self._bot = bot = Bot(self._config)
            bot.follow(position.opening or position.state, position.moves)
            bot.prepare(position.state)
            return bot

        return self._within(limit, faults.slow_to_prepare, make)

    def _ask(self, state: State, clock: Clock) -> object:
        def think() -> object:
            assert self._bot
            self._turn = Turn(self._rng, clock.seconds, clock.left)
            return self._bot(state, self._turn)

        return self._within(clock.limit, faults.late, think)

    def _within(self, limit: float, on_timeout: OnTimeout, step: Callable[[], Result]) -> Result:
        self._deadline, self._limit, self._on_timeout = time_used() + limit, limit, on_timeout
        return call_within(limit + GRACE, step)

    def _environment(self) -> AbstractContextManager[None]:
        """Swaps in the process-wide state that is the bot's own."""
        return self._generators.active()

    @contextmanager
    def kept_active(self) -> Iterator[None]:
        """Swap the bot's environment in once for many moves, where nothing else runs between."""
        with self._environment(), self._config.active():
            self.is_active = True
            try:
                yield
            finally:
                self.is_active = False

    @contextmanager
    def _running(self) -> Iterator[None]:
        """The bot's code runs in this block. What it raises is a fault."""
        began = time_used()
        try:
            with nullcontext() if self.is_active else self.kept_active():
                yield
        except (Exception, SystemExit, Timeout, faults.OutputFlood) as error:
            if isinstance(error, MissingTool):
                raise
            fault = self._fault(error)
            fault.seconds = time_used() - began
            raise fault from error

    def _fault(self, error: BaseException) -> Fault:
        if isinstance(error, Fault):  # from a runner within this one
            return replace(error)
        fault = faults.from_error(error, has_options=bool(self._config.values))
        if isinstance(error, Timeout):
            return replace(
                self._on_timeout(self._limit), frames=fault.frames, details=fault.details
            )
        return fault


def legal_answer(state: State, answer: object) -> Move:
    try:
        return validate_move(state, answer)
    except IllegalMove as error:
        why = "Does every path through it return a move?" if answer is None else error
        kind = faults.NoAnswer if answer is None else BadAnswer
        raise kind(f"returned {quoted(answer)}. {why}") from None


def _fingerprint(state: State) -> list[object]:
    facts: list[object] = [state.player, state.winner, list(state.legal_moves)]
    with suppress(TypeError):  # a variant that is still being written may not be hashable yet
        facts.append(hash(state))
    return facts
