# ported from a javascript tutorial
huPlayer = "O"
aiPlayer = "X"
origBoard = [0, 1, 2, 3, 4, 5, 6, 7, 8]
fc = 0  # counts function calls


def emptyIndexies(board):
    return list(filter(lambda s: s != "O" and s != "X", board))


def winning(board, player):
    for combo in ["012", "345", "678", "036", "147", "258", "048", "246"]:
        if board[int(combo[0])] == board[int(combo[1])] == board[int(combo[2])] == player:
            return True
    return False


def minimax(newBoard, player):
    global fc
    fc += 1
    availSpots = emptyIndexies(newBoard)

    if winning(newBoard, huPlayer):
        return {"score": -10}
    elif winning(newBoard, aiPlayer):
        return {"score": 10}
    elif len(availSpots) == 0:
        return {"score": 0}

    moves = []
    for i in range(len(availSpots)):
        move = {}
        move["index"] = newBoard[availSpots[i]]
        newBoard[availSpots[i]] = player

        if player == aiPlayer:
            result = minimax(newBoard, huPlayer)
        else:
            result = minimax(newBoard, aiPlayer)
        move["score"] = result["score"]

        newBoard[availSpots[i]] = move["index"]
        moves.append(move)

    bestMove = 0
    for i in range(len(moves)):
        if player == aiPlayer and moves[i]["score"] > moves[bestMove]["score"]:
            bestMove = i
        if player == huPlayer and moves[i]["score"] < moves[bestMove]["score"]:
            bestMove = i
    return moves[bestMove]


def show():
    print(origBoard[0:3])
    print(origBoard[3:6])
    print(origBoard[6:9])


show()
while len(emptyIndexies(origBoard)) > 0:
    spot = int(input("pick a spot (0-8): "))
    if spot not in emptyIndexies(origBoard):
        print("taken")
        continue
    origBoard[spot] = huPlayer
    if winning(origBoard, huPlayer):
        print("You win!")
        break
    if len(emptyIndexies(origBoard)) == 0:
        print("Tie Game!")
        break
    bestSpot = minimax(origBoard, aiPlayer)
    origBoard[bestSpot["index"]] = aiPlayer
    print("index:", bestSpot["index"], "function calls:", fc)
    show()
    if winning(origBoard, aiPlayer):
        print("You lose.")
        break
