"""One student's grade: a mark for each part of the rubric."""

from dataclasses import dataclass, field
from math import floor
from typing import Any

from noughts.checking.report import Report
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
            "late": "yes" if self.entry.late else "",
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
        said = [self.entry.doubt, self.report, f"To repeat the check: {self.command}"]
        output = "\n\n".join(map(str, filter(None, said))) if self.report else " ".join(self.notes)
        return {"score": self.total, "output": output, "output_format": "text", "tests": tests}
