"""Runs a bot on a position and records its search."""

from noughts.core.arguments import checked
from noughts.core.errors import NoughtsError
from noughts.loading.bots import BotConfig, BotLike, config_for
from noughts.loading.loaders import Adaptation
from noughts.loading.variants import VariantLike, require_a_turn
from noughts.plugins.built_in import ALPHA_BETA
from noughts.runners import stray_threads
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position
from noughts.runners.seeding import while_loading
from noughts.search.trace import Trace

LIMIT = 20  # seconds


@checked
@stray_threads.warned_of()
def trace(
    state: VariantLike,
    bot: BotLike | BotConfig = ALPHA_BETA,
    seconds: float | None = None,
    seed: int = 0,
    *,
    limit: float | None = None,
) -> Trace:
    """Run a bot on a position, and record its search as a tree.

    Args:
        state: A position, or a variant for its opening.
        bot: The bot to run.
        seconds: The time that the bot is told it has.
        seed: Fixes all random choices.
        limit: The seconds after which the bot is stopped. The default is `seconds` + 1, or 20
            without `seconds`.

    Returns:
        A trace, with `move`, `value`, `nodes`, `pruned`, `cutoffs` and `error`. Its
        `picture(depth=None, width=None, *, triangles=False)` draws a part of the tree.
    """
    limit = limit or (LIMIT if seconds is None else seconds + 1)
    position = Position(require_a_turn(state))
    with while_loading(seed):
        runner = InlineRunner(config := config_for(bot))
    if Adaptation.of(config.source).is_outside:
        raise NoughtsError(f"noughts can watch a search only in Python, and {config.name} is not.")
    runner.seed(seed)
    return runner.trace(position, Clock(seconds, limit))
