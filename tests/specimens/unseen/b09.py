BLANK = " "


class Board:
    def __init__(self, cells):
        self.grid = [[cells[c + r] or BLANK for c in "abc"] for r in "123"]

    def openSpots(self):
        return [(r, c) for r in range(3) for c in range(3) if self.grid[r][c] == BLANK]

    def checkWinner(self):
        g = self.grid
        for r in range(3):
            if g[r][0] == g[r][1] == g[r][2] and g[r][0] != BLANK:
                return g[r][0]
        for c in range(3):
            if g[0][c] == g[1][c] == g[2][c]:
                return g[0][c]
        if g[1][1] != BLANK:
            if g[0][0] == g[1][1] == g[2][2] or g[0][2] == g[1][1] == g[2][0]:
                return g[1][1]
        return BLANK


class ComputerPlayer:
    def __init__(self, letter):
        self.letter = letter
        self.enemy = "X" if letter == "O" else "O"

    def miniMax(self, board, isMaximizing):
        won = board.checkWinner()
        if won == self.letter:
            return 10
        if won == self.enemy:
            return -10
        spots = board.openSpots()
        if len(spots) == 0:
            return 0

        bestScore = -100 if isMaximizing else 100
        for r, c in spots:
            board.grid[r][c] = self.letter if isMaximizing else self.enemy
            score = self.miniMax(board, not isMaximizing)
            board.grid[r][c] = BLANK
            if isMaximizing:
                bestScore = max(score, bestScore)
            else:
                bestScore = min(score, bestScore)
        return bestScore

    def getMove(self, board):
        bestScore = -100
        bestSpot = None
        for r, c in board.openSpots():
            board.grid[r][c] = self.letter
            score = self.miniMax(board, False)
            board.grid[r][c] = BLANK
            if score > bestScore:
                bestScore = score
                bestSpot = (r, c)
        return bestSpot


def choose(state):
    computer = ComputerPlayer(state.mark(state.player))
    r, c = computer.getMove(Board(state.cells))
    return "abc"[c] + str(r + 1)
