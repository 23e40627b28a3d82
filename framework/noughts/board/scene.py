"""Converts a table to a scene: the plain data that the board's script draws."""

from collections import Counter
from collections.abc import Mapping, Sequence

from noughts.arena import commentary
from noughts.arena.table import Table
from noughts.board.scene_fields import Panel, Player, PositionScene, Preferences, Scene, Side
from noughts.core import layout, optional, placement
from noughts.core.state import State, described, running_score, side

PREFERENCES = Preferences(theme="plain", sound=False, coach=False)  # until a player chooses


def of_position(states: Sequence[State], moves: Sequence[str] = ()) -> PositionScene:
    """Return the scene of the last state. A move that has no cell of its own gets a button."""
    state, shapes = states[-1], optional.cell_shapes(states[-1])
    places = placement.places(state)
    routes = {move: steps for move, steps in placement.routes(state).items() if len(steps) > 1}
    starts = {steps[0] for steps in routes.values()}
    routes |= {move: [cell] for move, (cell, _) in places.items() if cell in starts}
    sharers = Counter(places.values())
    choices: dict[str, dict[str, str]] = {}
    buttons = []
    for move in map(state.notation, state.legal_moves):
        if move in routes:
            continue
        if move in places and sharers[places[move]] == 1:
            cell, mark = places[move]
            choices.setdefault(cell, {})[str(mark or "")] = move
        else:
            buttons.append(move)
    panels, earlier = layout.panels(state), optional.cells(states[-2] if moves else state)
    last = placement.changed(states[-2], state) if len(states) > 1 else []
    return {
        "kind": layout.kind(state),
        "panels": [[_panel(grid, shapes) for grid in band] for band in panels],
        "marks": {cell: str(mark) for cell, mark in optional.cells(state).items() if mark},
        "owners": list(optional.owners(state)),
        "text": "" if panels else described(state),
        "choices": choices,
        "aliases": _aliases(state, choices),
        "routes": routes,
        "buttons": buttons,
        "legal": placement.worth_marking(state),
        "sides": _sides(state),
        "shapes": {cell: str(shape) for cell, shape in shapes.items()},
        "points": running_score(state),
        "aimed": placement.aimed(states, moves),
        "last": last,
        "was": {cell: str(earlier[cell]) for cell in last if earlier.get(cell)},
        "source": placement.source(states[-2], moves[-1]) if moves else "",
        "line": list(placement.winning_line(state)),
    }


def _sides(state: State) -> dict[str, Side]:
    colours = optional.side_colours(state) or ("", "")
    return {
        mark: {"name": side(state, player), "colour": colours[player - 1]}
        for player in (1, 2)
        if (mark := state.mark(player))
    }


def _panel(grid: layout.Grid, shapes: Mapping[str, str]) -> Panel:
    thin = layout.thin_tracks(grid, shapes)
    return {"rows": grid, "headings": layout.headings(grid), "thin": thin}


def _aliases(state: State, choices: dict[str, dict[str, str]]) -> dict[str, str]:
    """Map each empty cell of a column to the cell where a mark dropped in that column lands."""
    marks = optional.cells(state)
    named = any(
        move.partition("=")[0] in marks for moves in choices.values() for move in moves.values()
    )
    if named or placement.routes(state) or layout.kind(state) != "grid":
        return {}
    aliases: dict[str, str] = {}
    for column in zip(*layout.panels(state)[0][0], strict=False):
        if len(targets := [name for name in column if name in choices]) == 1:
            aliases |= {name: targets[0] for name in column if not marks.get(name)}
    return aliases


def of_table(table: Table) -> Scene:
    score, mover, state = table.score, table.mover, table.state
    has_board = bool(layout.panels(state))
    players: list[Player] = [
        {
            "name": seat.name,
            "mark": state.mark(1 if index == table.opener else 2) if has_board else None,
            "score": score[seat],
            "moving": seat is mover,
        }
        for index, seat in enumerate(table.seats)
    ]
    for player in (1, 2) if table.control else ():
        shown = players[table.seats.index(table.seat(player))]
        shown["clock"] = table.time_left(player)
        shown["ticking"] = shown["moving"] and table.clock_is_running
    return {
        "version": table.version,
        "variant": table.setup.spec,
        "rules": table.setup.rules,
        "position": of_position(table.states, table.moves),
        "players": players,
        "draws": score[None],
        "status": f"{commentary.last_moves(table)} {commentary.situation(table)}".strip(),
        "over": mover is None,
        "mayMove": bool(mover and not mover.config),
        "botsOnly": table.bots_only,
        "game": table.game.as_dict(),
        "mayUndo": table.can_undo,
        "mayRedo": table.can_redo,
        "preferences": PREFERENCES,
    }
