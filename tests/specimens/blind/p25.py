"""Tic-tac-toe using negamax with pruning.

Crosses are +1, noughts are -1 and blanks are 0.
"""
from collections import namedtuple

Choice = namedtuple("Choice", "value square")

GLYPH = {1: "X", -1: "O", 0: "-"}
THREES = [range(0, 3), range(3, 6), range(6, 9), range(0, 7, 3),
          range(1, 8, 3), range(2, 9, 3), range(0, 9, 4), range(2, 7, 2)]


def analyze(cells):
    for i, j, k in THREES:
        total = cells[i] + cells[j] + cells[k]
        if abs(total) == 3:
            return total // 3
    return 0


def negamax(cells, colour, alpha=-float("inf"), beta=float("inf")):
    decided = analyze(cells)
    if decided or 0 not in cells:
        return Choice(decided * colour, None)

    best = Choice(-2, None)
    for square, content in enumerate(cells):
        if content:
            continue
        cells[square] = colour
        value = -negamax(cells, -colour, -alpha, -beta).value
        cells[square] = 0
        if value > best.value:
            best = Choice(value, square)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best


def const_board(cells):
    print("Current state of board:")
    for n, content in enumerate(cells):
        print(GLYPH[content], end="\n" if n % 3 == 2 else " ")


def user_turn(cells, colour):
    pos = int(input("Enter %s's position from [1-9]: " % GLYPH[colour]))
    if not 1 <= pos <= 9 or cells[pos - 1] != 0:
        print("Wrong move!")
        return user_turn(cells, colour)
    cells[pos - 1] = colour


def comp_turn(cells, colour):
    cells[negamax(cells, colour).square] = colour


def main():
    cells = [0] * 9
    order = input("Enter to play 1(st) or 2(nd): ")
    seats = {1: user_turn, -1: comp_turn} if order == "1" else {1: comp_turn, -1: user_turn}
    colour = 1
    while 0 in cells and not analyze(cells):
        seats[colour](cells, colour)
        const_board(cells)
        colour = -colour
    end = analyze(cells)
    print(GLYPH[end] + " wins!" if end else "Draw!")


if __name__ == "__main__":
    main()
