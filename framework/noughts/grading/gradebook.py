"""A folder's `grades.csv`. A later run corrects the rows of those it grades, and keeps the rest."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.words import listed
from noughts.grading import sheets
from noughts.grading.grades import Grade
from noughts.grading.rubric import PARTS, Rubric
from noughts.grading.submissions import Entry
from noughts.plugins.specs import fold

Row = Mapping[str, Any]


class Gradebook:
    """Opening it gives each entry the name and id that its student already has there."""

    def __init__(self, folder: Path, rubric: Rubric, entries: Sequence[Entry]) -> None:
        if folder.exists() and not folder.is_dir():
            raise NoughtsError(f"{folder} is a file. Give a folder for the results.")
        self.path, self._rubric_path = folder / "grades.csv", folder / "rubric.json"
        self._rubric = rubric.as_dict()
        rows = sheets.read(self.path, ["name", "id", "total"])
        self._rows: dict[str, Row] = {_key(row): row for row in rows}
        if len(self._rows) < len(rows):
            (twice, _), *_ = Counter(map(_key, rows)).most_common()
            raise NoughtsError(f"{self.path} has several rows for {twice!r}. Keep just one.")
        for entry in entries:
            self._recognise(entry, entries)
        kept = self._rows.keys() - {_key(vars(entry)) for entry in entries}
        if not self._has_the_same_rubric():
            if kept:
                raise NoughtsError(
                    f"{folder} holds grades by a different rubric, which {self._rubric_path.name} "
                    "there shows. Give that rubric, grade everyone again, or choose another folder."
                )
            self._rows = {key: _without_marks(row) for key, row in self._rows.items()}

    def _has_the_same_rubric(self) -> bool:
        with suppress(OSError, ValueError):
            return bool(json.loads(self._rubric_path.read_bytes()) == self._rubric)
        return False

    def _recognise(self, entry: Entry, entries: Sequence[Entry]) -> None:
        if row := self._rows.get(entry.id or entry.name):
            rows = [row]
        else:
            taken = {_key(vars(other)) for other in entries}
            free = [] if entry.id else [r for key, r in self._rows.items() if key not in taken]
            rows = [row for row in free if _plain(row.get("name", "")) == _plain(entry.name)]
        if len(rows) > 1:
            ids = listed(map(_key, rows), " or ")
            raise NoughtsError(f"Several students are called {entry.name}. Give --student {ids}.")
        if rows:
            entry.name, entry.id = rows[0].get("name") or entry.name, rows[0].get("id", "")

    def earlier_total(self, entry: Entry) -> str | None:
        return self._rows.get(_key(vars(entry)), {}).get("total")

    def write(self, grades: Sequence[Grade]) -> int:
        """Returns how many students it now holds. Columns that the teacher has added stay."""
        new = [grade.as_row() for grade in grades]
        merged = self._rows | {_key(row): {**self._rows.get(_key(row), {}), **row} for row in new}
        rows = sorted(merged.values(), key=lambda row: str(row.get("name")).casefold())
        columns = list(dict.fromkeys(column for row in (*new, *rows) for column in row))
        sheets.write(self.path, columns, ([row.get(name, "") for name in columns] for row in rows))
        self._rubric_path.write_text(json.dumps(self._rubric, indent=2), encoding="utf-8")
        return len(rows)


def _key(row: Row) -> str:
    return str(row.get("id") or row.get("name"))


def _without_marks(row: Row) -> Row:
    return {column: value for column, value in row.items() if column not in PARTS}


def _plain(name: str) -> str:
    """A name as it might be typed, or be a file's: without punctuation, or a namesake's id."""
    return re.sub(r"\W|\(\d+\)$", "", fold(name))
