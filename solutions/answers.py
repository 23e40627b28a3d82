"""Answers to the course's exercises, for teachers. `noughts lab` does not copy them."""

import random
from dataclasses import dataclass
from itertools import count
from math import inf, log, sqrt

import noughts


def careful(state):
    def merit(move):
        after = state.play(move)
        exposed = any(after.play(reply).winner == state.opponent for reply in after.legal_moves)
        return after.winner == state.player, not exposed

    return max(state.legal_moves, key=merit)


def count_games(state):
    return 1 if state.is_over else sum(count_games(state.play(m)) for m in state.legal_moves)


def hurried(state, me):
    if state.is_over:
        return state.utility(me)
    best = max if state.player == me else min
    return 0.9 * best(hurried(state.play(move), me) for move in state.legal_moves)


def nothing_pruned():
    return [[6, 4, 2], [14, 5, 2], [3, 12, 8]]


@noughts.traced
def alpha_beta(state, me, alpha=-inf, beta=inf):
    if state.is_over:
        return state.utility(me)
    for move in state.legal_moves:
        value = alpha_beta(state.play(move), me, alpha, beta)
        if state.player == me:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if state.player == me else beta


def most_pruned():
    return [[3, 12, 8], [2, 4, 6], [2, 5, 14]]


def cached(state, me, cache):
    if state.is_over:
        return state.utility(me)
    if state not in cache:
        best = max if state.player == me else min
        cache[state] = best(cached(state.play(move), me, cache) for move in state.legal_moves)
    return cache[state]


def my_evaluation(state, me):
    """The opponent moves next, so their three in a line outweighs anything of mine."""
    cells, total = state.cells, 0
    for line in state.lines:
        marks = [cells[cell] for cell in line if cells[cell]]
        if len(set(marks)) == 1:
            mine = marks[0] == state.mark(me)
            total += (0, 1, 10, 30, 0)[len(marks)] if mine else -(0, 1, 10, 1000, 0)[len(marks)]
    return total


def ucb(total, visits, parent_visits, c):
    return total / visits + c * sqrt(log(parent_visits) / visits)


def back_up(path, end):
    for node in path:
        node["visits"] += 1
        node["total"] += end.utility(node["chooser"])


def no_search(state):
    """Take the centre, then always the cell across the centre from O's last move."""
    cells = list(state.cells)
    across = dict(zip(cells, reversed(cells), strict=True))
    return next((cell for cell in state.legal_moves if state.cells[across[cell]] == "O"), "b2")


def my_bot(state):
    best, choice = -inf, None
    for move in state.legal_moves:
        value = alpha_beta(state.play(move), state.player, best, inf)
        if value > best:
            best, choice = value, move
    return choice


@dataclass(frozen=True)
class Kayles(noughts.State):
    standing: tuple[bool, ...]
    player: int = 1

    @property
    def legal_moves(self):
        up = [pin for pin, stands in enumerate(self.standing) if stands]
        return [(pin,) for pin in up] + [(pin, pin + 1) for pin in up if pin + 1 in up]

    @property
    def winner(self):
        return None if any(self.standing) else self.opponent

    def play(self, move):
        left = tuple(stands and pin not in move for pin, stands in enumerate(self.standing))
        return Kayles(left, self.opponent)


def kayles(pins: int = 7):
    return Kayles((True,) * pins)


def contender(state):
    def worst_case(move):
        after = state.play(move)
        replies = [after.play(reply) for reply in after.legal_moves] or [after]
        return min(reply.evaluate(state.player) for reply in replies)

    return max(state.legal_moves, key=worst_case)


def proven(children):
    return 1 if 1 in children else "unknown" if None in children else max(children)


def expected(state, me):
    if state.is_over:
        return state.utility(me)
    if state.chances:
        return sum(odds * expected(state.play(move), me) for move, odds in state.chances.items())
    best = max if state.player == me else min
    return best(expected(state.play(move), me) for move in state.legal_moves)


def my_expectimax(state):
    return max(state.legal_moves, key=lambda move: expected(state.play(move), state.player))


def value_of(tree, is_max):
    if not isinstance(tree, list):
        return tree
    return (max if is_max else min)(value_of(branch, not is_max) for branch in tree)


def best_first(tree, is_max):
    if not isinstance(tree, list):
        return tree
    branches = [best_first(branch, not is_max) for branch in tree]
    return sorted(branches, key=lambda branch: value_of(branch, not is_max), reverse=is_max)


def deepening(state, turn, search):
    move = state.legal_moves[0]
    for depth in count(1):
        try:
            move, is_exact = search(state, depth, turn)
        except TimeoutError:
            break
        if is_exact:
            break
    return move


def with_table(state, me, alpha, beta, table):
    if state.is_over:
        return state.utility(me)
    low, high = table.get(state, (-inf, inf))
    if low == high or low >= beta:
        return low
    if high <= alpha:
        return high
    best, floor, ceiling = max if state.player == me else min, alpha, beta
    values = []
    for move in state.legal_moves:
        values.append(with_table(state.play(move), me, alpha, beta, table))
        if state.player == me:
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if alpha >= beta:
            break
    value = best(values)
    table[state] = (value if value > floor else low, value if value < ceiling else high)
    return value


def weighted(features, weights):
    def evaluation(state, player):
        return sum(w * feature(state, player) for feature, w in zip(features, weights, strict=True))

    return evaluation


def winning_moves(state):
    return [move for move in state.legal_moves if state.play(move).winner == state.player]


def quiescence(state, me):
    if state.is_over:
        return state.utility(me)
    if wins := winning_moves(state):
        return state.play(wins[0]).utility(me)
    safe = [move for move in state.legal_moves if not winning_moves(state.play(move))]
    if len(safe) > 1:
        return state.evaluate(me)
    return quiescence(state.play((safe or state.legal_moves)[0]), me)


def new_node(state, move=None, chooser=None):
    counts = {"visits": 0, "total": 0, "children": [], "untried": list(state.legal_moves)}
    return {"state": state, "move": move, "chooser": chooser or state.player, **counts}


def select(root, c):
    path = [node := root]
    while node["children"] and not node["untried"]:
        scores = [ucb(one["total"], one["visits"], node["visits"], c) for one in node["children"]]
        path.append(node := node["children"][scores.index(max(scores))])
    return path


def expand(node):
    state, move = node["state"], node["untried"].pop()
    node["children"].append(child := new_node(state.play(move), move, state.player))
    return child


def simulate(state):
    while not state.is_over:
        state = state.play(random.choice(state.legal_moves))
    return state


def my_mcts(state):
    root = new_node(state)
    for _ in range(400):
        path = select(root, 1.4)
        if path[-1]["untried"]:
            path.append(expand(path[-1]))
        back_up(path, simulate(path[-1]["state"]))
    return max(root["children"], key=lambda child: child["visits"])["move"]


def update(weights, features, target, rate):
    error = target - sum(weights[feature] for feature in features)
    for feature in features:
        weights[feature] += rate * error


def proof_numbers(children, attacker_moves):
    proofs, disproofs = zip(*children, strict=True)
    if attacker_moves:
        return min(proofs), sum(disproofs)
    return sum(proofs), min(disproofs)


def most_proving(children, attacker_moves):
    own = [proof if attacker_moves else disproof for proof, disproof in children]
    return own.index(min(own))
