from itertools import product

COORDS = list(product((1, 2, 3), repeat=2))
RUNS = [[(r, c) for c in (1, 2, 3)] for r in (1, 2, 3)]
RUNS += [[(r, c) for r in (1, 2, 3)] for c in (1, 2, 3)]
RUNS += [[(1, 1), (2, 2), (3, 3)], [(1, 3), (2, 2), (3, 1)]]


class Match:
    """Only occupied fields are stored in self.fields."""

    def __init__(self, robot='o', person='x'):
        self.fields = {}
        self.robot = robot
        self.person = person

    def __str__(self):
        return '\n'.join(' '.join(self.fields.get(xy, '*') for xy in run) for run in RUNS[:3])

    def vacant(self):
        return [xy for xy in COORDS if xy not in self.fields]

    def victor(self):
        get = self.fields.get
        for p, q, r in RUNS:
            if get(p) and get(p) == get(q) == get(r):
                return get(p)

    def finishing_field(self, token):
        for xy in self.vacant():
            self.fields[xy] = token
            done = self.victor() == token
            del self.fields[xy]
            if done:
                return xy

    def rate(self, xy, token):
        """Play token on xy and say how the game ends: 2 robot wins, 1 draw, 0 robot loses."""
        self.fields[xy] = token
        try:
            if self.victor():
                return 2 if token == self.robot else 0
            if len(self.fields) == 9:
                return 1
            if token == self.robot:
                return min([self.rate(nxt, self.person) for nxt in self.vacant()])
            return max([self.rate(nxt, self.robot) for nxt in self.vacant()])
        finally:
            del self.fields[xy]

    def robot_turn(self):
        xy = self.finishing_field(self.robot) or self.finishing_field(self.person)
        if xy is None:
            xy = max(self.vacant(), key=lambda f: self.rate(f, self.robot))
        self.fields[xy] = self.robot
        print('Robot plays %d,%d' % xy)

    def person_turn(self):
        while True:
            try:
                xy = tuple(map(int, input('row,column (1-3): ').split(',')))
            except ValueError:
                xy = None
            if xy in self.vacant():
                self.fields[xy] = self.person
                return
            print('Try something like 2,3')

    def start(self):
        turns = [self.person_turn, self.robot_turn]
        while self.vacant() and not self.victor():
            turns[len(self.fields) % 2]()
            print(self)
        print('%s takes it' % self.victor() if self.victor() else 'Stalemate')


if __name__ == '__main__':
    Match().start()
