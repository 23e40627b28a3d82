"""The three protocols. Each turns a position into lines for a program, and reads its move."""

import random
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from noughts.core import layout, optional
from noughts.core.state import State
from noughts.core.turn import Turn
from noughts.loading.lineage import Lineage
from noughts.loading.loaders import NoWayToCall
from noughts.plugins.specs import split

UNTIMED = 1.0  # the seconds that a program is told it has, if there is no clock
Exchange = Callable[[Sequence[str], str], re.Match[str]]


class Protocol(ABC):
    """`exchange(lines, pattern)` sends lines, and returns the first answer that fits a pattern."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange

    @abstractmethod
    def begin(self, state: State, lineage: Lineage) -> None:
        """Begin a game, in which the program first moves in this position. No clock is running."""

    @abstractmethod
    def ask(self, state: State, lineage: Lineage, turn: Turn) -> str:
        """Return the program's move, in the game's notation."""

    def overhear(self, line: str, turn: Turn) -> bool:
        """Take a line that is not an answer. Return False if it is only the program's printing."""
        return False

    farewell: Sequence[str] = ()


class Noughts(Protocol):
    farewell = ("quit",)

    def begin(self, state: State, lineage: Lineage) -> None:
        _legal_moves(state)
        self._rows = _rows_of(state)
        seed = random.getrandbits(31)  # the runner has seeded this
        lines = [f"game {lineage.variant}", f"player {state.player}", f"seed {seed}", "isready"]
        self.exchange(lines, "readyok")

    def ask(self, state: State, lineage: Lineage, turn: Turn) -> str:
        lines = [" ".join(["moves", *lineage.moves])]
        if cells := optional.cells(state):
            rows = [[str(cells[name] or ".") for name in row] for row in self._rows]
            is_narrow = sum(map(len, map("".join, rows))) == sum(map(len, rows))
            lines.append(f"board {'/'.join(map(('' if is_narrow else ',').join, rows))}")
        lines.append(f"legal {_legal_moves(state)}")
        lines.append(f"go {_for_this_move(turn)} {_milliseconds(turn.clock_left, -1)}")
        return self.exchange(lines, r"bestmove(?:\s+(\S*).*)?")[1] or ""

    def overhear(self, line: str, turn: Turn) -> bool:
        facts = (
            re.findall(r"\b(value|nodes|depth)\s+(\S+)", line) if line.startswith("info ") else []
        )
        for name, text in facts:
            with suppress(ValueError):
                turn.reported[name] = float(text) if name == "value" else int(text)
        return bool(facts)


class _OnAGrid(Protocol):
    """What the public protocols share: coordinates, and telling the program only what is new."""

    def set_up(self, state: State, lineage: Lineage, name: str, variants: Sequence[str]) -> None:
        marks = {*optional.cells(state).values()}
        if split(lineage.variant)[0] not in variants or optional.BLOCKED in marks:
            known = " and ".join(variants)
            raise NoWayToCall(f"The protocol {name} is for {known}, and not for {lineage.variant}.")
        self.rows = _rows_of(state)
        self.places = {n: (r, c) for r, row in enumerate(self.rows) for c, n in enumerate(row)}
        self.known: set[str] = set()  # the marked cells of which the program knows

    def news(self, state: State) -> list[str] | None:
        """Return the opponent's new cell, if any. Return None if more than that has changed."""
        cells = optional.cells(state)
        marked = {name for name in cells if cells[name]}
        new, is_continued, self.known = [*marked - self.known], self.known <= marked, marked
        is_reply = len(new) == 1 and cells[new[0]] == state.mark(state.opponent)
        return new if is_continued and (is_reply or not marked) else None

    def cell_at(self, row: str, column: str) -> str:
        wanted = int(row), int(column)
        name = next((name for name in self.places if self.places[name] == wanted), None)
        self.known |= {name} if name else set()
        return name or f"row {row}, column {column}"


