"""Reading the cells of a table that a teacher may have edited in a spreadsheet."""

import re
from contextlib import suppress
from math import isfinite
from typing import Any

from noughts.core import csv_files

Row = dict[str, Any]


def text(cell: object) -> str:
    return csv_files.text_of("" if cell is None else str(cell))


def number(cell: object) -> float | None:
    """Return the number in a cell, with a decimal point or comma, or None if it holds none."""
    # Where there are two kinds of separator, the first groups the thousands.
    digits = re.sub(r"[.,](?=\d{3}[.,])", "", text(cell)).replace(",", ".").replace("−", "-")
    with suppress(ValueError):
        if isfinite(value := float(digits)):
            return value
    return None


def is_same(one: object, other: object) -> bool:
    """Whether two cells differ only in how a spreadsheet would save them."""
    first, second = number(one), number(other)
    if first is None or second is None:
        return text(one) == text(other)
    return f"{first:g}" == f"{second:g}"
