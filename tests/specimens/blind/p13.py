# Python3 program to play tic tac toe using minimax
player, opponent = 'x', 'o'

# This function returns true if there are moves remaining on the board
def isMovesLeft(board) :
    for i in range(3) :
        for j in range(3) :
            if (board[i][j] == '_') :
                return True
    return False

# This is the evaluation function
def evaluate(b) :
    for who, points in ((player, 1), (opponent, -1)) :
        for k in range(3) :
            if (b[k][0] == who and b[k][1] == who and b[k][2] == who) :
                return points
            if (b[0][k] == who and b[1][k] == who and b[2][k] == who) :
                return points
        if (b[0][0] == who and b[1][1] == who and b[2][2] == who) :
            return points
        if (b[0][2] == who and b[1][1] == who and b[2][0] == who) :
            return points
    return 0

# It considers all the possible ways the game can go
def minimax(board, depth, isMax) :
    score = evaluate(board)

    if (score > 0) :
        return score - depth
    if (score < 0) :
        return score + depth
    if (isMovesLeft(board) == False) :
        return 0

    if (isMax) :
        best = -1000
        for i in range(3) :
            for j in range(3) :
                if (board[i][j] == '_') :
                    board[i][j] = player
                    best = max(best, minimax(board, depth + 1, not isMax))
                    board[i][j] = '_'
        return best
    else :
        best = 1000
        for i in range(3) :
            for j in range(3) :
                if (board[i][j] == '_') :
                    board[i][j] = opponent
                    best = min(best, minimax(board, depth + 1, not isMax))
                    board[i][j] = '_'
        return best

# This will return the best possible move for the player
def findBestMove(board) :
    bestVal = -1000
    bestMove = (-1, -1)
    for i in range(3) :
        for j in range(3) :
            if (board[i][j] == '_') :
                board[i][j] = player
                moveVal = minimax(board, 0, False)
                board[i][j] = '_'
                if (moveVal > bestVal) :
                    bestMove = (i, j)
                    bestVal = moveVal
    print("The value of the best Move is :", bestVal)
    return bestMove

# Driver code
board = [['_', '_', '_'], ['_', '_', '_'], ['_', '_', '_']]
myTurn = True

while (isMovesLeft(board) and evaluate(board) == 0) :
    if (myTurn) :
        r, c = findBestMove(board)
        board[r][c] = player
    else :
        r, c = map(int, input("Enter ROW COL (0-2) : ").split())
        if (board[r][c] != '_') :
            print("Cell is occupied")
            continue
        board[r][c] = opponent
    myTurn = not myTurn
    for row in board :
        print(*row)

print(["Match drawn", "Computer won", "You won"][evaluate(board)])
