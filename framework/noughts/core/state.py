"""The base class of a position, and the words that describe a position."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, Any

from noughts.core.display import Shown
from noughts.core.errors import IllegalMove
from noughts.core.layout import as_text, panels
from noughts.core.optional import cells, chances, has_stakes, points, random_move, side_names
from noughts.core.wording import clipped, listed, quoted

Move = Any

WIN = 10**15
"""A score beyond any other. `WIN - n` is drawn as "win in n", and `n - WIN` as "loss in n"."""
LONGEST_SAMPLE = 400  # moves


class _NoChances:
    """The default for `chances`. Only instances have it, so a dataclass may reuse the name."""

    def __get__(self, state: object, owner: type) -> dict[Move, float]:
        if state is None:
            raise AttributeError("chances")
        return {}


class State(Shown):
    """The base class for a position in a game.

    A variant defines `player`, `legal_moves`, `winner` and `play(move)`. It inherits `opponent`,
    `is_over`, `chances` and `utility(player)`. A state never changes. Two states are equal if the
    game continues from both in the same way. Players need not alternate, so read `player` rather
    than counting moves.
    """

    __slots__ = ()

    # Only declared, so that a subclass is free to make each one a field or a property.
    if TYPE_CHECKING:

        @property
        def player(self) -> int:
            """Return the player to move: 1 opens the game, and 2 replies."""

        @property
        def legal_moves(self) -> Sequence[Move]:
            """Return the moves in a stable order. A finished game has none."""

        @property
        def winner(self) -> int | None:
            """Return 1 or 2, or None if the game is unfinished or drawn."""

        @property
        def chances(self) -> Mapping[Move, float]:
            """Return each move's probability if chance moves next, and otherwise nothing."""

    else:
        chances = _NoChances()

    def play(self, move: Move) -> State:
        """Return the position after a move."""
        raise NotImplementedError(f"{type(self).__name__} needs a method play(self, move).")

    @property
    def opponent(self) -> int:
        """Return the player who is not to move."""
        return 3 - self.player

    @property
    def is_over(self) -> bool:
        return self.winner is not None or not self.legal_moves

    def utility(self, player: int) -> float:
        """Return a player's result: 1, -1 or 0, unless the game ends in a score."""
        winner = self.winner
        return 0 if winner is None else 1 if winner == player else -1

    def evaluate(self, player: int) -> float:
        """Return an estimate of how well a player stands, on the scale of `utility`."""
        return 0

    def mark(self, player: int) -> str | None:
        """Return what a player puts on the board, or None if marks belong to nobody."""
        return "X" if player == 1 else "O"

    def notation(self, move: Move) -> str:
        """Return a move as people write it."""
        return str(move)

    def parse(self, text: str) -> Move:
        """Return the legal move that the text names, ignoring case and spaces if possible."""
        if self.is_over:
            raise IllegalMove(f"{clipped(text)!r} comes too late: {ending(self)}.")
        moves = {self.notation(move): move for move in self.legal_moves}
        if text in moves:
            return moves[text]
        alike = [name for name in moves if _normalised(name) == _normalised(text)]
        if len(alike) != 1:
            raise IllegalMove(f"{clipped(text)!r} is not a move here. Moves: {listed(moves)}.")
        return moves[alike[0]]

    def __str__(self) -> str:
        return f"{as_text(self) + _legend(self) if panels(self) else repr(self)}\n{status(self)}"

    def _estimated_stakes(self) -> float:
        """Return half the range of the scores in some random games.

        This is a method so that it runs inside any proxy, where a trace does not record it.
        """
        rng, scores = Random(0), set()
        for _ in range(20):
            state = self
            for _ in range(LONGEST_SAMPLE):
                if state.is_over:
                    scores.add(state.utility(1))
                    break
                state = state.play(random_move(state, rng))
        return 1 if scores <= {1, 0, -1} else (max(scores) - min(scores)) / 2 or 1


def validate_move(state: State, move: Move) -> Move:
    """Return the legal move that `move` is or names, or raise `IllegalMove`."""
    try:
        moves = list(state.legal_moves)
        return moves[moves.index(move)]
    except ValueError:
        pass
    # A variant's own `parse` may fail on text that is no move, or return a move that is not legal.
    try:
        parsed = state.parse(move if isinstance(move, str) else quoted(move))
    except IllegalMove:
        raise
    except (LookupError, ValueError):
        return State.parse(state, str(move))
    return parsed if parsed in moves else State.parse(state, str(move))


def mover(state: State) -> int | None:
    """Return the player who chooses the next move, or None at the end or if chance moves."""
    return None if state.is_over or chances(state) else state.player


def move_numbers(states: Sequence[State]) -> list[int]:
    """Return, for each position of a game, how many moves the players had made before it."""
    return list(accumulate((not chances(state) for state in states[:-1]), initial=0))


def side(state: State, player: int) -> str:
    """Return a name for a player: the one that the game declares, or else their mark."""
    if names := side_names(state):
        return names[player - 1]
    named = panels(state) or has_stakes(state)
    return (state.mark(player) if named else None) or f"Player {player}"


def _legend(state: State) -> str:
    """Return a line that says whose each mark is, if the sides have names."""
    marks, names = (state.mark(1), state.mark(2)), side_names(state)
    if not names or marks == names or {*marks}.isdisjoint(filter(None, cells(state).values())):
        return ""
    return f"\n{marks[0]} is {names[0]}, and {marks[1]} is {names[1]}."


def status(state: State) -> str:
    """Say whose turn it is, or how the game ended."""
    score = running_score(state)
    return f"{_turn_or_result(state)} ({score})" if score else _turn_or_result(state)


def _turn_or_result(state: State) -> str:
    if state.winner is not None:
        margin = state.utility(state.winner)
        return f"{side(state, state.winner)} wins{'' if margin == 1 else f' by {float(margin):g}'}"
    if chances(state):
        return "Chance to move"
    if state.is_over and has_stakes(state):
        return f"A leaf worth {state.utility(1)}"
    return "Draw" if state.is_over else f"{side(state, state.player)} to move"


def running_score(state: State) -> str:
    """Return the score so far as text, which is empty if the game has no `points`."""
    scores = enumerate(points(state) or (), 1)
    return ", ".join(f"{side(state, player)} {score:g}" for player, score in scores)


def described(state: State) -> str:
    """Return the position as text, without saying whose turn it is."""
    return str(state).removesuffix(f"\n{status(state)}")


def ending(state: State) -> str:
    if has_stakes(state) and state.winner is None:
        return "this is a leaf"
    result = "it is a draw" if state.winner is None else f"{side(state, state.winner)} has won"
    return f"the game is over and {result}"


def _normalised(text: str) -> str:
    return "".join(text.split()).casefold()
