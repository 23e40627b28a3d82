import re

# the field is kept as one string, e.g. "X_O_X____"
PATTERNS = ["ppp......", "...ppp...", "......ppp",
            "p..p..p..", ".p..p..p.", "..p..p..p",
            "p...p...p", "..p.p.p.."]
WIN_RE = {p: re.compile("|".join(PATTERNS).replace("p", p)) for p in "XO"}


def state_of(field):
    for p in "XO":
        if WIN_RE[p].match(field):
            return p + " wins"
    return "Game not finished" if "_" in field else "Draw"


def with_move(field, index, p):
    return field[:index] + p + field[index + 1:]


def print_field(field):
    print("---------")
    for i in 0, 3, 6:
        print("|", " ".join(field[i:i + 3]), "|")
    print("---------")


class HardBot:
    def __init__(self, side):
        self.side = side
        self.enemy = "XO".replace(side, "")

    def best_case(self, field):
        if state_of(field) != "Game not finished":
            return self.points(field)
        result = 0
        for m in re.finditer("_", field):
            result = max(result, self.worst_case(with_move(field, m.start(), self.side)))
        return result

    def worst_case(self, field):
        if state_of(field) != "Game not finished":
            return self.points(field)
        result = 10
        for m in re.finditer("_", field):
            result = min(result, self.best_case(with_move(field, m.start(), self.enemy)))
        return result

    def points(self, field):
        state = state_of(field)
        if state == "Draw":
            return 0
        return 10 if state.startswith(self.side) else -10

    def move(self, field):
        print('Making move level "hard"')
        candidates = [m.start() for m in re.finditer("_", field)]
        return max(candidates, key=lambda i: self.worst_case(with_move(field, i, self.side)))


class User:
    def __init__(self, side):
        self.side = side

    def move(self, field):
        while True:
            m = re.fullmatch(r"([1-3]) ([1-3])", input("Enter the coordinates (1-3 1-3): ").strip())
            if not m:
                print("Coordinates should be from 1 to 3!")
                continue
            index = (int(m[1]) - 1) * 3 + int(m[2]) - 1
            if field[index] == "_":
                return index
            print("This cell is occupied! Choose another one!")


def main():
    if input("X or O? ").upper() == "X":
        now, waiting = User("X"), HardBot("O")
    else:
        now, waiting = HardBot("X"), User("O")
    field = "_" * 9
    print_field(field)
    while state_of(field) == "Game not finished":
        field = with_move(field, now.move(field), now.side)
        print_field(field)
        now, waiting = waiting, now
    print(state_of(field))


if __name__ == "__main__":
    main()
