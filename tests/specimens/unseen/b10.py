X = "X"
O = "O"
EMPTY = None

WAYS_TO_WIN = (
    [[(i, j) for j in range(3)] for i in range(3)]
    + [[(i, j) for i in range(3)] for j in range(3)]
    + [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
)

known = {}


def initial_state():
    return [[EMPTY for _ in range(3)] for _ in range(3)]


def player(board):
    return X if len(actions(board)) % 2 == 1 else O


def actions(board):
    return set((i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY)


def result(board, action):
    row, col = action
    if board[row][col] is not EMPTY:
        raise ValueError("square taken")
    child = [list(r) for r in board]
    child[row][col] = player(board)
    return child


def winner(board):
    for way in WAYS_TO_WIN:
        marks = {board[i][j] for i, j in way}
        if marks == {X}:
            return X
        if marks == {O}:
            return O
    return None


def terminal(board):
    return winner(board) is not None or len(actions(board)) == 0


def utility(board):
    who = winner(board)
    return 1 if who == X else -1 if who == O else 0


def rate(board):
    key = tuple(map(tuple, board))
    if key not in known:
        if terminal(board):
            known[key] = utility(board)
        else:
            ratings = [rate(result(board, a)) for a in actions(board)]
            known[key] = max(ratings) if player(board) == X else min(ratings)
    return known[key]


def minimax(board):
    if terminal(board):
        return None

    optimal = None
    if player(board) == X:
        highest = float("-inf")
        for action in actions(board):
            rating = rate(result(board, action))
            if rating > highest:
                highest = rating
                optimal = action
    else:
        lowest = float("inf")
        for action in actions(board):
            rating = rate(result(board, action))
            if rating < lowest:
                highest = rating
                optimal = action
    return optimal
