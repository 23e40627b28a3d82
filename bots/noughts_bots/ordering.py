"""Move ordering: a good move, tried early, narrows alpha-beta's window for all the others."""

from noughts import Move
from noughts_bots.horizon import DepthLimited


class Ordered(DepthLimited):
    """The same game, with the moves that look best for the player to move listed first."""

    __slots__ = ()

    @property
    def legal_moves(self) -> list[Move]:
        state, mover, estimate = self.state, self.player, self.search.estimate
        return sorted(state.legal_moves, key=lambda move: -estimate(state.play(move), mover))
