"""Compiled rules for every game of lines on one board.

Each mark has a small counter for every line, and the counters are packed into words, so that one
addition counts a move in many lines. A counter starts just low enough that a full line sets its top
bit. A position is the two marks' counters, then a bit for each cell that is taken.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy

from noughts.kernels import (
    DRAW,
    PLAYER,
    RESULT,
    Kernels,
    Row,
    below,
    bit_count,
    compiled,
    kernel,
    lowest_bit,
    offset,
)
from noughts_variants.rules import Rules

# The head of `rules`. ADDS and MEMBERS say where in it the two tables begin.
CELLS, LINE, WILD, MISERE, WORDS, BITS, ONES, TOPS, STEPS, ADDS, MEMBERS, HEAD = range(12)
COUNTERS = 2


@cache
def _table(rules: Rules) -> tuple[Any, list[int]]:
    """Return the kernels' lookup table, and the empty position."""
    shape, bits = rules.shape, (rules.shape.line - 1).bit_length() + 1
    fields, numbers = 63 // bits, {name: number for number, name in enumerate(shape.names)}
    lines = sorted([numbers[name] for name in line] for line in shape.lines)
    words, ones = -(-len(lines) // fields), sum(1 << bits * field for field in range(fields))
    adds = [dict.fromkeys(range(words if words == 4 else 0), 0) for _ in shape.names]
    members = [0] * (words * 64 * shape.line)  # a line's cells, found by its counter's top bit
    for number, line in enumerate(lines):
        word, field = divmod(number, fields)
        at = (64 * word + bits * field + bits - 1) * shape.line
        members[at : at + shape.line] = line
        for cell in line:
            adds[cell][word] = adds[cell].get(word, 0) + (1 << bits * field)
    steps = max(map(len, adds))  # the same for every cell, which helps branch prediction
    pairs = [n for add in adds for pair in [*add.items(), *[(0, 0)] * steps][:steps] for n in pair]
    head = [len(adds), shape.line, not rules.order, rules.misere, words, bits, ones]
    head += [ones << bits - 1, steps, HEAD, HEAD + len(pairs)]
    table = numpy.array([*head, *pairs, *members], dtype=numpy.int64)
    counters = [ones * ((1 << bits - 1) - shape.line)] * 2 * words
    return table, [1, 0, *counters, *[0] * (len(adds) // 64 + 1)]


@cache
def _symmetries(rules: Rules) -> Sequence[Sequence[int]]:
    shape, given = rules.shape, [rules.marked_with(mark) for mark in "XO"]
    found = [one for one in shape.symmetries if all(shape.keeps(one, cells) for cells in given)]
    if rules.order:
        return found
    return [[2 * cell + mark for cell in cells for mark in range(2)] for cells in found]


def kernels_for(rules: Rules, marks: Sequence[str | None], player: int, result: int) -> Kernels:
    table, empty = _table(rules)
    position, words, steps = list(empty), int(table[WORDS]), int(table[STEPS])
    position[PLAYER], position[RESULT] = player, result
    for cell, mark in enumerate(marks):
        if mark in ("X", "O"):
            start = COUNTERS + words * (rules.order or "XO").index(mark)
            adds = table[HEAD + 2 * steps * cell :][: 2 * steps].tolist()
            for word, add in zip(adds[::2], adds[1::2], strict=True):
                position[start + word] += add
        if mark:
            position[COUNTERS + 2 * words + cell // 64] |= 1 << cell % 64
    names = rules.shape.names
    moves = names if rules.order else [f"{name}={mark}" for name in names for mark in "XO"]
    sense = () if rules.misere or not rules.order else (playout, candidates, threats)
    learning = {"inputs": inputs, "symmetries": _symmetries(rules)}
    return Kernels(position, moves, legal, play, table, rollout, *sense, **learning)


@compiled
def _is_free(rules: Row, position: Row, cell: int) -> int:
    return 1 - (position[COUNTERS + 2 * rules[WORDS] + (cell >> 6)] >> (cell & 63) & 1)


@compiled
def _free_cells(rules: Row, position: Row, out: Row) -> int:
    count = 0
    for cell in range(rules[CELLS]):
        out[count] = cell
        count += _is_free(rules, position, cell)
    return count


@compiled
def _count(rules: Row, position: Row, mark: int, cell: int) -> int:
    """Count a mark in every line through its cell. True if one of them is now full."""
    counters = offset(position, COUNTERS + mark * rules[WORDS])
    adds, full = offset(rules, rules[ADDS] + 2 * rules[STEPS] * cell), 0
    for step in range(rules[STEPS]):
        word = counters[adds[2 * step]] + adds[2 * step + 1]
        counters[adds[2 * step]] = word
        full |= word
    return full & rules[TOPS] != 0


@compiled
def _lines_short_by(rules: Row, position: Row, mark: int, short: int, word: int) -> int:
    """Return the top bits of one word's open lines that need `short` more of a mark."""
    tops, ones, words = rules[TOPS], rules[ONES], rules[WORDS]
    mine = position[COUNTERS + mark * words + word] ^ (tops - short * ones)
    theirs = position[COUNTERS + (1 - mark) * words + word] ^ (tops - rules[LINE] * ones)
    return ~((mine | theirs | tops) - ones) & tops


@compiled
def _gaps(rules: Row, position: Row, mark: int, short: int, out: Row, most: int) -> int:
    """Write the free cells of the lines that need `short` more of a mark, and return how many."""
    count = 0
    for word in range(rules[WORDS]):
        lines = _lines_short_by(rules, position, mark, short, word)
        while lines:
            members = offset(rules, rules[MEMBERS] + (64 * word + lowest_bit(lines)) * rules[LINE])
            lines &= lines - 1
            for member in range(rules[LINE]):
                cell = members[member]
                if _is_free(rules, position, cell):
                    out[count], seen = cell, 0
                    while out[seen] != cell:
                        seen += 1
                    count += seen == count
                    if count == most:
                        return count
    return count


@compiled
def _forced(rules: Row, position: Row, out: Row) -> int:
    """Return whether there is a win to take or to block. If so, write its cell to `out`."""
    mark = position[PLAYER] - 1
    for side in range(2):  # noqa: SIM110  (numba has no `any` over a generator)
        if _gaps(rules, position, mark ^ side, 1, out, 1):
            return True
    return False


@kernel
def legal(rules: Row, position: Row, out: Row) -> int:
    count = _free_cells(rules, position, out)
    if rules[WILD]:
        for move in range(2 * count - 1, -1, -1):
            out[move] = 2 * out[move >> 1] + (move & 1)
    return count << rules[WILD]


@kernel
def play(rules: Row, position: Row, move: int) -> int:
    player, cell = position[PLAYER], move >> rules[WILD]
    taken = offset(position, COUNTERS + 2 * rules[WORDS])
    taken[cell >> 6] |= 1 << (cell & 63)
    position[PLAYER], marks = 3 - player, 0
    for word in range((rules[CELLS] >> 6) + 1):
        marks += bit_count(taken[word])
    if _count(rules, position, move & 1 if rules[WILD] else player - 1, cell):
        position[RESULT] = 3 - player if rules[MISERE] else player
    elif marks == rules[CELLS]:
        position[RESULT] = DRAW
    return 0


@compiled
def _rollout_in_registers(rules: Row, position: Row, rng: Row, count: int) -> int:
    """Play a rollout with the counters in registers. Each mark must have four words, as in 3d."""
    free, player = offset(rng, 1), position[PLAYER]
    mine = offset(position, COUNTERS + 4 * player - 4)
    theirs = offset(position, COUNTERS + 8 - 4 * player)
    own, other = (mine[0], mine[1], mine[2], mine[3]), (theirs[0], theirs[1], theirs[2], theirs[3])
    adds, tops = offset(rules, rules[ADDS] + 1), rules[TOPS]
    for left in range(count, 0, -1):
        pick = below(rng, left)
        add, free[pick] = offset(adds, 8 * free[pick]), free[left - 1]
        own = own[0] + add[0], own[1] + add[2], own[2] + add[4], own[3] + add[6]
        if (own[0] | own[1] | own[2] | own[3]) & tops:
            return 3 - player if rules[MISERE] else player
        own, other, player = other, own, 3 - player
    return DRAW


@kernel
def rollout(rules: Row, position: Row, rng: Row) -> int:
    free, player = offset(rng, 1), position[PLAYER]
    count = _free_cells(rules, position, free)
    if rules[WORDS] == 4 and not rules[WILD]:
        return _rollout_in_registers(rules, position, rng, count)
    for left in range(count, 0, -1):
        pick = below(rng, left)
        cell, free[pick] = free[pick], free[left - 1]
        if _count(rules, position, below(rng, 2) if rules[WILD] else player - 1, cell):
            return 3 - player if rules[MISERE] else player
        player = 3 - player
    return DRAW


@kernel
def playout(rules: Row, position: Row, rng: Row) -> int:
    """Take a win, block one, and otherwise play at random."""
    urgent, free = offset(rng, 1), offset(rng, 2)
    taken = offset(position, COUNTERS + 2 * rules[WORDS])
    left = unpicked = _free_cells(rules, position, free)
    for _ in range(left):
        player = position[PLAYER]
        if not _forced(rules, position, urgent):
            while True:
                pick = below(rng, unpicked)
                unpicked -= 1
                urgent[0], free[pick] = free[pick], free[unpicked]
                if _is_free(rules, position, urgent[0]):
                    break
        taken[urgent[0] >> 6] |= 1 << (urgent[0] & 63)
        if _count(rules, position, player - 1, urgent[0]):
            return player
        position[PLAYER] = 3 - player
    return DRAW


@kernel
def candidates(rules: Row, position: Row, out: Row) -> int:
    """List only a forced move if there is one, and otherwise every cell, best first."""
    if _forced(rules, position, out):
        return 1
    count = _free_cells(rules, position, out)
    for index in range(count):
        cell, worth = out[index], 0
        adds = offset(rules, rules[ADDS] + 2 * rules[STEPS] * cell)
        for step in range(rules[STEPS]):
            through = adds[2 * step + 1] << rules[BITS] - 1
            for held in range(rules[LINE] - 1 if through else 0):
                for mark in range(2):
                    lines = _lines_short_by(
                        rules, position, mark, rules[LINE] - held, adds[2 * step]
                    )
                    worth += bit_count(lines & through) << 2 * held
        ranked, at = worth << 10 | cell, index
        while at and out[at - 1] < ranked:
            out[at], at = out[at - 1], at - 1
        out[at] = ranked
    for index in range(count):
        out[index] &= 1023
    return count


@kernel
def threats(rules: Row, position: Row, out: Row) -> int:
    """List the moves that win or threaten to. A forced block counts only if it also threatens."""
    mark = position[PLAYER] - 1
    if _gaps(rules, position, mark, 1, out, 1):
        return 1
    block = out[0] if _gaps(rules, position, 1 - mark, 1, out, 1) else -1
    count = _gaps(rules, position, mark, 2, out, -1) if rules[LINE] > 2 else 0
    for index in range(count):
        if out[index] == block:
            out[0] = block
            return 1
    return count if block < 0 else 0


@kernel
def inputs(rules: Row, position: Row, out: Row) -> int:
    """Write the open lines that need one to three marks, the mover's first, then taken cells."""
    count, words = 0, rules[WORDS]
    for side in range(2):
        mark = side if rules[WILD] else side ^ position[PLAYER] - 1
        for short in range(1, min(4, rules[LINE])):
            for word in range(words):
                out[count], count = _lines_short_by(rules, position, mark, short, word), count + 1
    for word in range((rules[CELLS] + 63) >> 6):
        out[count], count = position[COUNTERS + 2 * words + word], count + 1
    return count
