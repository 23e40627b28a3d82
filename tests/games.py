"""Small games, and slow but obvious searches, for tests to compare against."""

import json
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar

import noughts

SMALL = ["classic", "misere", "wild", "wild-misere"]
VARIANTS = [*SMALL, "3d", "ultimate"]


@dataclass(frozen=True)
class Nim(noughts.State):
    stones: int
    player: int = 1

    @property
    def legal_moves(self):
        return [n for n in (1, 2, 3) if n <= self.stones]

    @property
    def winner(self):
        return None if self.stones else self.opponent

    def play(self, move):
        return Nim(self.stones - move, self.opponent)


def nim(stones: int = 12):
    """Take one to three stones; the last stone wins."""
    return Nim(stones)


@cache
def reachable(variant):
    states = [noughts.position(variant)]
    seen = set(states)
    for state in states:
        for after in map(state.play, state.legal_moves):
            if after not in seen:
                seen.add(after)
                states.append(after)
    return states


def unfinished(variant):
    return [state for state in reachable(variant) if not state.is_over]


@cache
def value(state, player):
    """Plain minimax, memoised."""
    if state.is_over:
        return state.utility(player)
    best = max if state.player == player else min
    return best(value(state.play(move), player) for move in state.legal_moves)


def keeps_the_result(state, move):
    return value(state.play(move), state.player) == value(state, state.player)


def random_game(variant, seed):
    """Every position of a random game."""
    rng, states = random.Random(seed), [noughts.position(variant)]
    while not states[-1].is_over:
        states.append(states[-1].play(rng.choice(states[-1].legal_moves)))
    return states


def reference(name):
    lines = (Path(__file__).parent / "data" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


@dataclass(frozen=True)
class Hops(noughts.State):
    """Pieces on one row. X may stop after a hop or go on, and one hop comes in two kinds."""

    row: str = "XO.O.#"
    player: int = 1
    winner = None
    side_names, side_colours = ("Red", "Blue"), ("red", "blue")
    layout = (("a1", "b1", "c1", "d1", "e1", "f1"),)
    AFTER: ClassVar = {"hop": "..XO.#", "hop twice": "....X#", "crown": "..KO.#"}

    @property
    def cells(self):
        return {n: None if m == "." else m for n, m in zip(self.layout[0], self.row, strict=True)}

    @property
    def legal_moves(self):
        return list(self.AFTER) if self.player == 1 else []

    def move_cells(self, move):
        return ["a1", "c1", "e1"] if move == "hop twice" else ["a1", "c1"]

    def play(self, move):
        return Hops(self.AFTER[move], 2)
