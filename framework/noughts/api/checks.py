"""`check`: prove a bot right, or show the simplest position where it is wrong."""

from dataclasses import replace

from noughts.core.arguments import checked
from noughts.core.errors import NoughtsError
from noughts.core.progress import Progress
from noughts.judge.defaults import GAMES, SCORE, expectation_named
from noughts.judge.report import Report
from noughts.loading.bots import BotLike
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC, RULE_BASED


@checked
def check(
    bot: BotLike,
    variant: VariantLike = CLASSIC,
    expect: str = "perfect",
    seconds: float | None = None,
    seed: int = 0,
    *,
    opponent: BotLike | None = None,
    games: int = GAMES,
    score: float = SCORE,
    memory: int = 1024,
    on_progress: Progress | None = None,
) -> Report:
    """Check a bot in a process of its own, limited to `memory` MB.

    "legal" asks for a legal move in time. "perfect" asks for a best move too: in every position of
    a small game, and in solved endgames of a large one. The other values of `expect` are for the
    parts of some homework. A "match" asks for a `score` in so many `games` against an `opponent`.
    """
    # These bring in psutil and subprocess, which `import noughts` should not wait for.
    from noughts.judge.expectation import Expectation, exercise_among
    from noughts.judge.match import Match
    from noughts.judge.positions.move_check import MoveCheck
    from noughts.runners.bundle import bundle_for

    expect, setup = expectation_named(expect), set_up(variant)
    require_unfinished(setup.opening)
    if opponent is not None and expect != "match":
        raise NoughtsError(f"An opponent goes with expect=match, and not with {expect}.")
    if expect in ("perfect", "legal"):
        move_check = MoveCheck(setup, expect == "perfect", seconds, seed, memory)
        return move_check.run(bundle_for(bot), on_progress)
    match = Match(bundle_for(opponent or RULE_BASED), games, score) if expect == "match" else None
    expectation = Expectation(expect, setup, seconds, seed, match)
    bundle = bundle_for(bot, expectation.is_of_a_bot)
    if expect == "exercise":
        expectation = replace(expectation, exercise=exercise_among(bundle.name))
    return expectation.check(bundle, memory, on_progress)
