"""What is said of a game in progress, in the same words in a terminal and on a board."""

from noughts.arena.table import Seat, Table
from noughts.core.game import headline
from noughts.core.layout import panels

YOU = "You"


def mark_of(table: Table, player: int) -> str | None:
    return table.state.mark(player) if panels(table.state) else None


def last_move(table: Table) -> str:
    if not table.moves:
        return ""
    return f"{table.seat(table.states[-2].player).name} played {table.moves[-1]}."


def situation(table: Table) -> str:
    """Whose turn it is, or the result."""
    state, mover = table.state, table.mover
    if mover:
        mark = mark_of(table, state.player)
        owner = "Your" if mover.name == YOU else f"{mover.name}'s"
        return f"{owner} turn{f' ({mark})' if mark else ''}."
    if table.forfeited:
        return headline(table.forfeited)
    if state.winner is None:
        return "It is a draw."
    winner, loser = table.seat(state.winner), table.seat(3 - state.winner)
    if mark := mark_of(table, state.winner):
        return f"{mark} wins: {_within(winner)} beat {_within(loser)}."
    return f"{winner.name} {'win' if winner.name == YOU else 'wins'} against {_within(loser)}."


def _within(seat: Seat) -> str:
    return "you" if seat.name == YOU else seat.name
