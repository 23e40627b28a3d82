"""`noughts history`."""

import json
from datetime import datetime
from typing import Annotated, Any

import typer

from noughts.archive.store import Archive, Filter, Record, Statistic
from noughts.cli.common import Json, print_table
from noughts.core.state import described, move_numbers
from noughts.core.wording import counted, printable

Number = int | None


def history(
    variant: Annotated[str, typer.Option(help="List only games of this variant.")] = "",
    opponent: Annotated[str, typer.Option(help="List only games against this opponent.")] = "",
    result: Annotated[str, typer.Option(help="List only win, draw, loss or unfinished.")] = "",
    limit: Annotated[
        Number,
        typer.Option(min=1, help="The most games to list. The default is 20, or all in JSON."),
    ] = None,
    show: Annotated[Number, typer.Option(metavar="GAME", help="Replay one game.")] = None,
    delete: Annotated[Number, typer.Option(metavar="GAME", help="Delete one game.")] = None,
    as_json: Json = False,
) -> None:
    """List the games that you have played, with statistics."""
    archive, only = Archive(), Filter(variant, opponent, result)
    if delete is not None:
        archive.delete(delete)
        print(json.dumps({"deleted": delete}) if as_json else f"Deleted game {delete}.")
    elif as_json and show is not None:
        print(json.dumps(_fields(archive.record(show))))
    elif as_json:
        print(json.dumps([_fields(record) for record in archive.records(only, limit or -1)]))
    elif show is not None:
        _replay(archive.record(show))
    else:
        _list(archive.records(only, limit or 20), archive.statistics(only), any(only))


def _fields(record: Record) -> dict[str, Any]:
    played = datetime.fromtimestamp(record.played).astimezone().isoformat(timespec="seconds")
    return record.fields | {"id": record.id, "played": played}


def _replay(record: Record) -> None:
    game = record.game
    numbers = move_numbers(states := game.states)
    for at, move in enumerate(game.moves, 1):
        label = f"{numbers[at]}." if numbers[at] > numbers[at - 1] else "Chance gave"
        print(printable(f"{label} {move}\n{described(states[at])}\n"))
    print(game)


def _list(records: list[Record], statistics: list[Statistic], filtered: bool) -> None:
    if not records:
        print("No game matches." if filtered else "No games yet. Start one with `noughts play`.")
        return
    rows = [
        (
            record.id,
            f"{datetime.fromtimestamp(record.played):%Y-%m-%d %H:%M}",
            record.fields["variant"],
            " v ".join(record.fields["players"]),
            record.length,
            record.result,
        )
        for record in records
    ]
    print_table(["Game", "Played", "Variant", "Players", "Moves", "Result"], rows)
    print()
    print_table([name.title() for name in Statistic._fields], statistics)
    total = counted(sum(sum(line[2:]) for line in statistics), "game")
    print(f"\n{total}. To play on from one: noughts play --game GAME [--after MOVES]")
