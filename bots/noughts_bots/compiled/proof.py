"""Can a player force a win? Alpha-beta for a yes-or-no question, with a transposition table.

Asked of every move, it solves an endgame. Asked of threats only, it finds long forced wins early.
"""

from typing import Any

import numpy

from noughts.kernels import PLAYER, RESULT, call, compiled, offset, pointer
from noughts_bots.compiled.game import CANDIDATES, MOST_MOVES, PLAY, RULES, SIZE, THREATS, Words

YES, NO, UNKNOWN = 1, 0, -1
DEEPEST = 120
LONGEST_ATTACK = 31  # moves, the replies included
PROVEN = 255  # in the table's low byte, which otherwise holds the depth that found no win
# The stack's head, and what each of its frames holds before its position and its moves.
TABLE, MASK, SALT, NODES, MOVE, FRAMES = range(6)
KEY, COUNT, TRIED, POSITION = range(4)


def stack_size(game: Words) -> int:
    return int(FRAMES + (DEEPEST + 1) * (POSITION + game[SIZE] + game[MOST_MOVES]))


@compiled
def key_of(position: Words, size: int, salt: int) -> int:
    for index in range(size):
        salt = (salt ^ position[index]) * -7046029254386353131
        salt ^= salt >> 29 & 0x7FFFFFFFF
    return salt & ~255


@compiled
def prove(
    game: Words, stack: Words, start: Words, attacker: int, kind: int, depth: int, budget: int
) -> Any:
    """Return YES, NO or UNKNOWN: whether the attacker can force a win with moves of this `kind`.

    After a YES with the attacker to move, `stack[MOVE]` is the winning move.
    """
    size, rules, table = game[SIZE], pointer(game[RULES]), pointer(stack[TABLE])
    span, ply = POSITION + size + game[MOST_MOVES], 0
    salt = stack[SALT] + 64 * (2 * kind + attacker)
    frame = offset(pointer(stack.ctypes.data), FRAMES)
    limit = stack[NODES] + budget
    for index in range(size):
        frame[POSITION + index] = start[index]
    while True:
        # Arrive at a position: answer at once, or list its moves.
        position, answer = offset(frame, POSITION), UNKNOWN
        left = depth - ply if kind == THREATS else DEEPEST
        stack[NODES] += 1
        if position[RESULT]:
            answer = YES if position[RESULT] == attacker else NO
        elif ply == depth and kind == THREATS:
            answer = NO
        elif stack[NODES] > limit or ply == DEEPEST:
            return UNKNOWN
        else:
            key = frame[KEY] = key_of(position, size, salt)
            known = table[key >> 8 & stack[MASK]] ^ key
            if ply and left <= known <= PROVEN:
                answer = YES if known == PROVEN else NO
            else:
                lister = game[kind if position[PLAYER] == attacker else CANDIDATES]
                frame[COUNT] = call(lister, rules, position, offset(position, size))
                frame[TRIED] = 0
                answer = UNKNOWN if frame[COUNT] else NO

        # Pass an answer up for as long as it settles the position above.
        while answer != UNKNOWN:
            if ply == 0:
                stack[MOVE] = frame[POSITION + size + frame[TRIED] * (not start[RESULT])]
                return answer
            ply, frame = ply - 1, offset(frame, -span)
            wanted = YES if frame[POSITION + PLAYER] == attacker else NO
            if answer != wanted and frame[TRIED] + 1 < frame[COUNT]:
                frame[TRIED] += 1
                break
            left = depth - ply if kind == THREATS else DEEPEST
            table[frame[KEY] >> 8 & stack[MASK]] = frame[KEY] | (PROVEN if answer == YES else left)

        child = offset(frame, span)
        for index in range(size):
            child[POSITION + index] = frame[POSITION + index]
        call(game[PLAY], rules, offset(child, POSITION), frame[POSITION + size + frame[TRIED]])
        ply, frame = ply + 1, child


@compiled
def wins_by_threats(game: Words, stack: Words, position: Words, budget: int) -> Any:
    """Return whether a search of `budget` nodes finds a win by threats for the player to move."""
    # With literal arguments, numba would compile another copy of `prove`.
    kind: Any = numpy.int64(THREATS)
    reach: Any = numpy.int64(LONGEST_ATTACK)
    return prove(game, stack, position, position[PLAYER], kind, reach, budget) == YES


@compiled
def shortest_attack(game: Words, stack: Words, position: Words, budget: int, line: Words) -> int:
    """Write the mover's shortest win by threats, blocks and all, and return its length, or 0.

    It overwrites the position. The budget is for each depth.
    """
    kind: Any = numpy.int64(THREATS)
    me, rules, row = position[PLAYER], pointer(game[RULES]), pointer(position.ctypes.data)
    stack[SALT] += 4096  # a win that is in the table already does not say how long it takes
    depth, answer, count = -1, NO, 0
    while answer == NO and depth < LONGEST_ATTACK:
        depth += 2
        answer = prove(game, stack, position, me, kind, depth, budget)
    while not position[RESULT]:
        if position[PLAYER] != me:
            call(game[CANDIDATES], rules, row, offset(pointer(line.ctypes.data), count))
        elif answer == YES and prove(game, stack, position, me, kind, depth - count, budget) == YES:
            line[count] = stack[MOVE]
        else:
            return 0
        call(game[PLAY], rules, row, line[count])
        count += 1
    return count
