"""Judging what a bot gives back: a move, or a fault to explain."""

import sys
import traceback

from noughts.core.errors import IllegalMove, NoughtsError
from noughts.core.state import Move, State, validate_move
from noughts.core.words import cause, clipped

_LIBRARIES = {"noughts", "noughts_variants", *sys.stdlib_module_names}


class BadAnswer(IllegalMove):
    """What a bot returned is not a legal move."""


def legal_answer(name: str, state: State, answer: object) -> Move:
    try:
        return validate_move(state, answer)
    except IllegalMove as error:
        why = "Does every path through it return a move?" if answer is None else error
        raise BadAnswer(f"{name} returned {clipped(repr(answer))}. {why}") from None


def is_refusal(error: BaseException) -> bool:
    """Whether the bot was wrongly asked for, as with a bad option, and is not itself at fault."""
    return isinstance(error, NoughtsError) and not isinstance(error, IllegalMove)


def blame(name: str, error: BaseException) -> str:
    """What a bot did wrong, and on which line of its own code."""
    if isinstance(error, BadAnswer) or is_refusal(error):
        return str(error)
    where = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _LIBRARIES:
            where = f" (in {frame.f_code.co_name}, line {line})"
    return f"{name} raised {clipped(cause(error), 400)}{where}"
