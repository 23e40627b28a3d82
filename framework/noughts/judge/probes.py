"""Looks at how a newly made bot searches in one position, in the bot's own process."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from noughts.core.state import State
from noughts.core.walks import along
from noughts.explain import own_rules
from noughts.explain.own_rules import Breach
from noughts.judge.own_work import Callees
from noughts.judge.session import Session
from noughts.loading.bots import BotConfig
from noughts.loading.loaders import Adaptation
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position, Runner
from noughts.search import call_log, transport
from noughts.search.call_log import CallLog
from noughts.search.trace import Trace
from noughts.system.timeouts import Interrupted

TRANSFER = 20  # seconds to prepare the bot, and to send its record back


class _Job(NamedTuple):
    moves: list[str]
    clock: Clock
    seed: str
    options: dict[str, Any]

    def set_up(self, config: BotConfig, start: State) -> tuple[InlineRunner, Position]:
        runner = InlineRunner(replace(config, values=config.values | self.options))
        runner.seed(self.seed)
        return runner, Position(along(start, self.moves)[-1], self.moves)


class Probe(NamedTuple):
    """The position is `moves` from `start`. Each method raises `Fault` if the bot goes wrong."""

    session: Session
    start: State
    moves: list[str]
    clock: Clock
    runner: Runner | None = None
    options: dict[str, Any] | None = None  # of the bot, such as its depth
    salt: str = ""  # is added to the seed

    def trace(self, marks: bool = True, calls: bool = True) -> Trace:
        """Return the search, by what the bot reads, its `marks` and its own `calls`."""
        state = along(self.start, self.moves)[-1]
        return transport.unpack(self._call(_trace, marks, calls), state)

    def log_calls(self, most: int) -> CallLog:
        """Return the first `most` calls that the bot makes of its own functions."""
        return call_log.unpack(self._call(_log_calls, most))

    def borrows(self) -> bool:
        """Whether a built-in bot or the solver does the work for somebody's own bot."""
        bundle = self.session.bundle
        return not (bundle.installed or bundle.is_outside) and bool(self._call(_borrows))

    def broken_rules(self) -> list[Breach]:
        """Return where a program's own rule functions disagree with the game."""
        found = self._call(_broken_rules)
        return [Breach(**one | {"log": call_log.unpack(one["log"])}) for one in found]

    def _call(self, function: Any, *arguments: object) -> Any:
        seed = f"{self.session.seed} {self.moves}{self.salt}"
        job = _Job(self.moves, self.clock, seed, self.options or {})
        limit = self.clock.limit + TRANSFER
        return self.session.call(limit, function, self.start, job, *arguments, runner=self.runner)


def _trace(config: BotConfig, start: State, job: _Job, marks: bool, calls: bool) -> dict[str, Any]:
    runner, position = job.set_up(config, start)
    return transport.pack(runner.trace(position, job.clock, marks, calls))


def _log_calls(config: BotConfig, start: State, job: _Job, most: int) -> dict[str, Any]:
    runner, position = job.set_up(config, start)
    return call_log.pack(runner.log_calls(position, job.clock, most))


def _borrows(config: BotConfig, start: State, job: _Job) -> bool:
    (runner, position), callees = job.set_up(config, start), Callees()
    runner.prepare(position)
    with suppress(Interrupted), callees.listening(interrupts=True):
        runner.move(position, job.clock)
    return callees.borrows


def _broken_rules(config: BotConfig, start: State, job: _Job) -> list[dict[str, Any]]:
    rules = Adaptation.of(config.source).rules
    found = own_rules.breaches(rules, start) if rules else []
    return [vars(one) | {"log": call_log.pack(one.log)} for one in found]
