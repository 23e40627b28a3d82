"""Runs the proof-number search, within its limits, and reads moves from its table."""

from collections.abc import Callable
from random import Random
from time import perf_counter

import numpy

from noughts import State, TooLarge, optional
from noughts.kernels import PLAYER, RESULT
from noughts_bots.compiled import parallel_uct, proof, proof_numbers
from noughts_bots.compiled.game import LEGAL, MOST_MOVES, SIZE, THREATS, CompiledGame, Words, words
from noughts_bots.compiled.proof_numbers import (
    ATTACKER,
    CHILDREN,
    DISPROOF,
    FILLED,
    PROOF,
    TOO_DEEP,
)
from noughts_bots.proving.strategy import Moves

MOST_SLOTS = 2**26  # of 20 bytes each
FULL = 0.8
DEEPEST = 500  # moves
STEPS = 1000  # between looks at the clock
ANY_LINE, SHORTEST_LINE = 5000, 200_000  # nodes, in search of a win by threats


class Searcher:
    """A proof-number search. It uses symmetries and threats only in a game of lines."""

    def __init__(self, opening: State, seconds: float, say: Callable[[str], None]):
        kernels, has_lines = optional.kernels(opening), optional.is_game_of_lines(opening)
        self._names = [*map(opening.notation, kernels.moves)]
        self._game = game = CompiledGame(kernels)
        game.array[THREATS] *= has_lines
        found = game.symmetries if has_lines else game.symmetries[:0]
        self.symmetries = [[self._names[move] for move in row] for row in found.tolist()]
        keys = numpy.random.default_rng(0).integers(-(2**63), 2**63 - 1, (2, len(self._names)))
        self._zobrist = numpy.ascontiguousarray(keys[:, found.T])  # by player, move and symmetry
        widths = 4, game.array[SIZE], len(found), game.array[MOST_MOVES], game.array[MOST_MOVES]
        self._path = tuple(numpy.zeros((DEEPEST, width), numpy.int64) for width in widths)
        self._table = _new_table(2**10)
        self._threat_table = numpy.zeros(2**18, numpy.int64)
        self._counters = numpy.zeros(3, numpy.int64)
        self._stack = parallel_uct.new_stack(game, self._threat_table, Random(0))
        self._say, self._seconds = say, seconds
        self._began = self._said = perf_counter()

    def winner(self, opening: State) -> int | None:
        for player in opening.player, opening.opponent:
            if self._solve(*self._row(opening), player):
                return player
        return None

    def answer(self, state: State, replies: list[Moves], me: int, must_win: bool) -> list[Moves]:
        """Return the moves of `me` after each reply, up to the opponent's next free choice."""
        start, answers = self._row(state), []
        for reply in replies:
            position, hashes = self._after(*start, self._names.index(reply[0])) if reply else start
            moves = self._forcing_line(position) or self._turn(position, hashes, me, must_win)
            answers.append([self._names[move] for move in moves])
        return answers

    def _turn(self, position: Words, hashes: Words, me: int, must_win: bool) -> list[int]:
        moves = []
        while position[PLAYER] == me and self._game.moves(position, LEGAL):
            moves.append(self._good_move(position, hashes, me if must_win else 3 - me))
            position, hashes = self._after(position, hashes, moves[-1])
        return moves

    def _row(self, state: State) -> tuple[Words, Words]:
        hashes = numpy.zeros(len(self.symmetries), numpy.int64)
        for cell, mark in optional.cells(state).items() if self.symmetries else ():
            if mark:
                hashes ^= self._zobrist[int(mark != state.mark(1)), self._names.index(cell)]
        return words(optional.kernels(state).position), hashes

    def _after(self, position: Words, hashes: Words, move: int) -> tuple[Words, Words]:
        return self._game.after(position, move), hashes ^ self._zobrist[position[PLAYER] - 1, move]

    def _forcing_line(self, position: Words) -> list[int]:
        game = self._game.array
        can_attack = game[THREATS] and not position[RESULT]
        if not (can_attack and proof.wins_by_threats(game, self._stack, position, ANY_LINE)):
            return []
        line = numpy.empty(proof.LONGEST_ATTACK + self._game.array[MOST_MOVES], numpy.int64)
        count = proof.shortest_attack(game, self._stack, position.copy(), SHORTEST_LINE, line)
        return list(line[:count].tolist())

    def _good_move(self, position: Words, hashes: Words, attacker: int) -> int:
        frames, _, _, moves, slots = self._path
        own = PROOF if self._solve(position, hashes, attacker) else DISPROOF
        return int(moves[0, self._table[1][slots[0, : frames[0, CHILDREN]], own].argmin()])

    def _solve(self, position: Words, hashes: Words, attacker: int) -> bool:
        """Return whether the attacker can force a win."""
        began = perf_counter()
        self._path[1][0], self._path[2][0], self._counters[ATTACKER] = position, hashes, attacker
        while True:
            self._make_room()
            arrays = self._game.array, self._stack, self._table, self._path, self._zobrist
            if (slot := proof_numbers.search(*arrays, self._counters, STEPS)) == TOO_DEEP:
                raise self._stop(f"a game of {DEEPEST} moves, which may never end")
            to_prove, to_disprove, _ = self._table[1][slot].tolist()
            if not (to_prove and to_disprove):
                return not to_prove
            if (now := perf_counter()) > self._began + self._seconds:
                raise self._stop(f"{self._seconds / 60:g} minutes")
            if now > max(began, self._said) + 10:
                self._said, spent = now, f"{now - self._began:4.0f} s"
                numbers = f"proof number {to_prove:,}, disproof number {to_disprove:,}"
                self._say(f"{spent}: {self._counters[FILLED]:,} positions; {numbers}")

    def _make_room(self) -> None:
        """Double the table when it is nearly full, so that a small game takes little memory."""
        needed = self._counters[FILLED] + (STEPS + DEEPEST) * self._game.array[MOST_MOVES]
        while needed > FULL * (slots := len(self._table[0])):
            if slots == MOST_SLOTS:
                raise self._stop("a full table")
            proof_numbers.copy_table(self._table, larger := _new_table(2 * slots))
            self._table = larger

    def _stop(self, limit: str) -> TooLarge:
        return TooLarge(
            f"The search stopped at its limit, {limit}, after {self._counters[FILLED]:,} "
            "positions. Nothing is proven, and no file is written."
        )


def _new_table(slots: int) -> tuple[Words, Words]:
    return numpy.zeros(slots, numpy.int64), numpy.zeros((slots, 3), numpy.int32)
