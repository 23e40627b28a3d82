"""CS50 AI, project 0"""

X = "X"
O = "O"
EMPTY = None


def initial_state():
    return [[EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY]]


def flatten(board):
    return board[0] + board[1] + board[2]


def player(board):
    flat = flatten(board)
    if flat.count(X) == flat.count(O):
        return X
    return O


def actions(board):
    return {divmod(n, 3) for n, cell in enumerate(flatten(board)) if cell == EMPTY}


def result(board, action):
    flat = flatten(board)
    n = action[0] * 3 + action[1]
    if flat[n] != EMPTY:
        raise Exception("That cell is not free")
    flat[n] = player(board)
    return [flat[:3], flat[3:6], flat[6:]]


def winner(board):
    flat = flatten(board)
    for p in (X, O):
        for start, step in ((0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)):
            if flat[start] == flat[start + step] == flat[start + 2 * step] == p:
                return p
    return None


def terminal(board):
    if winner(board) == (X or O):
        return True
    return EMPTY not in flatten(board)


def utility(board):
    champion = winner(board)
    if champion is None:
        return 0
    return 1 if champion == X else -1


def minimax(board):
    def look_ahead(b):
        if terminal(b):
            return utility(b), None
        goal = 1 if player(b) == X else -1
        best = None
        for action in actions(b):
            value = look_ahead(result(b, action))[0]
            if value == goal:
                return value, action
            if best is None or value * goal > best[0] * goal:
                best = (value, action)
        return best

    return look_ahead(board)[1]
