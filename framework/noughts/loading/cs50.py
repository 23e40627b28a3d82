"""Plays a bot written for CS50's tic-tac-toe project, which has seven functions of a board.

A board is three lists of the file's own `X`, `O` and `EMPTY`, and an action is (row, column).
"""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from noughts.core import optional
from noughts.core.errors import NoughtsError
from noughts.core.state import Move, State
from noughts.loading import outline, standalone
from noughts.loading.loaders import Adaptation, Loader, RuleQuestion, Source, with_options_of

ROWS = [[f"{column}{row}" for column in "abc"] for row in "123"]
ACTIONS = {name: (i, j) for i, row in enumerate(ROWS) for j, name in enumerate(row)}


class Cs50Style(Loader):
    """A file for CS50's tic-tac-toe project."""

    files = ("*.py",)

    def from_file(self, path: Path, name: str | None) -> Source | None:
        """Load a file that also plays a game. Any other file runs as an ordinary script."""
        statements = standalone.statements_of(path)
        if name or not outline.is_cs50(statements) or outline.candidates(statements) != ["minimax"]:
            return None
        is_a_game = any(map(standalone.graph_of(path).plays_a_game, statements))
        return getattr(standalone.load_program(path), "minimax", None) if is_a_game else None

    def from_function(self, function: Source) -> Source | None:
        inner = inspect.unwrap(function)
        if not (inspect.isfunction(inner) and inner.__globals__.keys() >= outline.CS50_FUNCTIONS):
            return None
        first = next(iter(inspect.signature(function).parameters), "state")
        if inner.__name__ != "minimax" or first == "state":  # an adapted bot takes `state`
            return None
        program = _Program(inner.__globals__)

        def bot(state: State, **options: Any) -> Move:
            match action := function(program.board_of(state), **options):
                case (0 | 1 | 2 as row, 0 | 1 | 2 as column):
                    return ROWS[row][column]
            return action  # an invalid action, unchanged so that the error can quote it

        adaptation = Adaptation("minimax", has_own_board=True, rules=program.questions)
        return adaptation.attached_to(with_options_of(function, bot, skip=1))


class _Program:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names, empty = names, names.get("EMPTY")
        with suppress(Exception):  # `initial_state` is not always there
            (empty,) = {cell for row in names["initial_state"]() for cell in row}
        self._marks = {"X": names.get("X", "X"), "O": names.get("O", "O"), None: empty}

    def board_of(self, state: State) -> list[list[Any]]:
        cells = optional.cells(state)
        if cells.keys() != ACTIONS.keys() or state.mark(1) != "X":
            raise NoughtsError("A bot in CS50's style plays only classic, where X opens.")
        return [[self._marks[cells[name]] for name in row] for row in ROWS]

    def questions(self, state: State) -> Iterator[RuleQuestion]:
        """Yield the calls whose answers CS50's specification defines in this position."""

        def ask(rule: str, right: Any, *more: Any, plain: Source = lambda x: x) -> RuleQuestion:
            return RuleQuestion(
                rule, self._names[rule], (self.board_of(state), *more), right, plain
            )

        winner = self._marks[state.mark(state.winner)] if state.winner else None
        yield ask(
            "winner", winner, plain=lambda mark: mark if winner is not None else self._mark(mark)
        )
        yield ask("terminal", state.is_over, plain=bool)
        if state.is_over:
            yield ask("utility", round(state.utility(1)))
            return
        moves = {ACTIONS[state.notation(move)]: move for move in state.legal_moves}
        yield ask("player", self._marks[state.mark(state.player)])
        # Any kind of collection will do for the actions, and for a board's rows.
        yield ask("actions", sorted(moves), plain=lambda actions: sorted({*map(tuple, actions)}))
        for action, move in moves.items():
            after = self.board_of(state.play(move))
            yield ask("result", after, action, plain=lambda board: [*map(list, board)])

    def _mark(self, answer: Any) -> Any:
        """Return None for any usual way of saying that nobody has won."""
        return answer if answer and answer != self._marks[None] else None
