import sys
import pygame
import numpy as np

pygame.init()

WHITE = (255, 255, 255)
GRAY = (180, 180, 180)
RED = (255, 0, 0)
GREEN = (0, 255, 0)
BLACK = (0, 0, 0)

WIDTH = HEIGHT = 300
BOARD_ROWS = BOARD_COLS = 3
SQUARE_SIZE = WIDTH // BOARD_COLS

screen = pygame.display.set_mode((WIDTH, HEIGHT))
pygame.display.set_caption('Tic Tac Toe AI')

board = np.zeros((BOARD_ROWS, BOARD_COLS))


def draw(color):
    screen.fill(BLACK)
    for i in range(1, BOARD_ROWS):
        pygame.draw.line(screen, color, (0, SQUARE_SIZE * i), (WIDTH, SQUARE_SIZE * i), 5)
        pygame.draw.line(screen, color, (SQUARE_SIZE * i, 0), (SQUARE_SIZE * i, HEIGHT), 5)
    for row in range(BOARD_ROWS):
        for col in range(BOARD_COLS):
            x, y = col * SQUARE_SIZE + 50, row * SQUARE_SIZE + 50
            if board[row][col] == 1:
                pygame.draw.circle(screen, color, (x, y), 33, 10)
            elif board[row][col] == 2:
                pygame.draw.line(screen, color, (x - 25, y - 25), (x + 25, y + 25), 15)
                pygame.draw.line(screen, color, (x - 25, y + 25), (x + 25, y - 25), 15)


def mark_square(row, col, player):
    board[row][col] = player


def is_board_full(check_board=board):
    return 0 not in check_board


def check_win(player, check_board=board):
    for i in range(3):
        if check_board[0, i] == player and check_board[1, i] == player and check_board[2, i] == player:
            return True
        if check_board[i, 0] == player and check_board[i, 1] == player and check_board[i, 2] == player:
            return True
    if check_board[0, 0] == player and check_board[1, 1] == player and check_board[2, 2] == player:
        return True
    if check_board[0, 2] == player and check_board[1, 1] == player and check_board[2, 0] == player:
        return True
    return False


def minimax(minimax_board, is_maximizing):
    if check_win(2, minimax_board):
        return 10
    elif check_win(1, minimax_board):
        return -10
    elif is_board_full(minimax_board):
        return 0

    results = []
    for row in range(BOARD_ROWS):
        for col in range(BOARD_COLS):
            if minimax_board[row, col] == 0:
                minimax_board[row, col] = 2 if is_maximizing else 1
                results.append(minimax(minimax_board, not is_maximizing))
                minimax_board[row, col] = 0
    return max(results) if is_maximizing else min(results)


def best_move():
    best_score = -1000
    move = (-1, -1)
    for row in range(BOARD_ROWS):
        for col in range(BOARD_COLS):
            if board[row][col] == 0:
                board[row][col] = 2
                score = minimax(board, False)
                board[row][col] = 0
                if score >= best_score:
                    best_score = score
                    move = (row, col)
    if move != (-1, -1):
        mark_square(move[0], move[1], 2)
        return True
    return False


game_over = False

while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            pygame.quit()
            sys.exit()
        if event.type == pygame.MOUSEBUTTONDOWN and not game_over:
            mouseX = event.pos[0] // SQUARE_SIZE
            mouseY = event.pos[1] // SQUARE_SIZE
            if board[mouseY][mouseX] == 0:
                mark_square(mouseY, mouseX, 1)
                if not check_win(1):
                    best_move()
                game_over = check_win(1) or check_win(2) or is_board_full()
        if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            board.fill(0)
            game_over = False

    if not game_over:
        draw(WHITE)
    elif check_win(1):
        draw(GREEN)
    elif check_win(2):
        draw(RED)
    else:
        draw(GRAY)
    pygame.display.update()
