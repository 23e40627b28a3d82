"""The built-in packages, bots and variants that the framework relies on. Only this file names them.

They are found through the registry like any others, and are never imported.
"""

from noughts.core import optional, solver
from noughts.core.state import State

BOTS_PACKAGE = "noughts_bots"
PACKAGES = ("noughts", BOTS_PACKAGE, "noughts_variants", "noughts_exercises")

CLASSIC, MISERE, CUBE, ULTIMATE, SLIPPERY = "classic", "misere", "3d", "ultimate", "slippery"

MINIMAX = "minimax"
ALPHA_BETA = "alpha-beta"
EXPECTIMAX = "expectimax"
MCTS = "mcts"
ENGINE = "engine"
PERFECT = "perfect"
RANDOM = "random"
RULE_BASED = "rule-based"
EASY, MEDIUM, HARD = "easy", "medium", "hard"
LEVELS = EASY, MEDIUM, HARD, "expert"
COMPILED = ENGINE, "fast-mcts", "expert"


def exact_search(state: State) -> str:
    """The textbook search that suits a game."""
    return EXPECTIMAX if optional.has_chance(state) else ALPHA_BETA


def is_ours(module: str) -> bool:
    return module.partition(".")[0] in PACKAGES


def does_the_work(module: str) -> bool:
    """Whether a module is a built-in bot's or the solver, which own work does not call."""
    return module.startswith((f"{BOTS_PACKAGE}.", solver.__name__))
