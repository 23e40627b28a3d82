import math
import random
import time


class TicTacToe:
    def __init__(self):
        self.board = [' ' for _ in range(9)]
        self.current_winner = None

    def print_board(self):
        for row in [self.board[i*3:(i+1)*3] for i in range(3)]:
            print('| ' + ' | '.join(row) + ' |')

    def available_moves(self):
        return [i for i, spot in enumerate(self.board) if spot == ' ']

    def num_empty_squares(self):
        return self.board.count(' ')

    def make_move(self, square, letter):
        if self.board[square] == ' ':
            self.board[square] = letter
            if self.winner(square, letter):
                self.current_winner = letter
            return True
        return False

    def winner(self, square, letter):
        row_ind = square // 3
        if self.board[row_ind*3:(row_ind+1)*3] == [letter] * 3:
            return True
        if self.board[square % 3::3] == [letter] * 3:
            return True
        if square % 2 == 0:
            if all(self.board[i] == letter for i in [0, 4, 8]):
                return True
            if all(self.board[i] == letter for i in [2, 4, 6]):
                return True
        return False


class Player:
    def __init__(self, letter):
        self.letter = letter


class HumanPlayer(Player):
    def get_move(self, game):
        while True:
            try:
                val = int(input(self.letter + "'s turn. Input move (0-8): "))
                if val not in game.available_moves():
                    raise ValueError
                return val
            except ValueError:
                print('Invalid square. Try again.')


class GeniusComputerPlayer(Player):
    def get_move(self, game):
        if len(game.available_moves()) == 9:
            return random.choice(game.available_moves())
        return self.minimax(game, self.letter)['position']

    def minimax(self, state, player):
        max_player = self.letter
        other_player = 'O' if player == 'X' else 'X'

        # first check if the previous move is a winner
        if state.current_winner == other_player:
            sign = 1 if other_player == max_player else -1
            return {'position': None, 'score': sign * (state.num_empty_squares() + 1)}
        elif state.num_empty_squares() == 0:
            return {'position': None, 'score': 0}

        best = {'position': None, 'score': -math.inf if player == max_player else math.inf}
        for possible_move in state.available_moves():
            state.make_move(possible_move, player)
            sim_score = self.minimax(state, other_player)

            # undo move
            state.board[possible_move] = ' '
            state.current_winner = None
            sim_score['position'] = possible_move

            if player == max_player:
                if sim_score['score'] > best['score']:
                    best = sim_score
            elif sim_score['score'] < best['score']:
                best = sim_score
        return best


def play(game, x_player, o_player):
    letter = 'X'
    while game.num_empty_squares():
        square = (o_player if letter == 'O' else x_player).get_move(game)
        if game.make_move(square, letter):
            print(f'{letter} makes a move to square {square}')
            game.print_board()
            if game.current_winner:
                print(letter + ' wins!')
                return letter
            letter = 'O' if letter == 'X' else 'X'
        time.sleep(.8)
    print("It's a tie!")


if __name__ == '__main__':
    play(TicTacToe(), HumanPlayer('X'), GeniusComputerPlayer('O'))
