"""Turns a bot's answers into the findings of its report."""

from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, islice
from math import inf

from noughts.arena.analysis import analyse
from noughts.core.optional import can_repeat, is_numeric
from noughts.core.solver import Score
from noughts.core.state import State, side
from noughts.core.walks import minimax_size
from noughts.core.wording import counted, listed
from noughts.explain.own_rules import Breach
from noughts.judge.mcts import sampling_mistake
from noughts.judge.positions.culprits import CulpritFinder, Failure
from noughts.judge.positions.node_counts import SKIPS_MOVES, SMALL_TREE, node_count_of
from noughts.judge.positions.quiz import Answer, Quiz
from noughts.judge.positions.right_search import right_search
from noughts.judge.positions.test_set import TestPosition, TestSet
from noughts.judge.positions.trace_analysis import TraceAnalysis
from noughts.judge.report import Finding, Report
from noughts.judge.session import PATIENCE
from noughts.plugins.built_in import ENGINE
from noughts.search.trace import Trace
from noughts.system.capabilities import can_ask_engine

LUCK = 0.01  # the share of positions that a bot that samples may get wrong
QUICK_TO_FOLLOW = 0.6  # seconds for a move whose calls are to be counted, which takes far longer
TOO_SLOW = (
    f"needs more than {PATIENCE:g} s in the largest positions, so it was not judged there. "
    "Pruning, or a cache, would make it quicker."
)
PROVER = f"{ENGINE}:simulations=5000,memory=64"


