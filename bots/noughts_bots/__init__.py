"""The built-in bots. They register just as any other package's do."""

from collections.abc import Callable
from importlib import import_module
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


@noughts.hookimpl
def noughts_tools() -> dict[str, Callable[..., Any]]:
    return {
        "train": _when_called("learning.training", "train"),
        "prove": _when_called("proving.prover", "prove"),
        "verify": _when_called("proving.verifier", "verify"),
    }


def _when_called(module: str, function: str) -> Callable[..., Any]:
    """Every command loads this package, and few can wait for numba."""
    return lambda *given: getattr(import_module(f"{__name__}.{module}"), function)(*given)
