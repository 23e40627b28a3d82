import time


class Game:
    def __init__(self):
        self.current_state = [['.', '.', '.'],
                              ['.', '.', '.'],
                              ['.', '.', '.']]
        # Player X always plays first
        self.player_turn = 'X'

    def draw_board(self):
        for i in range(0, 3):
            for j in range(0, 3):
                print('{}|'.format(self.current_state[i][j]), end=" ")
            print()
        print()

    def is_valid(self, px, py):
        return 0 <= px <= 2 and 0 <= py <= 2 and self.current_state[px][py] == '.'

    def is_end(self):
        s = self.current_state
        for i in range(0, 3):
            if s[0][i] != '.' and s[0][i] == s[1][i] and s[1][i] == s[2][i]:
                return s[0][i]
            if s[i] == ['X', 'X', 'X']:
                return 'X'
            elif s[i] == ['O', 'O', 'O']:
                return 'O'
        if s[0][0] != '.' and s[0][0] == s[1][1] and s[0][0] == s[2][2]:
            return s[0][0]
        if s[0][2] != '.' and s[0][2] == s[1][1] and s[0][2] == s[2][0]:
            return s[0][2]
        for row in s:
            if '.' in row:
                return None
        return '.'

    def max_alpha_beta(self, alpha, beta):
        maxv, px, py = -2, None, None
        result = self.is_end()
        if result == 'X':
            return (-1, 0, 0)
        elif result == 'O':
            return (1, 0, 0)
        elif result == '.':
            return (0, 0, 0)

        for i in range(0, 3):
            for j in range(0, 3):
                if self.current_state[i][j] == '.':
                    self.current_state[i][j] = 'O'
                    (m, min_i, min_j) = self.min_alpha_beta(alpha, beta)
                    if m > maxv:
                        maxv, px, py = m, i, j
                    self.current_state[i][j] = '.'
                    if maxv >= beta:
                        return (maxv, px, py)
                    if maxv > alpha:
                        alpha = maxv
        return (maxv, px, py)

    def min_alpha_beta(self, alpha, beta):
        minv, qx, qy = 2, None, None
        result = self.is_end()
        if result == 'X':
            return (-1, 0, 0)
        elif result == 'O':
            return (1, 0, 0)
        elif result == '.':
            return (0, 0, 0)

        for i in range(0, 3):
            for j in range(0, 3):
                if self.current_state[i][j] == '.':
                    self.current_state[i][j] = 'X'
                    (m, max_i, max_j) = self.max_alpha_beta(alpha, beta)
                    if m < minv:
                        minv, qx, qy = m, i, j
                    self.current_state[i][j] = '.'
                    if minv <= alpha:
                        return (minv, qx, qy)
                    if minv < beta:
                        beta = minv
        return (minv, qx, qy)

    def play(self):
        while True:
            self.draw_board()
            result = self.is_end()
            if result != None:
                print("It's a tie!" if result == '.' else 'The winner is {}!'.format(result))
                return

            if self.player_turn == 'X':
                px = int(input('Insert the X coordinate: '))
                py = int(input('Insert the Y coordinate: '))
                if self.is_valid(px, py):
                    self.current_state[px][py] = 'X'
                    self.player_turn = 'O'
                else:
                    print('The move is not valid! Try again.')
            else:
                start = time.time()
                (m, px, py) = self.max_alpha_beta(-2, 2)
                print('Evaluation time: {}s'.format(round(time.time() - start, 7)))
                self.current_state[px][py] = 'O'
                self.player_turn = 'X'


def main():
    g = Game()
    g.play()


if __name__ == "__main__":
    main()
