"""Reading a position that a bot keeps as two integers, with a bit for each cell."""

import dis
from collections.abc import Iterable
from itertools import combinations
from operator import eq
from types import CodeType
from typing import Any, TypeVar

from noughts.core.state import State
from noughts.search.own_boards import Marks, marks_of

Place = TypeVar("Place")


def works_with_bits(code: CodeType) -> bool:
    inner = (one for one in code.co_consts if isinstance(one, CodeType))
    operators = {step.argrepr for step in dis.get_instructions(code) if step.opname == "BINARY_OP"}
    return bool(operators & {"|", "|=", "^", "^=", "<<"}) or any(map(works_with_bits, inner))


def find(variables: Iterable[tuple[Place, Any]], near: State) -> tuple[Place, Place, bool] | None:
    """Return two variables that show `near` or a next position, and if the bits are reversed."""
    numbers = [(place, value) for place, value in variables if type(value) is int and value >= 0]
    before = marks_of(near)
    for is_reversed in False, True:
        for (first, one), (second, other) in combinations(numbers, 2):
            marks = read(one, other, is_reversed, near) if one | other and not one & other else ()
            new = [old for old, mark in zip(before, marks, strict=False) if old != mark]
            if marks and new in ([], [None]) and not (one | other) >> len(before):
                return first, second, is_reversed
    return None


def read(one: int, other: int, is_reversed: bool, near: State) -> Marks:
    """Return the marks. Either number may be X's, since a negamax swaps them at each level."""
    before, x, o = marks_of(near), near.mark(1), near.mark(2)
    bits = [1 << number for number in range(len(before))][:: -1 if is_reversed else 1]
    orders = sorted([(one, other), (other, one)], key=lambda pair: -pair[0].bit_count())
    boards = [
        tuple(x if xs & bit else o if os & bit else None for bit in bits) for xs, os in orders
    ]
    return max(boards, key=lambda marks: sum(map(eq, marks, before)))
