# Tic Tac Toe

import random

def drawBoard(board):
    # "board" is a list of 10 strings representing the board (ignore index 0)
    print(board[7] + '|' + board[8] + '|' + board[9])
    print('-+-+-')
    print(board[4] + '|' + board[5] + '|' + board[6])
    print('-+-+-')
    print(board[1] + '|' + board[2] + '|' + board[3])

def inputPlayerLetter():
    letter = ''
    while not (letter == 'X' or letter == 'O'):
        letter = input('Do you want to be X or O? ').upper()
    if letter == 'X':
        return ['X', 'O']
    return ['O', 'X']

def isWinner(bo, le):
    return ((bo[7] == le and bo[8] == le and bo[9] == le) or
            (bo[4] == le and bo[5] == le and bo[6] == le) or
            (bo[1] == le and bo[2] == le and bo[3] == le) or
            (bo[7] == le and bo[4] == le and bo[1] == le) or
            (bo[8] == le and bo[5] == le and bo[2] == le) or
            (bo[9] == le and bo[6] == le and bo[3] == le) or
            (bo[7] == le and bo[5] == le and bo[3] == le) or
            (bo[9] == le and bo[5] == le and bo[1] == le))

def freeSpaces(board):
    return [i for i in range(1, 10) if board[i] == ' ']

def getPlayerMove(board):
    move = ''
    while move not in [str(i) for i in freeSpaces(board)]:
        move = input('What is your next move? (1-9) ')
    return int(move)

def minimax(board, depth, isMax, computerLetter):
    playerLetter = 'O' if computerLetter == 'X' else 'X'

    if isWinner(board, computerLetter):
        return 10 - depth
    if isWinner(board, playerLetter):
        return depth - 10
    if len(freeSpaces(board)) == 0:
        return 0

    scores = []
    for i in freeSpaces(board):
        dupe = board[:]
        if isMax:
            dupe[i] = computerLetter
        else:
            dupe[i] = 'X'
        scores.append(minimax(dupe, depth + 1, not isMax, computerLetter))
    return max(scores) if isMax else min(scores)

def getComputerMove(board, computerLetter):
    # Given a board and the computer's letter, determine where to move.
    bestVal = -1000
    bestMove = -1
    for i in freeSpaces(board):
        dupe = board[:]
        dupe[i] = computerLetter
        moveVal = minimax(dupe, 0, False, computerLetter)
        if moveVal > bestVal:
            bestMove = i
            bestVal = moveVal
    return bestMove

print('Welcome to Tic Tac Toe!')

while True:
    theBoard = [' '] * 10
    playerLetter, computerLetter = inputPlayerLetter()
    turn = random.choice(['computer', 'player'])
    print('The ' + turn + ' will go first.')

    while True:
        if turn == 'player':
            drawBoard(theBoard)
            theBoard[getPlayerMove(theBoard)] = playerLetter
            turn = 'computer'
        else:
            theBoard[getComputerMove(theBoard, computerLetter)] = computerLetter
            turn = 'player'

        if isWinner(theBoard, playerLetter):
            print('Hooray! You have won the game!')
            break
        if isWinner(theBoard, computerLetter):
            print('The computer has beaten you! You lose.')
            break
        if not freeSpaces(theBoard):
            print('The game is a tie!')
            break

    drawBoard(theBoard)
    if not input('Do you want to play again? (yes or no) ').lower().startswith('y'):
        break
