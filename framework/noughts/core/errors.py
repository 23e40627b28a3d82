"""The errors that a user's mistake raises."""


class NoughtsError(ValueError):
    """A mistake in what was asked. The message says what was wrong and what would work."""


class IllegalMove(NoughtsError):
    """A move that the position does not allow."""


class TooLarge(NoughtsError):
    """A game with too many positions to solve exactly."""
