"""Runs a check from start to finish, and writes up what it finds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import cast

from noughts.arena.analysis import analyse
from noughts.arena.isolation.faults import Fault
from noughts.arena.isolation.parcel import Parcel
from noughts.core.errors import NoughtsError
from noughts.core.state import State, side
from noughts.core.words import counted, listed
from noughts.grading.diagnosis import Diagnosis
from noughts.grading.evidence import Evidence
from noughts.grading.hints import HINTS
from noughts.grading.questions import Exam, exam_for
from noughts.grading.report import Effort, Finding, Report
from noughts.grading.sitting import Answer, Sitting
from noughts.plugins.variants import Setup
from noughts.tracing.orders import Following
from noughts.tracing.trace import trace

BUDGET = {True: 90.0, False: 20.0}  # seconds for all the questions, with and without judging them
LUCK = 0.01  # the share of positions that a bot that samples may get wrong
LARGEST_TREE = 600_000
ENGINE = "engine:simulations=5000,memory=64"
TO_THE_END = "alpha-beta:depth=200"


@dataclass(frozen=True)
class Examiner:
    setup: Setup
    judged: bool
    seconds: float | None
    seed: int
    memory: int

    def examine(
        self, parcel: Parcel, on_progress: Callable[[int, int], object] | None = None
    ) -> Report:
        report = Report(f"{parcel.name} at {self.setup.spec}", "before any move")
        with Sitting(parcel, self.setup.opening, self.seconds, self.seed, self.memory) as sitting:
            try:
                sitting.load(self.setup.opening.player)
            except Fault as fault:
                if fault.refusal:
                    raise NoughtsError(fault.message) from None
                message = f"{parcel.name} {fault.message}"
                report.findings = [Finding(message, traceback=fault.traceback, output=fault.output)]
                report.legal = False
                return report
            exam, asked = exam_for(self.setup.opening, self.seed), count(1)
            total = len(exam.questions)
            tick = (lambda: on_progress(next(asked), total)) if on_progress else lambda: None
            answers = sitting.sit(exam, self.judged, BUDGET[self.judged], tick)
            report.scope = self._scope(exam, answers)
            _WriteUp(parcel.name, sitting, exam, answers, report).complete(self.judged)
        return report

    def _scope(self, exam: Exam, answers: Sequence[Answer]) -> str:
        asked = {answer.question for answer in answers}
        what = "asked for a best move" if self.judged else "asked for a legal move"
        if exam.whole:
            part = "all" if len(asked) == len(exam.questions) else f"{len(asked):,} of its"
            return f"{what} in {part} {counted(len(exam.questions), 'position')}"
        if not self.judged:
            return f"{what} in {counted(len(asked), 'sampled position')}"
        solved = sum(question.solvable for question in asked)
        endgames = counted(solved, "solved endgame")
        return f"{what} in {endgames}, and a legal one in {len(asked) - solved} earlier positions"


@dataclass
class _WriteUp:
    name: str
    sitting: Sitting
    exam: Exam
    answers: list[Answer]
    report: Report

    def complete(self, judged: bool) -> None:
        faulty = [answer for answer in self.answers if answer.fault]
        wrong = [answer for answer in self.answers if judged and answer.wrong]
        self.report.legal = not faulty
        stuck = any(answer.fault and answer.fault.kind == "time" for answer in faulty)
        overview = self._overview() if judged and not stuck else None
        diagnosis = Diagnosis(self.sitting, self.answers, overview, self.exam.whole)
        findings = self.report.findings
        if faulty:
            findings.append(self._fault(faulty, diagnosis.of_fault(faulty[0])))
        if wrong:
            findings.append(self._wrong(wrong, diagnosis.of_wrong_moves(), overview))
        findings.sort(key=lambda finding: -len(finding.moves))
        if judged and not findings:
            findings += self._slow_win() + self._missed_proof()
            if diagnosis.misses_deep_cutoffs():
                findings.append(Finding(f"{self.name} could prune more.", "no-deep-cutoffs", True))
        if not faulty and len(self.answers) < len(self.exam.questions):
            note = f"{self.name} thinks too long to be asked every position, so this was a sample."
            findings.append(Finding(note, advice=True))
        for finding in findings:
            finding.hint = HINTS.get(finding.mistake or "", "")

    def _overview(self) -> Evidence | None:
        """Trace it in the largest position that is not too large, and compare its effort."""
        solvable = [answer.question for answer in self.answers if answer.question.solvable]
        sized = ((question, _tree_size(question.state)) for question in reversed(solvable))
        question, minimax = next((pair for pair in sized if pair[1] <= LARGEST_TREE), (None, 0))
        if not question or not (tree := self.sitting.trace(question, plain=False)):
            return None
        # Its own marks give the truest count, but evidence must mean the same for every bot.
        evidence = Evidence(
            tree if tree.method == "reads" else self.sitting.trace(question) or tree
        )
        prunes: bool | None = None
        if tree.nodes == 1:
            remark = "It plays no move on the state to look ahead, so its search cannot be seen."
        elif evidence.samples:
            remark = "It samples games, and so has nothing to prune."
        elif evidence.horizon:
            prunes = tree.pruned > 0
            verb = "prunes" if prunes else "does not prune"
            remark = f"It stops {counted(evidence.horizon, 'move')} ahead, and {verb}."
        else:
            ordered = len(evidence.open_leaves) > len(evidence.cache_hits)
            prunes = tree.pruned > 0 or (ordered and tree.method == "reads")
            remark = "It prunes." if prunes else "It does not prune."
        if not tree.error:
            tree = evidence.tree if tree.method == "samples" else tree
            alpha_beta = _pruned_size(question.state)
            self.report.effort = Effort(
                question.moves, tree.nodes, minimax, alpha_beta, prunes, remark
            )
        return evidence

    def _at(self, answer: Answer, message: str, mistake: str | None) -> Finding:
        question = answer.question
        finding = Finding(
            message, mistake, False, question.moves, answer.move, state=question.state
        )
        finding.right = [move for move in question.outcomes if move in question.right]
        timed_out = answer.fault and not self.sitting.is_well(question)
        if question.solvable and not timed_out and _tree_size(question.state) <= LARGEST_TREE:
            theirs = self.sitting.trace(question, plain=False)
            if theirs and theirs.nodes > 1:
                theirs.bot = self.name
                finding.trees = (
                    theirs,
                    trace(cast(State, Following(question.state, theirs.root)), TO_THE_END),
                )
                finding.trees[1].bot = "alpha-beta"
        return finding

    def _fault(self, faulty: list[Answer], mistake: str | None) -> Finding:
        answer = faulty[0]
        assert answer.fault
        others = f"\nIt fails in {len(faulty):,} of the positions asked." * (len(faulty) > 1)
        message = (
            answer.fault.message if answer.fault.refusal else f"{self.name} {answer.fault.message}"
        )
        finding = self._at(answer, message + others, mistake)
        finding.traceback, finding.output = answer.fault.traceback, answer.fault.output
        return finding

    def _wrong(
        self, wrong: list[Answer], mistake: str | None, overview: Evidence | None
    ) -> Finding:
        # A proof should repeat when the learner tries it, so prefer one that a fresh run repeats.
        again = (self.sitting.ask(answer.question, fresh=True) for answer in wrong[:30])
        repeated = next((answer for answer in again if answer.wrong), None)
        answer = repeated or wrong[0]
        question, played = answer.question, answer.move or ""
        message = (
            f"{self.name} gives up the result in {counted(len(wrong), 'position')}. In the "
            f"simplest, as {side(question.state, question.state.player)}, it plays {played} "
            f"({question.outcomes[played]}) and not {listed(question.right, ' or ', 6)} "
            f"({question.outcomes[question.right[0]]})."
        )
        by_chance = bool(overview and overview.samples and not mistake)
        if by_chance:
            message += " A bot that samples errs by chance, and less with more simulations."
        elif not repeated:
            message += " A fresh run gets it right, so look at what it keeps from earlier moves."
        finding = self._at(answer, message, mistake)
        finding.line = question.line_after(played)
        finding.advice = by_chance and len(wrong) <= LUCK * len(self.answers)
        return finding

    def _missed_proof(self) -> list[Finding]:
        """In positions too large for the solver, what the engine can prove. It is only advice."""
        for answer in self.answers:
            state, played = answer.question.state, answer.move or ""
            if not answer.question.solvable and hasattr(state, "kernels"):
                best, after = analyse(state, ENGINE), state.play(state.parse(played))
                if best.proven and not after.is_over and (reply := analyse(after, ENGINE)).proven:
                    kept = (reply.value or 0) * (1 if after.player == state.player else -1)
                    if kept < (best.value or 0):
                        right = state.notation(best.move)
                        message = f"The engine proves that {right} does better than its {played}."
                        where = answer.question.moves, played, [right], reply.written_line
                        return [Finding(message, None, True, *where, state=state)]
        return []

    def _slow_win(self) -> list[Finding]:
        for answer in self.answers:
            question, played = answer.question, answer.move or ""
            if question.solvable and question.value > 0:
                slow, quick = question.outcomes[played], question.outcomes[question.right[0]]
                if slow.plies > quick.plies:
                    right = [move for move in question.right if question.outcomes[move] == quick]
                    message = f"{self.name} plays {played} ({slow}), where {right[0]} is a {quick}."
                    where = question.moves, played, right
                    return [Finding(message, "delays-win", True, *where, state=question.state)]
        return []


@lru_cache(maxsize=8)
def _pruned_size(state: State) -> int:
    return analyse(state, TO_THE_END).nodes or 0


def _tree_size(state: State) -> int:
    """The nodes that minimax visits, or some number past the largest that is of interest."""
    level, total = {state: 1}, 1
    while level and total <= LARGEST_TREE:
        below: dict[State, int] = {}
        for position, ways in level.items():
            for after in map(position.play, position.legal_moves):
                below[after] = below.get(after, 0) + ways
        level, total = below, total + sum(below.values())
    return total