class CodinGame(_OnAGrid):
    def begin(self, state: State, lineage: Lineage) -> None:
        """Ask for the first move here, since CodinGame allows ten times as long for it."""
        self.set_up(state, lineage, "codingame", ["ultimate", "classic"])
        self._first = [self._ask(state)]

    def ask(self, state: State, lineage: Lineage, turn: Turn) -> str:
        return self._first.pop() if self._first else self._ask(state)

    def _ask(self, state: State) -> str:
        if (new := self.news(state)) is None:
            raise NoWayToCall("The protocol codingame cannot set a position. Start a new game.")
        places = [self.places[new[0]] if new else (-1, -1)]
        places += [self.places[state.notation(move)] for move in state.legal_moves]
        last, *legal = (f"{row} {column}" for row, column in places)
        answer = self.exchange([last, str(len(legal)), *legal], r"(-?\d{1,9})\s+(-?\d{1,9})(\s.*)?")
        return self.cell_at(answer[1], answer[2])


class Gomocup(_OnAGrid):
    farewell = ("END",)

    def begin(self, state: State, lineage: Lineage) -> None:
        self.set_up(state, lineage, "gomocup", ["classic"])
        height, width = len(self.rows), len(self.rows[0])
        start = f"START {width}" if width == height else f"RECTSTART {width},{height}"
        if (answer := self.exchange([start], r"OK|(?:ERROR|UNKNOWN)\b.*")[0]).upper() != "OK":
            raise NoWayToCall(f"It cannot play on a {width}×{height} board, and says: {answer}")

    def ask(self, state: State, lineage: Lineage, turn: Turn) -> str:
        lines = [f"INFO timeout_turn {_for_this_move(turn)}"]
        if not self.known:
            lines.append(f"INFO timeout_match {_milliseconds(turn.clock_left, 0)}")
        lines.append(f"INFO time_left {_milliseconds(turn.clock_left, 2**31 - 1)}")
        if (new := self.news(state)) is None:
            cells, mine = optional.cells(state), state.mark(state.player)
            played = [name for name in lineage.moves if name in self.known]
            in_order = [*sorted(self.known - {*played}), *played]
            stones = (f"{self._at(name)},{1 if cells[name] == mine else 2}" for name in in_order)
            lines += ["BOARD", *stones, "DONE"]
        else:
            lines.append(f"TURN {self._at(new[0])}" if new else "BEGIN")
        answer = self.exchange(lines, r"(-?\d{1,9})\s*,\s*(-?\d{1,9})")
        return self.cell_at(answer[2], answer[1])

    def _at(self, name: str) -> str:
        row, column = self.places[name]
        return f"{column},{row}"


BY_NAME: dict[str, type[Protocol]] = {
    "noughts": Noughts,
    "codingame": CodinGame,
    "gomocup": Gomocup,
}


def _rows_of(state: State) -> list[list[str]]:
    """Return the cells' names, row by row. A cube's layers follow one another."""
    bands = layout.panels(state)
    if layout.kind(state) == "boards":
        return [
            [n for row in rows for n in row] for band in bands for rows in zip(*band, strict=True)
        ]
    return [[*row] for band in bands for grid in band for row in grid] or [[*optional.cells(state)]]


def _legal_moves(state: State) -> str:
    moves = [*map(state.notation, state.legal_moves)]
    if (text := " ".join(moves)).split() != moves:
        spaced = next(move for move in moves if move.split() != [move])
        raise NoWayToCall(
            f"An outside program cannot play this game, because the move {spaced!r} has a space in "
            "its name. Give the state a method notation that leaves spaces out."
        )
    return text


def _for_this_move(turn: Turn) -> int:
    """Return the milliseconds to offer. A little is kept back for the answer to arrive."""
    return max(1, _milliseconds(0.95 * turn.seconds_left, int(1000 * UNTIMED)))


def _milliseconds(seconds: float, unlimited: int) -> int:
    return unlimited if seconds == inf else int(1000 * seconds)
