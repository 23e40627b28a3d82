"""Tables for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.core.wording import printable


class RawCell(str):
    """A cell as it was read. It is written back as it is, since it may be a teacher's formula."""


def write(path: Path, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    csv.writer(text := io.StringIO()).writerows([headings, *(map(_cell, row) for row in rows)])
    # Excel needs a byte-order mark for anything but ASCII, and other readers are better without.
    encoding = "ascii" if text.getvalue().isascii() else "utf-8-sig"
    write_atomically(path, text.getvalue().encode(encoding))


def read(path: Path, wanted: Sequence[str]) -> list[dict[str, str]]:
    """Return the rows of a table that `write` made. A spreadsheet may have saved it since."""
    if not path.exists():
        return []
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            separator = separator_of(file.readline())
            file.seek(0)
            lines = csv.reader(file, delimiter=separator, skipinitialspace=True)
            table = [[*map(RawCell, line)] for line in lines if "".join(line).strip()]
    except UnicodeError:
        raise NoughtsError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except (OSError, csv.Error) as error:
        raise NoughtsError(f"Cannot read {path} ({error}). Choose another folder.") from None
    headings = [text_of(cell) for cell in table[0]] if table else list(wanted)
    rows = table[1:]
    if not set(wanted) <= set(headings):
        raise NoughtsError(f"The first row of {path} should have the headings {', '.join(wanted)}.")
    named = [name for name in headings if name]
    found = [dict(zip(headings, row, strict=False)) for row in rows]
    strays = any(any(row[len(headings) :]) for row in rows) or any(row.get("") for row in found)
    if strays or len(set(named)) < len(named):
        raise NoughtsError(f"The first row of {path} must give each column a heading of its own.")
    return [{name: row.get(name, "") for name in named} for row in found]


def separator_of(text: str) -> str:
    """Return the commonest separator in the first row.

    `csv.Sniffer` would choose the comma for `Student;ID;Homework 2, search`.
    """
    return max(",;\t", key=text.strip().partition("\n")[0].count)


def text_of(cell: str) -> str:
    return re.sub(r"^'(?=\s*[-=+@])", "", cell.strip())


def _cell(value: object) -> object:
    """Format a cell. An apostrophe stops a spreadsheet from running text as a formula."""
    if isinstance(value, str) and not isinstance(value, RawCell):
        is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return printable(f"'{value}" if is_formula else value)
    return f"{value:g}" if isinstance(value, float) else value
