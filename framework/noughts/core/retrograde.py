"""Retrograde analysis, which solves a game whose positions can repeat.

Minimax would follow a cycle for ever. This lists every position once, and then works backwards from
the finished games. If neither player can force a gain, the position is a draw.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

from noughts.core.errors import TooLarge
from noughts.core.state import State

Result = tuple[float, int]  # the value for player 1, and the moves that it takes to force it
DRAWN: Result = 0, 0


def analyse(start: State, limit: int, known: Mapping[State, Result]) -> dict[State, Result]:
    """Return the results of the positions that follow from `start`, as far as any `known` one."""
    graph = _Graph(start, limit, known)
    forced = dict(graph.forced_by(1)) | dict(graph.forced_by(2))
    return {state: forced.get(number, DRAWN) for number, state in enumerate(graph.states)}


class _Graph:
    """Every position, with a number for each, and the moves between them in reverse."""

    def __init__(self, start: State, limit: int, known: Mapping[State, Result]) -> None:
        self.states, numbers = [start], {start: 0}
        self.parents: list[list[int]] = [[]]
        self.move_counts: list[int] = []
        self.settled = defaultdict[float, list[tuple[int, int]]](list)  # by value: plies, number
        for number, state in enumerate(self.states):  # the list grows as new positions are found
            self.move_counts.append(len(moves := () if state in known else state.legal_moves))
            if not moves:
                value, plies = known.get(state) or (state.utility(1), 0)
                self.settled[value].append((plies, number))
            for after in map(state.play, moves):
                if (child := numbers.setdefault(after, len(numbers))) == len(self.states):
                    self.states.append(after)
                    self.parents.append([])
                self.parents[child].append(number)
            if len(numbers) > limit:
                raise TooLarge(
                    f"This position is too large to solve exactly: over {limit:,} positions can "
                    "follow from it. Try a search such as alpha-beta or mcts."
                )

    def forced_by(self, winner: int) -> Iterator[tuple[int, Result]]:
        """Yield each position in which `winner` can force a gain, the largest gains first."""
        # The winner needs one move that gains. The other player must have no move that escapes.
        needed = [
            1 if state.player == winner else count
            for state, count in zip(self.states, self.move_counts, strict=True)
        ]
        gains = [value for value in self.settled if (value > 0 if winner == 1 else value < 0)]
        for value in sorted(gains, key=abs, reverse=True):
            queue = sorted(self.settled[value])  # the soonest first
            while queue:
                plies, number = heappop(queue)
                yield number, (value, plies)
                for parent in self.parents[number]:
                    needed[parent] -= 1
                    if needed[parent] == 0:
                        heappush(queue, (plies + 1, parent))
