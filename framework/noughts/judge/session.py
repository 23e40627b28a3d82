"""A session with a learner's function, through which every check runs it."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, cast

from noughts.core.progress import Progress
from noughts.core.time_control import TimeControl
from noughts.core.walks import along
from noughts.judge.report import Criterion, Finding, Report
from noughts.loading.bots import BotConfig
from noughts.loading.loaders import Adaptation
from noughts.loading.notebook_run import Skip, Supervision
from noughts.loading.variants import Setup
from noughts.plugins.registry import variants_of
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.inline import InlineRunner
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import MEMORY, Clock, Position, Runner

CLOCK = 1.0  # the seconds that a bot is told it has, when the check is given none
PATIENCE = 10.0  # the seconds that it is then allowed
TREE_MEMORY = 200  # MB, for the record of a search


@dataclass(frozen=True)
class Terms:
    """The settings that every check has."""

    setup: Setup
    seconds: float | None = None
    seed: int = 0
    memory: int = MEMORY
    is_isolated: bool = True  # if not, the function runs in this process
    is_graded: bool = False
    control: TimeControl | None = None  # a clock for the whole game

    @property
    def is_timed(self) -> bool:
        return bool(self.seconds or self.control)


class Adapted(NamedTuple):
    entry: str = ""
    assumed: str = ""
    has_own_board: bool = False


class Session(ExitStack):
    """Runs a function in a process of its own. A call raises `Fault` if the function goes wrong.

    `shared` holds results that other checks of the same function may use again.
    """

    def __init__(
        self,
        bundle: BotBundle,
        terms: Terms,
        on_progress: Progress | None = None,
        shared: dict[object, Any] | None = None,
    ) -> None:
        super().__init__()
        self.bundle, self.terms, self.on_progress = bundle, terms, on_progress
        self.name, self.opening, self.seed = bundle.name, terms.setup.opening, terms.seed
        self.shared = {} if shared is None else shared
        per_move = Clock.strict(terms.seconds) if terms.is_timed else Clock(CLOCK, PATIENCE)
        self.clock = per_move.under(terms.control)  # each position gets the game's whole clock
        self.was_killed = False  # from outside, perhaps for want of memory: worth another try
        self._runners: dict[tuple[int, bool], Runner] = {}

    @cached_property
    def pool(self) -> RunnerPool:
        return self.enter_context(closing(RunnerPool(self.opening, self.terms.memory)))

    @cached_property
    def _recording_pool(self) -> RunnerPool:
        """The record of a search is ours, and must not use up a small allowance of memory."""
        pool = RunnerPool(self.opening, self.terms.memory + TREE_MEMORY)
        return self.enter_context(closing(pool))

    def runner(self, player: int = 1, records: bool = False) -> Runner:
        """Return the runner for one side. What a bot remembers may assume that it has one side."""
        key = player, records and self.terms.memory < MEMORY
        if key not in self._runners and self.terms.is_isolated:
            pool = self._recording_pool if key[1] else self.pool
            self._runners[key] = self.enter_context(pool.runner(self.bundle))
        elif key not in self._runners:
            self._runners[key] = InlineRunner(self.bundle.load(Supervision()))
        return self._runners[key]

    def load(self, runner: Runner | None = None) -> None:
        """Run the function's file afresh."""
        runner = runner or self.runner()
        runner.seed(str(self.seed))
        runner.load()

    def move(self, moves: Sequence[str] = ()) -> str:
        """Return the legal move that a newly made bot plays after these moves from the opening."""
        position = Position(along(self.opening, moves)[-1], list(moves), self.opening)
        runner = self.runner(position.state.player)
        runner.seed(f"{self.seed} {position.moves}")
        runner.prepare(position)
        return position.state.notation(runner.move(position, self.clock).move)

    def apply(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Return `function(answer, *arguments)`, called where the learner's answer runs.

        `function` must be defined at the top of its module, and its result must be fit for JSON.
        """
        return self.call(self.clock.limit, _with_source, function, *arguments)

    def call(
        self,
        limit: float,
        function: Callable[..., Any],
        *arguments: object,
        runner: Runner | None = None,
    ) -> Any:
        """As `apply`, but `function` gets a `BotConfig`. Each call begins with the same seed."""
        runner = runner or self.runner()
        if self.terms.is_isolated:
            arguments = tuple(map(self.pool.sendable, arguments))
        try:
            if not runner.loaded:
                self.load(runner)
            runner.seed(str(self.seed))
            return runner.call(limit, function, *arguments)
        except Fault as fault:
            self.was_killed |= fault.killed
            raise

    @property
    def adaptation(self) -> Adapted:
        """What is played, and whether that is a program with a board of its own."""
        if Adapted not in self.shared:
            loaded = next((one for one in self._runners.values() if one.loaded), None)
            found = loaded.call(PATIENCE, _adaptation) if loaded else None
            if not found:
                return Adapted()
            self.shared[Adapted] = Adapted(*found)
        return cast(Adapted, self.shared[Adapted])

    def skipped(self) -> list[Skip]:
        return max((one.skipped() for one in self._runners.values()), key=len, default=[])

    def stray_threads(self) -> list[str]:
        return max((one.stray_threads() for one in self._runners.values()), key=len, default=[])

    def report(self, scope: str, *findings: Finding, criteria: Sequence[Criterion] = ()) -> Report:
        """Return a report on the function. `scope` says what was tried, as "in 9 positions"."""
        return Report(self.name, scope, list(findings), criteria=list(criteria))

    def finding_of(self, fault: Fault) -> Finding:
        finding = Finding(fault.sentence(self.name), traceback=fault.traceback, output=fault.output)
        return replace(finding, cause=fault.cause)


def _adaptation(config: BotConfig) -> Adapted:
    found = Adaptation.of(config.source)
    return Adapted(
        found.entry, found.assumed, found.has_own_board or bool(variants_of(config.source))
    )


def _with_source(config: BotConfig, function: Callable[..., Any], *arguments: object) -> Any:
    return function(config.source, *arguments)
