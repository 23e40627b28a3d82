"""
Tic Tac Toe Player
"""

X = "X"
O = "O"
EMPTY = None
SIZE = 3


def initial_state():
    return [[EMPTY] * SIZE, [EMPTY] * SIZE, [EMPTY] * SIZE]


def player(board):
    balance = 0
    for row in board:
        balance += row.count(X) - row.count(O)
    return O if balance else X


def actions(board):
    possible = set()
    for i in range(SIZE):
        for j in range(SIZE):
            if not board[i][j]:
                possible.add((i, j))
    return possible


def result(board, action):
    if board[action[0]][action[1]]:
        raise RuntimeError("illegal action")
    turn = player(board)
    return [[turn if (i, j) == action else board[i][j] for j in range(SIZE)]
            for i in range(SIZE)]


def winner(board):
    (a, b, c), (d, e, f), (g, h, i) = board
    for p, q, r in [(a, b, c), (d, e, f), (g, h, i), (a, d, g),
                    (b, e, h), (c, f, i), (a, e, i), (c, e, g)]:
        if p and p == q and q == r:
            return p
    return None


def terminal(board):
    return bool(winner(board)) or all(all(row) for row in board)


def utility(board):
    if winner(board) == X:
        return 1
    if winner(board) == O:
        return -1
    return 0


def best_for_x(board, ceiling):
    if terminal(board):
        return utility(board)
    score = -5
    for action in actions(board):
        score = max(score, best_for_o(result(board, action), score))
        if score >= ceiling:
            break
    return score


def best_for_o(board, floor):
    if terminal(board):
        return utility(board)
    score = 5
    for action in actions(board):
        score = min(score, best_for_x(result(board, action), score))
        if score <= floor:
            return score
    return score


def minimax(board):
    if terminal(board):
        return None
    plays = []
    for action in actions(board):
        if player(board) == X:
            plays.append([best_for_o(result(board, action), -5), action])
        else:
            plays.append([-best_for_x(result(board, action), 5), action])
    return max(plays)[1]
