# tic tac toe on bitboards: one 9-bit int per player, bit n = square n

FULL = 0x1FF


def won(bits):
    for i in range(3):
        row = 0b000000111 << 3 * i
        col = 0b001001001 << 3 * i
        if bits & row == row or bits & col == col:
            return True
    return bits & 0b100010001 == 0b100010001 or bits & 0b001010100 == 0b001010100


def legal(xs, os):
    taken = xs | os
    return [n for n in range(9) if not taken >> n & 1]


def maxi(xs, os):
    # X to move
    if won(os):
        return -1, None
    if xs | os == FULL:
        return 0, None
    best, arg = -2, None
    for n in legal(xs, os):
        v, _ = mini(xs | 1 << n, os)
        if v > best:
            best, arg = v, n
    return best, arg


def mini(xs, os):
    # O to move
    if won(xs):
        return 1, None
    if xs | os == FULL:
        return 0, None
    best, arg = 2, None
    for n in legal(xs, os):
        v, _ = maxi(xs, os | 1 << n)
        if v < best:
            best, arg = v, n
    return best, arg


def dump(xs, os):
    for r in range(3):
        row = []
        for n in range(3 * r, 3 * r + 3):
            row.append("X" if xs >> n & 1 else "O" if os >> n & 1 else str(n))
        print(" ".join(row))


def run():
    xs = os = 0
    while True:
        dump(xs, os)
        s = input("square> ")
        if not s.isdigit() or int(s) > 8 or (xs | os) >> int(s) & 1:
            print("illegal")
            continue
        xs |= 1 << int(s)
        if won(xs) or xs | os == FULL:
            break
        score, n = mini(xs, os)
        print("I take", n)
        os |= 1 << n
        if won(os):
            break
    dump(xs, os)
    print("X wins" if won(xs) else "O wins" if won(os) else "draw")


if __name__ == "__main__":
    run()
