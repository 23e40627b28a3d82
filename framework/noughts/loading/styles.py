"""Adapts bots written for aima-python or CS50, so that they play without changes."""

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
    """Return an adapter for a bot in either style. Return any other bot unchanged."""
    inner = inspect.unwrap(source)
    if not inspect.isfunction(inner):
        return source
    found = list(inspect.signature(source).parameters.values())
    first_two = {parameter.name: parameter for parameter in found[:2]}
    if first_two.keys() == AIMA_PARAMETERS and first_two["game"].default is inspect.Parameter.empty:
        return _with_signature_of(source, _aima_bot(source), found[2:])
    if cs50_rules(source) and found[0].name != "state":  # an adapted bot already takes `state`
        return _with_signature_of(source, cs50.bot_for(source), found[1:])
    return source


def cs50_rules(source: Source) -> dict[str, Source]:
    """Return the rule functions that go with a CS50 `minimax`, or {} for any other function."""
    inner = inspect.unwrap(source)
    if not (inspect.isfunction(inner) and inner.__globals__.keys() >= {*cs50.FUNCTIONS}):
        return {}
    first = next(iter(inspect.signature(inner).parameters), "state")
    is_minimax = inner.__name__ == "minimax" and first != "state"
    return {name: inner.__globals__[name] for name in cs50.RULES} if is_minimax else {}


def _with_signature_of(source: Source, bot: Source, options: list[inspect.Parameter]) -> Source:
    """Return the adapter `bot`, after giving it the name and the options of `source`."""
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
    """A state with the `to_move` attribute that aima-python's states have."""

    __wrapped__: State

    @property
    def to_move(self) -> int:
        return self.__wrapped__.player

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # copy and pickle look for these before `__wrapped__` is set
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
        """Return the player's result, or 0 if the game is not over."""
        return float(state.utility(player)) if state.is_over else 0

    def terminal_test(self, state: Any) -> bool:
        return bool(state.is_over)

    is_terminal = terminal_test

    def to_move(self, state: Any) -> int:
        return int(state.player)
