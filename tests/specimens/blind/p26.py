# AI lab 4: build the game tree, then back the values up with minimax

HUMAN, MACHINE, BLANK = 1, 2, 0

# three cells are in a line exactly when their magic numbers add up to 15
MAGIC = [[8, 1, 6],
         [3, 5, 7],
         [4, 9, 2]]


def completes_line(matrix, who):
    owned = [MAGIC[r][c] for r in range(3) for c in range(3) if matrix[r][c] == who]
    for a in range(len(owned)):
        for b in range(a + 1, len(owned)):
            if 15 - owned[a] - owned[b] in owned[b + 1:]:
                return True
    return False


class Node:
    def __init__(self, matrix, to_play, action=None):
        self.matrix = matrix
        self.to_play = to_play
        self.action = action

    def children(self):
        for r in range(3):
            for c in range(3):
                if self.matrix[r][c] == BLANK:
                    m = [list(row) for row in self.matrix]
                    m[r][c] = self.to_play
                    yield Node(m, 3 - self.to_play, [r, c])

    def payoff(self):
        last = 3 - self.to_play
        if completes_line(self.matrix, last):
            return 1 if last == MACHINE else -1
        if all(BLANK not in row for row in self.matrix):
            return 0
        return None


def back_up(node):
    value = node.payoff()
    if value is not None:
        return value
    goal = 1 if node.to_play == MACHINE else -1
    value = -goal
    for child in node.children():
        v = back_up(child)
        if v == goal:
            return v
        if v == 0:
            value = 0
    return value


def decision(matrix):
    root = Node(matrix, MACHINE)
    return max(root.children(), key=back_up).action


def print_matrix(matrix):
    print("   0 1 2")
    for r, row in enumerate(matrix):
        print(r, "", *("_XO"[v] for v in row))


if __name__ == "__main__":
    current = Node([[BLANK] * 3 for _ in range(3)], HUMAN)
    while current.payoff() is None:
        if current.to_play == HUMAN:
            print_matrix(current.matrix)
            wanted = [int(input("row (0-2): ")), int(input("col (0-2): "))]
        else:
            wanted = decision(current.matrix)
            print("Machine plays", wanted)
        matching = [n for n in current.children() if n.action == wanted]
        if matching:
            current = matching[0]
        else:
            print("That cell is not free")
    print_matrix(current.matrix)
    print({1: "Machine wins", 0: "Draw", -1: "Human wins"}[current.payoff()])
