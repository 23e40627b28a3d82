"""One board on which a line ends the game. Every variant but `ultimate` is played on it."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, reduce
from operator import and_, attrgetter
from typing import TYPE_CHECKING, Any, Self, cast

from noughts import NoughtsError, optional
from noughts_variants import board_text
from noughts_variants.marks import DECIDED, Marked, squash
from noughts_variants.rules import Rules

if TYPE_CHECKING:
    from noughts.kernels import Kernels

SOLVED_LEVELS = {"easy": "random", "medium": "perfect:slip=0.3", "hard": "perfect"}
CUBE_LEVELS = {
    "easy": "line-count:slip=0.2",
    "medium": "line-count:slip=0.08",
    "hard": "line-count",
}


class Tables:
    """The lookup tables that `play` uses, computed once for each set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        shape = rules.shape
        suffixes = {"": None} if rules.order else {"=X": "X", "=O": "O"}
        self.moves_per_cell = len(suffixes)
        self.moves = {
            name + suffix: (shape.bits[name], shape.through[name], mark)
            for name in shape.names
            if name not in shape.blocked
            for suffix, mark in suffixes.items()
        }
        self.usable = sum(bit for name, bit in shape.bits.items() if name not in shape.blocked)
        self.worth = [0] + [10**marks for marks in range(shape.line)]  # of a line, by its marks
        # A small board has few positions, so each is made once and remembers where its moves lead.
        self.positions: dict[Board, Board] | None = {} if len(shape.names) <= 9 else None


tables = cache(Tables)


