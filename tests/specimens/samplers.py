"""Monte Carlo search in two families, each with a choice of mistakes."""

import math
import random
from math import inf


def tree_mcts(bug=None, simulations=80):
    """Nodes that hold their states, with results of 1, ½ and 0."""

    class Node:
        def __init__(self, state, move=None, parent=None):
            self.state, self.move, self.parent = state, move, parent
            self.untried, self.children, self.wins, self.n = list(state.legal_moves), [], 0, 0

        def ucb(self):
            return self.wins / self.n + math.sqrt(2 * math.log(self.parent.n) / self.n)

    def bot(state):
        root = Node(state)
        for _ in range(simulations):
            node = root
            while node.children and not node.untried:
                node = max(node.children, key=Node.ucb)
            if node.untried:
                move = node.untried.pop(random.randrange(len(node.untried)))
                node.children.append(node := Node(node.state.play(move), move, node))
            end = node.state
            while not end.is_over:
                end = end.play(random.choice(end.legal_moves))
            while node:
                mover = state.player if bug == "mcts-wrong-side" else node.state.opponent
                node.wins += (end.winner == mover) + (
                    end.winner is None and bug != "mcts-draw-as-loss"
                ) / 2
                node.n, node = node.n + 1, node.parent
        return max(root.children, key=lambda child: child.n).move

    return bot


def table_mcts(bug=None):
    """Recursion over a dict keyed by path, with results of 1, 0 and -1."""

    def bot(state, turn):
        table = {}

        def run(position, path):
            if position.is_over:
                return position
            if path not in table:
                table[path] = {move: [0, 0] for move in position.legal_moves}
                while not position.is_over:
                    position = position.play(turn.rng.choice(position.legal_moves))
                return position
            arms = table[path]
            total = 1 + sum(n for n, _ in arms.values())
            move = max(
                arms,
                key=lambda m: (
                    arms[m][1] / arms[m][0] + 1.4 * (math.log(total) / arms[m][0]) ** 0.5
                    if arms[m][0]
                    else inf
                ),
            )
            end = run(position.play(move), (*path, move))
            gain = end.utility(1 if bug == "mcts-wrong-side" else position.player)
            arms[move][0] += 1
            arms[move][1] += gain or -(bug == "mcts-draw-as-loss")
            return end

        for _ in range(90):
            run(state, ())
        return max(table[()], key=lambda move: table[()][move][0])

    return bot
