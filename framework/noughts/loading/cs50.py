"""Adapts a bot written for CS50's tic-tac-toe project, which has seven functions of a board.

A board is three lists of "X", "O" or None, and an action is (row, column).
"""

from collections.abc import Callable
from typing import Any

from noughts.core import optional
from noughts.core.errors import NoughtsError
from noughts.core.state import Move, State

RULES = ("player", "actions", "result", "winner", "terminal", "utility")
FUNCTIONS = (*RULES, "minimax")
ROWS = [[f"{column}{row}" for column in "abc"] for row in "123"]
ACTIONS = {name: (i, j) for i, row in enumerate(ROWS) for j, name in enumerate(row)}

Board = list[list[str | None]]


def board_of(state: State) -> Board:
    marks = optional.cells(state)
    if marks.keys() != ACTIONS.keys() or state.mark(1) != "X":
        raise NoughtsError("A bot in CS50's style plays only classic, where X opens.")
    return [[marks[name] for name in row] for row in ROWS]


def bot_for(minimax: Callable[..., Any]) -> Callable[..., Move]:
    def bot(state: State, **options: Any) -> Move:
        match action := minimax(board_of(state), **options):
            case (0 | 1 | 2 as row, 0 | 1 | 2 as column):
                return ROWS[row][column]
        return action  # an invalid action, unchanged so that the error can quote it

    return bot
