"""Monte Carlo search as a list of simulations, which can be replayed to any point."""

from dataclasses import dataclass
from math import log, sqrt

from noughts.core.state import State
from noughts.search.tree import Node

PHASES = ("select", "expand", "simulate", "backup")


@dataclass(frozen=True, slots=True)
class Simulation:
    leaf: Node  # where the random game began
    end: State


class Replay:
    """The tree of a Monte Carlo search, grown again one simulation at a time."""

    def __init__(self, state: State) -> None:
        self.root = Node(state)
        self.root.visits = 0
        self.estimates: list[float] = []  # the most visited move's mean, after each simulation

    def reach(self, leaf: Node, grow: bool = True) -> Node:
        """Return the leaf's node. Without `grow`, return the last existing node on its path."""
        node = self.root
        for step in leaf.path[1:]:
            child = next((child for child in node.children if child.move == step.move), None)
            if child is None:
                if not grow:
                    break
                node.children.append(child := Node(step.state, step.move, node))
                child.visits, child.order = 0, self.root.visits + 1
                for above in node.path:
                    above.size += 1
            node = child
        return node

    def back_up(self, simulation: Simulation) -> None:
        for node in self.reach(simulation.leaf).path:
            node.visits += 1
            node.total += simulation.end.utility((node.parent or node).player)
        self.estimates.append(mean(favourite(self.root) or self.root))


def mean(node: Node) -> float:
    return node.total / max(1, node.visits)


def bonus(node: Node, exploration: float) -> float:
    """Return UCB1's exploration term, which is larger for a move with few visits."""
    return exploration * sqrt(log((node.parent or node).visits) / node.visits)


def favourite(node: Node) -> Node | None:
    return max(node.children, key=lambda child: (child.visits, child.total), default=None)
