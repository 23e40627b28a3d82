import numpy as np
from time import sleep

SYMBOLS = {1: "X", -1: "O", 0: "."}


def create_grid():
    return np.zeros((3, 3), dtype=int)


def line_sums(grid):
    sums = grid.sum(axis=0).tolist() + grid.sum(axis=1).tolist()
    sums.append(int(grid.trace()))
    sums.append(int(np.flip(grid).trace()))
    return sums


def status(grid):
    """1 or -1 for a win, 0 for a draw, None while the game goes on"""
    sums = line_sums(grid)
    if 3 in sums:
        return 1
    if -3 in sums:
        return -1
    if grid.all():
        return 0
    return None


def possibilities(grid):
    return list(zip(*np.where(grid == 0)))


def tree_value(grid, turn):
    s = status(grid)
    if s is not None:
        return s
    values = []
    for loc in possibilities(grid):
        child = grid.copy()
        child[loc] = turn
        values.append(tree_value(child, -turn))
        if values[-1] == turn:
            break
    return max(values) if turn == 1 else min(values)


def agent(grid, turn):
    options = possibilities(grid)
    q = np.zeros(len(options))
    for k, loc in enumerate(options):
        child = grid.copy()
        child[loc] = turn
        q[k] = turn * tree_value(child, -turn)
    return options[np.argmax(q)]


def show(grid):
    print("\n".join(" ".join(SYMBOLS[v] for v in row) for row in grid), end="\n\n")


def play_game():
    grid = create_grid()
    cpu = -1 if input("Go first? (y/n) ").lower() == "y" else 1
    turn = 1
    while status(grid) is None:
        if turn == cpu:
            sleep(0.5)
            loc = agent(grid, turn)
        else:
            loc = (int(input("Row (0-2): ")), int(input("Column (0-2): ")))
            if loc not in possibilities(grid):
                print("Not available")
                continue
        grid[loc] = turn
        show(grid)
        turn = -turn
    return status(grid)


w = play_game()
print("Draw" if w == 0 else "Winner is: " + SYMBOLS[w])
