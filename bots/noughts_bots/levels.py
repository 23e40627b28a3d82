"""Easy, medium and hard. Each variant says which bot that is."""

from collections.abc import Callable

import noughts
from noughts import Move, NoughtsError, State, Turn, optional

Bot = Callable[[State, Turn], Move]
DEFAULTS = {"easy": "random", "medium": "hard:slip=0.3", "hard": "mcts:seconds=1"}


class Level:
    def __init__(self) -> None:
        self.bot: Bot | None = None

    def prepare(self, state: State) -> Bot:
        if self.bot is None:
            specs = DEFAULTS | dict(optional.levels(state))
            level = type(self).__name__.lower()
            try:
                bot = noughts.make_bot(specs[level])
            except NoughtsError as error:
                raise NoughtsError(
                    f"The game's levels give {specs[level]!r} for {level}. {error}"
                ) from None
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
