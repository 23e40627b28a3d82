"""Runs a check from start to finish."""

from collections.abc import Sequence
from dataclasses import dataclass

from noughts.core.errors import SetupError
from noughts.core.progress import Progress
from noughts.core.wording import counted
from noughts.judge.positions.bot_session import Answer, BotSession
from noughts.judge.positions.findings import FindingsWriter
from noughts.judge.positions.test_set import TestSet, test_set_for
from noughts.judge.report import UNLOADED, Finding, Report
from noughts.loading.variants import Setup
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.runner import ATTEMPTS

BUDGET = {True: 90.0, False: 20.0}  # seconds for all the positions, with and without judging them


@dataclass(frozen=True)
class MoveCheck:
    setup: Setup
    judged: bool
    seconds: float | None
    seed: int
    memory: int

    def run(self, bundle: BotBundle, on_progress: Progress | None = None) -> Report:
        for _ in range(ATTEMPTS):
            opening = self.setup.opening
            with BotSession(bundle, opening, self.seconds, self.seed, self.memory) as session:
                report = self._report(bundle.name, session, on_progress)
                report.skips = session.skipped()
                report.findings += [Finding(one, advice=True) for one in session.stray_threads()]
            if not session.was_killed:
                break
        return report

    def _report(self, name: str, session: BotSession, on_progress: Progress | None) -> Report:
        report = Report(f"{name} at {self.setup.spec}", UNLOADED)
        try:
            session.try_out(self.setup.opening)
        except Fault as fault:
            fault.raise_if_refusal()
            session.was_killed = fault.killed
            message = fault.sentence(name)
            report.findings = [Finding(message, traceback=fault.traceback, output=fault.output)]
            report.legal = False
            return report
        test_set = test_set_for(self.setup.opening, self.seed)
        if self.judged and not test_set.is_solvable:
            raise SetupError(
                f"A game of {self.setup.spec} can return to an earlier position, so noughts cannot "
                "tell which moves are best. It can check that they are legal."
            )
        answers = session.ask_all(test_set, self.judged, BUDGET[self.judged], on_progress)
        if answers[0].fault:
            answers[0].fault.raise_if_refusal()
        report.scope = self._scope(test_set, answers)
        FindingsWriter(name, session, test_set, answers, report).complete(self.judged)
        return report

    def _scope(self, test_set: TestSet, answers: Sequence[Answer]) -> str:
        asked = {answer.position for answer in answers}
        what = "asked for a best move" if self.judged else "asked for a legal move"
        if test_set.whole:
            part = "all" if len(asked) == len(test_set.positions) else f"{len(asked):,} of its"
            return f"{what} in {part} {counted(len(test_set.positions), 'position')}"
        if not self.judged:
            return f"{what} in {counted(len(asked), 'sampled position')}"
        solved = sum(position.solvable for position in asked)
        endgames = counted(solved, "solved endgame")
        return f"{what} in {endgames}, and a legal one in {len(asked) - solved} earlier positions"
