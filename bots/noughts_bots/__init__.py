"""The built-in bots. They register just as any other package's do."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import noughts
from noughts_bots import (
    alpha_beta_bot,
    engine,
    expectimax,
    fast_mcts,
    levels,
    line_count,
    mcts,
    minimax,
    perfect,
    random_move,
    rule_based,
)


@noughts.hookimpl
def noughts_bots() -> dict[str, Callable[..., Any]]:
    return {
        "random": random_move.play,
        "rule-based": rule_based.play,
        "line-count": line_count.play,
        "minimax": minimax.play,
        "alpha-beta": alpha_beta_bot.play,
        "expectimax": expectimax.play,
        "mcts": mcts.play,
        "perfect": perfect.Perfect,
        "fast-mcts": fast_mcts.FastMcts,
        "engine": engine.Engine,
        "easy": levels.Easy,
        "medium": levels.Medium,
        "hard": levels.Hard,
        "expert": engine.Expert,
    }


# These three import their work when they are called. Every command loads this package, and few can
# wait for numba. They go last, so that another package can take over for a game of its own.


@noughts.hookimpl(trylast=True)
def noughts_train(
    opening: noughts.State,
    variant: str,
    path: Path,
    seconds: float,
    seed: int,
    cores: int,
    say: Callable[[str], None],
    save: Callable[[bytes], None],
) -> object:
    if noughts.optional.has_chance(opening):
        raise noughts.NoughtsError(f"{variant} has chance, and train is for games without it.")
    if not noughts.optional.has_kernels(opening):
        raise noughts.NoughtsError(
            f"{variant} has no kernels, the compiled rules that training needs. "
            "The manual's page \"Compile a game's rules\" says how to write them."
        )
    try:
        from noughts_bots.learning.training import train
    except ImportError as error:
        raise noughts.NoughtsError(
            "Training needs numba, which this Python does not have."
        ) from error
    return train(opening, variant, path, seconds, seed, cores, say, save)


@noughts.hookimpl(trylast=True)
def noughts_prove(
    opening: noughts.State,
    variant: str,
    seconds: float,
    say: Callable[[str], None],
    path: Path | None,
    save: Callable[[bytes], None] | None,
) -> object:
    from noughts_bots.proving.prover import prove

    _require_win_draw_or_loss(opening, variant)
    return prove(opening, variant, seconds, say, path, save)


@noughts.hookimpl(trylast=True)
def noughts_verify_proof(
    opening: noughts.State, variant: str, path: Path, say: Callable[[str], None]
) -> object:
    from noughts_bots.proving.verifier import verify

    _require_win_draw_or_loss(opening, variant)
    return verify(opening, variant, path, say)


def _require_win_draw_or_loss(opening: noughts.State, variant: str) -> None:
    if noughts.optional.is_surely_numeric(opening):
        raise noughts.NoughtsError(
            f"{variant} has chance or a score, and prove is for games without either."
        )
