"""One student's grade: a mark for each part of the rubric."""

from dataclasses import dataclass, field
from math import floor
from typing import Any

from noughts.checking.report import Finding, Report
from noughts.grading.fault_kinds import kind_of
from noughts.submissions.entry import Entry

TITLES = {
    "legal": "Legal play",
    "perfect": "Perfect play",
    "nodes": "Node budget",
    "match": "Match",
}


@dataclass(frozen=True)
class Mark:
    part: str
    share: float
    out_of: float
    remark: str
    title: str
    # Of a part that has a function of its own:
    function: str = ""
    report: Report | None = None
    command: str = ""  # that repeats its check

    @property
    def failures(self) -> list[Finding]:
        return [one for one in self.report.findings if not one.advice] if self.report else []

    @property
    def in_full(self) -> str:
        if self.passed or not self.report:
            return self.remark
        again = self.command and f"To repeat the check: {self.command}"
        return "\n\n".join(filter(None, [self.remark, str(self.report), again]))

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
    variant: str
    marks: list[Mark] = field(default_factory=list)
    report: Report | None = None
    notes: list[str] = field(default_factory=list)  # what the teacher should look at
    command: str = ""  # that repeats its check

    @property
    def skipped(self) -> list[str]:
        """The parts of a notebook that were not run."""
        reports = filter(None, [self.report, *(mark.report for mark in self.marks)])
        return list(dict.fromkeys(sentence for report in reports for sentence in report.skipped))

    @property
    def files(self) -> list[str]:
        """Those that were graded."""
        entries = [*self.entry.functions.values()]
        chosen = [
            one.chosen for one in ([self.entry] if self.report or not entries else []) + entries
        ]
        return list(dict.fromkeys(filter(None, chosen)))

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks), 6)

    @property
    def out_of(self) -> float:
        return sum(mark.out_of for mark in self.marks)

    @property
    def faults(self) -> list[list[str]]:
        """For the class's page: each failed part, the kind of its fault, and an example."""
        faults = []
        for mark in (mark for mark in self.marks if not mark.passed):
            report = mark.report or (self.report if mark.part == "perfect" else None)
            finding = (
                next((one for one in report.findings if not one.advice), None) if report else None
            )
            faults.append([mark.part, kind_of(finding, report), str(finding or mark.remark)])
        return faults

    def as_row(self) -> dict[str, Any]:
        findings = self.report.findings if self.report else []
        findings = findings + [finding for mark in self.marks for finding in mark.failures]
        mistakes = {one.mistake: 0 for one in findings if one.mistake and not one.advice}
        return {
            "name": self.entry.name,
            "id": self.entry.id,
            "total": self.total,
            "out_of": self.out_of,
            **{mark.part: mark.points for mark in self.marks},
            "mistake": " ".join(mistakes),
            "note": " ".join(self.notes),
            "file": ", ".join(self.files),
            "late": "yes" if self.entry.late else "",
        }

    def for_gradescope(self) -> dict[str, Any]:
        tests = [
            {
                "name": mark.title,
                "score": mark.points,
                "max_score": mark.out_of,
                "status": "passed" if mark.passed else "failed",
                "output": mark.in_full,
            }
            for mark in self.marks
        ]
        said = [self.entry.doubt, self.report, f"To repeat the check: {self.command}"]
        output = "\n\n".join(map(str, filter(None, said))) if self.report else " ".join(self.notes)
        return {"score": self.total, "output": output, "output_format": "text", "tests": tests}
