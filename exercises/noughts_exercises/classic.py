"""The positions of tic-tac-toe in which answers are tried, and what each is really worth."""

from functools import cache

from noughts import Move, State, position, solve
from noughts.checks import Outcome, plies, side, symmetry_key

EARLY = 6  # the positions with fewer marks than this have most of the nodes below them


@cache
def levels() -> list[list[State]]:
    """The positions with no mark, those with one, and so on."""
    return [list(level) for level in plies(position("classic"))]


def every_position() -> list[State]:
    """The fullest boards come first, so that a fault is shown where it is easiest to follow."""
    return [state for level in reversed(levels()) for state in level]


@cache
def sample_levels() -> list[list[State]]:
    """For a search that does not prune: early positions are left out if they mirror another."""
    early = [
        list({symmetry_key(state): state for state in level}.values()) for level in levels()[:EARLY]
    ]
    return [*early, *levels()[EARLY:]][::-1]


def sample_positions() -> list[State]:
    return [state for level in sample_levels() for state in level]


@cache
def outcome(state: State, me: int) -> Outcome:
    solution = solve(state)
    value = solution.value if state.player == me else -solution.value
    return Outcome(value, solution.plies)


def winning_moves(state: State) -> list[Move]:
    return [move for move in state.legal_moves if state.play(move).winner == state.player]


def for_player(state: State, me: int) -> str:
    return f"for {side(state, me)} (me={me})"
