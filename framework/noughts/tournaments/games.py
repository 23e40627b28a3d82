"""The two tasks that a tournament gives an executor: loading an entry, and playing a game."""

from contextlib import ExitStack

from noughts.arena.game_loop import GamePlan, GameResult, first_turn
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import ATTEMPTS


def try_out(pool: RunnerPool, bundle: BotBundle) -> Fault | None:
    """Load and prepare a bot, and return its fault if that fails."""
    for _ in range(ATTEMPTS):
        if not ((fault := _try_out_once(pool, bundle)) and fault.killed):
            break
    return fault


def play(pool: RunnerPool, sides: tuple[BotBundle, ...], plan: GamePlan) -> GameResult:
    for _ in range(ATTEMPTS):
        result = _play_once(pool, sides, plan)
        if not (result.fault and result.fault.killed):
            break
    return result


def _try_out_once(pool: RunnerPool, bundle: BotBundle) -> Fault | None:
    with pool.runner(bundle) as runner:
        try:
            runner.seed("")
            runner.prepare(first_turn(pool.opening))
        except Fault as fault:
            return fault
    return None


def _play_once(pool: RunnerPool, sides: tuple[BotBundle, ...], plan: GamePlan) -> GameResult:
    with ExitStack() as stack:
        return plan.play(pool.opening, [stack.enter_context(pool.runner(side)) for side in sides])
