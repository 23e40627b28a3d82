import time

theBoard = {'top-L': ' ', 'top-M': ' ', 'top-R': ' ',
            'mid-L': ' ', 'mid-M': ' ', 'mid-R': ' ',
            'low-L': ' ', 'low-M': ' ', 'low-R': ' '}

ways_to_win = [['top-L', 'top-M', 'top-R'], ['mid-L', 'mid-M', 'mid-R'],
               ['low-L', 'low-M', 'low-R'], ['top-L', 'mid-L', 'low-L'],
               ['top-M', 'mid-M', 'low-M'], ['top-R', 'mid-R', 'low-R'],
               ['top-L', 'mid-M', 'low-R'], ['top-R', 'mid-M', 'low-L']]


def print_it(b):
    for level in ('top', 'mid', 'low'):
        print(b[level + '-L'] + '|' + b[level + '-M'] + '|' + b[level + '-R'])
        if level != 'low':
            print('-+-+-')


def got_three(b, who):
    for way in ways_to_win:
        count = 0
        for space in way:
            if b[space] == who:
                count += 1
        if count == 3:
            return True
    return False


def look_ahead(b, computers_go):
    if got_three(b, 'O'):
        return 10
    if got_three(b, 'X'):
        return -10
    blanks = [space for space in b if b[space] == ' ']
    if blanks == []:
        return 0

    if computers_go:
        highest = -99
        for space in blanks:
            b[space] = 'O'
            highest = max(highest, look_ahead(b, False))
            b[space] = ' '
        return highest
    else:
        lowest = 99
        for space in blanks:
            b[space] = 'X'
            lowest = min(lowest, look_ahead(b, True))
            b[space] = ' '
        return lowest


def computer_choice(b):
    answer = ''
    answer_points = -99
    for space in b:
        if b[space] == ' ':
            b[space] = 'O'
            points = look_ahead(b, True)
            b[space] = ' '
            if points > answer_points:
                answer = space
                answer_points = points
    return answer


turn = 'X'
for i in range(9):
    print_it(theBoard)
    if turn == 'X':
        move = input('Move on which space? (e.g. top-L) ')
        while theBoard.get(move) != ' ':
            move = input('You cant go there. Which space? ')
    else:
        print('Hmm let me think...')
        time.sleep(1.5)
        move = computer_choice(theBoard)
    theBoard[move] = turn
    if got_three(theBoard, turn):
        print(turn + ' is the winner!!')
        break
    turn = 'O' if turn == 'X' else 'X'
else:
    print('Nobody won.')
print_it(theBoard)
