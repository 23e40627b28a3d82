"""The ways down a game tree that several parts share: along some moves, or a ply at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator

from noughts.core.state import State


def along(state: State, moves: Iterable[str]) -> list[State]:
    """This position, and the one after each of these moves in notation."""
    states = [state]
    for move in moves:
        states.append(state := state.play(state.parse(move)))
    return states


def plies(state: State) -> Iterator[Counter[State]]:
    """The positions at each depth, from this one down, with how many paths lead to each."""
    paths = Counter([state])
    while paths:
        yield paths
        above, paths = paths, Counter()
        for position, ways in above.items():
            for move in position.legal_moves:
                paths[position.play(move)] += ways


def leaves(state: State) -> Iterator[tuple[str, State]]:
    """Each finished game below a position, from left to right, with the move that ended it."""
    for move in state.legal_moves:
        after = state.play(move)
        yield from [(state.notation(move), after)] if after.is_over else leaves(after)
