"""Bots in the styles of two other courses, which play here as they are written."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import update_wrapper
from typing import Any

from noughts.core.state import Move, State
from noughts.loading import cs50

AIMA_PARAMETERS = {"state", "game"}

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
    if cs50_rules(source) and found[0].name != "state":  # as it is once adapted
        return _standing_for(source, cs50.bot_for(source), found[1:])
    return source


def cs50_rules(source: Source) -> dict[str, Source]:
    """The rule functions beside a `minimax` in CS50's style, adapted or not; else nothing."""
    inner = inspect.unwrap(source)
    if not (inspect.isfunction(inner) and inner.__globals__.keys() >= {*cs50.FUNCTIONS}):
        return {}
    first = next(iter(inspect.signature(inner).parameters), "state")
    is_minimax = inner.__name__ == "minimax" and first != "state"
    return {name: inner.__globals__[name] for name in cs50.RULES} if is_minimax else {}


def _standing_for(source: Source, bot: Source, options: list[inspect.Parameter]) -> Source:
    """With the name and the options of the function that it adapts."""
    state = inspect.Parameter("state", inspect.Parameter.POSITIONAL_ONLY)
    vars(update_wrapper(bot, source))["__signature__"] = inspect.Signature([state, *options])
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
