"""A folder's `grades.csv`. A later run corrects the rows of those it grades, and keeps the rest."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.core.wording import listed, suggestion
from noughts.grading.rubric import BOT_PARTS, Rubric
from noughts.submissions.entry import Entry

Row = dict[str, Any]


class Gradebook:
    def __init__(self, folder: Path, rubric: Rubric) -> None:
        self.path, self._rubric_path = folder / "grades.csv", folder / "rubric.json"
        self._rubric = rubric
        self.rows = self._read()  # as they were when this run began
        self.written = self.rows  # and as they are once it has ended
        self.has_the_same_rubric, self._earlier_parts = False, {*BOT_PARTS}
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(self._rubric_path.read_bytes())
            self.has_the_same_rubric = rubric.is_same_as(stored)
            self._earlier_parts |= {*stored["part"]}

    def _read(self) -> list[Row]:
        rows: list[Row] = list(csv_files.read(self.path, ["name", "id", "total"]))
        if twice := _repeated(filter(None, map(_key, rows))):
            raise NoughtsError(f"{self.path} has several rows for {twice!r}. Keep just one.")
        return rows

    def student(self, typed: str) -> tuple[str, str]:
        """The name and id of somebody who is already here, or of the very first."""
        rows = [row for row in self.rows if _id(row) == typed.strip()]
        rows = rows or [row for row in self.rows if _id(row) and _is_saved_as(typed, _id(row))]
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
        rows = self._rows_of(entries, self.rows)
        for entry, row in zip(entries, rows, strict=True):
            if row:
                entry.id = entry.id or _id(row)
                if _name(row) and not _is_saved_as(entry.name, _name(row)):
                    entry.name = _name(row)
        if not self.has_the_same_rubric and sum(map(bool, rows)) < sum(
            map(bool, map(_key, self.rows))
        ):
            raise NoughtsError(
                f"{self.path} holds grades by a different rubric, which rubric.json beside it "
                "shows. Give that rubric, grade everyone again, or choose another folder."
            )

    def _rows_of(self, entries: Sequence[Entry], rows: list[Row]) -> list[Row | None]:
        """Each entry's row. The surest way to tell is tried for all of them first."""
        found: list[Row | None] = [None] * len(entries)
        free = dict(enumerate(rows))
        namesakes = Counter(_plain(entry.name) for entry in entries)
        for fits in (_is_same, _is_same_after_a_spreadsheet, _is_named_after):
            for place, entry in enumerate(entries):
                if found[place] or (fits is _is_named_after and namesakes[_plain(entry.name)] > 1):
                    continue
                if numbers := [number for number, row in free.items() if fits(entry, row)]:
                    if fits is _is_named_after:
                        self.student(entry.name)  # which refuses a name that several have
                    found[place] = free.pop(numbers[0])
        return found

    def rows_of(self, entries: Sequence[Entry], rows: list[Row] | None = None) -> list[Row | None]:
        return self._rows_of(entries, self.rows if rows is None else rows)

    def write(self, changes: Sequence[tuple[Entry, Row]]) -> int:
        """Put these cells in, and return how many students it holds.

        It is read again first, and a cell that was edited during the run stays as it was saved.
        Nothing moves, so a teacher's formulas still work.
        """
        rows = self._read()
        entries, saved = [entry for entry, _ in changes], [dict(row) for row in rows]
        found = zip(changes, self.rows_of(entries), self._rows_of(entries, rows), strict=True)
        for (_, cells), before, row in sorted(found, key=lambda one: one[0][0].name.casefold()):
            if row:
                unedited = (n for n in cells if is_same_cell(row.get(n), (before or {}).get(n)))
                row |= {name: cells[name] for name in unedited}
            elif not before:
                rows.append(cells)
        for row in rows if not self.has_the_same_rubric else ():
            for part in self._earlier_parts - {*self._rubric.columns}:
                row.pop(part, None)
        if rows != saved:
            columns = list(dict.fromkeys(column for row in rows for column in row))
            table = ([row.get(column, "") for column in columns] for row in rows)
            csv_files.write(self.path, columns, table)
        write_atomically(self._rubric_path, json.dumps(self._rubric.as_dict(), indent=2).encode())
        self.written = rows
        return len(rows)


def is_same_cell(one: object, other: object) -> bool:
    """Whether two cells differ only in how a spreadsheet would save them."""
    first, second = (csv_files.text_of(str("" if cell is None else cell)) for cell in (one, other))
    with suppress(ValueError):
        return float(first.replace(",", ".")) == float(second.replace(",", "."))
    return first == second


def _is_same(entry: Entry, row: Row) -> bool:
    return _id(row) == entry.id and bool(entry.id or _name(row) == entry.name)


def _is_same_after_a_spreadsheet(entry: Entry, row: Row) -> bool:
    if not (entry.id and _id(row)):
        return _id(row) == entry.id and _is_saved_as(entry.name, _name(row))
    rounded = bool(re.fullmatch(r"\d[.,]?\d*E\+\d+", _id(row))) and _name(row) == entry.name
    return rounded or _is_saved_as(entry.id, _id(row))


def _is_named_after(entry: Entry, row: Row) -> bool:
    """A file that is named after somebody on the platform is theirs, whichever came first."""
    return bool(_id(row)) != bool(entry.id) and _plain(_name(row)) == _plain(entry.name)


def _is_saved_as(text: str, cell: str) -> bool:
    """A spreadsheet saves 007 as 7."""
    return cell in (text, text.lstrip("0") if text.isdecimal() else text)


def _name(row: Row) -> str:
    return csv_files.text_of(row["name"])


def _id(row: Row) -> str:
    return csv_files.text_of(row["id"])


def _key(row: Row) -> str:
    """A spreadsheet rounds long ids to the likes of 1.2E+11, which several may then share."""
    return f"{_name(row)}, {_id(row)}" if "E+" in _id(row) else _id(row) or _name(row)


def _repeated(keys: Iterable[str]) -> str | None:
    return next((key for key, count in Counter(keys).items() if count > 1), None)


@lru_cache(maxsize=10_000)
def _plain(name: str) -> str:
    """A name as a file might have it, and without the id that tells namesakes apart."""
    name = re.sub(r" \(\d+\)$", "", unicodedata.normalize("NFC", name).casefold())
    return " ".join(re.split(r"[\s_-]+", name.strip()))
