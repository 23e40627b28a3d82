"""
Tic Tac Toe Player
"""

import math

X = "X"
O = "O"
EMPTY = None


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    """Returns player who has the next turn on a board."""
    xs = sum(row.count(X) for row in board)
    os = sum(row.count(O) for row in board)
    return O if xs > os else X


def actions(board):
    """Returns set of all possible actions (i, j) available on the board."""
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}


def result(board, action):
    """Returns the board that results from making move (i, j) on the board."""
    i, j = action
    if board[i][j] is not EMPTY:
        raise ValueError("invalid action")
    new_board = [row[:] for row in board]
    new_board[i][j] = player(board)
    return new_board


def winner(board):
    lines = board + list(zip(*board))
    lines.append((board[0][0], board[1][1], board[2][2]))
    lines.append((board[0][2], board[1][1], board[2][0]))
    for a, b, c in lines:
        if a is not EMPTY and a == b == c:
            return a
    return None


def terminal(board):
    return winner(board) is not None or not any(EMPTY in row for row in board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def max_value(board, bound):
    if terminal(board):
        return utility(board)
    v = -math.inf
    for action in actions(board):
        v = max(v, min_value(result(board, action), v))
        if v >= bound:
            break
    return v


def min_value(board, bound):
    if terminal(board):
        return utility(board)
    v = math.inf
    for action in actions(board):
        v = min(v, max_value(result(board, action), v))
        if v <= bound:
            break
    return v


def minimax(board):
    """Returns the optimal action for the current player on the board."""
    if terminal(board):
        return None
    if player(board) == X:
        return max(actions(board), key=lambda a: min_value(result(board, a), -math.inf))
    return min(actions(board), key=lambda a: max_value(result(board, a), math.inf))


if __name__ == "__main__":
    user = O if input("Play as X or O? ").strip().upper() == O else X
    state = initial_state()
    while not terminal(state):
        if player(state) == user:
            try:
                move = tuple(int(n) for n in input("row col (0-2): ").split())
            except ValueError:
                continue
            if move not in actions(state):
                continue
        else:
            print("Computer thinking...")
            move = minimax(state)
        state = result(state, move)
        for line in state:
            print(" ".join(cell or "-" for cell in line))
    print(f"Game Over: {winner(state)} wins." if winner(state) else "Game Over: Tie.")
