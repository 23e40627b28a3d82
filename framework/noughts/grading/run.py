"""One run of `grade`: who needs grading, and what then changes in the folder."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from noughts.core import csv_files
from noughts.core.paths import is_file
from noughts.core.progress import Progress
from noughts.grading import records
from noughts.grading.gradebook import Gradebook, Row, is_same_cell
from noughts.grading.grader import Grader
from noughts.grading.grades import Grade
from noughts.grading.records import Record
from noughts.grading.rubric import Rubric
from noughts.submissions import functions
from noughts.submissions.entry import Entry

STANDS = "The earlier grade stands."
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)  # by Windows


@dataclass
class Submission:
    entry: Entry
    earlier: Row | None  # its row of grades.csv, when the run began
    record: Record | None
    is_graded: bool = False  # by this run, or by one that was stopped
    unreadable_note: str = ""  # where it cannot be read, and an earlier grade stands

    @property
    def row(self) -> Row:
        """As it was graded, without the teacher's edits."""
        row = self.record.row if self.record else self.earlier or {}
        return row | {"note": self.unreadable_note} if self.unreadable_note else row

    @property
    def key(self) -> str:
        return _key(self.entry.name, self.entry.id)


class Student(NamedTuple):
    name: str
    id: str
    key: str
    row: Row  # with the teacher's edits
    record: Record | None

    def points(self, column: str) -> float | None:
        """None where the cell holds no number, as when the teacher has typed a formula."""
        with suppress(ValueError):
            if isfinite(number := float(str(self.row.get(column)).replace(",", "."))):
                return number
        return None


