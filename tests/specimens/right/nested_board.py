"""Three lists of three for a board, with an is_maximizing flag."""

import noughts


def check_winner(board):
    for i in range(3):
        if board[i][0] == board[i][1] == board[i][2] != "":
            return board[i][0]
        if board[0][i] == board[1][i] == board[2][i] != "":
            return board[0][i]
    if board[0][0] == board[1][1] == board[2][2] != "":
        return board[1][1]
    if board[0][2] == board[1][1] == board[2][0] != "":
        return board[1][1]
    return None


def empty_cells(board):
    return [(row, col) for row in range(3) for col in range(3) if board[row][col] == ""]


def minimax(board, is_maximizing, ai, human):
    winner = check_winner(board)
    if winner == ai:
        return 1
    if winner == human:
        return -1
    if not empty_cells(board):
        return 0

    if is_maximizing:
        best_score = -float("inf")
        for row, col in empty_cells(board):
            board[row][col] = ai
            score = minimax(board, False, ai, human)
            board[row][col] = ""
            best_score = max(score, best_score)
        return best_score

    best_score = float("inf")
    for row, col in empty_cells(board):
        board[row][col] = human
        score = minimax(board, True, ai, human)
        board[row][col] = ""
        best_score = min(score, best_score)
    return best_score


@noughts.bot
def nested_board(state):
    board = [[state.cells[name] or "" for name in row] for row in state.layout]
    ai, human = ("X", "O") if state.player == 1 else ("O", "X")
    best_score = -float("inf")
    move = None
    for row, col in empty_cells(board):
        board[row][col] = ai
        score = minimax(board, False, ai, human)
        board[row][col] = ""
        if score > best_score:
            best_score = score
            move = state.layout[row][col]
    return move
