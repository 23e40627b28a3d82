"""A student's row of grades.csv, as the pages and the platform's gradebook read it."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from noughts.grading import cells
from noughts.grading.records import Record
from noughts.submissions.upload import Account

_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)  # by Windows


class Student(NamedTuple):
    name: str
    id: str
    row: cells.Row  # with the teacher's edits
    record: Record | None
    folder: str  # of the student's feedback
    accounts: tuple[Account, ...]

    @property
    def key(self) -> str:
        return key_of(self.name, self.id)

    @property
    def status(self) -> str:
        return cells.text(self.row.get("status"))

    def points(self, column: str) -> float | None:
        """Return the number in a column, or None if it has none, as for a held mark."""
        return cells.number(self.row.get(column))

    def unmarked(self, parts: Iterable[str]) -> list[str]:
        return [part for part in parts if self.points(part) is None]

    def as_dict(self) -> dict[str, Any]:
        """Return the row for JSON, with its marks as numbers, or None where there is none."""
        row = {column: cells.text(cell) for column, cell in self.row.items()}
        words = "name", "id", "mistake", "note", "file", "late", "status"
        marks = [column for column in row if column not in words]
        numbers = {name: self.points(name) if row[name] else None for name in marks}
        kept = {
            name: value for name, value in numbers.items() if value is not None or not row[name]
        }
        return row | kept | {"name": self.name, "id": self.id}


def key_of(name: str, number: str) -> str:
    return f"id {number}" if number else f"name {name}"


def free_folder(name: str, number: str, taken: set[str]) -> str:
    """Return a name for a folder of feedback that any system allows. The id separates namesakes."""
    parts = name.removesuffix(f"({number})"), number
    words, suffix = (re.sub(r"[^\w-]+", "_", part).strip("_-") for part in parts)
    short = words[:60].encode()[:180].decode(errors="ignore")
    base = free = f"{short or 'entry'}_{suffix[:30]}".removesuffix("_")
    count = 1
    while free.casefold() in taken or _RESERVED.fullmatch(free):
        count += 1
        free = f"{base}-{count}"
    return free
