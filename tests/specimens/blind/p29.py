from time import sleep

UNFINISHED, TIE, HUMAN_WON, COMPUTER_WON = range(4)
choice = None


def CheckForWinner(game):
    strips = [game[0] + game[1] + game[2], game[3] + game[4] + game[5], game[6] + game[7] + game[8],
              game[0] + game[3] + game[6], game[1] + game[4] + game[7], game[2] + game[5] + game[8],
              game[0] + game[4] + game[8], game[2] + game[4] + game[6]]
    if "xxx" in strips:
        return HUMAN_WON
    if "ooo" in strips:
        return COMPUTER_WON
    if "" in game:
        return UNFINISHED
    return TIE


def Score(game, depth):
    r = CheckForWinner(game)
    if r == HUMAN_WON:
        return depth - 10
    elif r == COMPUTER_WON:
        return 10 - depth
    return 0


def Minimax(game, depth, active):
    global choice
    if CheckForWinner(game) != UNFINISHED:
        return Score(game, depth)

    depth += 1
    scores = []
    moves = []
    for move in range(len(game)):
        if game[move] == "":
            possible_game = game.copy()
            possible_game[move] = active
            scores.append(Minimax(possible_game, depth, "x" if active == "o" else "o"))
            moves.append(move)

    if active == "o":
        index = scores.index(max(scores))
    else:
        index = scores.index(min(scores))
    choice = moves[index]
    return scores[index]


def MakeComputerMove(game):
    print("My turn", end="")
    for _ in range(3):
        print(".", end="", flush=True)
        sleep(0.3)
    print()
    Minimax(game, 0, "o")
    game[choice] = "o"


def Draw(game):
    print("+---+---+---+")
    for i in range(0, 9, 3):
        print("| %1s | %1s | %1s |" % tuple(game[i:i + 3]))
        print("+---+---+---+")


def NewGame():
    game = [""] * 9
    while CheckForWinner(game) == UNFINISHED:
        Draw(game)
        entry = input("Where do you want your x? (1-9) ")
        if entry not in list("123456789") or game[int(entry) - 1] != "":
            print("Can't do that.")
            continue
        game[int(entry) - 1] = "x"
        if CheckForWinner(game) == UNFINISHED:
            MakeComputerMove(game)
    Draw(game)
    print(["", "It is a tie.", "You have won!", "I have won!"][CheckForWinner(game)])


NewGame()
