"""One run of `grade`: who needs grading, and what then changes in the folder."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.paths import is_file
from noughts.core.progress import Progress, throttled
from noughts.grading import records, totals
from noughts.grading.cells import Row, is_same, number, text
from noughts.grading.grader import Grader
from noughts.grading.grades import Grade
from noughts.grading.records import Record, Records
from noughts.grading.rubric import Rubric
from noughts.grading.sheet import Sheet
from noughts.grading.students import Student, free_folder, key_of
from noughts.submissions.entry import Entry
from noughts.submissions.upload import Account
from noughts.system.capabilities import PYTHON

STANDS = "The earlier grade stands."


@dataclass
class Submission:
    entry: Entry
    earlier: Row | None  # its row of grades.csv, when the run began
    record: Record | None
    is_graded: bool = False  # by this run, or by one that was stopped
    keeps_its_grade: bool = False  # the work can no longer be read

    @property
    def key(self) -> str:
        return key_of(self.entry.name, self.entry.id)


class GradingRun:
    """The caller holds the folder's lock. `publish` writes one student's feedback."""

    def __init__(
        self, folder: Path, rubric: Rubric, memory: int, publish: Callable[[Grade, Path], object]
    ) -> None:
        self._folder, self._rubric, self._memory, self._publish = folder, rubric, memory, publish
        self._records = Records(folder / "graded.json")
        self.sheet = Sheet(folder, rubric, self._records.sheet_has_status)
        self.submissions: list[Submission] = []
        self.students: list[Student] = []  # everybody in grades.csv, once `enter` has written it
        self.warnings: list[str] = []  # for the teacher
        self._folders: dict[str, str] = {}  # for feedback, by the student's key

    def grade(
        self,
        entries: Sequence[Entry],
        grader: Grader,
        again: bool,
        jobs: int | None,
        on_progress: Progress,
    ) -> None:
        """Grade the work that is new or changed, and write its feedback and its records."""
        self._platform = self._only_platform(entries)
        self.sheet.admit(entries)
        for entry, row in zip(entries, self.sheet.rows_of(entries, self.sheet.rows), strict=True):
            record = self._records.students.get(key_of(entry.name, entry.id))
            self.submissions.append(Submission(entry, row, record))
        self._name_folders()
        due = {id(one.entry): one for one in self.submissions if self._is_due(one, again)}
        save = throttled(self._records.write)
        try:
            for done, grade in enumerate(
                grader.grade_all([s.entry for s in due.values()], jobs), 1
            ):
                self._record(due[id(grade.entry)], grade, again)
                save()
                on_progress(done, len(due))
        finally:
            if any(one.is_graded for one in due.values()):
                self._records.write()

    def _only_platform(self, entries: Sequence[Entry]) -> str:
        """The column `id` holds one platform's ids, since two platforms may use the same number."""
        found = {account.platform for entry in entries for account in entry.accounts}
        found |= {one[0] for record in self._records.students.values() for one in record.accounts}
        if len(found) > 1:
            raise NoughtsError(
                f"{self._folder} would hold work from {' and '.join(sorted(found))}, whose ids "
                "cannot be compared. Grade each platform's download into a folder of its own."
            )
        return "".join(found)

    def _is_due(self, submission: Submission, again: bool) -> bool:
        entry, record, row = submission.entry, submission.record, submission.earlier
        is_current = self._is_current(submission)
        has_a_grade = row and self.sheet.has_the_same_rubric and number(row["total"])
        if entry.unreadable and entry.problem and has_a_grade and not (again or is_current):
            submission.keeps_its_grade = True
            return False
        if again or not (record and is_current):
            return True
        is_open = record.row["total"] is None or not record.files
        has_lost_points = record.row["total"] != record.row["out_of"]
        return (
            (is_open and record.python != PYTHON)
            or (has_lost_points and self._memory > record.memory)
            or not is_file(self._folder / record.folder / "results.json")
        )

    def _is_current(self, submission: Submission) -> bool:
        record = submission.record
        same_rubric = bool(record and self._rubric.is_same_as(record.rubric))
        return bool(record and same_rubric and record.is_of(submission.entry))

    def _record(self, submission: Submission, grade: Grade, again: bool) -> None:
        row, old, folder = grade.as_row(), submission.record, self._folders[submission.key]
        kept = [] if again else self._cells_to_keep(submission, row)
        if old and submission.earlier and old.is_of(grade.entry):  # the teacher's own marks stay
            kept += [name for name in self._rubric.manual_columns if name in submission.earlier]
        if "total" not in kept and (typed := self._typed_marks(submission, kept)):
            self.warnings.append(f"{grade.entry.name} is graded anew, in place of your {typed}.")
        self._publish(grade, self._folder / folder)
        bot, files = records.contents_of(grade.entry)
        record = Record(folder, bot, files, self._rubric.stored, self._memory, row)
        record.is_singled_out, record.faults = grade.entry.is_singled_out, grade.faults
        record.python, record.kept = PYTHON, kept
        if old:
            record.prefix, record.accounts = old.prefix, old.accounts
        if old and record.is_singled_out:
            record.overrules = old.overrules if old.is_singled_out else [old.bot, old.files]
        submission.record = self._records.students[submission.key] = record
        submission.is_graded = True

    def _cells_to_keep(self, submission: Submission, row: Row) -> list[str]:
        """When unchanged work is graded again, whatever the teacher has typed for it stays."""
        old, earlier = submission.record, submission.earlier
        if old and earlier and not self._is_current(submission) and old.is_of(submission.entry):
            columns = self._rubric.unchanged_columns(old.rubric)
            return [n for n in columns if n in earlier and not is_same(earlier[n], old.row.get(n))]
        if not (earlier and self.sheet.has_the_same_rubric):
            return []
        if old and not (old.is_entered and self._is_current(submission)):
            return old.kept if self._is_current(submission) else []
        # In a folder without records, only the feedback tells what was given.
        if not (old or is_same(self._last_written(submission.key).get("total"), row["total"] or 0)):
            return []
        given = old.row if old else row | {"note": earlier.get("note")}
        typed = [name for name in row if name in earlier and name in given]
        return ["total", *totals.COLUMNS, *(n for n in typed if not is_same(earlier[n], given[n]))]

    def _typed_marks(self, submission: Submission, kept: list[str]) -> str:
        earlier, record = submission.earlier or {}, submission.record
        if not (record and record.is_entered):
            return ""
        columns = [n for n in self._rubric.columns if text(earlier.get(n)) and n not in kept]
        columns += ["total"] if self._has_typed_total(submission) else []
        typed = (n for n in columns if n in record.row and not is_same(earlier[n], record.row[n]))
        return " and ".join(f"{text(earlier[name])} for {name}" for name in typed)

    def _has_typed_total(self, submission: Submission) -> bool:
        row, last = submission.earlier or {}, self._last_written(submission.key)
        is_new = text(row.get("total")) and not is_same(row["total"], last.get("total"))
        return bool(is_new or number(row.get("adjustment")))

    def _last_written(self, key: str) -> Row:
        if key not in self._records.last_written:
            with suppress(OSError, ValueError, LookupError, TypeError):
                results = self._folder / self._folders[key] / "results.json"
                self._records.last_written[key] = {
                    "total": json.loads(results.read_bytes())["score"]
                }
        return self._records.last_written.get(key, {})

    def enter(self) -> None:
        """Bring grades.csv up to date with the new grades, and with what the teacher has typed."""
        changes = [(one.entry, self._cells(one)) for one in self.submissions]
        rows = self.sheet.with_changes(changes)
        for one, (_, cells) in zip(self.submissions, changes, strict=True):
            if one.record and "out_of" in cells:
                earlier = self._last_written(one.key) if "total" in one.record.kept else {}
                self._records.last_written[one.key] = earlier | cells
        self._note_accounts()
        self.students = self._students_in(rows)
        for student in self.students:
            total = totals.RowTotal(
                student.row,
                self._last_written(student.key),
                self._rubric.columns,
                self._rubric.late_penalty,
            )
            self.warnings += total.settle()
            self._records.last_written[student.key] = total.as_written()
        self.sheet.write(rows)
        self._records.write()

    def _note_accounts(self) -> None:
        for one in self.submissions:
            if (record := one.record) and not one.keeps_its_grade:
                record.is_entered, record.prefix = True, one.entry.prefix or record.prefix
                record.accounts = [*map(list, one.entry.accounts)] or record.accounts
                record.row["late"] = "yes" if one.entry.late else record.row["late"]

    def _cells(self, submission: Submission) -> Row:
        entry, record, earlier = submission.entry, submission.record, submission.earlier
        if submission.keeps_its_grade or not record:
            return {"note": f"{entry.problem} {STANDS}"}
        who = {"name": entry.name, "id": entry.id}
        if record.is_entered and earlier:
            mended = {"note": record.row["note"]} if STANDS in earlier.get("note", "") else {}
            return who | mended | ({"late": "yes"} if entry.late and not record.row["late"] else {})
        submission.is_graded = True
        if not earlier:
            return record.row | who
        kept = [*record.kept, *(["late"] if entry.late is None else [])]  # only a platform can say
        return {name: cell for name, cell in record.row.items() if name not in kept} | who

    def _people_in(self, rows: list[Row]) -> Iterable[tuple[str, str, Row]]:
        """Return each student's name, id and row. A spreadsheet may have spoilt a row's own id."""
        entries = [one.entry for one in self.submissions]
        found = zip(self.sheet.rows_of(entries, rows), entries, strict=True)
        given = {id(row): (entry.name, entry.id) for row, entry in found}
        people = ((*given.get(id(row), (text(row["name"]), text(row["id"]))), row) for row in rows)
        return [(name, number, row) for name, number, row in people if name or number]

    def _students_in(self, rows: list[Row]) -> list[Student]:
        students = []
        for name, platform_id, row in self._people_in(rows):
            record = self._records.students.get(key := key_of(name, platform_id))
            accounts = tuple(Account(*one) for one in record.accounts) if record else ()
            if platform_id and self._platform and not accounts:
                accounts = (Account(self._platform, name, platform_id),)
            folder = self._folders.get(key, "")
            students.append(Student(name, platform_id, row, record, folder, accounts))
        return students

    def _name_folders(self) -> None:
        """A student's folder keeps its name, and no two names differ only in case."""
        self._folders = {key: record.folder for key, record in self._records.students.items()}
        taken = {folder.casefold() for folder in self._folders.values()}
        people = [person[:2] for person in self._people_in(self.sheet.rows)]
        for name, platform_id in [*people, *((s.entry.name, s.entry.id) for s in self.submissions)]:
            if (key := key_of(name, platform_id)) not in self._folders:
                self._folders[key] = free_folder(name, platform_id, taken)
                taken.add(self._folders[key].casefold())