class GradingRun:
    """Whoever makes one holds the folder's lock. `publish` writes one student's feedback."""

    def __init__(
        self, folder: Path, rubric: Rubric, memory: int, publish: Callable[[Grade, Path], object]
    ) -> None:
        self._folder, self._rubric, self._memory, self._publish = folder, rubric, memory, publish
        self.book, self._records_path = Gradebook(folder, rubric), folder / "graded.json"
        self._records = records.read(self._records_path)
        self.submissions: list[Submission] = []
        self.to_see_to: list[str] = []  # what could not be put into a platform's gradebook

    def grade(
        self, entries: Sequence[Entry], again: bool, jobs: int | None, on_progress: Progress
    ) -> None:
        """Each student's feedback and record are written as they come; grades.csv is not."""
        self.book.admit(entries)
        for entry in entries if self._rubric.parts else ():
            functions.locate(entry, {part.function for part in self._rubric.parts})
        for entry, row in zip(entries, self.book.rows_of(entries), strict=True):
            record = self._records.get(_key(entry.name, entry.id))
            self.submissions.append(Submission(entry, row, record))
        due = {id(one.entry): one for one in self.submissions if self._is_due(one, again)}
        folders = self._folders()
        grader = Grader(self._rubric, self._memory)
        for done, grade in enumerate(grader.grade_all([s.entry for s in due.values()], jobs), 1):
            submission = due[id(grade.entry)]
            self._record(submission, grade, folders[submission.key], again)
            on_progress(done, len(due))

    def _is_due(self, submission: Submission, again: bool) -> bool:
        entry, record = submission.entry, submission.record
        if entry.unreadable and not (entry.bundle or again) and self._has_a_grade(submission):
            submission.unreadable_note = f"{entry.problem} {STANDS}"
            return False
        if again or not (record and self._is_current(submission)):
            return True
        more_may_help = self._memory > record.memory and record.row["total"] < record.row["out_of"]
        return more_may_help or not is_file(self._folder / record.folder / "results.json")

    def _has_a_grade(self, submission: Submission) -> bool:
        row = submission.earlier
        return bool(row and self.book.has_the_same_rubric and not is_same_cell(row["total"], 0))

    def _is_current(self, submission: Submission) -> bool:
        record = submission.record
        same_rubric = bool(record and record.rubric == self._rubric.as_dict())
        return bool(record and same_rubric and record.is_of(submission.entry))

    def _record(self, submission: Submission, grade: Grade, folder: str, again: bool) -> None:
        row, old = grade.as_row(), submission.record
        is_entered = not again and self._was_given_before(submission, row, folder)
        self._publish(grade, self._folder / folder)
        bot, files = records.contents_of(grade.entry)
        record = Record(folder, bot, files, self._rubric.as_dict(), self._memory, row, is_entered)
        record.is_singled_out, record.faults = grade.entry.is_singled_out, grade.faults
        record.prefix = old.prefix if old else ""
        if old and record.is_singled_out:
            record.overrules = old.overrules if old.is_singled_out else [old.bot, old.files]
        submission.record = self._records[submission.key] = record
        submission.is_graded = True
        records.write(self._records_path, self._records)

    def _was_given_before(self, submission: Submission, row: Row, folder: str) -> bool:
        """The same total for the same work leaves whatever the teacher has typed in its place."""
        if old := submission.record:
            is_same = self._is_current(submission) and old.row["total"] == row["total"]
            return is_same and old.is_entered
        # In a folder without records, only the feedback tells what was given.
        earlier, marks = submission.earlier or row, ["total", *self._rubric.columns]
        is_edited = not all(is_same_cell(earlier.get(name), row[name]) for name in marks)
        with suppress(OSError, ValueError, LookupError, TypeError):
            given = json.loads((self._folder / folder / "results.json").read_bytes())["score"]
            return is_edited and self.book.has_the_same_rubric and given == row["total"]
        return False

    def enter(self) -> int:
        """Bring grades.csv up to date. Returns how many students it holds."""
        changes = [(one.entry, self._cells(one)) for one in self.submissions]
        students = self.book.write([change for change in changes if change[1]])
        for one in self.submissions:
            if one.record and self._is_current(one):
                one.record.is_entered = True
                one.record.prefix = one.entry.prefix or one.record.prefix
                one.record.row["late"] = "yes" if one.entry.late else one.record.row["late"]
        records.write(self._records_path, self._records)
        return students

    @property
    def students(self) -> list[Student]:
        """Everybody in grades.csv as it now stands, whichever run graded them."""
        entries = [one.entry for one in self.submissions]
        rows = self.book.rows_of(entries, self.book.written)
        given = {id(row): (entry.name, entry.id) for row, entry in zip(rows, entries, strict=True)}
        students = []
        for row in self.book.written:
            name, number = given.get(id(row)) or (csv_files.text_of(row[n]) for n in ("name", "id"))
            key = _key(name, number)
            students.append(Student(name, number, key, row, self._records.get(key)))
        return [student for student in students if student.name or student.id]

    def _cells(self, submission: Submission) -> Row:
        entry, record, earlier = submission.entry, submission.record, submission.earlier
        if submission.unreadable_note or not record:
            return {"note": submission.unreadable_note}
        who = {"name": entry.name, "id": entry.id}
        if record.is_entered and earlier:
            mended = {"note": record.row["note"]} if STANDS in earlier.get("note", "") else {}
            return who | mended | ({"late": "yes"} if entry.late and not record.row["late"] else {})
        submission.is_graded = True
        cells = record.row | who
        if earlier and entry.late is None:  # only a platform can say
            del cells["late"]
        return cells

    def _folders(self) -> dict[str, str]:
        """For each student's feedback. It keeps its name, and no two differ only in case."""
        folders = {key: record.folder for key, record in self._records.items()}
        taken = {folder.casefold() for folder in folders.values()}
        given = {id(one.earlier): (one.entry.name, one.entry.id) for one in self.submissions}
        people = [
            given.get(id(row)) or (csv_files.text_of(row["name"]), csv_files.text_of(row["id"]))
            for row in self.book.rows
        ]
        for name, number in [*people, *((s.entry.name, s.entry.id) for s in self.submissions)]:
            if _key(name, number) not in folders:
                folders[_key(name, number)] = folder = _free_name(name, number, taken)
                taken.add(folder.casefold())
        return folders


def _key(name: str, number: str) -> str:
    return f"id {number}" if number else f"name {name}"


def _free_name(name: str, number: str, taken: set[str]) -> str:
    """One that any system takes. An id keeps namesakes apart."""
    parts = name.removesuffix(f"({number})"), number
    words, suffix = (re.sub(r"[^\w-]+", "_", part).strip("_-") for part in parts)
    short = words[:60].encode()[:180].decode(errors="ignore")
    base = free = f"{short or 'entry'}_{suffix[:30]}".removesuffix("_")
    count = 1
    while free.casefold() in taken or _RESERVED.fullmatch(free):
        count += 1
        free = f"{base}-{count}"
    return free
