"""The `alpha-beta` bot: the plain search, with whichever improvements its options ask for."""

from noughts import Move, State, Turn
from noughts_bots.alpha_beta import alpha_beta, alpha_beta_decision
from noughts_bots.deepening import decide
from noughts_bots.horizon import DepthLimited, Evaluation, refuse_chance
from noughts_bots.ordering import Ordered
from noughts_bots.strict import strict_alpha_beta
from noughts_bots.transposition import TranspositionTable


def play(
    state: State,
    turn: Turn,
    depth: int | None = None,
    order: bool = False,
    cache: bool = False,
    strict: bool = False,
    soonest: bool = True,
    evaluate: Evaluation | None = None,
) -> Move:
    """Finds minimax's move, but skips the lines that cannot matter."""

    def decision(root: State) -> tuple[float, Move]:
        if cache:
            return alpha_beta_decision(root, search=TranspositionTable(strict).alpha_beta)
        return alpha_beta_decision(root, search=strict_alpha_beta if strict else alpha_beta)

    game = Ordered if order else DepthLimited
    return decide(decision, state, turn, depth, game, evaluate, soonest)


play.prepare = refuse_chance  # type: ignore[attr-defined]
