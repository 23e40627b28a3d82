"""Connect Four for noughts, with a bot."""

from collections.abc import Callable

import noughts
from noughts import Move, State
from noughts_connect_four.game import connect_four


def stacker(state: State) -> Move:
    """Wins if it can, leaves no win if it can help it, and otherwise takes what looks best."""

    def merit(move: Move) -> tuple[bool, bool, float]:
        after = state.play(move)
        exposed = any(after.play(reply).winner == state.opponent for reply in after.legal_moves)
        return after.winner == state.player, not exposed, after.evaluate(state.player)

    return max(state.legal_moves, key=merit)


@noughts.hookimpl
def noughts_variants() -> dict[str, Callable[..., State]]:
    return {"connect-four": connect_four}


@noughts.hookimpl
def noughts_bots() -> dict[str, Callable[..., Move]]:
    return {"stacker": stacker}
