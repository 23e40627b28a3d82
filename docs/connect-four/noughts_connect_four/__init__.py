"""Connect Four for noughts, with a bot."""

import noughts
from noughts_connect_four.game import connect_four


def stacker(state):
    """Wins if it can, leaves no win if it can help it, and otherwise keeps to the middle."""

    def merit(numbered):
        number, move = numbered
        after = state.play(move)
        exposed = any(after.play(reply).winner == state.opponent for reply in after.legal_moves)
        return after.winner == state.player, not exposed, -abs(number - len(state.legal_moves) // 2)

    return max(enumerate(state.legal_moves), key=merit)[1]


@noughts.hookimpl
def noughts_variants():
    return {"connect-four": connect_four}


@noughts.hookimpl
def noughts_bots():
    return {"stacker": stacker}
