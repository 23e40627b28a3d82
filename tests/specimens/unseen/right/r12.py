# bitboards: one 9-bit integer per side
BIT = {c + r: 1 << (3 * y + x) for y, r in enumerate("123") for x, c in enumerate("abc")}
MASKS = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
FULL = 0o777


def three(bits):
    return any(bits & m == m for m in MASKS)


def evaluate(mine, theirs, memo):
    if three(theirs):
        return -1
    taken = mine | theirs
    if taken == FULL:
        return 0
    key = (mine, theirs)
    if key in memo:
        return memo[key]
    best = -1
    for bit in BIT.values():
        if not taken & bit:
            best = max(best, -evaluate(theirs, mine | bit, memo))
    memo[key] = best
    return best


def choose(state):
    mark = state.mark(state.player)
    mine = theirs = 0
    for name, owner in state.cells.items():
        if owner == mark:
            mine |= BIT[name]
        elif owner is not None:
            theirs |= BIT[name]
    memo = {}
    return min(state.legal_moves, key=lambda m: evaluate(theirs, mine | BIT[m], memo))
