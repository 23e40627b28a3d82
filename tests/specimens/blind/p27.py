import tkinter

SIDE = 120
scores = {'X': 1, 'O': -1}
ai = 'X'
human = 'O'
game = [[None, None, None], [None, None, None], [None, None, None]]


def check_winner():
    for row in range(3):
        if game[row][0] == game[row][1] == game[row][2]:
            return game[row][0]
    for col in range(3):
        if game[0][col] == game[1][col] == game[2][col] and game[0][col] is not None:
            return game[0][col]
    if game[0][0] == game[1][1] == game[2][2] and game[1][1] is not None:
        return game[1][1]
    if game[2][0] == game[1][1] == game[0][2] and game[1][1] is not None:
        return game[1][1]
    return None


def available():
    spots = []
    for row in range(3):
        for col in range(3):
            if game[row][col] is None:
                spots.append((row, col))
    return spots


def minimax(current, alpha, beta):
    winner = check_winner()
    if winner is not None:
        return None, scores[winner]
    spots = available()
    if len(spots) == 0:
        return None, 0

    best_spot = None
    best_score = -10 if current == ai else 10
    for row, col in spots:
        game[row][col] = current
        _, score = minimax(human if current == ai else ai, alpha, beta)
        game[row][col] = None
        if current == ai and score > best_score:
            best_spot, best_score = (row, col), score
            alpha = max(alpha, score)
        if current == human and score < best_score:
            best_spot, best_score = (row, col), score
            beta = min(beta, score)
        if beta <= alpha:
            break
    return best_spot, best_score


def ai_move():
    (row, col), _ = minimax(ai, -10, 10)
    game[row][col] = ai


def is_over():
    return check_winner() is not None or not available()


def redraw():
    canvas.delete('all')
    for row in range(3):
        for col in range(3):
            x, y = col * SIDE, row * SIDE
            canvas.create_rectangle(x, y, x + SIDE, y + SIDE, width=3)
            canvas.create_text(x + SIDE / 2, y + SIDE / 2, text=game[row][col] or '', font='Arial 60')
    if is_over():
        top.title(check_winner() + ' wins!' if check_winner() else 'Tie!')


def mouse_pressed(event):
    spot = (event.y // SIDE, event.x // SIDE)
    if not is_over() and spot in available():
        game[spot[0]][spot[1]] = human
        if not is_over():
            ai_move()
        redraw()


top = tkinter.Tk()
top.title('Tic Tac Toe')
canvas = tkinter.Canvas(top, width=3 * SIDE, height=3 * SIDE, bg='white')
canvas.pack()
canvas.bind('<Button-1>', mouse_pressed)
redraw()
top.mainloop()