@dataclass
class FindingsWriter:
    name: str
    quiz: Quiz
    test_set: TestSet
    answers: list[Answer]
    report: Report
    breaches: list[Breach]

    def complete(self, judged: bool) -> None:
        faulty = [answer for answer in self.answers if answer.fault]
        wrong = [answer for answer in self.answers if judged and answer.wrong]
        self.report.legal = not faulty
        self.report.accuracy = self._accuracy() if judged else 0
        stuck = any(answer.fault and answer.fault.kind == "time" for answer in faulty)
        overview = self._overview() if judged and not (stuck or self.breaches) else None
        failures = [self._fault(faulty)] if faulty else []
        failures += [self._wrong(wrong, overview)] if wrong else []
        findings = self.report.findings
        findings += sorted((one.finding for one in failures), key=lambda one: -len(one.moves))
        if judged:
            findings += self._find_culprits(failures, overview)
            self._follow_culprits(any(one.is_unexplained for one in failures))
        if judged and not findings and can_repeat(self.quiz.opening):
            findings += self._endless_win()
        if judged and not findings:
            findings += self._slow_win() + self._missed_proof() + self._missed_cutoffs(overview)
        if self.quiz.timed_out:
            findings.append(Finding(f"{self.name} {TOO_SLOW}", advice=True))
        elif not (faulty or self.breaches) and len(self.answers) < len(self.test_set.positions):
            note = f"{self.name} thinks too long to be asked every position, so this was a sample."
            findings.append(Finding(note, advice=True))

    def _find_culprits(
        self, failures: list[Failure], overview: TraceAnalysis | None
    ) -> list[Finding]:
        """Add the culprits. A sampling bot has none, since it can err without a wrong call."""
        samples = overview and overview.samples
        failures = [one for one in failures if one.positions and not samples]
        if not (failures or self.breaches) or self.quiz.session.bundle.is_outside:
            return []
        solvable = [position for position in self.test_set.positions if position.solvable]
        reads_results = overview is None or overview.reads_results
        finder = CulpritFinder(self.name, self.quiz, solvable, reads_results)
        return finder.complete(failures, self.breaches)

    def _follow_culprits(self, is_unexplained: bool) -> None:
        """Show each blamed line once, and do not call wrongly skipped moves pruning."""
        lines, effort = set[tuple[str, int]](), self.report.effort
        for finding in self.report.findings:
            if culprit := finding.culprit:
                finding.repeats_culprit = (culprit.file, culprit.line) in lines
                lines.add((culprit.file, culprit.line))
            may_skip = culprit and culprit.step in ("rules", "moves", "call")
            if (may_skip or is_unexplained) and effort and effort.prunes:
                self.report.effort = replace(effort, prunes=None, remark=SKIPS_MOVES)
            if culprit and effort and effort.nodes == 1:  # the count has missed the search
                self.report.effort = None

    def _accuracy(self) -> float:
        solved = [answer for answer in self.answers if answer.position.solvable]
        if not solved or self.quiz.broken_off:
            return 0
        right = sum(answer.move in answer.position.right for answer in solved)
        by_luck = sum(len(one.position.right) / len(one.position.outcomes) for one in solved)
        return max(0, (right - by_luck) / (len(solved) - by_luck or 1))

    def _overview(self) -> TraceAnalysis | None:
        """Trace the bot in the largest position that is affordable, and report its node count."""
        self._look_for_own_board()
        if not (found := self._largest_search()):
            return None
        position, tree = found
        # Its own marks give the truest count, but evidence must mean the same for every bot.
        plain = tree if tree.method == "reads" else self.quiz.trace(position)
        evidence = TraceAnalysis(plain or tree, lambda: self.quiz.trace(position, again=True))
        if not tree.error:
            count = node_count_of(position, tree, evidence, self.quiz.borrows(position))
            slowest = max(self._slow_sizes(), default=0)
            is_reduced = self.quiz.timed_out or slowest > position.size
            self.report.effort = replace(count, is_reduced=is_reduced)
        return evidence

    def _look_for_own_board(self) -> None:
        """Detect a bot with a board of its own: its calls show a search, but its reads do not."""
        small = (one.position for one in self.answers if one.move and one.position.size >= 5)
        for position in islice(small, 3):
            if position.solvable and minimax_size(position.state, SMALL_TREE):
                if _is_search(self.quiz.trace(position)):
                    return
                if _is_search(self.quiz.trace(position, calls=True)):
                    self.quiz.has_own_board = True
                    return

    def _slow_sizes(self) -> set[int]:
        """Return the sizes of position in which the bot is too slow to have its calls followed."""
        quick = QUICK_TO_FOLLOW if self.quiz.has_own_board else inf
        return {answer.position.size for answer in self.answers if answer.seconds > quick}

    def _largest_search(self) -> tuple[TestPosition, Trace] | None:
        """Return the largest position in which the bot searches. It may have an opening book."""
        slow = self._slow_sizes()
        asked = (answer.position for answer in reversed(self.answers))
        solvable = [
            position for position in asked if position.solvable and position.size not in slow
        ]
        one_a_size = (next(alike) for _, alike in groupby(solvable, key=lambda one: one.size))
        glances = []
        for position in islice((one for one in one_a_size if minimax_size(one.state)), 3):
            if (tree := self.quiz.trace(position, plain=False)) is None:
                return None
            if _is_search(tree):
                return position, tree
            glances.append((position, tree))
        return max(glances, key=lambda glance: glance[1].nodes, default=None)

    def _at(self, answer: Answer, message: str, mistake: str | None) -> Finding:
        position = answer.position
        finding = Finding(message, moves=position.moves, played=answer.move).name_mistake(mistake)
        finding.state = position.state
        finding.right = [move for move in position.outcomes if move in position.right]
        timed_out = answer.fault and (answer.fault.fatal or answer.fault.kind == "time")
        if position.solvable and not timed_out and minimax_size(position.state):
            is_small = bool(minimax_size(position.state, SMALL_TREE))
            theirs = self.quiz.trace(position, plain=False, calls=is_small)
            if theirs and theirs.nodes > 1:
                theirs.bot = self.name
                finding.trees = theirs, right_search(theirs)
        return finding

    def _fault(self, faulty: list[Answer]) -> Failure:
        answer = faulty[0]
        assert answer.fault
        message = answer.fault.sentence(self.name)
        if len(faulty) > 1:
            message += f"\nIt fails in {len(faulty):,} of the positions asked."
        used_its_time = self.quiz.takes_turn and answer.seconds > 0.8 * self.quiz.clock
        is_late = not answer.fault.loading and (answer.fault.kind == "time" or used_its_time)
        finding = self._at(answer, message, "misses-deadline" if is_late else None)
        finding.traceback, finding.output = answer.fault.traceback, answer.fault.output
        repeatable = [one.position for one in faulty if one.position.solvable]
        return Failure(finding, [] if answer.is_costly or is_late else repeatable)

    def _observed_mistake(self, wrong: list[Answer], overview: TraceAnalysis | None) -> str | None:
        """Return a mistake that shows without a wrong call."""
        if overview is None or is_numeric(self.quiz.opening):
            return None
        if overview.samples:
            return sampling_mistake(self.quiz.session)
        return "too-shallow" if overview.horizon_explains(wrong) else None

    def _wrong(self, wrong: list[Answer], overview: TraceAnalysis | None) -> Failure:
        mistake = self._observed_mistake(wrong, overview)
        # A proof should repeat when the learner tries it, so prefer one that a fresh run repeats.
        again = (self.quiz.ask(answer.position, fresh=True) for answer in wrong[:30])
        repeated = next((answer for answer in again if answer.wrong), None)
        answer = repeated or wrong[0]
        position, played = answer.position, answer.move or ""
        is_score = isinstance(position.outcomes[played], Score)
        fault = "plays a worse move than the best" if is_score else "gives up the result"
        message = (
            f"{self.name} {fault} in {counted(len(wrong), 'position')}. In the "
            f"simplest, as {side(position.state, position.state.player)}, it plays {played} "
            f"({position.outcomes[played]}) and not {listed(position.right, ' or ', 6)} "
            f"({position.outcomes[position.right[0]]})."
        )
        by_chance = bool(overview and overview.samples)
        if by_chance and not mistake:
            message += " A bot that samples errs by chance, and less with more simulations."
        elif not (repeated or by_chance):
            message += " A fresh run gets it right, so look at what it keeps from earlier moves."
        finding = self._at(answer, message, mistake)
        finding.line = position.line_after(played)
        finding.advice = by_chance and len(wrong) <= LUCK * len(self.answers)
        later = [one.position for one in wrong if one.position is not position]
        return Failure(finding, [position, *later] if repeated else [])

    def _missed_cutoffs(self, overview: TraceAnalysis | None) -> list[Finding]:
        applies = self.test_set.whole and not is_numeric(self.quiz.opening)
        if not (applies and overview and overview.misses_only_deep_cutoffs()):
            return []
        finding = Finding(f"{self.name} could prune more.", advice=True)
        return [finding.name_mistake("no-deep-cutoffs")]

    def _missed_proof(self) -> list[Finding]:
        """Return advice where the engine proves a better move in a position too large to solve."""
        for answer in self.answers:
            state, played = answer.position.state, answer.move or ""
            if answer.position.solvable or not can_ask_engine(state):
                continue
            best, after = analyse(state, PROVER), state.play(state.parse(played))
            if best.proven and not after.is_over and (reply := analyse(after, PROVER)).proven:
                kept = (reply.value or 0) * (1 if after.player == state.player else -1)
                if kept < (best.value or 0):
                    right = state.notation(best.move)
                    message = f"{self.name} plays {played}. The engine proves {right} better."
                    where = answer.position.moves, played, [right], reply.written_line
                    return [Finding(message, None, True, *where, state=state)]
        return []

    def _endless_win(self) -> list[Finding]:
        """Return a failure if the bot keeps a win in hand, but can be led round in a circle."""
        won = {one.position.state: one for one in self.answers if one.position.value > 0}
        graph = TopologicalSorter[State]()
        for state, answer in won.items():
            after = answer.position.after(answer.move or "").state
            replies = map(after.play, after.legal_moves)
            graph.add(state, *([after] if after.player == state.player else replies))
        try:
            graph.prepare()
        except CycleError as error:
            circle = [won[state] for state in error.args[1]]
            # A bot that chooses at random among winning moves leaves the circle in the end.
            if all(self.quiz.ask(one.position, fresh=True).move == one.move for one in circle * 4):
                message = (
                    f"{self.name} can win here, but never does. It plays {circle[0].move}, and the "
                    "opponent can then repeat the position for ever. Prefer the soonest win."
                )
                return [self._at(circle[0], message, "delays-win")]
        return []

    def _slow_win(self) -> list[Finding]:
        for answer in [] if is_numeric(self.quiz.opening) else self.answers:
            position, played = answer.position, answer.move or ""
            if position.solvable and position.value > 0:
                slow, quick = position.outcomes[played], position.outcomes[position.right[0]]
                if slow.merit < quick.merit:
                    right = [move for move in position.right if position.outcomes[move] == quick]
                    message = f"{self.name} plays {played} ({slow}), where {right[0]} is a {quick}."
                    where = position.moves, played, right
                    finding = Finding(message, None, True, *where, state=position.state)
                    return [finding.name_mistake("delays-win")]
        return []


def _is_search(tree: Trace | None) -> bool:
    return tree is not None and any(node.depth > 2 for node in tree.root.walk())
