"""Runs the compiled UCT: a tree for each thread, in slices short enough to stop between."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random
from threading import Event
from time import perf_counter

import numpy

from noughts.kernels import DRAW, PLAYER
from noughts_bots.compiled import proof, uct
from noughts_bots.compiled.game import MOST_MOVES, SIZE, CompiledGame, Words
from noughts_bots.compiled.uct import COUNTS, FIRST, MOVE, PROOF, TOTAL, VISITS

SLICE = 0.001  # seconds
MOST_VISITS = 2_000_000_000  # which a node's count can hold


def new_stack(game: CompiledGame, table: Words, rng: Random) -> Words:
    """The salt keeps this search from reading what an earlier one left in the table."""
    stack = numpy.zeros(proof.stack_size(game.array), dtype=numpy.int64)
    stack[: proof.SALT + 1] = table.ctypes.data, len(table) - 1, rng.getrandbits(62)
    return stack


@dataclass
class Choice:
    """A move from the root, over all the trees."""

    move: int
    visits: int = 0
    total: int = 0
    proof: int = 0  # the result, if it is proven

    def value(self, player: int) -> float:
        if self.proof:
            return 0 if self.proof == DRAW else 1 if self.proof == player else -1
        return self.total / (self.visits + 1)  # one draw more keeps it short of a proof


class Tree:
    def __init__(
        self, game: CompiledGame, moves: list[int], block: Words, stack: Words, rng: Random
    ) -> None:
        room = len(block) // 4  # a node is six counts and two terms, of four bytes each
        self.nodes = block[: 3 * room].view(numpy.int32).reshape(room, 6)
        self._terms = block[3 * room : 4 * room].view(numpy.float32).reshape(room, 2)
        self._game, self._stack = game, stack
        rng_at = uct.ROOM + game.array[SIZE] + 2 * uct.LONGEST
        self._work = numpy.zeros(rng_at + 3 + game.array[MOST_MOVES], dtype=numpy.int64)
        self._work[uct.USED], self._work[rng_at] = 1 + len(moves), rng.getrandbits(62)
        self.nodes[: 1 + len(moves)] = 0
        self.nodes[0, [FIRST, COUNTS]] = 1, len(moves)
        self.nodes[1 : 1 + len(moves), MOVE] = moves

    def grow(self, weight: float, ideas: int, most: float, go_on: Callable[[], bool]) -> None:
        game, nodes, rounds = self._game, self.nodes, 4
        arrays = game.array, nodes, self._terms, self._work, game.position, self._stack
        while (left := min(most, MOST_VISITS) - int(nodes[0, VISITS])) > 0 and not nodes[0, PROOF]:
            began = perf_counter()
            uct.simulate(*arrays, float(weight), ideas, int(min(rounds, left)))
            rounds = max(1, min(2 * rounds, int(rounds * SLICE / (perf_counter() - began + 1e-9))))
            if not go_on():
                break

    def children(self, node: int) -> range:
        first = int(self.nodes[node, FIRST])
        return range(first, first + (int(self.nodes[node, COUNTS]) >> 16))

    def line(self, move: int) -> list[int]:
        """The move, and after it each side's proven win or else its most visited move."""
        line, position, nodes = [move], self._game.after(self._game.position, move), self.nodes
        node = next((n for n in self.children(0) if nodes[n, MOVE] == move), None)
        while node and (children := self.children(node)):
            mover = position[PLAYER]
            node = max(children, key=lambda n: (nodes[n, PROOF] == mover, nodes[n, VISITS]))
            if nodes[node, VISITS] < 3 and not nodes[node, PROOF]:
                break
            line.append(int(nodes[node, MOVE]))
            position = self._game.after(position, line[-1])
        return line


def grow_all(
    trees: list[Tree], weight: float, ideas: int, most: float, go_on: Callable[[], bool]
) -> list[Choice]:
    """Grow the trees side by side, to `most` simulations in all, and add up their first moves."""
    over = Event()

    def grow(number: int) -> None:
        share = most if most == float("inf") else (most + number) // len(trees)
        trees[number].grow(weight, ideas, share, lambda: go_on() and not over.is_set())
        if trees[number].nodes[0, PROOF]:
            over.set()

    with ThreadPoolExecutor(len(trees)) as threads:
        try:
            others = [threads.submit(grow, number) for number in range(len(trees) - 1)]
            grow(len(trees) - 1)
            for other in others:
                other.result()
        finally:
            over.set()  # on Ctrl-C too

    choices: dict[int, Choice] = {}
    for tree in trees:
        for row in tree.nodes[1 : 1 + (tree.nodes[0, COUNTS] & 0xFFFF)].tolist():
            choice = choices.setdefault(row[MOVE], Choice(row[MOVE]))
            choice.visits += row[VISITS]
            choice.total += row[TOTAL]
            choice.proof = choice.proof or row[PROOF]
    return list(choices.values())
