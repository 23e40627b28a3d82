"""The errors that a user's mistake raises."""

from noughts.core.wording import cause


class NoughtsError(ValueError):
    """A `ValueError` for a mistake in a call. The message says what would work."""


class IllegalMove(NoughtsError):
    """A `NoughtsError` for a move that the position does not allow."""


class TooLarge(NoughtsError):
    """A `NoughtsError` for a game with too many positions to solve exactly."""


class NotRegistered(NoughtsError):
    """A `NoughtsError` for a name that no bot, variant or check has."""


class SetupError(NoughtsError):
    """A fault of the machine or of a run's settings. It stops the run, and no bot is blamed."""


def explained(error: BaseException) -> str:
    """Return the message of a `NoughtsError`, or the type and message of any other exception."""
    return str(error) if isinstance(error, NoughtsError) else cause(error)
