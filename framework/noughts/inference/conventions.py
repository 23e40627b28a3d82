"""One way to call a program, and the code that does so."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from noughts.inference.boards import BITS, Form

CELLS = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
IMPORTS = {
    "suppress": "from contextlib import suppress",
    "MagicMock": "from unittest.mock import MagicMock",
    "numpy": "import numpy",
}
# The values that an adapter can give to a program. Each is worked out only if it is used.
VALUES = {
    "empty_cells": "len(state.legal_moves)",
    "my_bits": "sum(1 << number for number in range(9) if cells[number] == mine)",
    "their_bits": "sum(1 << number for number in range(9) if cells[number] == theirs)",
}
MARKS, BITBOARDS, WINDOW = ["mine", "theirs"], ["my_bits", "their_bits"], "MagicMock()"
Setup = tuple[tuple[str, str], ...]  # assignments. One with no value is left out.


class Marks(NamedTuple):
    first: str  # the code for the mark that opens, or else for the computer's mark
    second: str
    is_fixed: bool  # the computer always has the first mark


class Numbering(NamedTuple):
    """How a program names the cells, in reading order."""

    code: str
    description: str


NUMBERINGS = [
    Numbering("range(9)", "a cell's number from 0"),
    Numbering("range(1, 10)", "a cell's number from 1"),
    Numbering('"123456789"', "a digit from 1"),
    Numbering("[(row, column) for row in range(3) for column in range(3)]", "a row and a column"),
    Numbering("[(row, column) for row in (1, 2, 3) for column in (1, 2, 3)]", "a row and a column"),
    Numbering("[(column, row) for row in range(3) for column in range(3)]", "a column and a row"),
    Numbering("[1 << number for number in range(9)]", "a cell's bit"),
]
KEYS = Numbering("list(board)[-9:]", "a key of the dict")


class Reading(NamedTuple):
    """Where the move is found after the call. Without a numbering, it is a changed board."""

    code: str
    numbering: Numbering | None = None

    @property
    def lines(self) -> list[str]:
        if self.numbering:
            return [
                *([f"answer = {self.code}"] if self.code != "answer" else []),
                f"names = dict(zip({self.numbering.code}, CELLS))",
                "return names.get(answer, answer)",
            ]
        return [
            f"after = {self.code}",
            "changed = [name for name, old, new in zip(CELLS, cells, after) if old != new]",
            "return changed[0] if len(changed) == 1 else changed or None",
        ]


@dataclass(frozen=True)
class Convention:
    entry: str  # the name of the function or method
    form: Form
    marks: Marks
    setup: Setup  # it makes the program's objects, and sets its variables
    call: str
    may_exit: bool = False  # the call may end the program, or ask whether to play again
    choices: Mapping[str, list[str]] = field(default_factory=dict, compare=False)  # for `setup`

    def neighbours(self) -> Iterator["Convention"]:
        """Yield the conventions that give one variable another value."""
        for variable, values in self.choices.items():
            for value in values:
                yield replace(self, setup=tuple((dict(self.setup) | {variable: value}).items()))

    @cached_property
    def lines(self) -> list[str]:
        """The adapter's statements, up to the call."""
        first, second, is_fixed = self.marks
        turns = f"({first}, {second}) if state.player == 1 else ({second}, {first})"
        turns = f"{first}, {second}" if is_fixed else turns
        own = [f"{target} = {value}" for target, value in self.setup if value]
        if self.may_exit:
            own += ["answer = None", "with suppress(SystemExit, EOFError):  # if its game ends"]
        own.append(f"{'    ' * self.may_exit}answer = {self.call}")
        own.insert(0, f"board = {self.form.code}")
        values = [f"{name} = {code}" for name, code in VALUES.items() if mentions(own, name)]
        return [
            f"mine, theirs = {turns}",
            "marks = {state.mark(state.player): mine, state.mark(state.opponent): theirs}",
            f"cells = [marks.get(state.cells[name], {self.form.empty}) for "
            + (
                "number, name in enumerate(CELLS)]"
                if "number" in self.form.empty
                else "name in CELLS]"
            ),
            *values,
            *(own if mentions(own[1:], "board") else own[1:]),
        ]

    def sentence(self, reading: Reading) -> str:
        """Say what this convention assumes."""
        first, second, is_fixed = self.marks
        board = f"the board is {self.form.description}"
        if self.form != BITS:
            empty = "its number" if "number" in self.form.empty else self.form.empty
            sides = f"the computer's mark is {first}" if is_fixed else f"{first} moves first"
            board += f", with the marks {first} and {second} and {empty} in an empty cell"
            board += f". It assumed that {sides}"
        answer = "puts its move on the board"
        if reading.numbering:
            answer = f"gives its move as {reading.numbering.description}"
        text = f"noughts assumed that {board}, and that {self.entry} {answer}."
        return text.replace("program.", "")


def mentions(lines: list[str], name: str) -> bool:
    return any(re.search(rf"(?<![\w.]){name}\b", line) for line in lines)
