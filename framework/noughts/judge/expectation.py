"""What is expected of a function, and the check that follows from it."""

from dataclasses import dataclass, replace
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress
from noughts.core.wording import suggestion
from noughts.judge import course_code, evaluation
from noughts.judge import mcts as monte_carlo
from noughts.judge.match import Match
from noughts.judge.positions.move_check import MoveCheck
from noughts.judge.report import UNLOADED, Finding, Report
from noughts.judge.session import PartSession
from noughts.judge.teacher_tests import check as assertions
from noughts.judge.trees import searches
from noughts.judge.trees.search_check import SearchCheck
from noughts.loading import notebooks
from noughts.loading.programs import Program
from noughts.loading.variants import Setup
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.runner import ATTEMPTS
from noughts_exercises.catalogue import EXERCISES

SEARCHES = {
    "minimax": searches.Minimax(),
    "alpha-beta": searches.AlphaBeta(),
    "expectimax": searches.Expectimax(),
    "depth-limited": searches.DepthLimited(),
}
TEST = "test"  # stands for `expect`, where a teacher's own test judges the function


@dataclass(frozen=True)
class Expectation:
    expect: str
    setup: Setup
    seconds: float | None = None
    seed: int = 0
    match: Match | None = None
    exercise: str = ""
    test: tuple[Path, str] | None = None  # its file and its name

    @property
    def is_of_a_bot(self) -> bool:
        return self.expect not in ("evaluation", "exercise", TEST)

    def check(self, bundle: BotBundle, memory: int, on_progress: Progress | None = None) -> Report:
        """A script that cannot be loaded whole is run as a notebook is, past what fails in it."""
        source = bundle.source
        is_search = self.expect in (*SEARCHES, "mcts")
        if source and not self.exercise and (finding := example_in(bundle, is_search)):
            return Report(bundle.name, "by its source", [finding])
        bundle = replace(bundle, is_bot=self.is_of_a_bot)
        report = self._check(bundle, memory, on_progress)
        if report.scope == UNLOADED and source and not bundle.cells:
            cells = notebooks.cells_of_script(source.file, source.content)
            other = self._check(replace(bundle, cells=cells), memory, on_progress)
            return report if other.scope == UNLOADED else other
        return report

    def _check(self, bundle: BotBundle, memory: int, on_progress: Progress | None) -> Report:
        if self.expect in ("legal", "perfect"):
            judged = self.expect == "perfect"
            move_check = MoveCheck(self.setup, judged, self.seconds, self.seed, memory)
            return move_check.run(bundle, on_progress)
        for _ in range(ATTEMPTS):
            with PartSession(bundle, self.setup.opening, self.seed, memory) as session:
                report = self._report(session)
                report.skips = session.runner.skipped()
            if not session.was_killed:
                break
        return report

    def _report(self, session: PartSession) -> Report:
        try:
            session.load()
        except Fault as fault:
            fault.raise_if_refusal()
            session.was_killed = fault.killed
            return session.report(UNLOADED, session.finding_of(fault))
        if search := SEARCHES.get(self.expect):
            return SearchCheck(search, session).run()
        if self.match:
            return self.match.check(session, self.seconds)
        if self.test:
            return assertions.of_test(session, *self.test, self.seconds)
        if self.exercise:
            return assertions.of_exercise(session, self.exercise)
        if self.expect == "mcts":
            return monte_carlo.check(session)
        return evaluation.check(session, self.setup.opening)


def exercise_among(*names: str) -> str:
    """The first of these that is an exercise's."""
    if found := next((name for name in names if name in EXERCISES), None):
        return found
    raise NoughtsError(f"No exercise is called {names[0]!r}. {suggestion(names[0], EXERCISES)}")


def example_in(bundle: BotBundle, is_search: bool = False) -> Finding | None:
    """A finding, if the function that a bundle names, or else its only bot, is the course's."""
    if not (source := bundle.source):
        return None
    program = Program(source.file, source.content, bundle.cells)
    names = [source.function] if source.function else program.bots
    if len(names) == 1 and course_code.is_example(program, names[0], is_search):
        return Finding(course_code.EXAMPLE.format(names[0]), "not-own-work")
    return None
