"""The positions that a bot is asked about, with their exact answers."""

import random
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from noughts.arena.game_loop import first_turn
from noughts.core import optional, solver
from noughts.core.errors import TooLarge
from noughts.core.solver import Outcome
from noughts.core.state import State, mover
from noughts.core.walks import plies
from noughts.runners.runner import Position

SMALL = 25_000  # the most positions of a game that is checked in all of them
ENDGAMES = 60
ENDGAME_VISITS = 1500  # so that a plain alpha-beta can finish them too
SAMPLE = 1000  # positions of a larger game that can repeat
LONGEST = 2000  # moves in a game


@dataclass(eq=False)
class TestPosition(Position):
    solvable: bool = True

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        found = solver.solve(self.state).outcomes if self.solvable else []
        return {self.state.notation(move): outcome for move, outcome in found}

    @cached_property
    def value(self) -> float:
        return max((outcome.value for outcome in self.outcomes.values()), default=0)

    @cached_property
    def right(self) -> list[str]:
        """The moves that keep the result, the best of them first."""
        keeping = [move for move, outcome in self.outcomes.items() if outcome.value == self.value]
        return sorted(keeping, key=lambda move: self.outcomes[move].merit, reverse=True)

    @cached_property
    def size(self) -> int:
        """How hard the position is, as a number of empty cells or of moves to look ahead."""
        if optional.can_repeat(self.state) and self.solvable:
            lengths = (outcome.plies for outcome in self.outcomes.values())
            return self.outcomes[self.right[0]].plies or max(lengths)
        if marks := optional.cells(self.state):
            return list(marks.values()).count(None)
        return len([*islice(plies(self.state), 1, 200)]) if self.solvable else LONGEST

    def after(self, move: str) -> "TestPosition":
        return TestPosition(self.state.play(self.state.parse(move)), [*self.moves, move])

    def line_after(self, move: str) -> list[str]:
        """Best play until the game ends, chance moves, or the rest is an endless draw."""
        position = self.after(move)
        while mover(position.state) and position.outcomes[position.right[0]].plies:
            position = position.after(position.right[0])
        return position.moves[len(self.moves) + 1 :]


@dataclass(frozen=True)
class TestSet:
    positions: list[TestPosition]  # the simplest first
    whole: bool  # every position of the game

    @property
    def is_solvable(self) -> bool:
        return any(position.solvable for position in self.positions)


@lru_cache(maxsize=4)
def test_set_for(opening: State, seed: int) -> TestSet:
    positions, whole = _nearest_positions(opening)
    if whole and optional.has_chance(opening) and not _is_solvable(opening):
        positions = [TestPosition(one.state, one.moves, solvable=False) for one in positions]
    elif not whole and optional.can_repeat(opening) and _is_solvable(opening):
        positions = random.Random(seed).sample(positions, min(SAMPLE, len(positions)))
    elif not whole:
        positions = _sample(opening, random.Random(seed))
    return TestSet(sorted(positions, key=lambda position: position.size), whole)


def _nearest_positions(opening: State) -> tuple[list[TestPosition], bool]:
    """Return the positions that the fewest moves reach, and whether they are the whole game."""
    positions, seen = [TestPosition(opening, [])], {opening}
    for position in positions:
        state = position.state
        for move in state.legal_moves:
            if (after := state.play(move)) not in seen:
                seen.add(after)
                if not after.is_over:
                    positions.append(TestPosition(after, [*position.moves, state.notation(move)]))
        if len(seen) > SMALL:
            break
    return [position for position in positions if mover(position.state)], len(seen) <= SMALL


def _is_solvable(opening: State) -> bool:
    with suppress(TooLarge):
        return bool(solver.solve(opening))
    return False


def _sample(opening: State, rng: random.Random) -> list[TestPosition]:
    """Return endgames in which the choice matters, and a few earlier positions."""
    found: dict[State, TestPosition] = {}
    first = first_turn(opening)
    early = {first.state: TestPosition(first.state, first.moves, solvable=False)}
    for _ in range(max(8, 8000 // max(80, len(optional.cells(opening))))):
        game = [one for one in _close_game(opening, rng) if mover(one.state)] or [*early.values()]
        if len(early) < 12:
            one = rng.choice(game)
            early.setdefault(one.state, TestPosition(one.state, one.moves, solvable=False))
        for position in reversed(game):
            try:
                solver.solve_afresh(position.state, ENDGAME_VISITS)
            except TooLarge:
                break
            matters = len(position.right) < len(position.outcomes)
            if matters or (position.value < 0 and len(found) < 9):  # a few that are lost, too
                found[position.state] = position
        if len(found) >= ENDGAMES:
            break
    return list((early | found).values())


def _close_game(opening: State, rng: random.Random) -> list[TestPosition]:
    """Play a level game that lasts, so that it reaches an endgame small enough to solve."""
    game, state, moves = [], opening, list[str]()
    while not state.is_over and len(moves) < LONGEST:
        game.append(TestPosition(state, moves))
        legal = list(state.legal_moves)
        some = rng.sample(legal, min(len(legal), 2 + len(legal) // 3, 12))
        options = [(move, state.play(move)) for move in some]
        move, after = min(options, key=lambda pair: (pair[1].is_over, abs(pair[1].evaluate(1))))
        state, moves = after, [*moves, state.notation(move)]
    return game
