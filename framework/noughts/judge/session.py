"""A function that was handed in, loaded in a process of its own."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from noughts.core.state import State
from noughts.judge.report import Criterion, Finding, Report
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.pool import RunnerPool

BORROWED = (
    "{} hands its work to a built-in bot, or to the solver, so it earns nothing here. "
    "This part asks for your own."
)


class PartSession(ExitStack):
    def __init__(self, bundle: BotBundle, opening: State, seed: int, memory: int) -> None:
        super().__init__()
        self.bundle, self.name, self.seed, self.memory = bundle, bundle.name, seed, memory
        self.pool = self.enter_context(closing(RunnerPool(opening, memory)))
        self.runner = self.enter_context(self.pool.runner(bundle))
        self.was_killed = False  # from outside, perhaps for want of memory: worth another try

    def load(self) -> None:
        self.runner.seed(str(self.seed))
        self.runner.load()

    def call(self, limit: float, function: Callable[..., Any], *arguments: object) -> Any:
        """As `Runner.call`. The global random generators begin each call alike."""
        try:
            if not self.runner.loaded:
                self.load()
            self.runner.seed(str(self.seed))
            return self.runner.call(limit, function, *map(self.pool.sendable, arguments))
        except Fault as fault:
            self.was_killed |= fault.killed
            raise

    def report(
        self, scope: str, *findings: Finding, criteria: list[Criterion] | None = None
    ) -> Report:
        return Report(self.name, scope, list(findings), criteria=criteria or [])

    def finding_of(self, fault: Fault) -> Finding:
        return Finding(fault.sentence(self.name), traceback=fault.traceback, output=fault.output)

    @property
    def borrowed(self) -> Finding:
        return Finding(BORROWED.format(self.name), "not-own-work")