class Board(Marked):
    __slots__ = (
        "_balance",
        "_is_over",
        "_moves",
        "_next",
        "_o",
        "_player",
        "_tables",
        "_winner",
        "_x",
    )

    _tables: Tables
    _x: int  # the cells that hold X, a bit each
    _o: int
    _player: int
    _winner: int | None
    _moves: tuple[str, ...]
    _is_over: bool
    _balance: int  # the worth of the lines open to X, less that of the lines open to O
    _next: dict[str, Self] | None

    @classmethod
    def holding(cls, rules: Rules, x: int = 0, o: int = 0) -> Self:
        """Return the position with these marks, computed from scratch."""
        board = cls()
        board._tables = table = tables(rules)
        board._x, board._o = x, o
        board._player = 1 + ((x | o).bit_count() - len(rules.handicap)) % 2
        board._balance = sum(
            table.worth[(x & line).bit_count()] * (not o & line)
            - table.worth[(o & line).bit_count()] * (not x & line)
            for line in rules.shape.masks
        )
        ended = any(marks & line == line for marks in (x, o) for line in rules.shape.masks)
        board._winner = None if not ended else board.player if rules.misere else board.opponent
        free = (move for move, (cell, *_) in table.moves.items() if not cell & (x | o))
        board._moves = () if ended else tuple(free)
        board._is_over = not board._moves
        board._next = None if table.positions is None else {}
        return board

    # A search reads these at every node, and attrgetter is quicker than a Python method.
    player = cast(int, property(attrgetter("_player")))
    winner = cast(int | None, property(attrgetter("_winner")))
    is_over = cast(bool, property(attrgetter("_is_over")))

    @property
    def legal_moves(self) -> list[str]:
        return [*self._moves]

    def play(self, move: str) -> Self:
        known = self._next
        try:
            return self._place(move) if known is None else known[move]
        except (KeyError, TypeError):
            move = self.parse(str(move))
        after = self._place(move)
        if known is not None:
            after._next = {}
            after = known[move] = self._tables.positions.setdefault(after, after)  # type: ignore
        return after

    def _place(self, move: str) -> Self:
        """Make the next position, touching only the lines through the move."""
        table, player, x, o = self._tables, self._player, self._x, self._o
        cell, lines, mark = table.moves[move]
        if cell & (x | o) or not self._moves:
            raise KeyError(move)
        is_x = (mark or table.rules.order[player - 1]) == "X"
        mine, theirs = (x, o) if is_x else (o, x)
        worth, gain, ended = table.worth, 0, False
        for line in lines:
            if not theirs & line:
                held = (mine & line).bit_count()
                gain += worth[held + 1] - worth[held]
                ended = ended or (mine | cell) & line == line
            elif not mine & line:
                gain += worth[(theirs & line).bit_count()]

        after = type(self)()
        after._tables, after._player, after._next = table, 3 - player, None
        after._x, after._o = (x | cell, o) if is_x else (x, o | cell)
        after._balance = self._balance + (gain if is_x else -gain)
        if ended:
            after._winner, after._moves = 3 - player if table.rules.misere else player, ()
        else:
            at = ((table.usable ^ (x | o)) & (cell - 1)).bit_count() * table.moves_per_cell
            after._winner = None
            after._moves = self._moves[:at] + self._moves[at + table.moves_per_cell :]
        after._is_over = not after._moves
        return after

    def evaluate(self, player: int) -> float:
        """Return the balance of open lines, each worth 1, 10, 100… by its marks.

        In misère, an open line counts against its owner.
        """
        if not self._moves:
            return DECIDED * self.utility(player)
        table = self._tables
        value = squash(self._balance, 3 * table.worth[-2])
        is_x = table.rules.order[player - 1] == "X"
        return value if is_x != table.rules.misere else -value

    def mark(self, player: int) -> str | None:
        return self._tables.rules.order[player - 1 : player] or None

    def _read_cells(self) -> dict[str, str | None]:
        shape = self._tables.rules.shape
        return {
            name: "X" if self._x & bit else "O" if self._o & bit else None
            for name, bit in shape.bits.items()
        } | dict.fromkeys(shape.blocked, optional.BLOCKED)

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        return self._tables.rules.shape.lines

    @property
    def is_game_of_lines(self) -> bool:
        rules = self._tables.rules  # a subclass may change them, so it must declare this itself
        is_plain = not (rules.misere or rules.shape.blocked or rules.handicap)
        return type(self) is Board and bool(rules.order) and is_plain

    @property
    def layout(self) -> tuple[Any, ...]:
        return self._tables.rules.shape.layout

    @property
    def levels(self) -> dict[str, str]:
        sides = self._tables.rules.shape.sides
        return dict(SOLVED_LEVELS if sides == (3, 3) else CUBE_LEVELS if len(sides) == 3 else {})

    @property
    def origin(self) -> tuple[str, str]:
        rules = self._tables.rules
        return rules.spec, board_text.write(self.cells.values(), rules.shape.sides[-1])

    def kernels(self) -> Kernels:
        from noughts_variants.board_kernels import kernels_for  # numba is slow to import

        return kernels_for(self._tables.rules, [*self.cells.values()], self._player, self._result)

    def from_board(self, board: object) -> Self:
        marks = board_text.read(board, self._tables.rules.shape.sides)
        rules = _with_blocked_cells(self._tables.rules, marks)
        x, o = (sum(1 << n for n, held in enumerate(marks) if held == mark) for mark in "XO")
        lines = {
            mark: found
            for mark, held in (("X", x), ("O", o))
            if (found := [line for line in rules.shape.masks if held & line == line])
        }
        if len(lines) == 2:
            raise NoughtsError("The board has two winners: both X and O have a line.")
        if rules.order:
            pairs, given = zip(rules.shape.names, marks, strict=True), dict(rules.handicap)
            played = [mark for name, mark in pairs if name not in given]
            order, player = board_text.whose_turn(played, rules.order)
            rules = replace(rules, order=order)
            if order[player - 1] in lines:
                raise NoughtsError(
                    f"The counts say that {order[2 - player]} moved last, but "
                    f"{order[player - 1]}'s line had already ended the game. "
                    "If O opened it, give the option first=O."
                )
        if any(not reduce(and_, found) for found in lines.values()):
            raise NoughtsError("The board has separate lines, but the first would end the game.")
        return self.holding(rules, x, o)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._x == other._x and self._o == other._o and self._tables is other._tables

    def __hash__(self) -> int:
        return hash((self._x, self._o))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self._tables.rules, self._x, self._o)


@cache
def opening(kind: type[Board], rules: Rules) -> Board:
    x, o = (sum(rules.shape.bits[name] for name in rules.marked_with(mark)) for mark in "XO")
    if (board := kind.holding(rules, x, o)).is_over:
        raise NoughtsError("With these options, the game is over before its first move.")
    return board


def _with_blocked_cells(rules: Rules, marks: board_text.Marks) -> Rules:
    """Return the rules for a typed board, which may block more cells than the options do."""
    cells = dict(zip(rules.shape.names, marks, strict=True))
    if clashes := [name for name in rules.shape.blocked if cells[name] in ("X", "O")]:
        raise NoughtsError(f"The board has a mark in {min(clashes)}, which is blocked.")
    if missing := [name for name, mark in rules.handicap if cells[name] != mark]:
        raise NoughtsError(f"The board lacks the handicap's mark in {missing[0]}.")
    blocked = rules.shape.blocked | {name for name in cells if cells[name] == optional.BLOCKED}
    return replace(rules, shape=replace(rules.shape, blocked=blocked))


def _unpickled(kind: type[Board], rules: Rules, x: int, o: int) -> Board:
    return kind.holding(rules, x, o)
