"""A position in a game: all that a variant gives and a bot needs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from noughts.core.display import Shown
from noughts.core.errors import IllegalMove
from noughts.core.layout import as_text, panels
from noughts.core.optional import chances, has_stakes, points, random_move
from noughts.core.wording import clipped, listed, quoted

Move = Any

WIN = 10**15
"""A score beyond any other. `WIN - n` is drawn as "win in n", and `n - WIN` as "loss in n"."""
LONGEST_SAMPLE = 400  # moves


class _NoChances:
    """The default for `chances`. A class lacks it, so a dataclass may have a field of that name."""

    def __get__(self, state: object, owner: type) -> dict[Move, float]:
        if state is None:
            raise AttributeError("chances")
        return {}


class State(Shown):
    """A position. It never changes, and equals any other from which the game goes on the same.

    A variant gives `player`, `legal_moves`, `winner` and `play`; the rest follows from those.
    Players need not take turns, so ask `player` rather than counting moves.
    """

    __slots__ = ()

    # Only declared, so that a subclass is free to make each one a field or a property.
    if TYPE_CHECKING:

        @property
        def player(self) -> int:
            """Who is to move: 1 opens the game, 2 replies."""

        @property
        def legal_moves(self) -> Sequence[Move]:
            """The moves in a stable order; empty once the game is over."""

        @property
        def winner(self) -> int | None:
            """1 or 2; None while playing or when drawn."""

        @property
        def chances(self) -> Mapping[Move, float]:
            """Where chance moves next, each move's probability; where a player does, nothing."""

    else:
        chances = _NoChances()

    def play(self, move: Move) -> State:
        """The position after a move."""
        raise NotImplementedError(f"{type(self).__name__} needs a method play(self, move).")

    @property
    def opponent(self) -> int:
        """The player who is not to move."""
        return 3 - self.player

    @property
    def is_over(self) -> bool:
        return self.winner is not None or not self.legal_moves

    def utility(self, player: int) -> float:
        """The result for a player: 1, -1 or 0, unless the game ends in a score."""
        winner = self.winner
        return 0 if winner is None else 1 if winner == player else -1

    def evaluate(self, player: int) -> float:
        """A guess at how well a player stands, on the scale of `utility`."""
        return 0

    def mark(self, player: int) -> str | None:
        """What a player puts on the board, or None where marks belong to nobody."""
        return "X" if player == 1 else "O"

    def notation(self, move: Move) -> str:
        """A move as people write it."""
        return str(move)

    def parse(self, text: str) -> Move:
        """The legal move that the text names. Case and spaces count only where they must."""
        if self.is_over:
            raise IllegalMove(f"{clipped(text)!r} comes too late: {ending(self)}.")
        moves = {self.notation(move): move for move in self.legal_moves}
        if text in moves:
            return moves[text]
        alike = [name for name in moves if _loosely(name) == _loosely(text)]
        if len(alike) != 1:
            raise IllegalMove(f"{clipped(text)!r} is not a move here. Moves: {listed(moves)}.")
        return moves[alike[0]]

    def __str__(self) -> str:
        return f"{as_text(self) if panels(self) else repr(self)}\n{status(self)}"

    def _random_games(self, count: int) -> Iterator[State]:
        """Their positions. As a method it runs behind any proxy, so a trace does not see it."""
        rng = Random(0)
        for _ in range(count):
            yield (state := self)
            for _ in range(LONGEST_SAMPLE):
                if state.is_over:
                    break
                yield (state := state.play(random_move(state, rng)))

    def _results(self) -> set[float]:
        """The utilities in which some random games end, if it has a `utility` of its own."""
        games = self._random_games(0 if type(self).utility is State.utility else 20)
        return {state.utility(1) for state in games if state.is_over}


def validate_move(state: State, move: Move) -> Move:
    """The legal move that `move` is or names; otherwise raises `IllegalMove`."""
    try:
        moves = list(state.legal_moves)
        return moves[moves.index(move)]
    except ValueError:
        pass
    parsed = state.parse(move if isinstance(move, str) else quoted(move))
    # A variant's own `parse` may be as trusting as `int`.
    return parsed if parsed in moves else State.parse(state, str(move))


def mover(state: State) -> int | None:
    """The player who is to choose a move, if there is one."""
    return None if state.is_over or chances(state) else state.player


def side(state: State, player: int) -> str:
    """What to call a player: their mark where the board shows one."""
    named = panels(state) or has_stakes(state)
    return (state.mark(player) if named else None) or f"Player {player}"


def status(state: State) -> str:
    """Whose turn it is, or how the game ended."""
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
    """Empty for a game without one."""
    scores = enumerate(points(state) or (), 1)
    return ", ".join(f"{side(state, player)} {score:g}" for player, score in scores)


def described(state: State) -> str:
    """The position as text, without whose turn it is."""
    return str(state).removesuffix(f"\n{status(state)}")


def ending(state: State) -> str:
    if has_stakes(state) and state.winner is None:
        return "this is a leaf"
    result = "it is a draw" if state.winner is None else f"{side(state, state.winner)} has won"
    return f"the game is over and {result}"


def _loosely(text: str) -> str:
    return "".join(text.split()).casefold()
