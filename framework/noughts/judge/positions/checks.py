"""The checks `legal`, `perfect` and `nodes`. One quiz in positions of the game serves all three."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from noughts.core.errors import NoughtsError, SetupError
from noughts.core.state import State
from noughts.core.wording import counted
from noughts.judge.check import Check
from noughts.judge.positions.findings import FindingsWriter
from noughts.judge.positions.quiz import Answer, Quiz
from noughts.judge.positions.test_set import TestSet, test_set_for
from noughts.judge.report import UNLOADED, Finding, NodeCount, Report
from noughts.judge.session import PATIENCE, Session
from noughts.loading.bots import Bot, BotConfig
from noughts.runners.faults import Fault

BUDGET = {True: 90.0, False: 20.0}  # seconds for all the positions, with and without judging them
FOR_A_PROGRAM = 10.0  # the seconds for an ordinary program, whose author is waiting
BRIEFLY = 1.0  # the seconds for a search whose own rules are known to be broken
CALLED_WRONGLY = (
    "{} raises a TypeError in every position, and uses nothing that a state offers. So it seems "
    "to expect a board of its own. Save the whole program in a file, and check that file."
)
NO_POSITIONS = "Its protocol cannot set a position, so this check is left out. Try a match."
USUAL_SHARE = 0.3  # of minimax's nodes, for the default budget


class Perfect(Check):
    """A bot that always plays a best move."""

    judges_a_program = True
    needs_python = False

    def load(self, session: Session) -> None:
        """The quiz loads the bot for each side, unless another check has held it already."""

    def run(self, session: Session) -> Report:
        if Perfect not in session.shared:
            report = _quiz(session, judged=True)
            if session.was_killed:
                return report
            session.shared[Perfect] = report
        return replace(cast(Report, session.shared[Perfect]))


class Legal(Perfect):
    """A bot whose every move is legal and in time."""

    gives_partial_credit = False

    def run(self, session: Session) -> Report:
        if Perfect in session.shared:
            quiz: Report = session.shared[Perfect]
            faults = [one for one in quiz.failures if one.played is None and not quiz.legal]
            report = replace(quiz, findings=faults, effort=None, accuracy=0)
        else:
            report = _quiz(session, judged=False)
        return replace(report, praise="Every move was legal and in time.")


@dataclass(frozen=True)
class Nodes(Perfect):
    """A bot that plays perfectly, within a budget of positions."""

    most: float = 0  # 0 stands for 30% of minimax's count, or alpha-beta's if that is more
    prunes: bool = False  # it must also be seen to prune, in a search of its own

    gives_partial_credit = False
    needs_python = True

    def __post_init__(self) -> None:
        if self.most < 0:
            raise NoughtsError(f"most is a number of positions, and cannot be {self.most:g}.")

    def run(self, session: Session) -> Report:
        quiz = super().run(session)
        if not quiz.is_loaded:
            return quiz
        report = replace(quiz, scope="held to a budget of nodes", findings=[], effort=None)
        if not quiz.passed:
            report.findings = [
                Finding("The node budget counts only for a bot that plays perfectly.")
            ]
        elif quiz.effort is None:
            report.held = "Its search could not be counted."
        else:
            self._hold_to_the_budget(quiz.effort, report)
        return report

    def _hold_to_the_budget(self, effort: NodeCount, report: Report) -> None:
        usual = max(USUAL_SHARE * effort.minimax, effort.alpha_beta)
        most = self.most or usual
        if effort.is_reduced and most > usual:  # the rubric's figure is for a larger position
            most = usual
            if effort.nodes > most:
                report.held = "Its search is too slow to be counted where the budget applies."
        remark = report.praise = f"{effort} The budget is {most:,.0f}."
        if effort.nodes > most:
            report.findings = [Finding(remark)]
        elif effort.borrows or not effort.prunes:
            report.note = effort.remark
            if self.prunes:
                report.findings = [Finding(f"{remark} This part asks for pruning of its own.")]


def _quiz(session: Session, judged: bool) -> Report:
    """Ask the bot for its move in each position. If `judged`, the move must be a best one."""
    quiz, spec = Quiz(session), session.terms.setup.spec
    report = Report(f"{session.name} at {spec}", UNLOADED)
    if not session.bundle.takes_positions:
        return replace(report, held=NO_POSITIONS)
    try:
        quiz.try_out()
    except Fault as fault:
        fault.raise_if_refusal()
        session.was_killed = fault.killed
        report.findings, report.legal = [session.finding_of(fault)], False
        report.is_loaded = False
    else:
        test_set = test_set_for(session.opening, session.seed)
        if judged and not test_set.is_solvable:
            raise SetupError(
                f"noughts can solve no position of {spec}, so it cannot tell which moves are "
                "best. It can check that they are legal."
            )
        breaches = quiz.broken_rules() if judged else []
        if breaches or session.adaptation.assumed:
            budget = BRIEFLY if breaches else FOR_A_PROGRAM
            answers = quiz.ask_all(test_set, judged, budget, is_strict=True)
        else:
            answers = quiz.ask_all(test_set, judged, BUDGET[judged])
        if answers[0].fault:
            answers[0].fault.raise_if_refusal()
        report.scope = _scope(test_set, answers, judged)
        if _was_called_wrongly(session, answers):
            return replace(report, held=CALLED_WRONGLY.format(session.name))
        FindingsWriter(session.name, quiz, test_set, answers, report, breaches).complete(judged)
    report.skips = session.skipped()
    report.findings += [Finding(one, advice=True) for one in session.stray_threads()]
    if not report.legal:
        report.note = next(one for one in report.failures if one.played is None).headline
    return report


def _was_called_wrongly(session: Session, answers: Sequence[Answer]) -> bool:
    if not all(answer.fault and answer.fault.error == "TypeError" for answer in answers):
        return False
    return not (
        session.adaptation.has_own_board or session.call(PATIENCE, _uses_a_state, session.opening)
    )


def _uses_a_state(config: BotConfig, opening: State) -> bool:
    """Return whether a bot asks its state for anything, before it fails."""
    asked = []

    class Watched:
        def __getattr__(self, name: str) -> object:
            asked.append(name)
            return getattr(opening, name)

    with suppress(Exception):
        Bot(config)(cast(State, Watched()))
    return any(not name.startswith("_") for name in asked)


def _scope(test_set: TestSet, answers: Sequence[Answer], judged: bool) -> str:
    asked = {answer.position for answer in answers}
    what = "asked for a best move" if judged else "asked for a legal move"
    if test_set.whole:
        part = "all" if len(asked) == len(test_set.positions) else f"{len(asked):,} of its"
        return f"{what} in {part} {counted(len(test_set.positions), 'position')}"
    if not judged:
        return f"{what} in {counted(len(asked), 'sampled position')}"
    solved = sum(position.solvable for position in asked)
    if solved == len(test_set.positions):
        return f"{what} in {counted(solved, 'sampled position')}"
    endgames = counted(solved, "solved endgame")
    return f"{what} in {endgames}, and a legal one in {len(asked) - solved} earlier positions"
