from functools import lru_cache

SQUARES = [col + row for row in "123" for col in "abc"]


def triples(s):
    return [s[0:3], s[3:6], s[6:9], s[0::3], s[1::3], s[2::3], s[0::4], s[2:7:2]]


def outcome(s):
    """Result for X, or None while the game is still going."""
    if "." not in s:
        return 0
    if "XXX" in triples(s):
        return 1
    if "OOO" in triples(s):
        return -1
    return None


def put(s, i, ch):
    return s[:i] + ch + s[i + 1:]


@lru_cache(maxsize=None)
def solve(s, turn):
    done = outcome(s)
    if done is not None:
        return done
    free = [i for i, ch in enumerate(s) if ch == "."]
    if turn == "X":
        return max(solve(put(s, i, "X"), "O") for i in free)
    return min(solve(put(s, i, "O"), "X") for i in free)


def choose(state):
    s = "".join(state.cells[sq] or "." for sq in SQUARES)
    turn = state.mark(state.player)
    following = "O" if turn == "X" else "X"
    pick = max if turn == "X" else min
    return pick(state.legal_moves,
                key=lambda sq: solve(put(s, SQUARES.index(sq), turn), following))
