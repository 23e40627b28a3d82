"""Depth-first proof-number search (df-pn), compiled: can the attacker force a win?

A position's proof number says how much work it would take to show that they can, and its disproof
number that they cannot. Both are kept in a transposition table, where symmetric positions share a
slot. The search goes down to the cheapest leaf, and stays below a node until another is cheaper.
"""

from typing import Any

import numpy

from noughts.kernels import PLAYER, RESULT, call, compiled, offset, pointer
from noughts_bots.compiled.game import CANDIDATES, PLAY, RULES, SIZE, THREATS, Words
from noughts_bots.compiled.proof import key_of, wins_by_threats

PROOF, DISPROOF, EXAMINED = range(3)  # a slot of the table
SLOT, CHILDREN, LIMITS = range(3)  # a frame; from LIMITS on, one for each of the two numbers
ATTACKER, FILLED, STEPS = range(3)  # the counters
INFINITE = 2**29
TOO_DEEP = -1

# For a game with threats. These change how soon a proof is found, and never what is proven.
BUDGET = 2000  # nodes in each search of forcing moves
QUIET_MOVE, OWN_THREAT, THEIR_THREAT = 20, 1, 2  # the first guess at a move's proof number
FORCING_MOVE, IDLE_MOVE = 200, 400  # what is added for a move that forces, or threatens nothing
OPEN_DEFENCE = 20  # the numbers of a defence that no forcing moves beat
MARGIN = 25  # per cent


@compiled
def _row(matrix: Words, index: int) -> Words:
    return offset(pointer(matrix.ctypes.data), index * matrix.shape[1])


@compiled
def _descend(game: Words, path: Any, zobrist: Words, ply: int, move: int) -> None:
    """Make the position after a move, and its hash under each symmetry."""
    _, positions, hashes, _, _ = path
    keys, old, new = zobrist[positions[ply, PLAYER] - 1, move], hashes[ply], hashes[ply + 1]
    for symmetry in range(len(keys)):
        new[symmetry] = old[symmetry] ^ keys[symmetry]
    for word in range(game[SIZE]):
        positions[ply + 1, word] = positions[ply, word]
    call(game[PLAY], pointer(game[RULES]), _row(positions, ply + 1), move)


@compiled
def _place(keys: Words, key: int) -> int:
    """Return the slot that holds a key, or else the free slot where it belongs."""
    slot = key >> 10 & len(keys) - 1
    while keys[slot] and keys[slot] != key:
        slot = slot + 1 & len(keys) - 1
    return slot


@compiled
def copy_table(old: Any, new: Any) -> None:
    for index in range(len(old[0])):
        if old[0][index]:
            slot = _place(new[0], old[0][index])
            new[0][slot] = old[0][index]
            for field in range(3):
                new[1][slot, field] = old[1][index, field]


@compiled
def _slot(game: Words, table: Any, path: Any, counters: Words, ply: int) -> int:
    """Return a position's slot, adding the position if it is new. Its key is its least hash."""
    (keys, numbers), (_, positions, hashes, moves, _) = table, path
    key = hashes[ply, 0] if hashes.shape[1] else key_of(_row(positions, ply), game[SIZE], 0)
    for symmetry in range(hashes.shape[1]):
        key = min(key, hashes[ply, symmetry])
    key = key << 2 | counters[ATTACKER]  # which is never 0, the mark of a free slot
    slot = _place(keys, key)
    if not keys[slot]:
        keys[slot] = key
        counters[FILLED] += 1
        _guess(game, _row(positions, ply), _row(moves, ply), numbers[slot], counters[ATTACKER])
    return slot


@compiled
def _settle(numbers: Words, is_won: bool) -> None:
    numbers[PROOF], numbers[DISPROOF] = (0, INFINITE) if is_won else (INFINITE, 0)
    numbers[EXAMINED] = 1


@compiled
def _guess(game: Words, position: Words, out: Words, numbers: Words, attacker: int) -> None:
    """Set a new position's numbers. An attacker's move looks better if it prepares threats."""
    numbers[PROOF] = numbers[DISPROOF] = 1
    numbers[EXAMINED] = not game[THREATS]
    if position[RESULT]:
        _settle(numbers, position[RESULT] == attacker)
    elif game[THREATS] and position[PLAYER] != attacker:
        theirs = call(game[THREATS], pointer(game[RULES]), position, out)
        position[PLAYER] = attacker
        own = call(game[THREATS], pointer(game[RULES]), position, out)
        position[PLAYER] = 3 - attacker
        numbers[PROOF] = max(1, QUIET_MOVE + THEIR_THREAT * theirs - OWN_THREAT * own)


