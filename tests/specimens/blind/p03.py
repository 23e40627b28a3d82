#!/usr/bin/env python3
from math import inf as infinity
from random import choice
import time

HUMAN = -1
COMP = +1
board = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
]


def wins(state, player):
    """Tests if a specific player has three in a line."""
    win_state = [
        state[0], state[1], state[2],
        [state[0][0], state[1][0], state[2][0]],
        [state[0][1], state[1][1], state[2][1]],
        [state[0][2], state[1][2], state[2][2]],
        [state[0][0], state[1][1], state[2][2]],
        [state[2][0], state[1][1], state[0][2]],
    ]
    return [player, player, player] in win_state


def evaluate(state):
    if wins(state, COMP):
        return +1
    if wins(state, HUMAN):
        return -1
    return 0


def game_over(state):
    return wins(state, HUMAN) or wins(state, COMP)


def empty_cells(state):
    cells = []
    for x, row in enumerate(state):
        for y, cell in enumerate(row):
            if cell == 0:
                cells.append([x, y])
    return cells


def minimax(state, depth, player):
    """:return: a list with [the best row, best col, best score]"""
    if depth == 0 or game_over(state):
        return [-1, -1, evaluate(state)]

    best = [-1, -1, -infinity if player == COMP else +infinity]
    for x, y in empty_cells(state):
        state[x][y] = player
        score = minimax(state, depth - 1, -player)[2]
        state[x][y] = 0
        if player == COMP:
            if score > best[2]:
                best = [x, y, score]
        elif score < best[2]:
            best = [x, y, score]
    return best


def render(state, c_choice, h_choice):
    chars = {-1: h_choice, +1: c_choice, 0: ' '}
    print('-' * 15)
    for row in state:
        print(''.join(f'| {chars[cell]} |' for cell in row))
        print('-' * 15)


def ai_turn(c_choice, h_choice):
    depth = len(empty_cells(board))
    if depth == 0 or game_over(board):
        return
    print(f'Computer turn [{c_choice}]')
    if depth == 9:
        x, y = choice([0, 1, 2]), choice([0, 1, 2])
    else:
        move = minimax(board, depth, COMP)
        x, y = move[0], move[1]
    board[x][y] = COMP
    time.sleep(1)


def human_turn(c_choice, h_choice):
    if not empty_cells(board) or game_over(board):
        return
    render(board, c_choice, h_choice)
    while True:
        try:
            x, y = divmod(int(input('Use numpad (1..9): ')) - 1, 3)
        except ValueError:
            print('Bad choice')
            continue
        if [x, y] in empty_cells(board):
            board[x][y] = HUMAN
            return
        print('Bad move')


def main():
    h_choice = ''
    while h_choice not in ('O', 'X'):
        h_choice = input('Choose X or O\nChosen: ').upper()
    c_choice = 'O' if h_choice == 'X' else 'X'
    if input('First to start?[y/n]: ').upper() == 'N':
        ai_turn(c_choice, h_choice)

    while len(empty_cells(board)) > 0 and not game_over(board):
        human_turn(c_choice, h_choice)
        ai_turn(c_choice, h_choice)

    render(board, c_choice, h_choice)
    print({-1: 'YOU WIN!', 1: 'YOU LOSE!', 0: 'DRAW!'}[evaluate(board)])


if __name__ == '__main__':
    main()
