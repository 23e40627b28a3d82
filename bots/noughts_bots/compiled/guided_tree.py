"""The tree that a network guides, which is kept from one move to the next."""

from random import Random

from noughts_bots.compiled import guided
from noughts_bots.compiled.evaluation import evaluator
from noughts_bots.compiled.game import CompiledGame, Words
from noughts_bots.compiled.parallel_uct import Choice, Tree
from noughts_bots.compiled.uct import MEAN, MOVE, PROOF, VISITS
from noughts_bots.compiled.weights import Matrix, table_of, weights_of

EXPLORATION = 0.32  # of what rollouts need, since a network's guesses are less noisy


class GuidedTree(Tree):
    def __init__(
        self,
        game: CompiledGame,
        moves: list[int],
        block: Words,
        stack: Words,
        rng: Random,
        table: Matrix,
    ) -> None:
        super().__init__(game, moves, block, stack, rng)
        self._network = evaluator(game, table)

    def simulate(self, weight: float, ideas: int, rounds: int) -> int:
        return guided.simulate(*self._arrays, self._network, weight * EXPLORATION, ideas, rounds)

    def _best_child(self, node: int, mover: int) -> int:
        return guided.best_child(self.nodes, self._terms, node)

    def choices(self) -> list[Choice]:
        rows = [(self.nodes[n].tolist(), float(self._terms[n, MEAN])) for n in self.children(0)]
        return [
            Choice(row[MOVE], row[VISITS], mean * row[VISITS], row[PROOF]) for row, mean in rows
        ]

    def merit(self, choice: Choice) -> tuple[float, ...]:
        doubt = 0 if choice.proof else guided.CAUTION / choice.visits**0.5
        return (choice.total / choice.visits - doubt,)

    def move_to(self, game: CompiledGame, moves: list[int], played: int, most: float) -> bool:
        """Make the current position the root, if it follows `played` and at most one reply.

        Return False if the tree lacks the position or its moves, or has over `most` nodes below it.
        """
        old, nodes = self._game, self.nodes
        if not (child := next((n for n in self.children(0) if nodes[n, MOVE] == played), 0)):
            return False
        after = old.after(old.position, played)
        reached = {after.tobytes(): child}
        reached |= {old.after(after, nodes[n, MOVE]).tobytes(): n for n in self.children(child)}
        node = reached.get(game.position.tobytes(), 0)
        if not node or {nodes[n, MOVE] for n in self.children(node)} != {*moves}:
            return False
        self._game = game
        return self.keep(node, int(min(most, len(nodes))))

    def keep(self, node: int, most: int) -> bool:
        return guided.make_root(self.nodes, self._terms, self._work, node, most)


class Guide:
    """One bot's network, and the trees of its last move."""

    def __init__(self, game: CompiledGame, weights: bytes) -> None:
        self._table, self._trees = table_of(game, weights_of(game, weights)), list[GuidedTree]()
        self.played: int | None = None  # from the trees' root

    def trees(
        self,
        game: CompiledGame,
        moves: list[int],
        rooms: list[tuple[Words, Words]],
        most: float,
        rng: Random,
    ) -> list[GuidedTree]:
        """Return a tree for each thread, reusing the last move's trees if they reach here."""
        played, self.played, most = self.played, None, most / len(rooms)
        if played is None or not all(t.move_to(game, moves, played, most) for t in self._trees):
            self._trees = [GuidedTree(game, moves, *room, rng, self._table) for room in rooms]
        return self._trees

    def warm_up(self) -> None:
        """Compile the code that a short trial search does not reach, and forget that search."""
        self._trees[0].best_move()
        self._trees[0].keep(0, 0)
        self.played = None
