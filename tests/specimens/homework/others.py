"""Answers for the parts mcts, evaluation and match. Each name says what it is."""

import random
from functools import cache
from math import inf, log, sqrt

import noughts


def _rollout(state):
    while not state.is_over:
        state = state.play(random.choice(state.legal_moves))
    return state


class Node:
    def __init__(self, state, chooser=None):
        self.state, self.chooser, self.children = state, chooser, {}
        self.visits = self.total = 0


def _uct(*, simulations=300, c=1.4, levels=inf, whose=lambda node, root: node.chooser, pick=max):
    def bot(state):
        root = Node(state)
        for _ in range(simulations):
            path = [node := root]
            while not node.state.is_over and len(path) <= levels:
                if untried := [m for m in node.state.legal_moves if m not in node.children]:
                    child = Node(node.state.play(untried[0]), node.state.player)
                    path.append(node.children.setdefault(untried[0], child))
                    break
                bonus = log(node.visits)
                node = max(
                    node.children.values(),
                    key=lambda n: n.total / n.visits + c * sqrt(bonus / n.visits),
                )
                path.append(node)
            end = _rollout(path[-1].state)
            for node in path:
                node.visits += 1
                node.total += end.utility(whose(node, root))
        return pick(root.children, key=lambda move: root.children[move].visits)

    return bot


uct = _uct()
few_simulations = _uct(simulations=60, c=2)
little_exploration = _uct(c=0.5)
bandit_at_the_root = _uct(levels=1)
two_levels = _uct(levels=2)
no_exploration = _uct(c=0)
all_for_the_root = _uct(whose=lambda node, root: root.state.player)
for_the_mover = _uct(whose=lambda node, root: node.state.player)
least_visited = _uct(pick=min)


def in_dicts_by_the_clock(state, turn):
    wins, plays = {}, {}
    while turn.seconds_left > 0.1:
        node, path, is_new = state, [], False
        while not node.is_over:
            children = [node.play(move) for move in node.legal_moves]
            if all(child in plays for child in children):
                total = log(sum(plays[child] for child in children))
                scores = [wins[c] / plays[c] + sqrt(2 * total / plays[c]) for c in children]
                child = children[scores.index(max(scores))]
            else:
                child = turn.rng.choice(children)
            if not is_new:
                path.append((child, node.player))
                is_new = child not in plays
            node = child
        for child, player in path:
            plays[child] = plays.get(child, 0) + 1
            wins[child] = wins.get(child, 0) + (1 + node.utility(player)) / 2
    return max(state.legal_moves, key=lambda move: plays.get(state.play(move), 0))


def flat_rollouts(state):
    def total(move):
        return sum(_rollout(state.play(move)).utility(state.player) for _ in range(100))

    return max(state.legal_moves, key=total)


def built_in_mcts(state):
    return noughts.make_bot("mcts:simulations=50")(state)


def _lines(state, player):
    """How many marks the player has in each line that is still open to them."""
    cells, own = state.cells, state.mark(player)
    lines = ([cells[cell] for cell in line if cells[cell]] for line in state.lines)
    return [len(marks) for marks in lines if {*marks} <= {own}]


def open_lines(state, player):
    return len(_lines(state, player)) - len(_lines(state, 3 - player))


def weighted_lines(state, player):
    own, other = (
        sum(3**marks for marks in _lines(state, p) if marks) for p in (player, 3 - player)
    )
    return (own - other) / 1000


def cell_weights(state, player):
    signs = {state.mark(player): 1, None: 0}
    return sum(signs.get(state.cells[cell], -1) for line in state.lines for cell in line)


def constant(state, player):
    return 0


def noise(state, player):
    return random.random()


def upside_down(state, player):
    return -open_lines(state, player)


def always_for_x(state, player):
    return open_lines(state, 1)


def for_whoever_moves(state, player):
    return open_lines(state, state.player)


def the_games_own(state, player):
    return state.evaluate(player)


@cache
def _exact(board, mover):
    lines = (board[0:3], board[3:6], board[6:9], *(board[n::3] for n in range(3)))
    if any(line in ("XXX", "OOO") for line in (*lines, board[::4], board[2:7:2])):
        return -1
    after = (board[:n] + mover + board[n + 1 :] for n in range(9) if board[n] == ".")
    return max((-_exact(one, "XO"[mover == "X"]) for one in after), default=0)


def table_of_values(state, player):
    value = _exact("".join(mark or "." for mark in state.cells.values()), state.mark(state.player))
    return value if player == state.player else -value


def by_its_lines(state):
    def merit(move):
        after = state.play(move)
        is_safe = all(after.play(m).winner is None for m in after.legal_moves)
        return after.winner is not None, is_safe, open_lines(after, state.player)

    return max(state.legal_moves, key=merit)


def first_cell(state):
    return min(state.legal_moves)


def last_cell(state):
    return state.legal_moves[-1]


def no_move(state):
    return None


def crashes(state):
    return state.legal_moves[99]
