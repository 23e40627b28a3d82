"""Reading a board that a bot keeps in a form of its own, by matching it with a known position."""

from __future__ import annotations

from array import array
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from noughts.core import optional
from noughts.core.state import State
from noughts.search.symmetry import grid_of, listings

Marks = tuple[str | None, ...]  # what each cell holds, in the order of a state's `cells`
UNKNOWN = "?"  # something that is neither a mark nor a blank
_BLANKS = (None, 0, "", " ", ".", "-", "_")


def marks_of(state: State) -> Marks:
    return tuple(optional.cells(state).values())


def tokens_in(board: Any, cells: int) -> tuple[Any, ...]:
    """Return the cells of a list, string, dict or array, or nothing if its size is wrong."""
    if not isinstance(board, list | tuple):
        if isinstance(board, str):
            board = board if len(board) <= cells + 1 else [c for c in board if c not in "/|\n"]
        elif isinstance(board, Mapping):
            board = list(board.values())
        elif isinstance(board, array | deque | bytes | bytearray):
            board = list(board) if len(board) <= cells + 1 else ()
        elif isinstance(board, State):
            board = marks_of(board)
        elif hasattr(type(board), "tolist"):
            board = board.tolist() if getattr(board, "ndim", 0) and board.size <= cells + 1 else ()
        else:
            return ()
    while 0 < len(board) < cells and isinstance(board[0], list | tuple | str) and len(board[0]) > 1:
        board = list(chain.from_iterable(board))
    # Many a board has an unused first item, so that its cells are numbered from 1.
    return tuple(board[-cells:]) if 0 <= len(board) - cells <= 1 else ()


@dataclass
class BoardReader:
    order: list[int]  # for each of the game's cells, its place on the bot's board
    marks: dict[Any, str | None]  # what each token stands for
    unseen: list[str]  # the marks that have no token yet, the next to be played first
    numbered: bool  # an empty cell holds its own number
    keys: tuple[Any, ...] = ()  # of all the cells, if the board is a dict of the marked ones alone

    def tokens(self, board: Any) -> tuple[Any, ...]:
        """Return the cells of a board, or nothing if it is of another form."""
        return _sparse_tokens(board, self.keys) if self.keys else tokens_in(board, len(self.order))

    def read(self, tokens: tuple[Any, ...]) -> Marks:
        for token in tokens:
            if token not in self.marks:
                self.marks[token] = self._meaning(token)
        return tuple([self.marks[tokens[place]] for place in self.order])

    def _meaning(self, token: Any) -> str | None:
        if self.numbered and str(token).isdigit():
            return None
        return self.unseen.pop(0) if self.unseen else UNKNOWN


def reader_for(board: Any, state: State) -> BoardReader | None:
    """Return a reader for a board that shows this position, perhaps with one more mark."""
    names = list(optional.cells(state))
    with suppress(TypeError):  # its items are of no kind that a cell could hold
        if not (names and (tokens := tokens_in(board, len(names)))):
            return _sparse_reader(board, state) if names and isinstance(board, Mapping) else None
        orders = _orders(state)
        if isinstance(board, Mapping) and board.keys() == {*names}:
            orders = iter([[list(board).index(name) for name in names]])
        readers = filter(None, (_matched(tokens, order, state) for order in orders))
        return next(readers, None)
    return None


def _sparse_reader(board: Mapping[Any, Any], state: State) -> BoardReader | None:
    """Return a reader for a dict that holds only the marked cells, as aima-python's does."""
    if not 0 < len(board) < len(marks_of(state)):
        return None
    if not {*board.values()} <= {state.mark(1), state.mark(2)} - {None}:
        return None
    readers = (
        replace(reader, keys=keys)
        for order in _orders(state)
        for keys in _key_schemes(state)
        if (tokens := _sparse_tokens(board, keys)) and (reader := _matched(tokens, order, state))
    )
    return next((reader for reader in readers if not _surprising_tokens(reader)), None)


def _key_schemes(state: State) -> Iterator[tuple[Any, ...]]:
    """Yield the usual keys of the cells: names, then pairs and numbers that start at 1 or 0."""
    names = tuple(optional.cells(state))
    yield names
    rows = optional.layout(state) or []
    for first in 1, 0:
        pairs = [(r + first, c + first) for r, row in enumerate(rows) for c in range(len(row))]
        if len(pairs) == len(names):
            yield tuple(pairs)
        yield tuple(range(first, first + len(names)))


def _sparse_tokens(board: Mapping[Any, Any], keys: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(map(board.get, keys)) if board and all(key in keys for key in board) else ()


def _orders(state: State) -> Iterator[list[int]]:
    """Yield the orders in which a bot might store the cells, the most common first."""
    names = list(optional.cells(state))
    yield list(range(len(names)))
    for listing in listings(grid_of(state)):
        if sorted(listing) == sorted(names):
            yield [listing.index(name) for name in names]


def _matched(tokens: tuple[Any, ...], order: list[int], state: State) -> BoardReader | None:
    cells = [(tokens[place], mark) for place, mark in zip(order, marks_of(state), strict=True)]
    pairs = {(token, mark) for token, mark in cells if mark}
    marks: dict[Any, str | None] = dict(pairs)
    if not len(pairs) == len(marks) == len({*marks.values()}):
        return None
    free = Counter(token for token, mark in cells if not mark)
    numbers = [t for n, t in enumerate(tokens) if t not in marks and str(t) in (f"{n}", f"{n + 1}")]
    numbered = len(numbers) >= max(1, free.total() - 1) and not any(str(t).isdigit() for t in marks)
    new = sorted(free.keys() - marks.keys(), key=lambda token: (-free[token], token not in _BLANKS))
    marks |= dict.fromkeys(numbers if numbered else new[:1])
    played = [token for token in free.elements() if marks.get(token, UNKNOWN)]
    in_turn = state.mark(state.player) or "X", state.mark(state.opponent) or "O"
    unseen = [mark for mark in in_turn if mark not in marks.values()]
    if len(played) > 1 or (played and played[0] not in marks and not unseen):
        return None
    marks |= {mark: mark for mark in unseen if mark not in marks and {*marks} & {"X", "O"}}
    unseen = [mark for mark in unseen if mark not in marks.values()]
    return BoardReader(order, marks, unseen, numbered)


def _surprising_tokens(reader: BoardReader) -> int:
    """Count the tokens that do not mean what they look like, such as an "X" for O."""
    looks = {"X": "X", "O": "O"} | dict.fromkeys(_BLANKS)
    return sum(looks.get(token, mark) != mark for token, mark in reader.marks.items())
