"""Plays a search in aima-python's style: a function of a `state` and a `game`."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

from noughts.core import optional
from noughts.core.state import Move, State
from noughts.loading.loaders import Adaptation, Loader, RuleQuestion, Source, with_options_of
from noughts.loading.outline import AIMA_PARAMETERS
from noughts.plugins.built_in import CLASSIC
from noughts.plugins.specs import rules_of


class AimaStyle(Loader):
    """A search for aima-python. It plays `classic` by its file's own game, if there is one."""

    def from_function(self, function: Source) -> Source | None:
        if not inspect.isfunction(inner := inspect.unwrap(function)):
            return None
        first_two = dict(list(inspect.signature(function).parameters.items())[:2])
        if (
            first_two.keys() != AIMA_PARAMETERS
            or first_two["game"].default is not inspect.Parameter.empty
        ):
            return None
        own = _OwnGame.among(inner.__globals__)

        def bot(state: State, **options: Any) -> Move:
            if own and own.is_for(state):
                game, start, moves = own.game, own.state_for(state), own.cells
            else:
                game, start, moves = AimaGame(AimaState(state)), AimaState(state), {}
            answer = function(state=start, game=game, **options)
            match answer:  # it may be a value and a move
                case (int() | float(), move) if answer not in [*(moves or state.legal_moves)]:
                    answer = move
            return next((cell for action, cell in moves.items() if action == answer), answer)

        adaptation = Adaptation(function.__name__, rules=own.questions if own else None)
        return adaptation.attached_to(with_options_of(function, bot, skip=2))


class _OwnGame:
    """A program's own tic-tac-toe. Its nine first actions, in order, stand for the nine cells."""

    def __init__(self, game: Any) -> None:
        self.game, names = game, [f"{column}{row}" for row in "123" for column in "abc"]
        self.cells = dict(zip(sorted(game.actions(game.initial)), names, strict=True))
        self._actions = {name: action for action, name in self.cells.items()}
        self._players = [self._to_move(game.initial)]
        self._players.append(self._to_move(game.result(game.initial, self._actions["a1"])))

    @classmethod
    def among(cls, names: dict[str, Any]) -> "_OwnGame | None":
        for thing in list(names.values()):
            if inspect.isclass(thing) and hasattr(thing, "actions") and hasattr(thing, "result"):
                with suppress(Exception):  # it is some other game, or needs arguments
                    return cls(thing())
        return None

    def is_for(self, state: State) -> bool:
        origin = optional.origin(getattr(state, "_original", state))
        return origin is not None and rules_of(origin[0]) == CLASSIC

    def _to_move(self, state: Any) -> Any:
        return self.game.to_move(state) if hasattr(self.game, "to_move") else state.to_move

    def state_for(self, state: State) -> Any:
        """Reach the position by the program's own moves. A move that ends the game comes last."""
        cells = optional.cells(state)
        lines = [
            line for line in optional.lines(state) if {cells[n] for n in line} in ({"X"}, {"O"})
        ]
        names = sorted(cells, key=lambda name: sum(name in line for line in lines))
        sides = ([name for name in names if cells[name] == state.mark(side)] for side in (1, 2))
        reached = self.game.initial
        for name in filter(None, chain.from_iterable(zip_longest(*sides))):
            reached = self.game.result(reached, self._actions[name])
        return reached

    def questions(self, state: State) -> Iterator[RuleQuestion]:
        if not self.is_for(state):
            return
        game, own = self.game, (self.state_for(state),)
        is_over = getattr(game, "terminal_test", None) or game.is_terminal
        yield RuleQuestion("terminal", is_over, own, state.is_over, bool)
        if state.is_over:
            for side, player in enumerate(self._players, 1):
                result = round(state.utility(side))
                yield RuleQuestion("utility", game.utility, (*own, player), result, _sign)
        else:
            actions = sorted(self._actions[name] for name in state.legal_moves)
            yield RuleQuestion("actions", game.actions, own, actions, sorted)
            if hasattr(game, "to_move"):
                yield RuleQuestion("player", game.to_move, own, self._players[state.player - 1])


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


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
