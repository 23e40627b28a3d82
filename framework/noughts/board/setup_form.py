"""Lists the set-up form's choices, and builds the seats and the variant from a submitted form."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, TypeVar

from noughts.arena import seating
from noughts.arena.seating import PERSON
from noughts.arena.table import Seat, Table
from noughts.board.scene_fields import SetupScene
from noughts.core.errors import NoughtsError
from noughts.core.wording import clipped
from noughts.loading.bots import BotConfig, registered_bot, reloaded
from noughts.loading.loaders import Adaptation
from noughts.loading.variants import Setup, registered_variant
from noughts.plugins.built_in import CLASSIC, LEVELS, MEDIUM
from noughts.plugins.registry import registry
from noughts.plugins.specs import items, options_of, parameters, split

LONGEST_NAME = 40
Found = TypeVar("Found")


@dataclass
class Choices:
    """The form's fields, all as text. Side A is on the left of the score."""

    variant: str = CLASSIC
    size: str = ""
    options: str = ""
    a: str = PERSON
    a_detail: str = ""  # a person's name, or a bot's options
    b: str = MEDIUM
    b_detail: str = ""
    opens: str = "a"  # or "b", or "turns"
    x: str = "opener"  # or "a" or "b"
    clock: str = ""

    @classmethod
    def of_form(cls, form: object) -> "Choices":
        given = form if isinstance(form, Mapping) else {}
        names = [item.name for item in fields(cls) if isinstance(given.get(item.name), str)]
        return cls(**{name: given[name].strip()[:200] for name in names})

    @classmethod
    def of_table(cls, table: Table) -> "Choices":
        variant, text = split(table.setup.spec)
        options = dict(item.partition("=")[::2] for item in items(text))
        size, first = options.pop("size", ""), options.pop("first", "X")
        opens = "ab"[table.opener]
        x = "opener" if first.upper() == "X" else "ba"[table.opener]
        rest = ",".join(f"{name}={value}" for name, value in options.items())
        a, b = map(_side, table.seats)
        return cls(variant, size, rest, *a, *b, opens, x, str(table.control or ""))


def _side(seat: Seat) -> tuple[str, str]:
    if seat.config:
        return split(seat.config.name)
    return PERSON, "" if seat.name in ("You", "Player 1", "Player 2") else seat.name


@dataclass
class Menu:
    """The bots and variants on offer: all registered ones, and any that the board has used."""

    bots: dict[str, BotConfig] = field(default_factory=dict)
    variants: dict[str, Setup] = field(default_factory=dict)

    def include(self, table: Table) -> None:
        self.bots |= {seat.config.name: seat.config for seat in table.seats if seat.config}
        self.variants[table.setup.spec] = table.setup

    def bot(self, spec: str) -> BotConfig:
        return reloaded(_found(spec, registered_bot, self.bots))

    def bot_of_a_file(self, spec: str) -> BotConfig:
        """Return the bot that a game's file names. Loading a game must never start a program."""
        if spec in self.bots and Adaptation.of(self.bots[spec].source).is_outside:
            return registered_bot(spec)
        return self.bot(spec)

    def variant(self, spec: str) -> Setup:
        return _found(spec, registered_variant, self.variants)

    def offer(self, choices: Choices) -> SetupScene:
        entries = registry.catalogue().entries
        variants: dict[str, Any] = {split(spec)[0]: {} for spec in self.variants}
        for entry in entries["variant"].values():
            options = options_of(parameters(entry.source))
            variants.pop(entry.name, None)
            variants[entry.name] = {name: str(option.default) for name, option in options.items()}
        bots = [entry.name for entry in entries["bot"].values()] + [split(s)[0] for s in self.bots]
        return {
            "variants": list(variants.items()),
            "levels": [name for name in LEVELS if name in bots],
            "bots": [name for name in dict.fromkeys(bots) if name not in LEVELS],
            "choices": asdict(choices),
        }

    def seats(self, choices: Choices) -> list[Seat]:
        sides = (choices.a, choices.a_detail), (choices.b, choices.b_detail)
        configs = [None if who == PERSON else self.bot(_spec(who, text)) for who, text in sides]
        names = [clipped(text, LONGEST_NAME) if who == PERSON else "" for who, text in sides]
        return seating.named(configs, names)

    def start(self, choices: Choices, last_opener: int = 1) -> tuple[Setup, int]:
        """Return the chosen variant, and the index of the seat that moves first."""
        opener = {"a": 0, "b": 1}.get(choices.opens, 1 - last_opener)
        size = f"size={choices.size}" if choices.size else ""
        first = "first=O" if choices.x == "ba"[opener] else ""
        return self.variant(_spec(choices.variant, size, choices.options, first)), opener


def _found(spec: str, registered: Callable[[str], Found], others: dict[str, Found]) -> Found:
    try:
        return registered(spec)
    except NoughtsError:
        if spec in others:
            return others[spec]
        raise


def _spec(name: str, *options: str) -> str:
    return f"{name}:{','.join(filter(None, options))}".removesuffix(":")
