"""`check`: prove a bot right, or show the simplest position where it is wrong."""

from noughts.checking.report import Report
from noughts.core.arguments import checked
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress
from noughts.core.wording import suggestion
from noughts.loading.bots import BotLike
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC
from noughts.plugins.specs import fold

EXPECTATIONS = ("perfect", "legal")


@checked
def check(
    bot: BotLike,
    variant: VariantLike = CLASSIC,
    expect: str = "perfect",
    seconds: float | None = None,
    seed: int = 0,
    *,
    memory: int = 1024,
    on_progress: Progress | None = None,
) -> Report:
    """Check a bot in a process of its own, limited to `memory` MB.

    "legal" asks for a legal move in time. "perfect" asks for a best move too: in every position of
    a small game, and in solved endgames of a large one.
    """
    # These bring in psutil and subprocess, which `import noughts` should not wait for.
    from noughts.checking.move_check import MoveCheck
    from noughts.runners.bundle import bundle_for

    if fold(str(expect)) not in EXPECTATIONS:
        raise NoughtsError(f"expect cannot be {expect!r}. {suggestion(str(expect), EXPECTATIONS)}")
    setup = set_up(variant)
    require_unfinished(setup.opening)
    move_check = MoveCheck(setup, fold(expect) == "perfect", seconds, seed, memory)
    return move_check.run(bundle_for(bot), on_progress)
