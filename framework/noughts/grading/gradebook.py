"""A folder's `grades.csv`. A later run corrects the rows of those it grades, and keeps the rest."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.wording import listed, suggestion
from noughts.grading.grades import Grade
from noughts.grading.rubric import PARTS, Rubric
from noughts.submissions.collection import Entry

Row = dict[str, Any]


class Gradebook:
    def __init__(self, folder: Path, rubric: Rubric) -> None:
        if folder.exists() and not folder.is_dir():
            raise NoughtsError(f"{folder} is a file. Give a folder for the results.")
        self.path, self._rubric_path = folder / "grades.csv", folder / "rubric.json"
        self._rubric = rubric.as_dict()
        self.rows: list[Row] = list(csv_files.read(self.path, ["name", "id", "total"]))
        if twice := _repeated(_id(row) or _name(row) for row in self.rows):
            raise NoughtsError(f"{self.path} has several rows for {twice!r}. Keep just one.")
        self._places: dict[str, int] = {}  # by an entry's id or name, the row that it will correct

    def student(self, typed: str) -> tuple[str, str]:
        """The name and id of somebody who is already here, or of the very first."""
        rows = [row for row in self.rows if _id(row) == typed.strip()]
        rows = rows or [row for row in self.rows if _plain(_name(row)) == _plain(typed)]
        if len(rows) > 1:
            ids = listed((_id(row) or _name(row) for row in rows), " or ")
            raise NoughtsError(f"Several students are called {typed}. Give --student {ids}.")
        if self.rows and not rows:
            hint = suggestion(typed, map(_name, self.rows))
            raise NoughtsError(
                f"{self.path} has no student {typed!r}. {hint} "
                "For a new one, name the file after them and leave --student out."
            )
        return (_name(rows[0]), _id(rows[0])) if rows else (typed.strip(), "")

    def admit(self, entries: Sequence[Entry]) -> None:
        """Find each entry's row, and give it the name and id that its student has there."""
        if twice := _repeated(entry.id for entry in entries if entry.id):
            raise NoughtsError(f"Several submissions have the id {twice}. Give just one of them.")
        rows = [self._row_of(entry, entries) for entry in entries]
        for entry, row in zip(entries, rows, strict=True):
            if row:
                entry.name, entry.id = _name(row) or entry.name, entry.id or _id(row)
                self._places[entry.id or entry.name] = self.rows.index(row)
        if not self._has_the_same_rubric():
            if len(self._places) < len(self.rows):
                raise NoughtsError(
                    f"{self.path} holds grades by a different rubric, which rubric.json beside it "
                    "shows. Give that rubric, grade everyone again, or choose another folder."
                )
            for row in self.rows:
                for part in PARTS.keys() - self._rubric.keys():
                    row.pop(part, None)

    def _row_of(self, entry: Entry, entries: Sequence[Entry]) -> Row | None:
        for row in self.rows:
            if _id(row) == entry.id and (entry.id or _name(row) == entry.name):
                return row
        # A file that is named after somebody on the platform is theirs, whichever came first.
        namesakes = [other for other in entries if _plain(other.name) == _plain(entry.name)]
        rows = [row for row in self.rows if _plain(_name(row)) == _plain(entry.name)]
        if len(namesakes) == 1 and rows and all(bool(_id(row)) != bool(entry.id) for row in rows):
            self.student(entry.name)  # which refuses a name that several have
            return rows[0]
        return None

    def _has_the_same_rubric(self) -> bool:
        with suppress(OSError, ValueError):
            return bool(json.loads(self._rubric_path.read_bytes()) == self._rubric)
        return False

    def earlier_total(self, entry: Entry) -> str | None:
        place = self._places.get(entry.id or entry.name)
        return None if place is None else str(self.rows[place]["total"])

    def write(self, grades: Sequence[Grade]) -> int:
        """Returns how many students it holds. Nothing moves, so a teacher's formulas still work."""
        rows = [dict(row) for row in self.rows]
        for grade in sorted(grades, key=lambda grade: grade.entry.name.casefold()):
            place = self._places.get(grade.entry.id or grade.entry.name)
            if place is None:
                rows.append(grade.as_row())
            else:
                rows[place] |= grade.as_row()
        columns = list(dict.fromkeys(column for row in rows for column in row))
        table = ([row.get(column, "") for column in columns] for row in rows)
        csv_files.write(self.path, columns, table)
        self._rubric_path.write_text(json.dumps(self._rubric, indent=2), encoding="utf-8")
        return len(rows)


def _name(row: Row) -> str:
    return csv_files.text_of(row["name"])


def _id(row: Row) -> str:
    return csv_files.text_of(row["id"])


def _repeated(keys: Iterable[str]) -> str | None:
    return next((key or "nobody" for key, count in Counter(keys).items() if count > 1), None)


def _plain(name: str) -> str:
    """A name as a file might have it, and without the id that tells namesakes apart."""
    name = re.sub(r" \(\d+\)$", "", unicodedata.normalize("NFC", name).casefold())
    return " ".join(re.split(r"[\s_-]+", name.strip()))
