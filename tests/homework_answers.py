"""Answers to the four parts that `noughts new homework` sets."""

from nbformat import v4

MINIMAX = """
def value(state, me):
    if state.is_over:
        return state.utility(me)
    values = [value(state.play(move), me) for move in state.legal_moves]
    return max(values) if state.player == me else min(values)

def part_a(state):
    return max(state.legal_moves, key=lambda move: value(state.play(move), state.player))
"""
PRUNING = """
from math import inf

def search(state, me, alpha, beta):
    if state.is_over:
        return state.utility(me), None
    choice = None
    for move in state.legal_moves:
        found, _ = search(state.play(move), me, alpha, beta)
        if state.player == me and found > alpha:
            alpha, choice = found, move
        elif state.player != me:
            beta = min(beta, found)
        if alpha >= beta:
            break
    return (alpha if state.player == me else beta), choice

def part_b(state):
    return search(state, state.player, -inf, inf)[1]
"""
EVALUATION = """
def part_c(state, player):
    total = 0
    for line in state.lines:
        marks = [state.cells[cell] for cell in line if state.cells[cell]]
        if len(set(marks)) == 1:
            total += len(marks) ** 2 * (1 if marks[0] == state.mark(player) else -1)
    return total
"""
MCTS = """
import math, random

def simulate(state, counts):
    if state.is_over:
        return state
    children = [state.play(move) for move in state.legal_moves]
    if new := [child for child in children if child not in counts]:
        end = child = new[0]
        while not end.is_over:
            end = end.play(random.choice(end.legal_moves))
    else:
        spread = math.log(sum(counts[c][0] for c in children))
        child = max(children, key=lambda c: counts[c][1] / counts[c][0] + math.sqrt(2 * spread / counts[c][0]))
        end = simulate(child, counts)
    visits, total = counts.get(child, (0, 0))
    counts[child] = visits + 1, total + end.utility(state.player)
    return end

def part_d(state):
    counts = {}
    for _ in range(300):
        simulate(state, counts)
    return max(state.legal_moves, key=lambda move: counts[state.play(move)][0])
"""  # noqa: E501
RIGHT = [MINIMAX, PRUNING, EVALUATION, MCTS]
# For each part, some words of the right answer and a slip in their place.
SLIPS = [
    ("else min(values)", "else max(values)"),
    ("if alpha >= beta:", "if False:"),
    ("(1 if marks[0] ==", "(1 if marks[0] !="),
    ("end.utility(state.player)", "end.utility(child.player)"),
]


def handed_in(*wrong):
    """A notebook, with a slip in each of the parts of these numbers."""
    cells = (one.replace(*SLIPS[n]) if n in wrong else one for n, one in enumerate(RIGHT))
    return v4.writes(v4.new_notebook(cells=[*map(v4.new_code_cell, cells)]))
