"""Monte Carlo tree search with UCT: play many random games, and more of them after good moves."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf, log, sqrt
from random import Random

from noughts import Move, NoughtsError, State, Turn, note, optional
from noughts_bots.clock import count_while_time_lasts

SIMULATIONS = 1000  # when there is no clock to use up
LONGEST_ROLLOUT = 2000  # moves; a game whose positions repeat may never end


class Node:
    """A position, and how the games through it went for the player who chose it."""

    __slots__ = ("children", "chooser", "is_chance", "move", "state", "total", "untried", "visits")

    def __init__(self, state: State, move: Move, chooser: int) -> None:
        self.state, self.move, self.chooser = state, move, chooser
        self.is_chance = bool(optional.chances(state))
        self.untried = [] if self.is_chance else list(state.legal_moves)
        self.children: list[Node] = []
        self.visits = 0
        self.total = 0.0


def ucb1(child: Node, parent_visits: int, exploration: float) -> float:
    """Return a child's mean result, plus a bonus that is larger if it has few visits."""
    return child.total / child.visits + exploration * sqrt(log(parent_visits) / child.visits)


def select(root: Node, exploration: float, rng: Random) -> list[Node]:
    """Follow the highest UCB1 down to an untried move or the game's end, and return the path."""
    path = [node := root]
    while node.is_chance or (node.children and not node.untried):
        if node.is_chance:
            path.append(node := sample(node, rng))
        else:
            scores = [ucb1(child, node.visits, exploration) for child in node.children]
            path.append(node := node.children[scores.index(max(scores))])
    note("select", node.state)
    return path


def sample(node: Node, rng: Random) -> Node:
    """Draw a chance node's child by its probability, and add the child if it is new."""
    move = optional.random_move(node.state, rng)
    if not any(child.move == move for child in node.children):
        node.children.append(Node(node.state.play(move), move, node.chooser))
    return next(child for child in node.children if child.move == move)


def expand(node: Node, rng: Random) -> Node:
    """Add a child for one of the untried moves."""
    move = node.untried.pop(rng.randrange(len(node.untried)))
    node.children.append(child := Node(node.state.play(move), move, node.state.player))
    note("expand", child.state)
    return child


def simulate(state: State, rng: Random) -> State:
    """Play at random to the end, and return the last position."""
    for _ in range(LONGEST_ROLLOUT):
        if state.is_over:
            break
        state = state.play(optional.random_move(state, rng))
    note("simulate", state)
    return state


def backpropagate(path: list[Node], end: State) -> None:
    """Add the result to each node on the path."""
    for node in path:
        node.visits += 1
        node.total += end.utility(node.chooser)
    note("backup", end)


def mcts(state: State, simulations: Iterable[int], exploration: float, rng: Random) -> Node:
    """Grow a tree, with one round for each item of `simulations`, such as `range(1000)`."""
    root = Node(state, None, state.player)
    for _ in simulations:
        path = select(root, exploration, rng)
        if path[-1].untried:
            path.append(expand(path[-1], rng))
        backpropagate(path, simulate(path[-1].state, rng))
    return root


def play(
    state: State, turn: Turn, simulations: int | None = None, exploration: float = 1.4
) -> Move:
    """Plays random games to the end, steers them to the best moves, and takes the most visited."""
    check_options(simulations, exploration)
    limit = simulations or (SIMULATIONS if turn.seconds_left == inf else inf)
    rounds = count_while_time_lasts(turn, limit)
    root = mcts(state, rounds, exploration * optional.stakes(state), turn.rng)
    best = max(root.children, key=lambda child: (child.visits, child.total))
    # One extra draw keeps an estimate away from 1 and -1, which are kept for proven results.
    turn.report(value=best.total / (best.visits + (not best.state.is_over)), nodes=root.visits)
    return best.move


def check_options(simulations: int | None, exploration: float) -> None:
    if simulations is not None and simulations < 1:
        raise NoughtsError(f"simulations must be 1 or more, not {simulations}.")
    if not 0 <= exploration < inf:
        raise NoughtsError(f"exploration must be 0 or more, not {exploration:g}.")
