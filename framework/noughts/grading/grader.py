"""Grading a class against a rubric."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import closing
from dataclasses import replace
from pathlib import PurePath

from noughts.checking.move_check import MoveCheck
from noughts.checking.report import Finding, Report
from noughts.core.errors import SetupError, explained
from noughts.core.game import Game
from noughts.core.wording import for_any_shell
from noughts.grading import part_marks
from noughts.grading.grades import TITLES, Grade, Mark
from noughts.grading.rubric import Rubric
from noughts.homework.expectation import example_in
from noughts.loading.notebook_run import MATTERS
from noughts.runners import watchdog
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import BotRefused
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import MEMORY
from noughts.submissions.entry import Entry
from noughts.system import resources
from noughts.system.capabilities import cores
from noughts.tournaments import executors
from noughts.tournaments.standings import points_taken
from noughts.tournaments.tournament import Format, Tournament

PartResult = tuple[float, str]  # the share of the points, and why


class Grader:
    def __init__(self, rubric: Rubric, memory: int) -> None:
        self._rubric, self._memory = rubric, memory
        self._stopped = threading.Event()

    def grade_all(self, entries: Sequence[Entry], jobs: int | None) -> Iterator[Grade]:
        """Each grade as it is ready. A fault that is not a student's raises `SetupError`."""
        threads = executors.thread_pool(jobs or cores())
        try:
            resources.verify()
            if entries:
                self._try_out_opponent()
                for part in self._rubric.parts:
                    part_marks.try_out(part, self._memory)
            for future in as_completed([threads.submit(self.grade, entry) for entry in entries]):
                yield future.result()
        finally:
            self._stopped.set()
            threads.shutdown(wait=False, cancel_futures=True)
            watchdog.kill_all()

    def _try_out_opponent(self) -> None:
        """A game from each side, before anybody's mark rests on it."""
        if opponent := self._rubric.opponent:
            self._games(opponent, 2, trial=True)
            pool = RunnerPool(self._rubric.setup.opening, self._memory)
            with closing(pool), pool.runner(opponent) as runner:
                runner.load()
                for sentence in runner.skipped():
                    if sentence.endswith(MATTERS):
                        raise SetupError(f"The rubric's opponent is at fault, in {sentence}")

    def _carry_on(self, *_: int) -> None:
        if self._stopped.is_set():
            raise InterruptedError

    def grade(self, entry: Entry) -> Grade:
        grade = Grade(entry, self._rubric.setup.spec)
        try:
            if self._rubric.bot_parts:
                self._mark_the_bot(grade)
            for part in self._rubric.parts:
                self._carry_on()
                part_marks.add(grade, part, self._memory, self._carry_on)
        except (SetupError, InterruptedError):
            raise
        except Exception as error:
            raise SetupError(f"{entry.name} could not be graded: {explained(error)}") from error
        if grade.skipped and grade.total < grade.out_of:
            first, *more = grade.skipped
            grade.notes.append(f"Skipped in {first}{f' And {len(more)} more.' if more else ''}")
        grade.notes = list(dict.fromkeys(grade.notes))
        return grade

    def _mark_the_bot(self, grade: Grade) -> None:
        entry, problem = grade.entry, grade.entry.problem
        results: dict[str, PartResult] = {}
        try:
            if entry.bundle and (example := example_in(entry.bundle)):
                problem = example.message
            elif entry.bundle:  # what is said of it names the file, and not the student
                name = PurePath(entry.chosen or entry.name).name
                results = self._results(replace(entry.bundle, name=name), grade)
        except BotRefused as refusal:
            problem = str(refusal)
        grade.notes += filter(None, [problem, entry.doubt])
        for name, part in self._rubric.bot_parts.items():
            share, remark = results.get(name, (0, " ".join(grade.notes)))
            grade.marks.append(Mark(name, share, part["points"], remark, TITLES[name]))

    def _results(self, bundle: BotBundle, grade: Grade) -> dict[str, PartResult]:
        rubric, parts = self._rubric, self._rubric.bot_parts
        judged = "perfect" in parts or "nodes" in parts
        move_check = MoveCheck(rubric.setup, judged, rubric.seconds, rubric.seed, self._memory)
        report = grade.report = move_check.run(bundle, self._carry_on)
        grade.command = self._command(grade.entry, judged)
        failures = [finding for finding in report.findings if not finding.advice]
        faults = [finding for finding in failures if finding.played is None and not report.legal]
        legal = faults[0].message if faults else "Every move was legal and in time."
        results: dict[str, PartResult] = {"legal": (report.legal, legal)}
        if faults:
            grade.notes.insert(0, faults[0].message.splitlines()[0])
        if "perfect" in parts:
            results["perfect"] = self._perfect(report, failures)
        if "nodes" in parts:
            results["nodes"] = self._nodes(report, grade)
        # One that fails here and there may still win games. One that cannot load, or hangs, cannot.
        plays = report.legal or (faults[0].state and faults[0].mistake != "misses-deadline")
        if "match" in parts and plays:
            results["match"] = self._match(bundle)
        return results

    def _command(self, entry: Entry, judged: bool) -> str:
        rubric, file = self._rubric, PurePath(entry.chosen or entry.name).name
        words = [
            "noughts",
            "check",
            f"{file}{entry.wanted}".rstrip(":"),
            "--variant",
            rubric.variant,
        ]
        words += [] if judged else ["--expect", "legal"]
        words += ["--seconds", f"{rubric.seconds}"] if rubric.seconds else []
        words += ["--seed", f"{rubric.seed}"] if rubric.seed else []
        words += ["--memory", f"{self._memory}"] if self._memory != MEMORY else []
        return for_any_shell(words)

    def _perfect(self, report: Report, failures: list[Finding]) -> PartResult:
        if not failures:
            return 1, f"It was {report.scope}."
        if not self._rubric.bot_parts["perfect"]["partial"]:
            return 0, failures[0].message
        share = min(report.accuracy, 0.99)
        return share, f"{failures[0].message} It is {share:.0%} of the way from random to perfect."

    def _nodes(self, report: Report, grade: Grade) -> PartResult:
        if not report.passed:
            return False, "The node budget counts only for a bot that plays perfectly."
        if (effort := report.effort) is None:
            grade.notes.append(remark := "Its search could not be counted, and needs a look.")
            return False, remark
        part = self._rubric.bot_parts["nodes"]
        usual = max(0.3 * effort.minimax, effort.alpha_beta)
        most = part["most"] or usual
        if effort.is_reduced and most > usual:  # the rubric's figure is for a larger position
            most = usual
            grade.notes.append("It is too slow to be counted in full, so its nodes need a look.")
        remark, own_pruning = (
            f"{effort} The budget is {most:,.0f}.",
            effort.prunes and not effort.borrows,
        )
        if effort.nodes > most:
            return False, remark
        if not own_pruning:
            grade.notes.append(effort.remark)
            if part["prunes"]:
                return False, f"{remark} This part asks for pruning of its own."
        return True, remark

    def _games(self, bundle: BotBundle, count: int, trial: bool = False) -> list[Game]:
        """Against the rubric's opponent, which must not forfeit. In a `trial`, it plays itself."""
        rubric, opponent = self._rubric, self._rubric.bot_parts["match"]["opponent"]
        assert rubric.opponent
        # Under one name for all, every student gets the same openings and the same seeds.
        bundles = {"It": replace(bundle, name="It"), opponent: rubric.opponent}
        with closing(executors.LocalExecutor(rubric.setup.opening, self._memory, 1)) as executor:
            rules = Format(count, None, rubric.seconds or 1, rubric.seed)
            games = Tournament(rubric.setup, bundles, rules, executor, None, self._carry_on).run()
        for game in games:
            if game.reason and game.winner and (trial or game.players[game.winner - 1] == "It"):
                raise SetupError(f"The rubric's opponent, {opponent}, is at fault. {game.reason}")
        return games

    def _match(self, bundle: BotBundle) -> PartResult:
        part = self._rubric.bot_parts["match"]
        games = self._games(bundle, part["games"])
        score = points_taken(games)["It", part["opponent"]] / len(games)
        remark = f"It scored {score:.0%} in {len(games)} games against {part['opponent']}"
        remark += f", and needed {part['score']:.0%}."
        reason = next((game.reason for game in games if game.reason), "")
        return score >= part["score"], f"{remark} {reason}".strip()
