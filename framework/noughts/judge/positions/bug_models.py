"""Mistakes that change what a search believes, each as a model that predicts a bot's moves.

A model knows only wins, draws and losses, so it holds for any scale of scores, any order of moves,
any way of breaking ties, and with or without pruning.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf

from noughts.core import optional
from noughts.core.state import State
from noughts.judge.positions.quiz import Answer
from noughts.judge.positions.test_set import TestPosition

Choice = Callable[[list[float]], float]


@dataclass
class BugModel:
    mistake: str
    floor: float = -inf  # where MAX's best value starts
    ceiling: float = inf  # and MIN's
    root_floor: bool = False  # at the root too, so that it may find no move at all
    full_is_draw: bool = False
    scores_for: int | None = None
    maximises_for: int | None = None  # below the root
    scores_for_mover: bool = False  # whoever would be next, in a finished game
    mine: Choice = max  # how it chooses on its own turns, below the root
    theirs: Choice = min
    depth: float = inf
    _values: dict[tuple[State, int, float], float] = field(default_factory=dict)

    def value(self, state: State, me: int, depth: float) -> float:
        key = state, me, depth
        if key not in self._values:
            if state.is_over:
                viewer = state.player if self.scores_for_mover else self.scores_for or me
                full = self.full_is_draw and None not in optional.cells(state).values()
                value = 0 if full else state.utility(viewer)
            elif depth <= 0:
                value = 0
            else:
                values = [self.value(state.play(m), me, depth - 1) for m in state.legal_moves]
                maximising = state.player == (self.maximises_for or me)
                value = (self.mine if maximising else self.theirs)(values)
                value = max(self.floor, value) if maximising else min(self.ceiling, value)
            self._values[key] = value
        return self._values[key]

    def choices(self, position: TestPosition) -> list[str | None]:
        """The moves that it might play, with None for no move."""
        state = position.state
        values = {
            state.notation(move): self.value(state.play(move), state.player, self.depth - 1)
            for move in state.legal_moves
        }
        best, moves = max(values.values()), list(values)
        if self.root_floor and best <= 0:  # it is left with whatever its best move started as
            return [moves[0], None, moves[-1]]
        return [move for move in moves if values[move] == best]

    def fit(self, answers: Sequence[Answer]) -> float:
        """The share of answers that it predicts; 0 unless it explains all the failures."""
        failures = explained = agreed = 0
        foreseen = [0, 0]  # the failures when ties go to the first move, and to the last
        for answer in answers:
            choices, failed = self.choices(answer.position), answer.wrong or not answer.move
            agreed += answer.move in choices
            failures += failed
            explained += failed and answer.move in choices
            for end in (0, -1):
                foreseen[end] += choices[end] not in answer.position.right
        enough = failures >= max(3, 0.5 * min(foreseen))
        return agreed / len(answers) if enough and explained >= 0.99 * failures else 0


def models() -> Iterator[BugModel]:
    for floor, ceiling in [(0, 0), (0, inf), (-inf, 0), (-inf, inf)]:
        yield BugModel("best-starts-at-zero", floor, ceiling, root_floor=True)
        if 0 in (floor, ceiling):
            yield BugModel("best-starts-at-zero", floor, ceiling)
    yield BugModel("draw-before-win", full_is_draw=True)
    for player in (1, 2):
        yield BugModel("wrong-side", scores_for=player)
        yield BugModel("wrong-side", scores_for=player, maximises_for=player)


def hinted_models() -> Iterator[BugModel]:
    """Common, but with no name in a report: each gets just its hint."""
    yield BugModel("scores-for-the-mover", scores_for_mover=True)
    yield BugModel("scores-for-the-mover", scores_for_mover=True, theirs=max)
    yield BugModel("max-and-min", mine=min, theirs=max)
    yield BugModel("max-and-min", theirs=max)
    yield BugModel("max-and-min", mine=min)
