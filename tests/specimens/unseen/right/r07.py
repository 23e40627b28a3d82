"""
Tic Tac Toe Player (with alpha-beta pruning)
"""
import copy

X = "X"
O = "O"
EMPTY = None


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    filled = 0
    for row in board:
        for cell in row:
            if cell is not EMPTY:
                filled += 1
    return X if filled % 2 == 0 else O


def actions(board):
    moves = set()
    for i, row in enumerate(board):
        for j, cell in enumerate(row):
            if cell is EMPTY:
                moves.add((i, j))
    return moves


def result(board, action):
    if action not in actions(board):
        raise ValueError("not a valid action")
    after = copy.deepcopy(board)
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    lines = [list(row) for row in board]
    lines += [list(col) for col in zip(*board)]
    lines.append([board[k][k] for k in range(3)])
    lines.append([board[k][2 - k] for k in range(3)])
    for mark in (X, O):
        if [mark] * 3 in lines:
            return mark
    return None


def terminal(board):
    if winner(board):
        return True
    return all(EMPTY not in row for row in board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def maximize(board, alpha, beta):
    if terminal(board):
        return utility(board), None
    value, move = -2, None
    for action in sorted(actions(board)):
        reply, _ = minimize(result(board, action), alpha, beta)
        if reply > value:
            value, move = reply, action
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return value, move


def minimize(board, alpha, beta):
    if terminal(board):
        return utility(board), None
    value, move = 2, None
    for action in sorted(actions(board)):
        reply, _ = maximize(result(board, action), alpha, beta)
        if reply < value:
            value, move = reply, action
        beta = min(beta, value)
        if alpha >= beta:
            break
    return value, move


def minimax(board):
    if terminal(board):
        return None
    if player(board) == X:
        return maximize(board, -2, 2)[1]
    return minimize(board, -2, 2)[1]
