"""Runs the compiled UCT, with a tree for each thread, in short slices between clock checks."""

from collections.abc import Callable, Sequence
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
    """Return a proof search's stack. Its salt hides the table entries of earlier searches."""
    stack = numpy.zeros(proof.stack_size(game.array), dtype=numpy.int64)
    stack[: proof.SALT + 1] = table.ctypes.data, len(table) - 1, rng.getrandbits(62)
    return stack


def as_nodes(block: Words) -> tuple[Words, Words]:
    """View a block as nodes. A node has six integers and two UCB terms, of four bytes each."""
    room = len(block) // 4
    counts, terms = block[: 3 * room].view(numpy.int32), block[3 * room : 4 * room]
    return counts.reshape(room, 6), terms.view(numpy.float32).reshape(room, 2)


def new_work(game: CompiledGame, rng: Random) -> Words:
    """Return a search's working memory: a position, a path, a random generator and spare room."""
    rng_at = uct.ROOM + game.array[SIZE] + 2 * uct.LONGEST
    work = numpy.zeros(rng_at + 3 + game.array[MOST_MOVES] + game.array[SIZE], dtype=numpy.int64)
    work[rng_at] = rng.getrandbits(62)
    return work


@dataclass
class Choice:
    """A move from the root, over all the trees."""

    move: int
    visits: int = 0
    total: float = 0
    proof: int = 0  # the result, if it is proven

    def value(self, player: int) -> float:
        if self.proof:
            return 0 if self.proof == DRAW else 1 if self.proof == player else -1
        return self.total / (self.visits + 1)  # one draw more keeps it short of a proof


class Tree:
    def __init__(
        self, game: CompiledGame, moves: list[int], block: Words, stack: Words, rng: Random
    ) -> None:
        self.nodes, self._terms = as_nodes(block)
        self._game, self._stack, self._work = game, stack, new_work(game, rng)
        self._work[uct.USED], self.simulations = 1 + len(moves), 0
        self.nodes[: 1 + len(moves)] = 0
        self.nodes[0, [FIRST, COUNTS]] = 1, len(moves)
        self.nodes[1 : 1 + len(moves), MOVE] = moves

    @property
    def _arrays(self) -> tuple[Words, Words, Words, Words, Words, Words]:
        game = self._game
        return game.array, self.nodes, self._terms, self._work, game.position, self._stack

    def simulate(self, weight: float, ideas: int, rounds: int) -> int:
        return uct.simulate(*self._arrays, weight, ideas, rounds)

    def grow(self, weight: float, ideas: int, most: float, go_on: Callable[[], bool]) -> None:
        most, rounds, self.simulations = min(most, MOST_VISITS - int(self.nodes[0, VISITS])), 4, 0
        while (wanted := int(min(rounds, most - self.simulations))) > 0:
            began = perf_counter()
            done = self.simulate(float(weight), ideas, wanted)
            self.simulations += done
            if done < wanted or not go_on():
                break
            rounds = max(1, min(2 * rounds, int(rounds * SLICE / (perf_counter() - began + 1e-9))))

    def choices(self) -> list[Choice]:
        rows = self.nodes[1 : 1 + (self.nodes[0, COUNTS] & 0xFFFF)].tolist()
        return [Choice(row[MOVE], row[VISITS], row[TOTAL], row[PROOF]) for row in rows]

    def merit(self, choice: Choice) -> tuple[float, ...]:
        """Return the sort key for choosing among moves that are not proven."""
        return choice.visits, choice.total

    def _best_child(self, node: int, mover: int) -> int:
        """Return a child that is a proven win, or else the most visited child."""
        nodes = self.nodes
        return max(self.children(node), key=lambda n: (nodes[n, PROOF] == mover, nodes[n, VISITS]))

    def best_move(self) -> int:
        return int(self.nodes[self._best_child(0, self._game.position[PLAYER]), MOVE])

    def children(self, node: int) -> range:
        first = int(self.nodes[node, FIRST])
        return range(first, first + (int(self.nodes[node, COUNTS]) >> 16))

    def line(self, move: int) -> list[int]:
        """Return the move, followed by each side's best moves."""
        line, position, nodes = [move], self._game.after(self._game.position, move), self.nodes
        node = next((n for n in self.children(0) if nodes[n, MOVE] == move), None)
        while node and self.children(node):
            node = self._best_child(node, position[PLAYER])
            if nodes[node, VISITS] < 3 and not nodes[node, PROOF]:
                break
            line.append(int(nodes[node, MOVE]))
            position = self._game.after(position, line[-1])
        return line


def grow_all(
    trees: Sequence[Tree], weight: float, ideas: int, most: float, go_on: Callable[[], bool]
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
        for found in tree.choices():
            choice = choices.setdefault(found.move, Choice(found.move))
            choice.visits += found.visits
            choice.total += found.total
            choice.proof = choice.proof or found.proof
    return list(choices.values())
