"""Easy, medium and hard. Each variant says which bot that is."""

from collections.abc import Callable, Mapping

import noughts
from noughts import Move, State, Turn

Bot = Callable[[State, Turn], Move]
DEFAULTS = {"easy": "random", "medium": "hard:slip=0.3", "hard": "mcts:seconds=1"}


class Level:
    def __init__(self) -> None:
        self.bot: Bot | None = None

    def prepare(self, state: State) -> Bot:
        if self.bot is None:
            own = getattr(state, "levels", None)
            specs = DEFAULTS | dict(own if isinstance(own, Mapping) else {})
            bot = noughts.make_bot(specs[type(self).__name__.lower()])
            bot.prepare(state)
            self.bot = bot
        return self.bot

    def __call__(self, state: State, turn: Turn) -> Move:
        return self.prepare(state)(state, turn)


class Easy(Level):
    """The variant's gentlest opponent."""


class Medium(Level):
    """The variant's middling opponent, which makes mistakes."""


class Hard(Level):
    """The variant's strong opponent; on a 3×3 board it is perfect."""
