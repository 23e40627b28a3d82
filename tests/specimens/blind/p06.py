"""Noughts and crosses. A position is a nine character string like 'x...o....'."""
import sys
from functools import lru_cache

SLICES = [slice(0, 3), slice(3, 6), slice(6, 9),
          slice(0, 9, 3), slice(1, 9, 3), slice(2, 9, 3),
          slice(0, 9, 4), slice(2, 7, 2)]


def other(side):
    return 'o' if side == 'x' else 'x'


def three(pos, side):
    return any(pos[s] == side * 3 for s in SLICES)


def put(pos, i, side):
    return pos[:i] + side + pos[i + 1:]


def successors(pos, side):
    for i, ch in enumerate(pos):
        if ch == '.':
            yield put(pos, i, side)


@lru_cache(maxsize=None)
def worth(pos, side):
    """Value of pos for the side about to play."""
    if three(pos, other(side)):
        return -1 - pos.count('.')
    if '.' not in pos:
        return 0
    return max(-worth(nxt, other(side)) for nxt in successors(pos, side))


def reply(pos, side):
    """The position after the machine has played."""
    return min(successors(pos, side), key=lambda nxt: worth(nxt, other(side)))


def ask(pos, side):
    while True:
        text = input('%s to play, square 0-8: ' % side).strip()
        if text in list('012345678') and pos[int(text)] == '.':
            return put(pos, int(text), side)
        print('no.')


def play(machine):
    pos, side = '.' * 9, 'x'
    while '.' in pos:
        pos = reply(pos, side) if side == machine else ask(pos, side)
        print(pos[:3], pos[3:6], pos[6:], '', sep='\n')
        if three(pos, side):
            return side + ' wins'
        side = other(side)
    return 'drawn'


if __name__ == '__main__':
    print(play('x' if '--second' in sys.argv else 'o'))
