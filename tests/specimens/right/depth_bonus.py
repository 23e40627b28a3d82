"""Scores of plus and minus ten, with a bonus for winning sooner."""

import noughts


def minimax(state, depth):
    if state.winner == 1:
        return 10 - depth
    if state.winner == 2:
        return depth - 10
    if not state.legal_moves:
        return 0

    if state.player == 1:
        best = -1000
        for move in state.legal_moves:
            score = minimax(state.play(move), depth + 1)
            if score > best:
                best = score
        return best

    best = 1000
    for move in state.legal_moves:
        score = minimax(state.play(move), depth + 1)
        if score < best:
            best = score
    return best


@noughts.bot
def depth_bonus(state):
    moves = list(state.legal_moves)
    scores = [minimax(state.play(move), 0) for move in moves]
    target = max(scores) if state.player == 1 else min(scores)
    return moves[scores.index(target)]
