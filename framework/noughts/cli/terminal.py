"""`noughts play`: a game in a terminal."""

import sys
from bisect import bisect_right
from typing import Annotated

import typer

from noughts.archive.store import Archive
from noughts.arena import commentary
from noughts.arena.seating import PERSON, new_table, play_on, seats_for
from noughts.arena.table import MoveRequest, Table
from noughts.cli.common import GameClock
from noughts.core import layout
from noughts.core.errors import NoughtsError
from noughts.core.state import described, move_numbers, mover, running_score
from noughts.core.time_control import TimeControl
from noughts.core.wording import listed, printable
from noughts.plugins.built_in import MEDIUM
from noughts.runners import faults
from noughts.runners.runner import Clock

COMMANDS = "undo, redo, restart, help or quit"


def play(
    variant: Annotated[str, typer.Argument(help="The game. The default is classic.")] = "",
    bot: Annotated[str, typer.Argument(help="A bot, or person. The default is medium.")] = "",
    bot_opens: Annotated[bool, typer.Option("--bot-opens", help="Let the bot move first.")] = False,
    seed: Annotated[
        int | None, typer.Option(help="The random seed. The same seed repeats a run.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Resume your last unfinished game.")
    ] = False,
    game: Annotated[
        int | None, typer.Option(help="Continue this game from `noughts history`.")
    ] = None,
    after: Annotated[
        int | None, typer.Option(min=0, help="With --game, continue after this many moves.")
    ] = None,
    clock: GameClock = None,
) -> None:
    """Play in the terminal. Every move is saved as it is made."""
    archive = Archive()
    if resume or game is not None:
        if variant or bot_opens or clock:
            raise NoughtsError(
                "A stored game has its own variant, players and clock, so name none."
            )
        table = _stored(archive, game, after)
    elif after is not None:
        raise NoughtsError("--after needs --game, with a number from `noughts history`.")
    else:
        seats, control = seats_for(PERSON, bot or MEDIUM), TimeControl.read(clock)
        table = new_table(variant, seats, bot_opens, seed, archive, control)
    _say(f"{table.setup.spec}: {table.setup.rules}\nType a move, or {COMMANDS}.")
    if table.moves and not table.can_undo:
        _say(commentary.last_move(table))
    warned = False
    while True:
        while request := table.request():
            _let_bot_move(table, request)
        if archive.warning and not warned:
            print(printable(archive.warning), file=sys.stderr)
            warned = True
        _draw(table)
        if not _let_person_act(table):
            return


def _stored(archive: Archive, number: int | None, moves: int | None) -> Table:
    record = archive.unfinished() if number is None else archive.record(number)
    if record is None:
        raise NoughtsError(archive.warning or "There is no unfinished game to resume.")
    if moves is not None:  # add chance's moves, which a person does not count
        moves = bisect_right(move_numbers(record.game.states), moves) - 1
    table, remark = play_on(record, archive, moves)
    if remark:
        _say(remark)
    return table


def _let_bot_move(table: Table, request: MoveRequest) -> None:
    with faults.as_errors(request.runner.name):
        request.prepare()
        try:
            table.answer(request, request.think(Clock()))
        except faults.Fault as fault:
            if not fault.flag_fell:
                raise
            return table.lose_on_time(fault.details)
    return _say(commentary.last_move(table))


def _let_person_act(table: Table) -> bool:
    """Prompt until the person changes the table. Return False if they quit."""
    commands = {"undo": table.undo, "redo": table.redo, "restart": table.restart}
    moves = [table.state.notation(move) for move in table.state.legal_moves]
    while True:
        try:
            typed = input("> ").strip()
        except EOFError:
            print()
            return False
        word = "" if typed in moves else typed.lower()
        try:
            if word in ("quit", "q", "exit"):
                return False
            if word in ("help", "?") or not typed:
                _say(f"{table.setup.rules}\nMoves: {listed(moves) or 'none'}. Or {COMMANDS}.")
                continue
            if word in commands:
                commands[word]()
            else:
                _play(table, typed)
            return True
        except NoughtsError as error:
            _say(str(error))


def _play(table: Table, move: str) -> None:
    """Play a person's move, and announce it only if chance moved or the person moves again."""
    before, moves = table.state, len(table.moves)
    table.play(move)
    if len(table.moves) > moves + 1 or (table.mover and mover(table.state) == before.player):
        _say(commentary.last_move(table))


def _draw(table: Table) -> None:
    state = table.state
    board = printable(described(state))
    if layout.panels(state):
        for mark, colour in (("X", "bright_blue"), ("O", "yellow")):
            board = board.replace(mark, typer.style(mark, fg=colour, bold=True))
    typer.echo(f"\n{board}\n")
    if running := running_score(state):
        _say(f"Points: {running}.")
    if table.control:
        _say(
            ", ".join(f"{table.seat(n).name} {table.time_left(n):.1f} s" for n in (1, 2)) + " left."
        )
    _say(commentary.situation(table))
    if not table.mover:
        score = [f"{seat.name} {table.score[seat]}" for seat in table.seats]
        _say(f"Score: {', '.join(score)}, draws {table.score[None]}. Type restart, undo or quit.")
    elif layout.kind(state) in (None, "boards"):  # the picture does not show what may be played
        _say(f"Moves: {listed(map(state.notation, state.legal_moves))}")


def _say(text: str) -> None:
    print(printable(text), flush=True)
