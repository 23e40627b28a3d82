"""Grading a class against a rubric."""

import threading
from collections.abc import Sequence
from concurrent.futures import as_completed
from contextlib import closing
from dataclasses import dataclass, field, replace
from math import floor
from pathlib import PurePath
from typing import Any

from noughts.checking.move_check import MoveCheck
from noughts.checking.report import Finding, Report
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress
from noughts.core.wording import cause
from noughts.grading.rubric import Rubric
from noughts.runners import watchdog
from noughts.runners.bundle import BotBundle, bundle_for
from noughts.submissions.collection import Entry
from noughts.system.capabilities import cores
from noughts.tournaments import executors
from noughts.tournaments.standings import points_taken
from noughts.tournaments.tournament import Format, Tournament

TITLES = {
    "legal": "Legal play",
    "perfect": "Perfect play",
    "nodes": "Node budget",
    "match": "Match",
}
PartResult = tuple[float, str]  # the share of the points, and why


@dataclass(frozen=True)
class Mark:
    part: str
    share: float
    out_of: float
    remark: str

    @property
    def points(self) -> float:
        """Part of the points is rounded down, so that only a pass earns them all."""
        return self.out_of if self.passed else floor(10 * self.out_of * self.share) / 10

    @property
    def passed(self) -> bool:
        return self.share == 1


@dataclass
class Grade:
    entry: Entry
    marks: list[Mark] = field(default_factory=list)
    report: Report | None = None
    notes: list[str] = field(default_factory=list)  # what the teacher should look at

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks), 6)

    @property
    def out_of(self) -> float:
        return sum(mark.out_of for mark in self.marks)

    def as_row(self) -> dict[str, Any]:
        findings = self.report.findings if self.report else []
        mistakes = [one.mistake for one in findings if one.mistake and not one.advice]
        return {
            "name": self.entry.name,
            "id": self.entry.id,
            "total": self.total,
            "out_of": self.out_of,
            **{mark.part: mark.points for mark in self.marks},
            "mistake": " ".join(mistakes),
            "note": " ".join(self.notes),
            "file": self.entry.chosen,
            "late": "yes" if any(file.late for file in self.entry.files) else "",
        }

    def for_gradescope(self) -> dict[str, Any]:
        tests = [
            {
                "name": TITLES[mark.part],
                "score": mark.points,
                "max_score": mark.out_of,
                "status": "passed" if mark.passed else "failed",
                "output": mark.remark,
            }
            for mark in self.marks
        ]
        output = (
            f"{self.entry.doubt}\n{self.report}".strip() if self.report else " ".join(self.notes)
        )
        return {"score": self.total, "output": output, "output_format": "text", "tests": tests}


class Grader:
    def __init__(self, rubric: Rubric, memory: int) -> None:
        self._rubric, self._memory = rubric, memory
        self._stopped = threading.Event()

    def grade_all(
        self, entries: Sequence[Entry], jobs: int | None, on_progress: Progress
    ) -> list[Grade]:
        threads = executors.thread_pool(jobs or cores())
        try:
            futures = [threads.submit(self.grade, entry) for entry in entries]
            for done, _ in enumerate(as_completed(futures), 1):
                on_progress(done, len(futures))
            return [future.result() for future in futures]
        finally:
            self._stopped.set()
            threads.shutdown(wait=False, cancel_futures=True)
            watchdog.kill_all()

    def _carry_on(self, *_: int) -> None:
        if self._stopped.is_set():
            raise InterruptedError

    def grade(self, entry: Entry) -> Grade:
        grade, problem = Grade(entry), entry.problem
        results: dict[str, PartResult] = {}
        try:
            if entry.bundle:  # what is said of it names the file, and not the student
                name = PurePath(entry.chosen or entry.name).name
                results = self._results(replace(entry.bundle, name=name), grade)
        except NoughtsError as error:
            problem = str(error)
        except Exception as error:  # one submission must never stop the batch
            problem = f"It could not be graded, and needs a look: {cause(error)}"
        grade.notes += filter(None, [problem, entry.doubt])
        for name, part in self._rubric.parts.items():
            share, remark = results.get(name, (0, " ".join(grade.notes)))
            grade.marks.append(Mark(name, share, part["points"], remark))
        return grade

    def _results(self, bundle: BotBundle, grade: Grade) -> dict[str, PartResult]:
        rubric, parts = self._rubric, self._rubric.parts
        judged = "perfect" in parts or "nodes" in parts
        move_check = MoveCheck(rubric.setup, judged, rubric.seconds, rubric.seed, self._memory)
        report = grade.report = move_check.run(bundle, self._carry_on)
        failures = [finding for finding in report.findings if not finding.advice]
        faults = [finding for finding in failures if finding.played is None]
        legal = faults[0].message if faults else "Every move was legal and in time."
        results: dict[str, PartResult] = {"legal": (report.legal, legal)}
        if faults:
            grade.notes.append(faults[0].message.splitlines()[0])
        if "perfect" in parts:
            results["perfect"] = self._perfect(report, failures)
        if "nodes" in parts:
            results["nodes"] = self._nodes(report, grade)
        # One that fails here and there may still win games. One that cannot load, or hangs, cannot.
        plays = report.legal or (faults[0].state and faults[0].mistake != "misses-deadline")
        if "match" in parts and plays:
            results["match"] = self._match(bundle)
        return results

    def _perfect(self, report: Report, failures: list[Finding]) -> PartResult:
        if not failures:
            return 1, f"It was {report.scope}."
        if not self._rubric.parts["perfect"]["partial"]:
            return 0, failures[0].message
        share = min(report.accuracy, 0.99)
        return share, f"{failures[0].message} It is {share:.0%} of the way from random to perfect."

    def _nodes(self, report: Report, grade: Grade) -> PartResult:
        if not report.passed:
            return False, "The node budget counts only for a bot that plays perfectly."
        if (effort := report.effort) is None:
            return False, "Its search was too long to count."
        part = self._rubric.parts["nodes"]
        most = part["most"] or max(0.3 * effort.minimax, effort.alpha_beta)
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

    def _match(self, bundle: BotBundle) -> PartResult:
        rubric, part = self._rubric, self._rubric.parts["match"]
        # Under one name for all, every student gets the same openings and the same seeds.
        bundles = {"It": replace(bundle, name="It"), part["opponent"]: bundle_for(part["opponent"])}
        with closing(executors.LocalExecutor(rubric.setup.opening, self._memory, 1)) as executor:
            rules = Format(part["games"], None, rubric.seconds or 1, rubric.seed)
            games = Tournament(rubric.setup, bundles, rules, executor, None, self._carry_on).run()
        score = points_taken(games)["It", part["opponent"]] / len(games)
        remark = f"It scored {score:.0%} in {len(games)} games against {part['opponent']}"
        remark += f", and needed {part['score']:.0%}."
        reason = next((game.reason for game in games if game.reason), "")
        return score >= part["score"], f"{remark} {reason}".strip()
