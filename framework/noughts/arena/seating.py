"""Seats two players at a table, for a new game or to continue a stored one."""

from collections.abc import Callable, Sequence
from itertools import count

from noughts.archive.files import setup_of
from noughts.archive.store import ROOM, Archive, Record
from noughts.arena.commentary import YOU
from noughts.arena.table import Seat, Table
from noughts.core.errors import NoughtsError
from noughts.core.game import FORFEITS, Game
from noughts.core.time_control import TimeControl
from noughts.loading.bots import BotConfig, BotLike, config_for, registered_bot
from noughts.loading.variants import Setup, VariantLike, set_up
from noughts.plugins.built_in import CLASSIC, MEDIUM
from noughts.plugins.specs import fold

PERSON = "person"  # used in place of a bot's name


def is_person(player: BotLike) -> bool:
    return isinstance(player, str) and fold(player) in (PERSON, "human")


def seats_for(first: BotLike, second: BotLike) -> list[Seat]:
    return named([None if is_person(player) else config_for(player) for player in (first, second)])


def named(configs: Sequence[BotConfig | None], given: Sequence[str] = ("", "")) -> list[Seat]:
    names = [
        name or (config.name if config else YOU if any(configs) else f"Player {number}")
        for number, (config, name) in enumerate(zip(configs, given, strict=True), 1)
    ]
    if names[0] == names[1]:
        names[1] += " (2)"
    return [Seat(name, config) for name, config in zip(names, configs, strict=True)]


def play_on(
    source: Game | Record,
    archive: Archive,
    moves: int | None = None,
    find: Callable[[str], BotConfig] = registered_bot,
) -> tuple[Table, str]:
    """Return a table that continues a game after `moves` moves, and a remark on its players."""
    game = source.game if isinstance(source, Record) else source
    record = (
        source if isinstance(source, Record) else archive.source_of(game) if game.moves else None
    )
    specs = game.bots or (record and record.bots)
    configs: list[BotConfig | None] = []
    names, remarks = list(game.players), []
    if record and record.origin.startswith(ROOM) and game.moves[:moves] != record.fields["moves"]:
        names = ["Your side", "The other side"][:: 1 if record.side == 1 else -1]
        remarks.append("You play both sides from here, so the result is not against your friend.")
    # If the game does not record which players were bots, look up their names as bots.
    for index, spec in enumerate(specs or game.players):
        try:
            configs.append(find(spec.removesuffix(" (2)")) if spec else None)
        except NoughtsError:
            configs.append(find(MEDIUM) if specs else None)
            if specs:
                # The stored game stays as it is, and this one gets a row of its own.
                names[index], record = f"{MEDIUM} for {names[index]}", None
                remarks.append(f"{spec} is not defined now, so {MEDIUM} plays a copy of the game.")
    if not specs:
        remarks += _guesses(game.players, configs)
    control = TimeControl.read(game.clock)
    table = Table(_setup_of(game), named(configs, names), archive=archive, control=control)
    table.take_up(game.moves[:moves], record, map(game.report_on, count()))
    if game.ending in FORFEITS and moves is None:
        table.forfeited = game
    return table, " ".join(remarks)


def _guesses(names: Sequence[str], configs: Sequence[BotConfig | None]) -> list[str]:
    taken = [
        f"{name} is taken for {'the bot' if config else 'a person'}"
        for name, config in zip(names, configs, strict=True)
        if name not in (YOU, "Player 1", "Player 2") and not (config and YOU in names)
    ]
    return [f"The game does not say who was a bot, so {' and '.join(taken)}."] if taken else []


def new_table(
    start: VariantLike | Game | None,
    seats: Sequence[Seat],
    second_opens: bool,
    seed: int | None,
    archive: Archive,
    control: TimeControl | None = None,
) -> Table:
    """Return a table at a position. The first seat moves next, unless `second_opens` is true."""
    game = start if isinstance(start, Game) else None
    setup = _setup_of(start) if isinstance(start, Game) else set_up(start or CLASSIC)
    player = (game.states[-1] if game else setup.opening).player
    table = Table(setup, seats, int((player == 2) != second_opens), seed, archive, control)
    table.take_up(game.moves if game else ())
    return table


def _setup_of(game: Game) -> Setup:
    try:
        return setup_of(game.variant, game.start)
    except NoughtsError:  # its variant was never registered
        return Setup(game.variant, game.opening, start=game.start)
