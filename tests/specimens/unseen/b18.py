ROWS = [[c + r for c in "abc"] for r in "123"]
COLS = [[c + r for r in "123"] for c in "abc"]
DIAGS = [["a1", "b2", "c3"], ["a3", "b2", "c1"]]
SWAP = {"X": "O", "O": "X"}


def completes_line(grid, cell):
    """Did the mark just placed on this cell make three in a row?"""
    for line in ROWS + COLS + DIAGS:
        if cell in line and grid[line[0]] == grid[line[1]] == grid[line[2]]:
            return True
    return False


def think(grid, turn, bot, last=None):
    empty = [cell for cell in grid if grid[cell] is None]
    if last is not None and completes_line(grid, last):
        sign = 1 if grid[last] == bot else -1
        return {"cell": None, "score": sign * len(empty)}
    if not empty:
        return {"cell": None, "score": 0}

    best = {"cell": None, "score": -50 if turn == bot else 50}
    for cell in empty:
        grid[cell] = turn
        trial = think(grid, SWAP[turn], bot, cell)
        grid[cell] = None
        trial["cell"] = cell
        if turn == bot and trial["score"] > best["score"]:
            best = trial
        elif turn != bot and trial["score"] < best["score"]:
            best = trial
    return best


def choose(state):
    bot = state.mark(state.player)
    return think(dict(state.cells), bot, bot)["cell"]
