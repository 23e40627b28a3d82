"""The values of `expect`, and the usual terms of a match."""

from noughts.core.errors import NoughtsError
from noughts.core.wording import suggestion
from noughts.plugins.specs import fold

EXPECTATIONS = (
    *("perfect", "legal"),  # of any bot
    *("minimax", "alpha-beta", "expectimax", "depth-limited", "mcts"),
    *("evaluation", "match", "exercise"),
)
GAMES, SCORE = 20, 0.5


def expectation_named(typed: object) -> str:
    if (expect := fold(str(typed))) not in EXPECTATIONS:
        raise NoughtsError(f"expect cannot be {typed!r}. {suggestion(expect, EXPECTATIONS)}")
    return expect
