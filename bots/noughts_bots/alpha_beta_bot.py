"""The `alpha-beta` bot: the plain search, with whichever improvements its options ask for."""

from noughts import Move, State, Turn
from noughts_bots.alpha_beta import alpha_beta, alpha_beta_decision
from noughts_bots.deepening import decide
from noughts_bots.horizon import DepthLimited
from noughts_bots.ordering import Ordered
from noughts_bots.transposition import TranspositionTable


def play(
    state: State, turn: Turn, depth: int | None = None, order: bool = False, cache: bool = False
) -> Move:
    """Finds minimax's move, but skips the lines that cannot matter."""

    def decision(root: State) -> tuple[float, Move]:
        search = TranspositionTable().alpha_beta if cache else alpha_beta
        return alpha_beta_decision(root, search=search)

    return decide(decision, state, turn, depth, Ordered if order else DepthLimited)
