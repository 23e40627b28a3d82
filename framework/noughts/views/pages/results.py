"""Writes the files that a tournament publishes: `standings.csv` and `index.html`."""

from contextlib import suppress
from dataclasses import astuple, fields
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import Any

from noughts.board import scene
from noughts.core import csv_files, layout, optional, placement
from noughts.core.errors import NoughtsError
from noughts.core.game import Game
from noughts.core.state import described, running_score
from noughts.tournaments.standings import Standing, TournamentResult, points_taken
from noughts.views.pages import rendering


def publish(result: TournamentResult, folder: Path) -> None:
    headings = [column.name for column in fields(Standing)]
    csv_files.write(folder / "standings.csv", headings, map(astuple, result.standings))
    names = [standing.name for standing in result.standings]
    numbers = {name: number for number, name in enumerate(names)}
    no_moves: dict[str, Any] = {"choices": {}, "routes": {}, "buttons": [], "legal": []}
    data = {
        "names": names,
        "opening": {**scene.of_position([result.games[0].opening]), **no_moves},
        "games": [[*map(numbers.get, game.players), *_replay(game)] for game in result.games],
    }
    page = rendering.render(
        "tournament.html", result=result, points=points_taken(result.games), data=data
    )
    rendering.write(folder / "index.html", page)


def publish_so_far(result: TournamentResult, total: int, is_running: bool) -> None:
    """Write a page of the standings so far, which reloads itself until the tournament ends."""
    assert result.folder
    with suppress(NoughtsError, OSError):  # on Windows, a browser may have the file open
        now = f"{datetime.now():%H:%M:%S}"
        page = rendering.render(
            "running.html", result=result, total=total, is_running=is_running, now=now
        )
        rendering.write(result.folder / "index.html", page)


def _replay(game: Game) -> list[Any]:
    """Return a game as the change made by each move, since the page does not know the rules."""
    states = game.states
    placed = [(move.partition("="), state) for move, state in zip(game.moves, states, strict=False)]
    marks = {cell: mark or state.mark(state.player) or "" for (cell, _, mark), state in placed}
    simple = (
        len(marks) == len(game.moves)
        and all(len(mark) == 1 for mark in marks.values())
        and {**optional.cells(states[0]), **marks} == optional.cells(states[-1])
    )
    changes: dict[int, dict[str, Any]] = {}
    owners = optional.owners(states[0])
    for number, (before, after) in enumerate(pairwise(states), 1):
        change: dict[str, Any] = {}
        if not layout.kind(after):
            change["text"] = described(after)
        elif not simple:
            cells = optional.cells(after)
            change["cells"] = {
                name: cells[name] and str(cells[name]) for name in placement.changed(before, after)
            }
            if cell := placement.source(before, game.moves[number - 1]):
                change["source"] = cell
            if (shapes := optional.cell_shapes(after)) != optional.cell_shapes(before):
                change["shapes"] = shapes
        if (now := optional.owners(after)) != owners:
            change["owners"] = owners = now
        if score := running_score(after):
            change["points"] = score
        if not simple and (cell := placement.aimed(states[: number + 1], game.moves[:number])):
            change["aimed"] = cell
        if optional.chances(before):
            change["byChance"] = True
        if change:
            changes[number] = change
    line = list(placement.winning_line(states[-1]))
    moves = "|".join(game.moves) if simple else game.moves
    return [game.winner, game.reason or "", moves, "".join(marks.values()) * simple, changes, line]
