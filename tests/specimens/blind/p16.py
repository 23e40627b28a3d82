#!/usr/bin/env python3
"""Bitboard tic-tac-toe with a fail-hard negamax."""

import argparse

ALL = 0o777
WINS = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
IS_WIN = [any(b & w == w for w in WINS) for b in range(512)]


def each_bit(mask):
    while mask:
        low = mask & -mask
        yield low
        mask ^= low


def negamax(mine, theirs, lo, hi):
    if IS_WIN[theirs]:
        return -1
    vacant = ALL & ~(mine | theirs)
    if not vacant:
        return 0
    for bit in each_bit(vacant):
        score = -negamax(theirs, mine | bit, -hi, -lo)
        if score >= hi:
            return hi
        if score > lo:
            lo = score
    return lo


def pick(mine, theirs):
    """Return the move as a single-bit mask."""
    lo, chosen = -2, 0
    for bit in each_bit(ALL & ~(mine | theirs)):
        score = -negamax(theirs, mine | bit, -2, -lo)
        if score > lo:
            lo, chosen = score, bit
    return chosen


def to_text(sides):
    out = ""
    for sq in range(9):
        out += "x" if sides[0] & (1 << sq) else "o" if sides[1] & (1 << sq) else "."
        out += "\n" if sq % 3 == 2 else " "
    return out


def read_bit(occupied):
    while True:
        word = input("move (a1..c3): ").strip().lower()
        if len(word) == 2 and word[0] in "abc" and word[1] in "123":
            bit = 1 << ("abc".index(word[0]) + 3 * "123".index(word[1]))
            if not bit & occupied:
                return bit


def main():
    ap = argparse.ArgumentParser(description=__doc__)
    ap.add_argument("--cpu", choices=["x", "o"], default="o")
    cpu = "xo".index(ap.parse_args().cpu)

    sides = [0, 0]
    for ply in range(9):
        stm = ply & 1
        if stm == cpu:
            sides[stm] |= pick(sides[stm], sides[stm ^ 1])
        else:
            sides[stm] |= read_bit(sides[0] | sides[1])
        print(to_text(sides))
        if IS_WIN[sides[stm]]:
            print("xo"[stm], "wins")
            break
    else:
        print("draw")


if __name__ == "__main__":
    main()
