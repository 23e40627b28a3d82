"""Bots with a way of their own: tables, private boards, and uses of the clock."""

import functools
import random

import noughts
from specimens.searches import negamax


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
