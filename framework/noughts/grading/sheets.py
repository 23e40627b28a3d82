"""Tables for a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from noughts.core.errors import NoughtsError
from noughts.core.words import printable


def write(path: Path, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([headings, *(map(_cell, row) for row in rows)])
    except OSError as error:
        raise NoughtsError(
            f"Cannot write {path}: {error.strerror}. Is it open elsewhere?"
        ) from None


def read(path: Path) -> list[dict[str, str]]:
    """The rows of a table that `write` made; none if there is no such file."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            # A spreadsheet may have saved it again with semicolons.
            separator = csv.Sniffer().sniff(file.readline() or ",", ",;\t").delimiter
            file.seek(0)
            rows = list(csv.DictReader(file, delimiter=separator))
    except FileNotFoundError:
        return []
    except UnicodeError:
        raise NoughtsError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None
    except (OSError, csv.Error) as error:
        raise NoughtsError(f"Cannot read {path} ({error}). Choose another folder.") from None
    return [
        {name: re.sub(r"^'(?=\s*[-=+@])", "", row[name] or "") for name in row if name}
        for row in rows
    ]


def _cell(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str):
        is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return printable(f"'{value}" if is_formula else value)
    return f"{value:g}" if isinstance(value, float) else value
