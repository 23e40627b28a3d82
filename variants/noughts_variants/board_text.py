"""Boards as people type them."""

import math
import re
from collections.abc import Iterable, Sequence

from noughts import NoughtsError, optional

Marks = list[str | None]
Rows = Sequence[Sequence[object]]

_MARKS = {"X": "X", "O": "O", "0": "O", "": None, ".": None, "-": None, "_": None}
_MARKS[optional.BLOCKED] = optional.BLOCKED
_LONGEST = 10_000  # characters; the largest board fits many times over


def read(board: object, sides: tuple[int, ...]) -> Marks:
    """Return the marks of a board, given as text or as lists, in reading order."""
    size, width = math.prod(sides), sides[-1]
    rows = _rows_of_text(board, width, size) if isinstance(board, str) else _rows_of_lists(board)
    marks = [_mark(cell) for row in rows for cell in row]
    if len(marks) != size:
        raise NoughtsError(
            f"The board has {len(marks)} cells, but this variant's size is "
            f"{'×'.join(map(str, sides))}, which makes {size}. Write each empty cell as a dot; "
            "for another size, give an option such as classic:size=4."
        )
    for number, row in enumerate(rows, 1):
        if len(row) % width:
            raise NoughtsError(f"Row {number} of the board has {len(row)} cells, not {width}.")
    return marks


def write(marks: Iterable[str | None], width: int) -> str:
    text = "".join(mark or "." for mark in marks)
    return "/".join(text[i : i + width] for i in range(0, len(text), width))


def whose_turn(marks: Marks, order: str) -> tuple[str, int]:
    """Return the order of the marks and the player to move, from the counts of the marks."""
    first, second = (marks.count(mark) for mark in order)
    if order == "XO" and second == first + 1:
        return "OX", 2
    if first - second not in (0, 1):
        raise NoughtsError(
            f"The counts are impossible: the board has {marks.count('X')} X and "
            f"{marks.count('O')} O. Players take turns, so the mark that opened "
            f"{'(O) ' if order == 'OX' else ''}is level or one ahead."
        )
    return order, 1 + first - second


def _rows_of_text(text: str, width: int, size: int) -> Rows:
    if len(text) > _LONGEST:
        raise NoughtsError(f"The board is over {_LONGEST:,} characters long.")
    lines = [line for line in re.split(r"[/\r\n]", text) if not _is_decoration(line, width)]
    lines = [re.sub(r"^\s*[1-9]\d?\s", "", line) for line in lines]  # a printed row number
    packed = [list(row) for line in lines if (row := re.sub(r"[\s,|]", "", line))]
    if sum(map(len, packed)) == size:
        return packed
    # Between bars or commas, a blank is a cell too: "X| |O" and "|X| |O|".
    fields = [re.split("[,|]", line) for line in lines if line.strip()]
    for rows in (fields, [row[1:-1] for row in fields if not (row[0] + row[-1]).strip()]):
        if sum(map(len, rows)) == size:
            return rows
    return packed


def _is_decoration(line: str, width: int) -> bool:
    """Return whether a line holds no cells, being the column letters or a rule such as `-+-`."""
    if re.fullmatch(r"\s*a(\s+[b-t])+\s*", line):
        return True
    is_rule = re.fullmatch(r"\s*[-+]+\s*", line) is not None
    return is_rule and ("+" in line or (line.count("-") > width and line.count("-") % width > 0))


def _rows_of_lists(board: object) -> Rows:
    board = board.tolist() if hasattr(board, "tolist") else board  # a NumPy array
    if not isinstance(board, Sequence):
        raise NoughtsError(f"A board is text such as 'XO./.X./...' or a list, not {board!r}.")
    if any(isinstance(item, list | tuple) for item in board):
        return [row for item in board for row in _rows_of_lists(item)]
    if board and all(isinstance(item, str) and len(item) > 1 for item in board):
        return [
            list(row if len(row) == len(board) else re.sub(r"[\s,|]", "", row)) for row in board
        ]
    return [list(board)]


def _mark(cell: object) -> str | None:
    text = "" if cell is None else cell.strip().upper() if isinstance(cell, str) else None
    if text not in _MARKS:
        raise NoughtsError(
            f"{repr(cell)[:40]} is not a mark. A cell is 'X', 'O', or empty: '.', '-', '_' or "
            "None. A blocked cell is '#'."
        )
    return _MARKS[text]
