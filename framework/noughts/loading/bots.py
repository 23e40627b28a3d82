"""Turns a bot's name, file or function into an object that can be asked for moves."""

import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any

from noughts.core import paths
from noughts.core.arguments import checked
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.state import Move, State
from noughts.core.turn import Turn, check_clock, shortened
from noughts.core.wording import quoted
from noughts.loading import declared, files, lineage, loaders
from noughts.loading.environment import Environment
from noughts.loading.notebook_run import Supervision
from noughts.plugins.built_in import ALPHA_BETA, EXPECTIMAX, MINIMAX, is_ours
from noughts.plugins.registry import name_of, registry
from noughts.plugins.specs import Option, options_of, parameters, read_options, spec_of, split

BotLike = FilePath | Callable[..., Any]

SHARED_OPTIONS = {
    "slip": Option("slip", 0.0, (float,)),
    "seconds": Option("seconds", None, (float,)),
}


@dataclass(frozen=True)
class BotConfig:
    """A bot and its chosen options. A new `Bot` is made from this for each game."""

    name: str
    source: Callable[..., Any]
    values: dict[str, Any] = field(default_factory=dict)
    environment: Environment | None = None  # set if the bot comes from a file
    spec: str = ""  # the registered name or the file from which the bot can be loaded again
    is_global: bool = False  # whether its module holds the bot under the bot's own name

    def active(self) -> AbstractContextManager[None]:
        """Return the context manager inside which the bot's code must run."""
        return self.environment.active() if self.environment else nullcontext()


class Bot:
    """A bot ready for one game: call it with a state and a turn."""

    def __init__(self, config: BotConfig) -> None:
        self.config, self.name, self._active = config, config.name, config.active
        making, moving = _parameters(config.source)
        self._slip = config.values.get("slip", 0)
        self._seconds = config.values.get("seconds")
        self.takes_turn = any(parameter.name == "turn" for parameter in moving)
        self._values = _values_for(config.values, moving)
        self._play: Any = config.source
        self.is_outside = loaders.Adaptation.of(config.source).is_outside
        if inspect.isclass(config.source):
            with self._active():
                self._play = config.source(**_values_for(config.values, making))

    def prepare(self, state: State) -> None:
        """Let the bot do its slow, one-time setup before the clock starts."""
        declared.require_its_variant(self.name, self.config.source, state)
        if hasattr(self._play, "prepare"):
            with self._active():
                self._play.prepare(state)

    def follow(self, opening: State, moves: Sequence[str]) -> None:
        """Say how the game has gone so far. Only an outside program is told more than the state."""
        if self.is_outside:
            self._play.lineage = lineage.of(opening).then(moves)

    @property
    def seconds_elsewhere(self) -> float:
        """Return the processor time that an outside program used for its last move."""
        return float(self._play.seconds) if self.is_outside else 0

    def close(self) -> None:
        """End the process of an outside program."""
        if self.is_outside:
            self._play.close()

    def __call__(self, state: State, turn: Turn | None = None) -> Move:
        turn = turn or Turn()
        if self._slip and turn.rng.random() < self._slip:
            return turn.rng.choice(list(state.legal_moves))
        extra = {"turn": shortened(turn, self._seconds)} if self.takes_turn else {}
        with self._active():
            return self._play(state, **extra, **self._values)


@checked
def make_bot(bot: BotLike, *, evaluate: Callable[[State, int], float] | None = None) -> Bot:
    """Make a bot that is ready for one game, so that your own bot can ask it for a move.

    Args:
        bot: The bot to make, such as "mcts".
        evaluate: A function of `(state, player)`. A built-in search then uses it in place of the
            game's own evaluation.

    Returns:
        An object with a `name` and `prepare(state)`. Call it with a state, and optionally a turn,
        to get a move.
    """
    config = config_for(bot)
    if evaluate is None:
        return Bot(config)
    if not callable(evaluate):
        raise NoughtsError(f"evaluate is a function of (state, player), not {quoted(evaluate)}.")
    if not any(p.name == "evaluate" for found in _parameters(config.source) for p in found):
        searches = f"{MINIMAX}, {ALPHA_BETA} and {EXPECTIMAX}"
        raise NoughtsError(f"{config.name} takes no evaluation. {searches} do.")
    name, values = f"{config.name} with {name_of(evaluate)}", config.values | {"evaluate": evaluate}
    return Bot(BotConfig(name, config.source, values, config.environment))


def registered_bot(spec: str) -> BotConfig:
    """Return a registered bot. A path is never taken as a bot, so use this for untrusted specs."""
    name, options = split(spec)
    entry = registry.find("bot", name)
    config = _with_options(entry.name, entry.source, options)
    values = _with_absolute_paths(config)
    return replace(config, spec=spec if values == config.values else spec_of(entry.name, values))


