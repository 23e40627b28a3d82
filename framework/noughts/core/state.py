"""A position in a game: all that a variant gives and a bot needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from noughts.core.display import Shown
from noughts.core.errors import IllegalMove
from noughts.core.layout import as_text, panels
from noughts.core.optional import has_score
from noughts.core.wording import clipped, listed, quoted

Move = Any

WIN = 10**15
"""A score beyond any other. `WIN - n` is drawn as "win in n", and `n - WIN` as "loss in n"."""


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
        """The result for a player: 1 for a win, -1 for a loss, otherwise 0."""
        winner = self.winner
        return 0 if winner is None else 1 if winner == player else -1

    def evaluate(self, player: int) -> float:
        """A guess at how well a player stands, strictly between -1 and 1."""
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


def side(state: State, player: int) -> str:
    """What to call a player: their mark where the board shows one."""
    named = panels(state) or has_score(state)
    return (state.mark(player) if named else None) or f"Player {player}"


def status(state: State) -> str:
    """Whose turn it is, or how the game ended."""
    if state.winner is not None:
        return f"{side(state, state.winner)} wins"
    if state.is_over and has_score(state):
        return f"A leaf worth {state.utility(1)}"
    return "Draw" if state.is_over else f"{side(state, state.player)} to move"


def described(state: State) -> str:
    """The position as text, without whose turn it is."""
    return str(state).removesuffix(f"\n{status(state)}")


def ending(state: State) -> str:
    if has_score(state) and state.winner is None:
        return "this is a leaf"
    result = "it is a draw" if state.winner is None else f"{side(state, state.winner)} has won"
    return f"the game is over and {result}"


def _loosely(text: str) -> str:
    return "".join(text.split()).casefold()
