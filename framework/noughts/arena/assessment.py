"""What each move did to a game's value: exactly near the end, and by a bot's estimate before."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from noughts.arena.analysis import analysis_of
from noughts.arena.coach import solved
from noughts.core.chance import expectation, is_equal
from noughts.core.errors import NoughtsError
from noughts.core.game import is_a_number
from noughts.core.optional import chances, has_chance, has_score
from noughts.core.solver import Score, brief
from noughts.core.state import State
from noughts.loading.bots import BotConfig, config_for
from noughts.plugins.built_in import ALPHA_BETA, ENGINE, EXPECTIMAX, MCTS
from noughts.runners import faults
from noughts.system.capabilities import can_ask_engine


class Worth(NamedTuple):
    value: float  # for player 1
    is_exact: bool
    best: Sequence[str] = ()  # the best moves known


class Change(NamedTuple):
    """What one move did to the game's value for `player`, who made the last choice."""

    number: int  # from 0
    player: int
    before: float
    after: float
    better: Sequence[str]  # nothing, if the move was chance's
    is_exact: bool = True

    @property
    def loss(self) -> float:
        return 0 if is_equal(self.before, self.after) else self.before - self.after

    def __str__(self) -> str:
        return f"from {brief(Score(self.before, 0))} to {brief(Score(self.after, 0))}"


def usual_judge(state: State) -> BotConfig:
    """Return the strongest built-in bot whose values are on the scale of this game's results."""
    if can_ask_engine(state):
        return config_for(ENGINE)
    if type(state).evaluate is State.evaluate or not (has_score(state) or has_chance(state)):
        return config_for(MCTS)
    return config_for(EXPECTIMAX if has_chance(state) else f"{ALPHA_BETA}:order")


def solved_from_the_end(states: Sequence[State]) -> list[Worth]:
    """Return the worths of the game's last positions, as far back as they can be solved."""
    found = []
    for state in reversed(states):
        if not (solution := solved(state)):
            break
        best = [*map(state.notation, solution.best)]
        found.append(Worth(_for_first(state, solution.value), True, best))
    return found[::-1]


def worths_of(
    states: Sequence[State], judge: BotConfig, seconds: float, on_each: Callable[[int], object]
) -> list[Worth]:
    """Return the worth of every position. The judge gets `seconds` for each that is not solved."""
    exact, estimates = solved_from_the_end(states), []
    for number, state in enumerate(states[: len(states) - len(exact)], 1):
        estimates.append(_estimate(state, judge, seconds))
        on_each(number)
    return estimates + exact


def _estimate(state: State, judge: BotConfig, seconds: float) -> Worth:
    if state.is_over:
        return Worth(state.utility(1), True)
    if odds := chances(state):
        worths = {move: _estimate(state.play(move), judge, seconds / len(odds)) for move in odds}
        return Worth(expectation((odds[move], worths[move].value) for move in odds), False)
    with faults.as_errors(judge.name):
        found = analysis_of(state, judge, seconds, seed=0)
    if not is_a_number(found.value):
        raise NoughtsError(
            f"{judge.name} reports no value, so it cannot review a game. Use a bot that calls "
            f"turn.report(value=...), such as {ENGINE} or {MCTS}."
        )
    return Worth(_for_first(state, found.value), bool(found.proven), [state.notation(found.move)])


def _for_first(state: State, value: float) -> float:
    return float(value if state.player == 1 else -value) + 0


def changes(
    states: Sequence[State], moves: Sequence[str], worths: Sequence[Worth]
) -> Iterator[Change]:
    """Yield the change that each move made, for as many of the last positions as have a worth."""
    for number, (before, after) in enumerate(pairwise(worths), len(states) - len(worths)):
        old, new = (_for_first(states[number], one.value) for one in (before, after))
        # A move that the judge would have played costs nothing, even if its estimate then drifts.
        new = old if moves[number] in before.best else new
        is_exact = before.is_exact and after.is_exact
        yield Change(number, states[number].player, old, new, before.best, is_exact)