def _with_absolute_paths(config: BotConfig) -> dict[str, Any]:
    """Return the bot's options with each path made absolute, so that they work in any folder."""
    values = dict(config.values)
    for name, option in bot_options(config.source).items():
        if (
            option.is_path
            and isinstance(text := values.get(name), str)
            and text not in option.choices
        ):
            values[name] = str(paths.typed(text).absolute())
    return values


def config_for(bot: BotLike | BotConfig, supervision: Supervision | None = None) -> BotConfig:
    if isinstance(bot, BotConfig):
        return bot
    if isinstance(bot, Bot) and "evaluate" in bot.config.values:
        return bot.config
    if callable(bot):
        return replace(
            _with_options(name_of(bot), bot, ""), is_global=_current_definition(bot) is bot
        )
    if located := files.locate(bot):
        path, wanted, options = located
        name, source, environment = files.load_bot(path, wanted, supervision)
        spec = files.absolute_spec(*located)
        return replace(_with_options(name, source, options), environment=environment, spec=spec)
    if isinstance(bot, str):
        return registered_bot(bot)
    raise NoughtsError(
        f"{quoted(bot)} is not a bot. Give a name such as 'mcts', a file, "
        "or a function itself, without calling it."
    )


def with_options(bot: BotLike, options: str) -> BotLike | BotConfig:
    """Return the bot with more options, which are written as in a spec."""
    if callable(bot):
        return _with_options(name_of(bot), bot, options)
    located = files.locate(bot)
    name, given = (
        (files.absolute_spec(*located[:2], "")[:-1], located[2]) if located else split(str(bot))
    )
    return f"{name}:{','.join(filter(None, [given, options]))}"


def function_for(function: BotLike, supervision: Supervision | None = None) -> BotConfig:
    """Return the config of a function that need not be a bot, such as an evaluation."""
    if callable(function):
        return BotConfig(name_of(function), function)
    if not (located := files.locate(function)):
        raise NoughtsError(f"{quoted(function)} is not a function. Name one, as my_file.py::name.")
    name, source, environment = files.load_function(*located[:2], supervision)
    return BotConfig(name, source, environment=environment)


def reloaded(config: BotConfig) -> BotConfig:
    """Return the bot's current definition, in case its cell was run again or its file edited."""
    if config.spec:
        return (config_for if config.environment else registered_bot)(config.spec)
    if config.is_global and callable(latest := _current_definition(config.source)):
        return replace(config_for(latest), name=config.name)
    return config


def _current_definition(source: Callable[..., Any]) -> object:
    module = sys.modules.get(getattr(source, "__module__", ""))
    return getattr(module, getattr(source, "__qualname__", ""), None)


def _with_options(name: str, source: Callable[..., Any], options: str) -> BotConfig:
    if not is_ours(getattr(source, "__module__", None) or ""):
        adapted = (loader.from_function(source) for loader in loaders.installed())
        source = next(filter(None, adapted), source)
    _check_signature(name, source)
    values = read_options(options, SHARED_OPTIONS | bot_options(source), name)
    check_clock(values.get("seconds"))
    if not 0 <= values.get("slip", 0) <= 1:
        raise NoughtsError(f"slip is a chance from 0 to 1, not {values['slip']:g}.")
    return BotConfig(spec_of(name, values), source, values)


def bot_options(source: Callable[..., Any]) -> dict[str, Option]:
    """Return the options that a bot declares as parameters."""
    making, moving = _parameters(source)
    return options_of(
        [p for p in making + moving if p.name != "turn" and not _is_evaluation(p, source)]
    )


def _is_evaluation(parameter: inspect.Parameter, source: Callable[..., Any]) -> bool:
    """Return whether this is a built-in search's `evaluate`, which a spec cannot set."""
    return parameter.name == "evaluate" and is_ours(getattr(source, "__module__", None) or "")


def _parameters(
    source: Callable[..., Any],
) -> tuple[list[inspect.Parameter], list[inspect.Parameter]]:
    """Return the bot's constructor parameters, and its call parameters after the state."""
    if inspect.isclass(source):
        return parameters(source), parameters(source.__call__)[2:]
    return [], parameters(source)[1:]


def _values_for(values: dict[str, Any], found: list[inspect.Parameter]) -> dict[str, Any]:
    return {p.name: values[p.name] for p in found if p.name in values}


def _check_signature(name: str, source: Callable[..., Any]) -> None:
    if inspect.isclass(source) and not any("__call__" in vars(base) for base in source.__mro__):
        raise NoughtsError(f"The class {name} needs a method __call__(self, state) to be a bot.")
    if inspect.isfunction(source) and not inspect.signature(source).parameters:
        raise NoughtsError(f"{name} needs a parameter for the position: def {name}(state).")
    making, moving = _parameters(source)
    for parameter in making + [p for p in moving if p.name != "turn"]:
        if parameter.default is parameter.empty:
            raise NoughtsError(
                f"{name} needs a default for {parameter.name}: a bot is given only the state, "
                "and a turn if it has a parameter of that name."
            )
