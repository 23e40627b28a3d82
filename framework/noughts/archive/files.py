"""Reads and validates a game, from a JSON file or from the archive."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, get_args

from noughts.core import paths
from noughts.core.arguments import checked
from noughts.core.display import FilePath
from noughts.core.errors import NotRegistered, NoughtsError
from noughts.core.game import FORMAT, REPORTED, Ending, Game, is_a_number
from noughts.core.state import ending, validate_move
from noughts.core.time_control import TimeControl
from noughts.core.wording import clipped
from noughts.loading.variants import Setup, VariantLike, registered_variant, set_up

LARGEST = 1_000_000  # bytes


@checked
def load(path: FilePath, variant: VariantLike | None = None) -> Game:
    """Return the game in the JSON file at `path`, after checking every move.

    If the game's rules are in a file of your own, give that file as `variant`.
    """
    file = paths.typed(path)
    try:
        with file.open("rb") as stream:
            return from_bytes(stream.read(LARGEST + 1), file.name, variant)
    except OSError as error:
        raise NoughtsError(f"Cannot read {file}: {error.strerror}.") from None


def from_bytes(data: bytes, name: str, variant: VariantLike | None = None) -> Game:
    check_size(len(data), name)
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise NoughtsError(
            f"{name} is damaged, or is not a game: it is not JSON ({error})."
        ) from None
    try:
        return from_fields(fields, variant)
    except NoughtsError as error:
        raise NoughtsError(f"Cannot load {name}. {error}") from None


def check_size(size: int, name: str) -> None:
    if size > LARGEST:
        raise NoughtsError(f"{name} is too large for a game: the limit is 1 MB.")


def from_fields(fields: Any, variant: VariantLike | None = None) -> Game:
    _check_fields(fields)
    setup = setup_of(fields["variant"], fields.get("start"), variant)
    state, moves = setup.opening, []
    for number, text in enumerate(fields["moves"], 1):
        try:
            move = validate_move(state, text)
        except NoughtsError as error:
            raise NoughtsError(f"Move {number}: {error}") from None
        moves.append(state.notation(move))
        state = state.play(move)

    winner, how = fields["winner"], fields["ending"]
    if state.is_over and (how, winner) != ("rules", state.winner):
        raise NoughtsError(f"Its winner or ending does not fit its moves: {ending(state)}.")
    if not state.is_over and how == "rules":
        raise NoughtsError('Its ending is "rules", but its moves stop before the game is over.')
    if not state.is_over and (winner is None) != (how == "unfinished"):
        raise NoughtsError(f'Its winner, {json.dumps(winner)}, does not fit the ending "{how}".')
    players, reason = list(fields["players"]), fields.get("reason")
    game = Game(setup.spec, players, moves, winner, how, setup.opening, setup.start, reason)
    # Ignore these fields if they are malformed. Another program may use them for something else.
    with suppress(NoughtsError):
        game.clock = str(control) if (control := TimeControl.read(fields.get("clock"))) else None
    game.reports = _reports_in(fields.get("reports"), len(moves))
    bots = fields.get("bots")
    if isinstance(bots, list) and [isinstance(bot, str | None) for bot in bots] == [True, True]:
        game.bots = bots
    return game


def trusted(fields: Mapping[str, Any], setup: Setup) -> Game:
    """Return a game from one of our own logs, without replaying its moves."""
    known = [fields[name] for name in ("variant", "players", "moves", "winner", "ending")]
    extra: Any = {name: fields.get(name) for name in ("reason", "clock", "reports")}
    variant, players, moves, winner, how = known
    return Game(variant, players, moves, winner, how, setup.opening, setup.start, **extra)


def _reports_in(given: object, moves: int) -> dict[str, list[float | None]] | None:
    return {
        name: [fact if is_a_number(fact) else None for fact in column]
        for name, column in (given.items() if isinstance(given, Mapping) else ())
        if name in REPORTED and isinstance(column, list) and len(column) == moves
    } or None


def setup_of(variant: str, start: str | None, rules: VariantLike | None = None) -> Setup:
    try:
        setup = registered_variant(variant) if rules is None else set_up(rules)
    except NotRegistered as error:
        hint = "If the game's rules are in a file of your own, give that file as the variant."
        raise NoughtsError(f"{error} {hint}") from None
    return setup if start is None else setup.at(start)


def _check_fields(fields: Any) -> None:
    if not isinstance(fields, Mapping) or "format" not in fields:
        raise NoughtsError('It is not a game: it has no "format".')
    if isinstance(fields["format"], int | float) and fields["format"] > FORMAT:
        raise NoughtsError(
            f"It is in a newer format, {fields['format']}. Upgrade noughts to open it."
        )

    def texts(value: Any) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)

    get = fields.get
    wanted = {
        "format": (get("format") == FORMAT, f"the number {FORMAT}"),
        "variant": (isinstance(get("variant"), str), "a variant's name"),
        "players": (texts(get("players")) and len(fields["players"]) == 2, "a list of two names"),
        "moves": (texts(get("moves")), "a list of moves, each as text"),
        "winner": (repr(get("winner", "")) in ("1", "2", "None"), "1, 2 or null"),
        "ending": (get("ending") in get_args(Ending), f"one of {', '.join(get_args(Ending))}"),
        "start": (isinstance(get("start"), str | None), "a typed board"),
        "reason": (isinstance(get("reason"), str | None), "text"),
    }
    for name, (fits, what) in wanted.items():
        if not fits:
            found = f"is {clipped(json.dumps(get(name)))}" if name in fields else "is missing"
            raise NoughtsError(f'It is damaged: "{name}" {found}, and should be {what}.')
