"""Monte Carlo tree search with UCT: play many random games, and more of them after good moves."""

from __future__ import annotations

from math import inf, log, sqrt
from random import Random

from noughts import Move, NoughtsError, State, Turn, note
from noughts_bots.clock import time_to_answer

SIMULATIONS = 1000  # when there is no clock to use up


class Node:
    """A position, and how the games through it went for the player who chose it."""

    __slots__ = ("children", "chooser", "move", "state", "total", "untried", "visits")

    def __init__(self, state: State, move: Move, chooser: int) -> None:
        self.state, self.move, self.chooser = state, move, chooser
        self.untried = list(state.legal_moves)
        self.children: list[Node] = []
        self.visits = 0
        self.total = 0.0


def simulate(root: Node, exploration: float, rng: Random) -> None:
    """One round of the four phases."""
    path = [node := root]
    while node.children and not node.untried:
        path.append(node := most_promising(node, exploration))
    note("select", node.state)

    if node.untried:
        move = node.untried.pop(rng.randrange(len(node.untried)))
        node.children.append(Node(node.state.play(move), move, node.state.player))
        path.append(node := node.children[-1])
        note("expand", node.state)

    end = node.state
    while not end.is_over:
        end = end.play(rng.choice(end.legal_moves))
    note("simulate", end)

    for node in path:
        node.visits += 1
        node.total += end.utility(node.chooser)
    note("backup", root.state)


def most_promising(node: Node, exploration: float) -> Node:
    """UCB1: a child's mean result, plus a bonus for having been tried little."""
    scale = exploration * sqrt(log(node.visits))
    return max(node.children, key=lambda c: c.total / c.visits + scale / sqrt(c.visits))


def play(
    state: State, turn: Turn, simulations: int | None = None, exploration: float = 1.4
) -> Move:
    """Plays random games to the end, steers them to the best moves, and takes the most visited."""
    check_options(simulations, exploration)
    limit = simulations or (SIMULATIONS if turn.seconds_left == inf else inf)
    reserve = time_to_answer(turn)
    exploration *= getattr(state, "stakes", 1)  # a tree of typed leaves pays more than 1 or -1

    root = Node(state, None, state.player)
    while not root.visits or (root.visits < limit and turn.seconds_left > reserve):
        simulate(root, exploration, turn.rng)

    best = max(root.children, key=lambda child: (child.visits, child.total))
    # Counting one draw more keeps an estimate short of 1 and -1, which mean a proof.
    turn.report(value=best.total / (best.visits + (not best.state.is_over)), nodes=root.visits)
    return best.move


def check_options(simulations: int | None, exploration: float) -> None:
    if simulations is not None and simulations < 1:
        raise NoughtsError(f"simulations must be 1 or more, not {simulations}.")
    if not 0 <= exploration < inf:
        raise NoughtsError(f"exploration must be 0 or more, not {exploration:g}.")
