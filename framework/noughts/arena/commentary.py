"""Commentary on a game in progress, shared by the terminal and the board."""

from itertools import count

from noughts.arena.table import Seat, Table
from noughts.core import placement
from noughts.core.game import headline
from noughts.core.layout import panels
from noughts.core.optional import cells, chances, side_names
from noughts.core.state import State, mover, side
from noughts.core.wording import listed
from noughts.plugins.specs import fold

YOU = "You"


def _side_of(state: State, player: int) -> str | None:
    """Return the name or the mark of a player's side, if it has one."""
    return (
        side(state, player) if side_names(state) or (panels(state) and state.mark(player)) else None
    )


def last_move(table: Table) -> str:
    """Describe the last player's move, with what chance did next and any extra turn."""
    chosen = [number for number, state in enumerate(table.states[:-1]) if mover(state)]
    if not chosen:
        return f"Chance began with {' '.join(table.moves)}." if table.moves else ""
    return _describe_move(table, chosen[-1])


def last_moves(table: Table) -> str:
    """Describe the last move, after the person's own last move if chance followed that."""
    chosen = [number for number, state in enumerate(table.states[:-1]) if mover(state)]
    own = [n for n in chosen if not table.seat(table.states[n].player).config][-1:]
    chance_followed = own and own[0] != chosen[-1] and chances(table.states[own[0] + 1])
    return (
        f"{_describe_move(table, own[0])} {last_move(table)}"
        if chance_followed
        else last_move(table)
    )


def _describe_move(table: Table, number: int) -> str:
    before, move = table.states[number], table.moves[number]
    end = next(n for n in count(number + 1) if not chances(table.states[n]))
    after, drawn = table.states[end], table.moves[number + 1 : end]
    seat = table.seat(before.player)
    text = f"{seat.name} passed" if fold(move) == "pass" else f"{seat.name} played {move}"
    taken = placement.taken(before, move, table.states[number + 1])
    for verb, names in zip(("capturing", "flipping"), taken, strict=True):
        text += f", {verb} {listed(names, ' ')}" if names else ""
    if drawn and {move, drawn[-1]} <= cells(after).keys():
        fell = "it landed there" if drawn[-1] == move else f"it fell on {drawn[-1]}"
        text = f"{seat.name} aimed at {move}, and {fell}"
    elif drawn:
        text += f", and chance gave {' '.join(drawn)}"
    if mover(after) == before.player:
        text += f", and {'move' if seat.name == YOU else 'moves'} again"
    return f"{text}."


def situation(table: Table) -> str:
    """Say whose turn it is, or give the result."""
    state, seat = table.state, table.mover
    if seat:
        mark = _side_of(state, state.player)
        owner = "Your" if seat.name == YOU else f"{seat.name}'s"
        return f"{owner} turn{f' ({mark})' if mark else ''}."
    if table.forfeited:
        return headline(table.forfeited)
    if state.winner is None:
        return "It is a draw."
    winner, loser = table.seat(state.winner), table.seat(3 - state.winner)
    by = "" if (margin := state.utility(state.winner)) == 1 else f" by {float(margin):g}"
    if mark := _side_of(state, state.winner):
        return f"{mark} wins{by}: {_mid_sentence(winner)} beat {_mid_sentence(loser)}."
    wins = "win" if winner.name == YOU else "wins"
    return f"{winner.name} {wins}{by} against {_mid_sentence(loser)}."


def _mid_sentence(seat: Seat) -> str:
    return "you" if seat.name == YOU else seat.name
