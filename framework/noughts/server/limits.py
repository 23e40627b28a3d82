"""Limits on what a visitor may request. They allow for a whole lecture hall on one IP address."""

import re
import sys
import time
from typing import Any

from noughts.board.setup_form import Menu
from noughts.core.errors import NoughtsError
from noughts.loading.bots import BotConfig, registered_bot
from noughts.loading.variants import Setup, registered_variant
from noughts.plugins.registry import registry
from noughts.plugins.specs import options_of, parameters, read_options, split

ROOMS = 5000
ROOMS_PER_ADDRESS = 1000
# On Windows the server waits with `select`, which fails beyond 512 sockets.
IS_WINDOWS = sys.platform == "win32"
CONNECTIONS = 400 if IS_WINDOWS else 5000  # websockets
PAGE_LOADS = 100 if IS_WINDOWS else 5000  # other connections that are open at once
CONNECTIONS_PER_ROOM = 500
IDLE_HOURS = 24
ROOM_MESSAGE = 2000  # bytes
LARGEST_MESSAGE = 1_500_000  # bytes: a game's file, in base64
RATE, BURST = 30, 100  # messages on one connection: per second, and in a burst
THINKING = 1.0  # seconds for a bot's move
MOST_PROCESSES = 6  # for bots. Each may use about 300 MB.

_BOT_OPTIONS = {
    "slip": 1,
    "depth": 9,
    "simulations": 100_000,
    "exploration": 10,
    "order": 1,
    "cache": 1,
}
_VARIANT_OPTIONS = {"size": 20, "rows": 20, "columns": 20, "line": 6}


class TokenBucket:
    """Limits the rate of messages on one connection."""

    def __init__(self) -> None:
        self._tokens, self._filled = float(BURST), time.monotonic()

    def spend(self, size: int) -> bool:
        now = time.monotonic()
        self._tokens, self._filled = min(BURST, self._tokens + RATE * (now - self._filled)), now
        if self._tokens < 1:
            return False
        self._tokens -= 1 + size // 10_000
        return True


class VisitorsMenu(Menu):
    """A menu of only the installed bots and variants, with limits on their options."""

    def bot(self, spec: str) -> BotConfig:
        config = registered_bot(spec)
        for name, value in config.values.items():
            if name not in _BOT_OPTIONS:
                raise NoughtsError(f"On this server a bot's options are {', '.join(_BOT_OPTIONS)}.")
            _require(name, value, _BOT_OPTIONS[name])
        return config

    def variant(self, spec: str) -> Setup:
        name, text = split(spec)
        known = options_of(parameters(registry.find("variant", name).source))
        for option, value in read_options(text, known, name).items():
            usual = known[option].default
            if isinstance(value, str):
                if not re.fullmatch(r"[\w+=]{1,100}", value):
                    raise NoughtsError(
                        f"On this server {option} is a word, or cells such as a1+b2."
                    )
            elif option not in _VARIANT_OPTIONS and not isinstance(usual, int | float):
                raise NoughtsError(f"On this server {option} cannot be set.")
            else:
                _require(option, value, _VARIANT_OPTIONS.get(option) or 4 * max(1, usual))
        return registered_variant(spec)


def _require(name: str, value: Any, most: float) -> None:
    if not (isinstance(value, int | float) and 0 <= value <= most):
        raise NoughtsError(f"On this server {name} goes from 0 up to {most:,}.")
