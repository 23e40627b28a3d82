"""The public calls that make a position from what people type, and solve it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from noughts.core import solver
from noughts.core.arguments import checked
from noughts.core.errors import IllegalMove, NoughtsError
from noughts.core.optional import cells
from noughts.core.state import Move, State, validate_move
from noughts.loading import lineage
from noughts.loading.variants import VariantLike, require_unfinished, set_up
from noughts.plugins.built_in import CLASSIC

_MOVE = re.compile(
    r"\([^()]*\)|(?:\([^()]*\)|[^\s,])+"
)  # a move in brackets may hold spaces and commas


@checked
def position(
    variant: VariantLike = CLASSIC,
    *,
    board: str | Sequence[Any] | None = None,
    moves: str | Iterable[Move] | None = None,
) -> State:
    """Return a position, as a `State`.

    Args:
        variant: The game.
        board: A board to start from: text such as "XO./.X./...", or a list. `ultimate` does not
            take one.
        moves: Moves to play: text such as "b2 a1", or a list.
    """
    setup = set_up(variant)
    state = setup.opening if board is None else setup.at(board).opening
    if isinstance(moves, str):
        moves = _split(moves, state)
    elif not isinstance(moves, Iterable | None):
        raise NoughtsError(f"moves is text such as 'b2 a1', or a list, not {moves!r}.")
    start, played = lineage.of(state), list[str]()
    for number, move in enumerate(() if moves is None else moves, 1):
        try:
            played.append(state.notation(legal := validate_move(state, move)))
            state = state.play(legal)
        except IllegalMove as error:
            raise IllegalMove(f"Move {number}: {error}") from None
    return lineage.remember(state, start.then(played))


def _split(text: str, state: State) -> Iterator[str]:
    """Yield the moves in a text. A comma separates two moves, unless it is part of a legal one."""
    text = re.sub(r"\s*=\s*", "=", text)
    while found := _MOVE.search(text):
        word = text[found.start() :].split()[0]
        yield (move := word if word in map(state.notation, state.legal_moves) else found[0])
        state, text = state.play(validate_move(state, move)), text[found.start() + len(move) :]


@checked
def solve(state: VariantLike, limit: int = solver.LIMIT) -> solver.Solution:
    """Find the exact result of a position with best play.

    Args:
        state: A position, or a variant for its opening.
        limit: The most positions to visit. A larger game raises `TooLarge`.

    Returns:
        The `value` for the player to move, the `best` moves, the number of `plies` left, and the
        `outcomes` of all moves. In a game with chance, `value` is the expected value, and `plies`
        is the length of the likeliest game. In a game that can repeat, endless play is a draw, and
        a draw has no `plies`.
    """
    return solver.solve(state if isinstance(state, State) else set_up(state).opening, limit)


@checked
def best_move(board: str | Sequence[Any], mark: str | None = None) -> int:
    """Return the index, from 0 to 8, of a best move on a classic board.

    Args:
        board: Text such as "XO./.X./...", or a list of the cells.
        mark: The player to move, "X" or "O". By default, the number of marks decides.
    """
    state = _classic(board)
    if mark is not None:
        wanted = str(mark).strip().upper().replace("0", "O")
        if wanted not in ("X", "O"):
            raise NoughtsError(f"The mark to play is 'X' or 'O', not {mark!r}.")
        if state.player == 1 and not state.is_over:  # level counts: either may have opened
            state = position(f"{CLASSIC}:first={wanted}", board=board)
        if not state.is_over and state.mark(state.player) != wanted:
            raise NoughtsError(f"It is not {wanted}'s turn: the counts show {wanted} a mark ahead.")
    move, _ = max(solver.solve(require_unfinished(state)).outcomes, key=lambda pair: pair[1].merit)
    return list(cells(state)).index(move)


@checked
def winning_mark(board: str | Sequence[Any]) -> str | None:
    """Return "X" or "O" if that mark has a line on the classic `board`, and otherwise None."""
    state = _classic(board)
    return None if state.winner is None else state.mark(state.winner)


def _classic(board: str | Sequence[Any]) -> State:
    if board is None:
        raise NoughtsError("A board is text such as 'XO./.X./...' or a list, not None.")
    try:
        return position(CLASSIC, board=board)
    except NoughtsError as error:
        try:
            return position(f"{CLASSIC}:first=O", board=board)
        except NoughtsError:
            raise error from None
