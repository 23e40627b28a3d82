"""Which move threw a game away, and what was only bad luck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from noughts.arena.analysis import analyse
from noughts.arena.coach import SECONDS, WORDS, solved
from noughts.core.chance import is_equal
from noughts.core.optional import chances, is_numeric
from noughts.core.solver import Score, brief
from noughts.core.state import State, move_numbers
from noughts.plugins.built_in import ENGINE
from noughts.system.capabilities import can_ask_engine


@dataclass(frozen=True)
class Review:
    text: str
    before: int | None = None  # how many moves had been played before the one at fault


class Change(NamedTuple):
    """What one move did to the game's value for `player`, who made the last choice."""

    number: int  # from 0
    player: int
    before: float
    after: float
    better: list[str]  # nothing, if the move was chance's

    @property
    def loss(self) -> float:
        return 0 if is_equal(self.before, self.after) else self.before - self.after

    def __str__(self) -> str:
        return f"from {brief(Score(self.before, 0))} to {brief(Score(self.after, 0))}"


def review(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> Review:
    """Review a finished game."""
    return (_by_values if is_numeric(states[0]) else _by_results)(states, moves, names)


def last_turn(states: Sequence[State], moves: Sequence[str]) -> str:
    """Judge the previous move of the player to move and its luck, if chance moved recently."""
    me, text = states[-1].player, ""
    for change in _changes(states[-9:], moves[-8:]) if any(map(chances, states[-9:])) else ():
        move = moves[-8:][change.number]
        if change.player == me and change.better:
            verdict = f"a mistake, which took its worth {change}" if change.loss else "a best move"
            return f"Your {move} was {verdict}. {text}".strip()
        if change.player == me and change.loss:
            text = (
                f"Chance then gave {move}: {'bad' if change.loss > 0 else 'good'} luck, {change}."
            )
    return ""


def _changes(states: Sequence[State], moves: Sequence[str]) -> Iterator[Change]:
    """Yield the change that each move made, last move first, while positions can be solved."""
    for number in reversed(range(len(moves))):
        if not (solution := solved(state := states[number])):
            return
        after = next(
            out.value for m, out in solution.outcomes if state.notation(m) == moves[number]
        )
        yield Change(
            number, state.player, solution.value, after, [*map(state.notation, solution.best)]
        )


def _by_values(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> Review:
    """Name the loser's costliest move and worst luck. After a draw, consider both players."""
    changes, winner = list(_changes(states, moves)), states[-1].winner
    numbers = move_numbers(states)[1:]
    who = names[2 - winner] if winner else "Neither player"
    said, at = [f"{who} made {'no' if winner else 'a'} mistake."], None
    if mistakes := [one for one in changes if one.better and one.loss and one.player != winner]:
        worst = max(mistakes, key=lambda one: one.loss)
        played = f"{names[worst.player - 1]} played {moves[(at := worst.number)]}"
        said = [
            f"Move {numbers[at]} cost most: {played}, which took the game's worth {worst}.",
            f"Try {' or '.join(worst.better[:2])}.",
        ]
    if len(changes) < len(moves):
        said.append(f"That is from move {numbers[-len(changes) - 1] + 1} on: before it, the game")
        said.append("is too large to solve.")
    draws = [_for_the_loser(one, winner) for one in changes if not one.better]
    if (luck := max(draws, key=lambda one: one.loss, default=None)) and luck.loss > 0:
        gave = f"after move {numbers[luck.number]} chance gave {moves[luck.number]}"
        said.append(f"The worst luck for {names[luck.player - 1]}: {gave}, {luck}.")
    return Review(" ".join(said), at)


def _for_the_loser(change: Change, winner: int | None) -> Change:
    if change.player != winner:
        return change
    return change._replace(player=3 - change.player, before=-change.before, after=-change.after)


def _by_results(states: Sequence[State], moves: Sequence[str], names: Sequence[str]) -> Review:
    """Name the last move that changed the game's exact result."""
    for index in reversed(range(len(moves))):
        state = states[index]
        value, better = _value_and_best_moves(state)
        result = states[-1].utility(state.player)
        who = f"{names[state.player - 1]} played {moves[index]}"
        if value is None and result < 0 and better and moves[index] not in better:
            lost = f"The game was lost for certain at move {index + 1}, when {who}."
            return Review(f"{lost} The engine prefers {better[0]}.", index)
        if value is None:
            if index + 1 == len(moves):
                return Review("Before the last move, the game is too large to solve.")
            settled = f"The result was settled by move {index + 1}."
            return Review(f"{settled} Before that, the game is too large to solve.")
        if value > result:
            change = f"which turned {WORDS.get(round(value))} into {WORDS.get(round(result))}"
            advice = f"Try {' or '.join(better[:2])}."
            return Review(f"Move {index + 1} threw it away: {who}, {change}. {advice}", index)
    return Review("Nobody threw anything away: this is the result of best play from the start.")


def _value_and_best_moves(state: State) -> tuple[float | None, list[str]]:
    """Return a position's exact value, or None if it is unknown, and the best moves known."""
    if solution := solved(state):
        return solution.value, [*map(state.notation, solution.best)]
    if not can_ask_engine(state):
        return None, []
    found = analyse(state, ENGINE, SECONDS / 3)
    return found.value if found.proven else None, [state.notation(found.move)]
