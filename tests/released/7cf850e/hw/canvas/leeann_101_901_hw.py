
def value(state, me):
    if state.is_over:
        return state.utility(me)
    values = [value(state.play(move), me) for move in state.legal_moves]
    return max(values) if state.player == me else min(values)

def part_a(state):
    return max(state.legal_moves, key=lambda move: value(state.play(move), state.player))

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
def double(n): return 2 * n
