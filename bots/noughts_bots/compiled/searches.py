"""What `fast-mcts` and `engine` do with one position."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from math import inf
from random import Random, SystemRandom

import numpy

from noughts import Move
from noughts.kernels import DRAW, PLAYER, RESULT, Kernels
from noughts_bots.compiled import parallel_uct, proof, uct
from noughts_bots.compiled.game import CANDIDATES, LEGAL, THREATS, CompiledGame, Words
from noughts_bots.compiled.guided_tree import Guide
from noughts_bots.compiled.memory import borrowed
from noughts_bots.compiled.parallel_uct import Choice, Tree
from noughts_bots.compiled.proof import NO, UNKNOWN, YES

Clock = Callable[[float], bool]  # whether less than this share of the time has gone
TABLE = 2**20  # entries
SLICE = 10_000  # nodes between looks at the clock
ENDGAME = 24  # the moves left in a random game, at most, when solving is worth a try
KEPT = 5_000_000  # nodes of the last tree, at most, for each second: moving them takes time
_SALTS = SystemRandom()  # a seed that came round again would bring back an old game's table


@dataclass(frozen=True)
class Plan:
    simulations: float
    exploration: float
    threads: int
    memory: int
    seconds: float = inf
    proofs: bool = False
    playouts: bool = False
    threats: bool = False
    endgames: bool = False


@dataclass(frozen=True)
class Found:
    line: list[Move]
    value: float
    proven: bool
    nodes: int


def search(
    kernels: Kernels, plan: Plan, clock: Clock, rng: Random, guide: Guide | None = None
) -> Found:
    with borrowed(plan.memory, guide) as block:
        if guide and block.owner is not guide:  # another search has overwritten its trees
            guide.played = None
        return _Search(CompiledGame(kernels), plan, clock, rng, block.words, guide).run()


def warm_up(kernels: Kernels, memory: int, weights: bytes | None) -> Guide | None:
    """Run everything once, so that no clock pays for compiling it."""
    game = CompiledGame(kernels)
    guide = Guide(game, weights) if weights else None
    with borrowed(memory, guide) as block:
        trial = _Search(game, Plan(2, 1, 1, memory), lambda _: True, Random(0), block.words, guide)
        trial.run()
        proof.prove(game.array, trial.stack, game.position, 1, CANDIDATES, 0, 1)
        if guide:
            guide.warm_up()
    return guide


class _Search:
    def __init__(
        self,
        game: CompiledGame,
        plan: Plan,
        clock: Clock,
        rng: Random,
        block: Words,
        guide: Guide | None,
    ) -> None:
        self.game, self.plan, self.clock, self.rng, self.guide = game, plan, clock, rng, guide
        self.table, self.pool = block[:TABLE], block[TABLE:]
        self.stack = parallel_uct.new_stack(game, self.table, _SALTS)
        self.me = int(game.position[PLAYER])

    def run(self) -> Found:
        game, plan = self.game, self.plan
        moves = game.moves(game.position, CANDIDATES if plan.playouts else LEGAL)
        attacks = plan.threats and bool(game.array[THREATS])
        if attacks and (depth := self._length_of_an_attack()):
            return self._won(THREATS, depth)
        value: int | None = None
        if plan.endgames and self._is_nearly_over():
            answer = self._prove(game.position, self.me, CANDIDATES, 0, 0.2)
            if answer == YES:
                return self._won(CANDIDATES, 0)
            if answer == NO:
                moves, value = self._without_losers(moves)
        ideas = (
            plan.proofs * uct.PROOFS + plan.playouts * uct.PLAYOUTS + attacks * uct.THREAT_SEARCH
        )
        return self._sample(moves, ideas, value)

    def _length_of_an_attack(self) -> int:
        """Return the length of the shortest win by threats, a bound if that is slow, or 0."""
        position, longest = self.game.position, proof.LONGEST_ATTACK
        for depth in range(1, longest + 1, 2):
            if (answer := self._prove(position, self.me, THREATS, depth, 0.3)) == YES:
                return depth
            if answer == UNKNOWN:
                return longest * (self._prove(position, self.me, THREATS, longest, 0.5) == YES)
        return 0

    def _prove(self, position: Words, attacker: int, kind: int, depth: int, share: float) -> int:
        """Run the proof search in slices. The table lets each slice resume the last one's work."""
        for slices in count(1):
            answer: int = proof.prove(
                self.game.array, self.stack, position, attacker, kind, depth, SLICE
            )
            spent = self.stack[proof.NODES] > 20 * share * self.plan.simulations
            if answer != UNKNOWN or spent or not self.clock(share) or slices > 10**5:
                break
        return answer

    def _is_nearly_over(self) -> bool:
        lengths = 0
        for _ in range(3):
            position = self.game.position
            while (moves := self.game.moves(position, LEGAL)) and lengths <= 3 * ENDGAME:
                position, lengths = self.game.after(position, self.rng.choice(moves)), lengths + 1
                if len(moves) > 40:
                    return False
        return lengths <= 3 * ENDGAME

    def _without_losers(self, moves: list[int]) -> tuple[list[int], int | None]:
        """In a position with no win, return the moves that may draw, and the value if known."""
        answers = dict.fromkeys(moves, UNKNOWN)
        for move in moves:
            if self.clock(0.35):
                after = self.game.after(self.game.position, move)
                answers[move] = self._prove(after, 3 - self.me, CANDIDATES, 0, 0.35)
        if drawing := [move for move in moves if answers[move] == NO]:
            return drawing, 0
        doubtful = [move for move in moves if answers[move] == UNKNOWN]
        return (doubtful, None) if doubtful else (moves, -1)

    def _won(self, kind: int, depth: int) -> Found:
        game, move, line = self.game, int(self.stack[proof.MOVE]), []
        position = game.position
        while True:
            line.append(game.name(move))
            position = game.after(position, move)
            left = max(1, depth - len(line))
            if position[RESULT] or len(line) > proof.DEEPEST or not self.clock(0.9):
                break
            if position[PLAYER] != self.me:
                move = game.moves(position)[0]
            elif self._prove(position, self.me, kind, left, 0) == YES:
                move = int(self.stack[proof.MOVE])
            else:
                break
        return Found(line, 1, True, int(self.stack[proof.NODES]))

    def _trees(self, moves: list[int]) -> Sequence[Tree]:
        game, blocks = self.game, numpy.array_split(self.pool, self.plan.threads)
        stacks = [
            self.stack,
            *(parallel_uct.new_stack(game, self.table, _SALTS) for _ in blocks[1:]),
        ]
        rooms = [*zip(blocks, stacks, strict=True)]
        if self.guide:
            return self.guide.trees(game, moves, rooms, KEPT * self.plan.seconds, self.rng)
        return [Tree(game, moves, *room, self.rng) for room in rooms]

    def _sample(self, moves: list[int], ideas: int, known: int | None) -> Found:
        game, plan, me, trees = self.game, self.plan, self.me, self._trees(moves)
        share = 0.3 if plan.proofs and (len(moves) == 1 or known is not None) else 1
        choices = parallel_uct.grow_all(
            trees, plan.exploration, ideas, plan.simulations, lambda: self.clock(share)
        )

        def merit(choice: Choice) -> tuple[float, ...]:
            return (choice.proof == me) - (choice.proof == 3 - me), *trees[0].merit(choice)

        best = max(choices, key=merit)
        proven = best.proof == me or all(choice.proof for choice in choices)
        if proven and best.proof != me:
            best = max(choices, key=lambda choice: (choice.proof == DRAW, choice.visits))
        ending = game.after(game.position, best.move)[RESULT]
        value = Choice(best.move, proof=ending).value(me) if ending else best.value(me)
        line = [game.name(move) for move in trees[-1].line(best.move)]
        if self.guide:
            self.guide.played = best.move
        nodes = sum(tree.simulations for tree in trees)
        return Found(line, value if known is None else known, proven or known is not None, nodes)
