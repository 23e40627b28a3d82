"""The three rules that a child learns first."""

from collections.abc import Sequence

from noughts import Move, State, Turn, optional


def play(state: State, turn: Turn) -> Move:
    """Wins now if it can, else blocks or avoids losing now, else plays at random."""
    return first_sensible(state, shuffled(state, turn))


def shuffled(state: State, turn: Turn) -> list[Move]:
    moves = list(state.legal_moves)
    turn.rng.shuffle(moves)
    return moves


def first_sensible(state: State, moves: Sequence[Move]) -> Move:
    """Return the first move that wins, or else the first that avoids losing at once."""
    me, them = state.player, state.opponent
    options = [(move, state.play(move)) for move in moves]
    if optional.has_score(state) or any(optional.chances(after) for _, after in options):
        # Results are numbers here, so choose the largest.
        return max(options, key=lambda option: round(result_soon(option[1], me), 9))[0]
    for move, after in options:
        if after.winner == me:
            return move
    options = [(move, after) for move, after in options if after.winner != them] or options

    # A reply that beats one move usually beats the others, so it is tried first.
    threats: list[Move] = []
    for move, after in options:
        if not winning(after, them, [reply for reply in threats if reply in after.legal_moves]):
            found = winning(after, them, after.legal_moves)
            if not found:
                return move
            threats += found

    def threats_left(after: State) -> int:
        return len(winning(after, them, [reply for reply in threats if reply in after.legal_moves]))

    return min(options, key=lambda option: threats_left(option[1]))[0]


def result_soon(state: State, me: int, replies: int = 1) -> float:
    """Return what `me` can expect within one reply. An unfinished game counts as 0."""
    if state.is_over:
        return state.utility(me)
    if chances := optional.chances(state):
        return sum(odds * result_soon(state.play(m), me, replies) for m, odds in chances.items())
    if not replies or state.player == me:
        return 0
    return min(result_soon(state.play(move), me, replies - 1) for move in state.legal_moves)


def winning(state: State, player: int, moves: Sequence[Move]) -> list[Move]:
    """Return the moves with which `player` wins at once."""
    return [move for move in moves if state.player == player == state.play(move).winner]
