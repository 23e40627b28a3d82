"""Bots in the styles of two other courses, which play here as they are written."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any

from noughts.core import optional
from noughts.core.errors import NoughtsError
from noughts.core.state import Move, State

CS50_FUNCTIONS = ("player", "actions", "result", "winner", "terminal", "utility", "minimax")
AIMA_PARAMETERS = {"state", "game"}
_ROWS = [[f"{column}{row}" for column in "abc"] for row in "123"]

Source = Callable[..., Any]


def adapted(source: Source) -> Source:
    """The same bot as a function of a state, if it is in one of these styles."""
    inner = inspect.unwrap(source)
    if not inspect.isfunction(inner):
        return source
    found = list(inspect.signature(source).parameters.values())
    first_two = {parameter.name: parameter for parameter in found[:2]}
    if first_two.keys() == AIMA_PARAMETERS and first_two["game"].default is inspect.Parameter.empty:
        return _standing_for(source, _aima_bot(source), found[2:])
    has_rules = inner.__globals__.keys() >= {*CS50_FUNCTIONS}
    if has_rules and inner.__name__ == "minimax" and found and found[0].name != "state":
        return _standing_for(source, _cs50_bot(source), found[1:])
    return source


def _standing_for(source: Source, bot: Source, options: list[inspect.Parameter]) -> Source:
    """With the name and the options of the function that it adapts."""
    state = inspect.Parameter("state", inspect.Parameter.POSITIONAL_ONLY)
    vars(update_wrapper(bot, source))["__signature__"] = inspect.Signature([state, *options])
    return bot


def _cs50_bot(minimax: Source) -> Source:
    """A board is three lists of "X", "O" or None, and an action is (row, column)."""

    def bot(state: State, **options: Any) -> Move:
        marks = optional.cells(state)
        if marks.keys() != {name for row in _ROWS for name in row} or state.mark(1) != "X":
            raise NoughtsError("A bot in CS50's style plays only classic, where X opens.")
        action = minimax([[marks[name] for name in row] for row in _ROWS], **options)
        match action:
            case (0 | 1 | 2 as row, 0 | 1 | 2 as column):
                return _ROWS[row][column]
        return action  # which is then shown as it was returned

    return bot


def _aima_bot(search: Source) -> Source:
    def bot(state: State, **options: Any) -> Move:
        game = AimaGame(AimaState(state))
        match answer := search(state=game.initial, game=game, **options):
            case (int() | float(), move) if answer not in state.legal_moves:  # a value and a move
                return move
        return answer

    return bot


@dataclass(frozen=True)
class AimaState:
    """A state that also says `to_move`, as aima-python's do."""

    __wrapped__: State

    @property
    def to_move(self) -> int:
        return self.__wrapped__.player

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # copying and pickling look for these before it has a state
            raise AttributeError(name)
        return getattr(self.__wrapped__, name)


@dataclass(frozen=True)
class AimaGame:
    initial: AimaState

    def actions(self, state: Any) -> list[Move]:
        return list(state.legal_moves)

    def result(self, state: Any, move: Move) -> AimaState:
        return AimaState(state.play(move))

    def utility(self, state: Any, player: int) -> float:
        """It is 0 until the game is over."""
        return float(state.utility(player)) if state.is_over else 0

    def terminal_test(self, state: Any) -> bool:
        return bool(state.is_over)

    is_terminal = terminal_test

    def to_move(self, state: Any) -> int:
        return int(state.player)
