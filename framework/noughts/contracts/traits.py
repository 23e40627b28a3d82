"""The contract for a game's traits: what the game declares must agree with how it plays."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from noughts.core import optional
from noughts.core.optional import as_declared
from noughts.core.state import Move, State, mover

Game = Sequence[State]  # every position, from the opening on
_SIGNS = {
    "has_chance": "a move by chance",
    "has_score": "a result other than 1, 0 or -1",
    "has_extra_turns": "a player who moves twice in a row",
    "can_repeat": "a position that comes round again",
}


def _shown_by(game: Game) -> dict[str, bool]:
    """Return for each trait whether this game shows it."""
    movers = filter(None, map(mover, game))
    return {
        "has_chance": any(map(optional.chances, game)),
        "has_score": game[-1].is_over and game[-1].utility(1) not in (1, 0, -1),
        "has_extra_turns": any(one == other for one, other in pairwise(movers)),
        "can_repeat": len(set(game)) < len(game),
    }


def faults_of_game(game: Game) -> Iterator[str]:
    for name in optional.TRAITS:
        if callable(declared := as_declared(game[0], name)):
            yield f"{name} is True or False. As a method, it needs @property above it."
        elif isinstance(declared, bool) and any(as_declared(s, name) != declared for s in game):
            yield f"{name} changes during play. It describes the whole game, not one position."
    for name, is_shown in _shown_by(game).items():
        may_be_left_out = name == "has_extra_turns" and as_declared(game[0], name) is not False
        if is_shown and not may_be_left_out and not getattr(optional, name)(game[0]):
            yield f"{name} must be True, because this game has {_SIGNS[name]}."


def advice(games: Sequence[Game]) -> Iterator[str]:
    """Yield a question for each trait that no game showed. Random play cannot disprove a trait."""
    shown = [_shown_by(game) for game in games]
    for name, sign in _SIGNS.items():
        if getattr(optional, name)(games[0][0]) and not any(one[name] for one in shown):
            yield f"No game had {sign}. Should the state declare {name} = False?"


def faults_of_lines(state: State, move: Move, after: State) -> Iterator[str]:
    """Yield each way in which a move breaks the declaration `is_game_of_lines`."""
    if as_declared(state, "is_game_of_lines") is not True:
        return
    cell, mark, cells = state.notation(move), state.mark(state.player), optional.cells(after)
    lines = optional.lines(state)
    fills = any(cell in line and all(cells[name] == mark for name in line) for line in lines)
    free = {name for name, held in cells.items() if not held}
    rules = {
        "the state has lines": bool(lines),
        "each player has a different mark": mark not in (None, state.mark(state.opponent)),
        "a move marks the cell that it names": cells == {**optional.cells(state), cell: mark},
        "filling a line is the one way to win": after.winner == (state.player if fills else None),
        "every free cell is a move": fills or {*map(after.notation, after.legal_moves)} == free,
        "the players take turns": after.is_over or mover(after) == state.opponent,
    }
    for rule, holds in rules.items():
        if not holds:
            yield f"is_game_of_lines promises that {rule}, but that fails for the move {cell}."
