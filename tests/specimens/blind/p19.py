# Milestone project - tic tac toe vs computer
import random

the_board = ['#'] + [' '] * 9


def display_board():
    print('\n' * 3)
    for n in (1, 4, 7):
        print(' ' + the_board[n] + ' | ' + the_board[n + 1] + ' | ' + the_board[n + 2])


def win_check(mark):
    for start, step in ((1, 1), (4, 1), (7, 1), (1, 3), (2, 3), (3, 3), (1, 4), (3, 2)):
        if the_board[start] == the_board[start + step] == the_board[start + 2 * step] == mark:
            return True
    return False


def full_board_check():
    return the_board.count(' ') == 0


def alphabeta(marker, alpha, beta):
    if win_check(cpu_marker):
        return 1, 0
    if win_check(user_marker):
        return -1, 0
    if full_board_check():
        return 0, 0

    position = 0
    for p in (5, 1, 3, 7, 9, 2, 4, 6, 8):
        if the_board[p] != ' ':
            continue
        the_board[p] = marker
        val = alphabeta(user_marker if marker == cpu_marker else cpu_marker, alpha, beta)[0]
        the_board[p] = ' '
        if marker == cpu_marker and val > alpha:
            alpha, position = val, p
        elif marker == user_marker and val < beta:
            beta, position = val, p
        if alpha >= beta:
            break
    return (alpha if marker == cpu_marker else beta), position


def cpu_choice():
    if the_board.count(' ') == 9:
        return random.choice([1, 3, 7, 9])
    return alphabeta(cpu_marker, -10, 10)[1]


def player_choice():
    position = 0
    while position not in range(1, 10) or the_board[position] != ' ':
        position = int(input('Choose your next position: (1-9) '))
    return position


print('Welcome to Tic Tac Toe!')
user_marker = ''
while user_marker not in ('X', 'O'):
    user_marker = input('Do you want to be X or O? ').upper()
cpu_marker = 'X' if user_marker == 'O' else 'O'

users_turn = random.randint(0, 1) == 0
game_on = True

while game_on:
    if users_turn:
        display_board()
        the_board[player_choice()] = user_marker
    else:
        the_board[cpu_choice()] = cpu_marker
    users_turn = not users_turn

    if win_check(user_marker):
        print('Congratulations! You have won the game!')
        game_on = False
    elif win_check(cpu_marker):
        print('The computer has won!')
        game_on = False
    elif full_board_check():
        print('The game is a draw!')
        game_on = False

display_board()
