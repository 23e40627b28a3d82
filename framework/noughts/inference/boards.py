"""The forms of board, and the marks, that a program shows in its own constants."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import combinations
from math import isinf
from typing import Any, NamedTuple

from noughts.search.own_boards import tokens_in

BLANKS = (" ", "", "_", "-", ".", None, 0)
GRID = "[cells[0:3], cells[3:6], cells[6:9]]"
NUMBERS = {
    "number": [*range(9)],
    "number + 1": [*range(1, 10)],
    "str(number)": [*"012345678"],
    "str(number + 1)": [*"123456789"],
}


class Form(NamedTuple):
    """How the adapter builds a board from `cells`, which is a list in reading order."""

    code: str
    description: str
    empty: str  # code for an empty cell, which may use its `number`

    def suits(self, marks: tuple[str, str]) -> bool:
        """Return whether the marks are of the same kind as an empty cell: text, or a number."""
        if self.empty == "None" or "program." in marks[0] or "number" in self.empty:
            return True
        return (
            self.empty.startswith("'") == marks[0].startswith("'") and "program." not in self.empty
        )


BITS = Form("[my_bits, their_bits]", "a pair of bitboards", "None")


def code_for(value: Any) -> str:
    """Return the code for a simple value, or "" for any other."""
    if isinstance(value, Enum):
        return f"program.{type(value).__name__}.{value.name}"
    value = value.item() if hasattr(type(value), "item") and not value.shape else value
    if isinstance(value, float) and isinf(value):
        return f'float("{value}")'
    return repr(value) if isinstance(value, str | int | float | None) else ""


def form_of(value: Any) -> Form | None:
    """Return the form of a value that looks like a board: empty, numbered or partly played."""
    try:
        tokens = list(tokens_in(value, 9))
        counts = Counter(tokens)
    except TypeError:
        return None
    if not (tokens and all(map(code_for, tokens))):
        return None
    empty = next((code for code, numbers in NUMBERS.items() if tokens == numbers), "")
    blanks = [token for token in counts if len(counts) == 1 or token in BLANKS]
    if isinstance(value, str) and blanks and blanks[0] not in BLANKS:  # a ruled line
        return None
    if not empty and (len(counts) > 3 or not blanks):
        return None
    return Form(*_container(value), empty or code_for(blanks[0]))


def _container(board: Any) -> tuple[str, str]:
    if hasattr(board, "dtype"):
        code = f'numpy.array(cells, "{board.dtype}").reshape{board.shape}'
        return code, "a NumPy array"
    if isinstance(board, Mapping):
        return f"dict(zip({list(board)[-9:]}, cells))", "a dict"
    if isinstance(board, str):
        return '"".join(cells)', "a string"
    if len(board) == 3:
        return (f"tuple(map(tuple, {GRID}))" if isinstance(board, tuple) else GRID), "a 3×3 grid"
    if len(board) == 10:
        return f"[{board[0]!r}, *cells]", "a list whose cells start at index 1"
    return ("tuple(cells)", "a tuple") if isinstance(board, tuple) else ("list(cells)", "a list")


def plain_forms(nodes: Iterable[ast.AST]) -> Iterator[Form]:
    """Yield the common forms, for a program that never makes a board itself."""
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    for blank in (blank for blank in BLANKS if blank in constants):
        for board in [blank] * 9, [[blank] * 3] * 3, (blank,) * 9, str(blank) * 9:
            if form := form_of(board):
                yield form


def mark_pairs(nodes: Iterable[ast.AST], values: Iterable[Any]) -> list[tuple[str, str]]:
    """Return the pairs of constants that may be the two marks. `values` are the globals."""
    constants = {node.value for node in nodes if isinstance(node, ast.Constant)}
    usual = ("X", "O"), ("x", "o"), ("X", "0")
    pairs: list[tuple[Any, Any]] = [pair for pair in usual if constants >= {*pair}]
    values = list(values)
    named = {value: 0 for value in values if isinstance(value, str) and value not in BLANKS}
    pairs = pairs or list(combinations([text for text in named if len(text) < 9][:4], 2))
    pairs += [(1, -1), (1, 2), (1, 0)]
    for kind in values:
        if isinstance(kind, type) and issubclass(kind, Enum) and len(kind) <= 3:
            pairs += combinations(kind, 2)
    return list(dict.fromkeys((code_for(first), code_for(second)) for first, second in pairs))
