"""`check`: prove a bot right, or show the simplest position where it is wrong."""

from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress
from noughts.core.turn import check_clock
from noughts.core.words import suggestion
from noughts.grading.report import Report
from noughts.plugins.bots import BotLike
from noughts.plugins.specs import fold
from noughts.plugins.variants import VariantLike, set_up, unfinished

EXPECTATIONS = ("perfect", "legal")


def check(
    bot: BotLike,
    variant: VariantLike = "classic",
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
    from noughts.arena.isolation.parcel import parcel_for
    from noughts.grading.examiner import Examiner

    if fold(str(expect)) not in EXPECTATIONS:
        raise NoughtsError(f"expect cannot be {expect!r}. {suggestion(str(expect), EXPECTATIONS)}")
    check_clock(seconds)
    setup = set_up(variant)
    unfinished(setup.opening)
    examiner = Examiner(setup, fold(expect) == "perfect", seconds, seed, memory)
    return examiner.examine(parcel_for(bot), on_progress)
