import random


class NoughtsAndCrosses:
    keypad = '789456123'
    winning_keys = ('789', '456', '123', '741', '852', '963', '753', '951')

    def __init__(self):
        self.grid = dict.fromkeys(self.keypad, ' ')
        self.user = 'X'
        self.cpu = 'O'

    def show(self):
        for keys in self.winning_keys[:3]:
            print(' ' + ' : '.join(self.grid[k] for k in keys))
        print()

    def unused(self):
        return [k for k, v in self.grid.items() if v == ' ']

    def has_line(self, counter):
        return any(self.grid[a] == self.grid[b] == self.grid[c] == counter
                   for a, b, c in self.winning_keys)

    def minimax(self, counter, level=0, alpha=-50, beta=50):
        if self.has_line(self.cpu):
            return [20 - level, None]
        if self.has_line(self.user):
            return [level - 20, None]
        if not self.unused():
            return [0, None]

        cpu_to_go = counter == self.cpu
        favourite = [-50 if cpu_to_go else 50, None]
        for key in self.unused():
            self.grid[key] = counter
            mark = self.minimax(self.user if cpu_to_go else self.cpu, level + 1, alpha, beta)[0]
            self.grid[key] = ' '
            if cpu_to_go and mark > favourite[0]:
                favourite = [mark, key]
                alpha = max(alpha, mark)
            elif not cpu_to_go and mark < favourite[0]:
                favourite = [mark, key]
                beta = min(beta, mark)
            if alpha >= beta:
                break
        return favourite

    def cpu_key(self):
        if self.cpu not in self.grid.values():
            return random.choice([k for k in '1379' if self.grid[k] == ' '])
        return self.minimax(self.cpu)[1]

    def user_key(self):
        key = input('Your go - use the number pad (1-9): ')
        while key not in self.unused():
            key = input('Sorry, pick an empty square (1-9): ')
        return key

    def run(self):
        counter = self.user if input('Fancy going first? (y/n) ') == 'y' else self.cpu
        while self.unused():
            key = self.user_key() if counter == self.user else self.cpu_key()
            self.grid[key] = counter
            self.show()
            if self.has_line(counter):
                print('Well done!' if counter == self.user else 'Bad luck, I win.')
                return
            counter = self.cpu if counter == self.user else self.user
        print('A draw.')


NoughtsAndCrosses().run()
