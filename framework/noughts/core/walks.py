"""Ways to walk a game tree: along some moves, ply by ply, or over its leaves."""

from collections import Counter
from collections.abc import Iterable, Iterator

from noughts.core.state import State

LARGEST_TREE = 600_000  # the nodes of a minimax that is worth tracing


def along(state: State, moves: Iterable[str]) -> list[State]:
    """Return this position, and the position after each move. The moves are in notation."""
    states = [state]
    for move in moves:
        states.append(state := state.play(state.parse(move)))
    return states


def plies(state: State) -> Iterator[Counter[State]]:
    """Yield the positions at each depth, with the number of paths that lead to each."""
    paths = Counter([state])
    while paths:
        yield paths
        above, paths = paths, Counter()
        for position, ways in above.items():
            for move in position.legal_moves:
                paths[position.play(move)] += ways


def minimax_size(state: State, most: int = LARGEST_TREE) -> int | None:
    """Return how many nodes minimax visits, or None if that is more than `most`."""
    total = 0
    for paths in plies(state):
        total += paths.total()
        if total > most:
            return None
    return total


def leaves(state: State) -> Iterator[tuple[str, State]]:
    """Yield each finished game below a position, from left to right, with its last move."""
    for move in state.legal_moves:
        after = state.play(move)
        yield from [(state.notation(move), after)] if after.is_over else leaves(after)
