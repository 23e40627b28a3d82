"""A folder's `grades.csv`. A later run corrects the rows of those it grades, and keeps the rest."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from noughts.core import csv_files
from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.core.wording import listed, suggestion
from noughts.grading import totals
from noughts.grading.cells import Row, is_same, text
from noughts.grading.parts import column_for
from noughts.grading.rubric import BOT_PARTS, Rubric
from noughts.submissions.entry import Entry


class Sheet:
    """`is_current` says that the sheet was written with the columns in `totals.COLUMNS`."""

    def __init__(self, folder: Path, rubric: Rubric, is_current: bool) -> None:
        self.path, self._rubric_path = folder / "grades.csv", folder / "rubric.json"
        self._rubric, self._is_current = rubric, is_current
        self.rows = self._read()  # as they were when this run began
        self.has_the_same_rubric, self._earlier_parts = False, {*BOT_PARTS}
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(self._rubric_path.read_bytes())
            self.has_the_same_rubric = rubric.is_same_as(stored)
            self._earlier_parts |= {*map(column_for, stored["part"])}

    def _read(self) -> list[Row]:
        rows: list[Row] = list(csv_files.read(self.path, ["name", "id", "total"]))
        if twice := _repeated(filter(None, map(_label, rows))):
            raise NoughtsError(f"{self.path} has several rows for {twice!r}. Keep just one.")
        if rows and not (self._is_current or rows[0].keys() >= {*totals.COLUMNS}):
            # Any column with one of those names is the teacher's own, or a part's.
            return [{column_for(name): cell for name, cell in row.items()} for row in rows]
        return rows

    def student(self, typed: str) -> tuple[str, str]:
        """Return the name and id of the student whom the teacher means."""
        rows = [row for row in self.rows if _id(row) == typed.strip()]
        rows = rows or [row for row in self.rows if _id(row) and _saved(typed) == _id(row)]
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
        """Find each entry's row, and give the entry the name and id that it has there."""
        if twice := _repeated(entry.id for entry in entries if entry.id):
            raise NoughtsError(f"Several submissions have the id {twice}. Give just one of them.")
        rows = self.rows_of(entries, self.rows)
        for entry, row in zip(entries, rows, strict=True):
            if row:
                entry.id = entry.id or _id(row)
                if _name(row) not in ("", _saved(entry.name)):
                    entry.name = _name(row)
        students = sum(bool(_label(row)) for row in self.rows)
        if not self.has_the_same_rubric and sum(map(bool, rows)) < students:
            raise NoughtsError(
                f"{self.path} holds grades by a different rubric, which rubric.json beside it "
                "shows. Give that rubric, grade everyone again, or choose another folder."
            )

    def rows_of(self, entries: Sequence[Entry], rows: list[Row]) -> list[Row | None]:
        """Return each entry's row. The surest way to match is tried for all the entries first."""
        found: list[Row | None] = [None] * len(entries)
        free = dict(enumerate(rows))
        namesakes = Counter(_plain(entry.name) for entry in entries)
        for key_of_row, keys_of_entry in _WAYS_TO_MATCH:
            by_key = defaultdict[Hashable, list[int]](list)
            for number, row in free.items():
                by_key[key_of_row(row)].append(number)
            is_by_name = keys_of_entry is _name_alone
            for place, entry in enumerate(entries):
                if found[place] or (is_by_name and namesakes[_plain(entry.name)] > 1):
                    continue
                numbers = [n for key in keys_of_entry(entry) for n in by_key[key] if n in free]
                if is_by_name and len(numbers) > 1:
                    self.student(entry.name)  # which refuses a name that several students have
                found[place] = free.pop(numbers[0]) if numbers else None
        return found

    def with_changes(self, changes: Sequence[tuple[Entry, Row]]) -> list[Row]:
        """Read the sheet again, and return its rows with these cells put in.

        A cell that the teacher edited during the run stays as it was saved. No row or column
        moves, so the teacher's formulas still work.
        """
        rows, entries = self._read(), [entry for entry, _ in changes]
        then, now = self.rows_of(entries, self.rows), self.rows_of(entries, rows)
        found = zip(changes, then, now, strict=True)
        for (_, cells), before, row in sorted(found, key=lambda one: one[0][0].name.casefold()):
            if row:
                unedited = (n for n in cells if is_same(row.get(n), (before or {}).get(n)))
                row |= {name: cells[name] for name in unedited}
            elif not before:
                rows.append(cells)
        for row in rows if not self.has_the_same_rubric else ():
            for part in self._earlier_parts - {*self._rubric.columns}:
                row.pop(part, None)
        return rows

    def write(self, rows: list[Row]) -> None:
        """Save these rows. A file that already has them is left alone, since it may be open."""
        columns = list(dict.fromkeys(column for row in rows for column in row))
        table = [[row.get(column) for column in columns] for row in rows]
        saved = csv_files.read(self.path, [])
        is_unchanged = len(saved) == len(rows) and all(
            list(old) == columns and all(map(_is_written_as, new, old.values()))
            for new, old in zip(table, saved, strict=True)
        )
        if not is_unchanged:
            csv_files.write(self.path, columns, table)
        write_atomically(self._rubric_path, json.dumps(self._rubric.stored, indent=2).encode())


def _is_written_as(value: object, cell: str) -> bool:
    return text(value) == text(cell) if isinstance(value, str) else is_same(value, cell)


def _name(row: Row) -> str:
    return text(row["name"])


def _id(row: Row) -> str:
    return text(row["id"])


def _is_rounded(row: Row) -> bool:
    """A spreadsheet rounds a long id to the likes of 1.2E+11, which several rows may then share."""
    return bool(re.fullmatch(r"\d[.,]?\d*E\+\d+", _id(row)))


def _label(row: Row) -> str:
    return f"{_name(row)}, {_id(row)}" if _is_rounded(row) else _id(row) or _name(row)


def _saved(cell: str) -> str:
    """Return a cell as a spreadsheet saves it, which is 7 for 007."""
    return cell.lstrip("0") if cell.isdecimal() else cell


def _plain(name: str) -> str:
    """Return a name as a file might have it, and without the id that tells namesakes apart."""
    name = re.sub(r" \(\d+\)$", "", unicodedata.normalize("NFC", name).casefold())
    return " ".join(re.split(r"[\s_-]+", name.strip()))


def _identity(name: str, number: str) -> Hashable:
    return ("id", number) if number else ("name", name)


def _name_alone(entry: Entry) -> list[Hashable]:
    """A file that is named after somebody on the platform is theirs, whichever came first."""
    return [(not entry.id, _plain(entry.name))]


# Each way is a key for a row, and the keys that an entry may have.
_WAYS_TO_MATCH: list[tuple[Callable[[Row], Hashable], Callable[[Entry], list[Hashable]]]] = [
    (
        lambda row: _identity(_name(row), _id(row)),
        lambda entry: [
            _identity(entry.name, entry.id),
            _identity(*map(_saved, (entry.name, entry.id))),
        ],
    ),
    (lambda row: _is_rounded(row) and _name(row), lambda entry: [entry.name] if entry.id else []),
    (lambda row: (_name(row), _id(row)), lambda entry: [one[1:] for one in entry.accounts]),
    (lambda row: (bool(_id(row)), _plain(_name(row))), _name_alone),
]


def _repeated(keys: Iterable[str]) -> str | None:
    return next((key for key, count in Counter(keys).items() if count > 1), None)
