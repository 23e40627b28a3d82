"""The `alpha-beta` bot: the plain search, with whichever improvements its options ask for."""

from collections.abc import Callable
from math import inf

from noughts import Move, State, Turn, traced
from noughts_bots.alpha_beta import alpha_beta, alpha_beta_decision
from noughts_bots.deepening import decide
from noughts_bots.horizon import DepthLimited, Evaluation, refuse_chance
from noughts_bots.ordering import Ordered
from noughts_bots.strict import strict_alpha_beta
from noughts_bots.transposition import TranspositionTable


@traced
def exact_decision(state: State, search: Callable[..., float]) -> tuple[float, Move]:
    """Search each move with a full window, so that every move gets its value and not a bound."""
    values = [(search(state.play(m), state.player, -inf, inf), m) for m in state.legal_moves]
    return max(values, key=lambda pair: pair[0])


def play(
    state: State,
    turn: Turn,
    depth: int | None = None,
    order: bool = False,
    cache: bool = False,
    strict: bool = False,
    soonest: bool = True,
    exact: bool = False,
    evaluate: Evaluation | None = None,
) -> Move:
    """Finds minimax's move, but skips the lines that cannot matter."""

    def decision(root: State) -> tuple[float, Move]:
        search: Callable[..., float] = strict_alpha_beta if strict else alpha_beta
        if cache:
            search = TranspositionTable(strict).alpha_beta
        return (exact_decision if exact else alpha_beta_decision)(root, search=search)

    game = Ordered if order else DepthLimited
    return decide(decision, state, turn, depth, game, evaluate, soonest)


play.prepare = refuse_chance  # type: ignore[attr-defined]
