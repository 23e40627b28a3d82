"""One student's grade: a mark for each part of the rubric."""

from dataclasses import dataclass, field
from math import floor
from typing import Any

from noughts.grading.fault_kinds import kind_of
from noughts.grading.totals import GRADED, HELD, MISSING
from noughts.judge.report import Finding, Report
from noughts.submissions.entry import Entry

HIDDEN = "The details of this part are hidden."
AWAITS = "This part awaits your teacher."


@dataclass(frozen=True)
class Mark:
    part: str  # its column
    out_of: float
    title: str
    function: str = ""  # empty for a part that judges the submission's one bot
    share: float = 0
    remark: str = ""  # for the student
    note: str = ""  # what the teacher should look at
    held: bool = False  # nothing settles the mark, and the note says why
    is_hidden: bool = False  # the student sees the points, and nothing of how they were found
    is_manual: bool = False
    is_partial: bool = False
    file: str = ""  # the one that was graded
    report: Report | None = None
    command: str = ""  # that repeats its check

    @property
    def failures(self) -> list[Finding]:
        return [] if self.report is None else self.report.failures

    @property
    def points(self) -> float | None:
        """Part of the points is rounded down, so that only a pass earns them all."""
        if self.held:
            return None
        return self.out_of if self.passed else floor(10 * self.out_of * self.share) / 10

    @property
    def passed(self) -> bool:
        return self.share == 1 and not self.held

    @property
    def criteria(self) -> list[tuple[str, str]]:
        """Each criterion with its points, where they give partial credit."""
        found = self.report.criteria if self.report is not None and self.is_partial else []
        each = self.out_of / (sum(one.weight for one in found) or 1)
        shares = ((one, round(one.weight * each, 2)) for one in found)
        return [(str(one), f"{points * one.passed:g} / {points:g}") for one, points in shares]

    def for_gradescope(self) -> dict[str, Any]:
        remark = HIDDEN if self.is_hidden else self.remark
        paragraphs = [f"{AWAITS} {remark}".strip() if self.held else remark]
        if self.failures and not self.is_hidden:
            paragraphs += ["\n".join(f"{text} {points}" for text, points in self.criteria)]
            paragraphs += [
                str(self.report),
                self.command and f"To repeat the check: {self.command}",
            ]
        test = {"name": self.title, "max_score": self.out_of}
        if not self.held:
            test |= {"score": self.points, "status": "passed" if self.passed else "failed"}
        return test | {"output": "\n\n".join(filter(None, paragraphs))}


@dataclass
class Grade:
    entry: Entry
    variant: str
    marks: list[Mark] = field(default_factory=list)

    @property
    def of_the_bot(self) -> Mark | None:
        """A mark with the report on the submission's one bot, if it was checked."""
        marks = [mark for mark in self.marks if mark.report is not None and not mark.function]
        return max(marks, key=lambda mark: mark.part == "perfect", default=None)

    @property
    def skipped(self) -> list[str]:
        """The parts of a notebook that were not run."""
        reports = (m.report for m in self.marks if m.report is not None and not m.is_hidden)
        return list(dict.fromkeys(sentence for report in reports for sentence in report.skipped))

    @property
    def files(self) -> list[str]:
        """The files that were graded."""
        return list(dict.fromkeys(mark.file for mark in self.marks if mark.file))

    @property
    def status(self) -> str:
        if self.entry.is_missing:
            return MISSING
        return HELD if any(mark.held for mark in self.marks) else GRADED

    @property
    def earned(self) -> float:
        """The points for the parts that are not held."""
        return round(sum(mark.points or 0 for mark in self.marks), 6)

    @property
    def out_of(self) -> float:
        return sum(mark.out_of for mark in self.marks)

    @property
    def faults(self) -> list[list[str]]:
        """For the class's page: each failed part, the kind of its fault, and an example."""
        faults = []
        for mark in (mark for mark in self.marks if not (mark.passed or mark.held)):
            finding, report = next(iter(mark.failures), None), mark.report
            faults.append([mark.part, kind_of(finding, report), str(finding or mark.remark)])
        return faults

    @property
    def note(self) -> str:
        held_first = sorted(self.marks, key=lambda mark: not mark.held)
        notes = [*(mark.note for mark in held_first), *self.entry.unreadable[:3]]
        failed = (m.report for m in self.marks if m.report is not None and not m.passed)
        if skips := dict.fromkeys(one.sentence for r in failed for one in r.skips if one.matters):
            first, *more = skips
            notes.append(f"Skipped in {first}{f' And {len(more)} more.' if more else ''}")
        sentences = (note if note.endswith((".", "?")) else f"{note}." for note in notes if note)
        return " ".join(dict.fromkeys(sentences))

    def as_row(self) -> dict[str, Any]:
        mistakes = (one.mistake for mark in self.marks if not mark.held for one in mark.failures)
        return {
            "name": self.entry.name,
            "id": self.entry.id,
            "total": self.earned if self.status == GRADED else None,
            "out_of": self.out_of,
            **{mark.part: mark.points for mark in self.marks},
            "mistake": " ".join(dict.fromkeys(filter(None, mistakes))),
            "note": self.note,
            "file": ", ".join(self.files),
            "late": "yes" if self.entry.late else "",
            "status": self.status,
            "penalty": 0,
            "adjustment": 0,
        }

    def for_gradescope(self) -> dict[str, Any]:
        """Gradescope needs a score, so while a part is held it gets that of the other parts."""
        said = [self.entry.problem, *self.entry.unreadable[:3]]
        if bot := self.of_the_bot:
            said += [str(bot.report), f"To repeat the check: {bot.command}"]
        manual = [mark.for_gradescope() for mark in self.marks if mark.is_manual]
        return {
            "score": self.earned,
            "output": "\n\n".join(dict.fromkeys(filter(None, said))),
            "output_format": "text",
            "tests": [mark.for_gradescope() for mark in self.marks if not mark.is_manual],
            # Gradescope has questions of its own for the manual parts. The page shows them.
            "extra_data": {"status": self.status} | ({"manual": manual} if manual else {}),
        }