@compiled
def _examine(
    game: Words, stack: Words, position: Words, out: Words, numbers: Words, attacker: int
) -> None:
    """On a first visit, search the forcing moves. If they settle nothing, the guess goes up."""
    numbers[EXAMINED], mover, row = 1, position[PLAYER], pointer(position.ctypes.data)
    budget: Any = numpy.int64(BUDGET)
    if wins_by_threats(game, stack, position, budget):
        _settle(numbers, mover == attacker)
    elif mover == attacker:
        numbers[PROOF] = numbers[DISPROOF] = OPEN_DEFENCE
    elif call(game[CANDIDATES], pointer(game[RULES]), row, out) == 1:
        numbers[PROOF] += FORCING_MOVE
    else:  # if the defender could pass and still not lose, most replies will need a proof
        position[PLAYER] = attacker
        numbers[PROOF] += 0 if wins_by_threats(game, stack, position, budget) else IDLE_MOVE
        position[PLAYER] = mover


@compiled
def _expand(game: Words, table: Any, path: Any, zobrist: Words, counters: Words, ply: int) -> int:
    """List a position's moves and their slots, one for each set of symmetric moves."""
    _, positions, _, moves, slots = path
    count = 0
    for index in range(
        call(game[CANDIDATES], pointer(game[RULES]), _row(positions, ply), _row(moves, ply))
    ):
        _descend(game, path, zobrist, ply, moves[ply, index])
        moves[ply, count] = moves[ply, index]
        slots[ply, count], seen = _slot(game, table, path, counters, ply + 1), 0
        while slots[ply, seen] != slots[ply, count]:
            seen += 1
        count += seen == count
    return count


@compiled
def _back_up(numbers: Words, slot: int, children: Words, own: int) -> tuple[int, int]:
    """Set the mover's number to the children's minimum, and the other number to their sum.

    Return the child with the minimum, and the second smallest number.
    """
    least, second, best, total = INFINITE, INFINITE, 0, 0
    for index in range(len(children)):
        number = numbers[children[index], own]
        total += numbers[children[index], 1 - own]
        if number < least:
            least, second, best = number, least, index
        else:
            second = min(second, number)
    numbers[slot, own] = least
    numbers[slot, 1 - own] = min(total, INFINITE - 1) if least else INFINITE
    return best, second


@compiled
def search(
    game: Words, stack: Words, table: Any, path: Any, zobrist: Words, counters: Words, steps: int
) -> Any:
    """Work on the path's first position for about so many steps, and return its slot."""
    numbers, (frames, positions, _, moves, slots) = table[1], path
    attacker, ply, last = counters[ATTACKER], 0, counters[STEPS] + steps
    frames[0, SLOT], frames[0, CHILDREN] = _slot(game, table, path, counters, ply), 0
    frames[0, LIMITS + PROOF] = frames[0, LIMITS + DISPROOF] = INFINITE
    while ply >= 0:
        frame, limits, node = frames[ply], frames[ply, LIMITS:], numbers[frames[ply, SLOT]]
        counters[STEPS] += 1
        if not frame[CHILDREN]:
            if ply and not node[EXAMINED]:
                _examine(game, stack, positions[ply], _row(moves, ply), node, attacker)
            if ply and (node[PROOF] >= limits[PROOF] or node[DISPROOF] >= limits[DISPROOF]):
                ply -= 1
                continue
            if ply + 2 == len(frames):
                return TOO_DEEP
            frame[CHILDREN] = _expand(game, table, path, zobrist, counters, ply)
        own = PROOF if positions[ply, PLAYER] == attacker else DISPROOF
        best, second = _back_up(numbers, frame[SLOT], slots[ply, : frame[CHILDREN]], own)
        if not frame[CHILDREN]:  # no move and no winner is a draw
            _settle(node, False)
        if (
            node[PROOF] >= limits[PROOF]
            or node[DISPROOF] >= limits[DISPROOF]
            or counters[STEPS] > last
        ):
            ply -= 1
            continue
        child, below = slots[ply, best], frames[ply + 1]
        _descend(game, path, zobrist, ply, moves[ply, best])
        below[SLOT], below[CHILDREN], ply = child, 0, ply + 1
        # A margin over the second best saves going to and fro between two that are alike.
        below[LIMITS + own] = min(limits[own], second + 1 + second * MARGIN // 100)
        below[LIMITS + 1 - own] = limits[1 - own] - node[1 - own] + numbers[child, 1 - own]
    return frames[0, SLOT]
