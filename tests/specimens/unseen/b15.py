from collections import namedtuple

Node = namedtuple("Node", "squares turn")

ORDER = ("a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3")
SIGN = {"X": 1, "O": -1, None: 0}


def leader(squares):
    s = squares
    sums = [sum(s[i:i + 3]) for i in (0, 3, 6)]
    sums += [sum(s[i::3]) for i in (0, 1, 2)]
    sums += [s[0] + s[4] + s[8], s[2] + s[4] + s[6]]
    if 3 in sums:
        return 1
    if -3 in sums:
        return -1
    return 0


def advance(node, i):
    return Node(node.squares[:i] + (node.turn,) + node.squares[i + 1:], -node.turn)


def successors(node):
    for i in range(1, 9):
        if node.squares[i] == 0:
            yield advance(node, i)


def worth(node, seen):
    if node not in seen:
        won = leader(node.squares)
        if won:
            seen[node] = won * node.turn
        else:
            seen[node] = max((-worth(n, seen) for n in successors(node)), default=0)
    return seen[node]


def choose(state):
    root = Node(tuple(SIGN[state.cells[c]] for c in ORDER), SIGN[state.mark(state.player)])
    seen = {}
    options = sorted(state.legal_moves, key=lambda c: worth(advance(root, ORDER.index(c)), seen))
    return options[0]
