"""Bots as learners write them: right ones, and ones with a single mistake.

Three families share no code, so each mistake appears in differently written searches.
"""

import functools
import math
import random
from math import inf

import noughts


def negamax(bug=None, depth=9):
    """Scores of 1, 0 and -1; the root is inside the recursion; the first of equal moves."""

    def search(state, alpha, beta, depth, table, root=False):
        if bug == "draw-before-win" and not state.legal_moves:
            return 0, None
        if state.winner is not None:
            return state.utility(state.player), None
        if not state.legal_moves or depth == 0:
            return 0, None
        if bug == "cache-without-bounds" and state in table:
            return table[state]
        best, choice = {"best-starts-at-zero": 0, "no-move-when-lost": -1}.get(bug, -inf), None
        for move in state.legal_moves:
            window = (-alpha, -beta) if bug == "window-not-swapped" else (-beta, -alpha)
            if bug == "no-deep-cutoffs":
                window = -inf, -best
            value = search(state.play(move), *window, depth - 1, table)[0]
            value = value if bug == "unnegated" else -value
            if value > best or (root and bug == "bound-as-tie" and value == best):
                best, choice = value, move
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        table[state] = best, choice
        return best, choice

    return lambda state: search(state, -inf, inf, depth, {}, root=True)[1]


def pair(bug=None, depth=9):
    """max_value and min_value, with scores of ±(100 - ply), trying the centre and corners first."""
    order = ["b2", "c3", "a3", "c1", "a1", "b3", "c2", "a2", "b1"]

    def moves(state):
        return [move for move in order if move in state.legal_moves]

    def result(state, me, ply):
        if bug == "draw-before-win" and all(state.cells.values()):
            return 0
        if state.is_over:
            return state.utility(1 if bug == "wrong-side" else me) * (100 - ply)
        return 0 if ply >= depth else None

    @noughts.traced
    def max_value(state, me, a, b, ply, seen):
        if (known := result(state, me, ply)) is not None:
            return known
        v = 0 if bug == "best-starts-at-zero" else -1000
        for move in moves(state):
            low = v if bug == "no-deep-cutoffs" else max(a, v)
            v = max(
                v,
                min_value(
                    state.play(move),
                    me,
                    low,
                    1000 if bug == "no-deep-cutoffs" else b,
                    ply + 1,
                    seen,
                ),
            )
            if v >= b:
                break
        return v

    @noughts.traced
    def min_value(state, me, a, b, ply, seen):
        if (known := result(state, me, ply)) is not None:
            return known
        key = tuple(state.cells.values())
        if bug == "cache-without-bounds" and key in seen:
            return seen[key]
        v = 0 if bug == "best-starts-at-zero" else 1000
        for move in moves(state):
            v = min(
                v,
                max_value(
                    state.play(move),
                    me,
                    -1000 if bug == "no-deep-cutoffs" else a,
                    min(b, v),
                    ply + 1,
                    seen,
                ),
            )
            if v <= a:
                break
        seen[key] = v
        return v

    def bot(state, turn):
        best, ties, seen = -1000, [], {}
        for move in moves(state):
            value = min_value(state.play(move), state.player, best, 1000, 1, seen)
            if value > best:
                best, ties = value, [move]
            elif value == best and bug == "bound-as-tie":
                ties.append(move)
        return turn.rng.choice(ties)

    return bot


def flagged(bug=None):
    """One function with a flag, failing hard, with scores of ±10; the last move comes first."""

    def search(state, me, alpha, beta, maximising):
        if state.is_over:
            return 10 * state.utility(2 if bug == "wrong-side" else me)
        for move in reversed(state.legal_moves):
            value = search(state.play(move), me, alpha, beta, bug == "optimist" or not maximising)
            alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
            if (alpha < beta) if bug == "inverted-cut" else (alpha > beta):
                break
        return alpha if maximising else beta

    def bot(state):
        best = -10 if bug == "no-move-when-lost" else -99
        for move in reversed(state.legal_moves):
            if (value := search(state.play(move), state.player, -99, 99, False)) > best:
                best, choice = value, move
        return (
            random.choice(state.legal_moves) if bug == "slips" and random.random() < 0.1 else choice
        )

    return bot


class Unswapped:
    def value(self, s, lo, hi):
        if s.is_over:
            return s.utility(s.player) * (1 + len(s.legal_moves))
        for m in sorted(s.legal_moves, reverse=True):
            lo = max(lo, -self.value(s.play(m), -lo, -hi))
            if lo >= hi:
                return hi
        return lo

    def __call__(self, state):
        return min(state.legal_moves, key=lambda m: self.value(state.play(m), -50, 50))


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


@functools.cache
def remembered(state):
    if state.is_over:
        return state.utility(state.player)
    return max(-0.9 * remembered(state.play(move)) for move in state.legal_moves)


def memoised(state):
    return min(state.legal_moves, key=lambda move: remembered(state.play(move)))


class Solved:
    """Works everything out as it is made, and picks at random among the best moves."""

    def __init__(self):
        self.values = {}
        self.value(noughts.position("classic"))

    def value(self, state):
        if state not in self.values:
            values = [self.value(state.play(move)) for move in state.legal_moves]
            self.values[state] = (max, min)[state.player - 1](values, default=state.utility(1))
        return self.values[state]

    def __call__(self, state):
        best = self.value(state)
        return random.choice([m for m in state.legal_moves if self.value(state.play(m)) == best])


def own_board(state):
    """Never plays a move on the state. It keeps a table for one side, as it may within a game."""
    names, me = list(state.cells), state.mark(state.player)
    lines = [[names.index(cell) for cell in line] for line in state.lines]

    def score(board, mark):
        if board not in own_board.table:
            won = {board[a] for a, b, c in lines if board[a] == board[b] == board[c] != "."}
            after = [
                board[:n] + mark + board[n + 1 :] for n in range(9) if board[n] == "." and not won
            ]
            values = [score(child, "XO".replace(mark, "")) for child in after]
            own_board.table[board] = (max if mark == me else min)(
                values, default=len(won) * (1 if me in won else -1)
            )
        return own_board.table[board]

    def after(move):
        return "".join(me if name == move else state.cells[name] or "." for name in names)

    return max(state.legal_moves, key=lambda move: score(after(move), "XO".replace(me, "")))


own_board.table = {}


def deepening(state, turn):
    for depth in range(1, len(state.legal_moves) + 1):
        move = negamax(depth=depth)(state)
        if turn.seconds_left < 0.2:
            break
    return move


def dawdler(state, turn):
    while turn.seconds_left > 0:
        pass
    return memoised(state) if turn.seconds_left else None


def unpruned(state):
    def value(position):
        if position.is_over:
            return position.utility(state.player)
        best = max if position.player == state.player else min
        return best(value(position.play(move)) for move in position.legal_moves)

    return max(state.legal_moves, key=lambda move: value(state.play(move)))


def make(name):
    """`negamax:too-shallow` is that family with that bug; a bare name is a bot of its own."""
    family, _, bug = name.partition(":")
    if not _:
        return globals()[family]
    if bug == "too-shallow":
        return globals()[family](depth={"negamax": 4, "pair": 2}[family])
    return globals()[family](bug or None)
