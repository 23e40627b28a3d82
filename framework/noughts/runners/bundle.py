"""Packs a bot so that it can be sent to another process, which may be on another machine."""

import functools
import hashlib
import inspect
import io
import marshal
import pickle
import sys
import sysconfig
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, cast

from noughts.core.errors import NoughtsError, SetupError
from noughts.core.optional import random_move
from noughts.core.state import State
from noughts.core.wording import cause
from noughts.loading import files, lineage, notebooks, outside_files, variant_files
from noughts.loading.bots import BotConfig, BotLike, config_for, function_for
from noughts.loading.loaders import NoWayToCall
from noughts.loading.notebook_run import Supervision
from noughts.loading.notebooks import Cell
from noughts.loading.variant_files import VariantFile
from noughts.plugins.built_in import is_ours
from noughts.plugins.registry import registry
from noughts.runners.runner import COMPILING, LOADING
from noughts.search import marks
from noughts.system.capabilities import can_isolate

TRIAL_MOVES = 50
_pickling = threading.Lock()  # cloudpickle's list of modules to pickle by value is global
_INSTALLED = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


class Source(NamedTuple):
    file: str
    content: bytes
    function: str | None  # if one is named


@dataclass(frozen=True)
class BotBundle:
    name: str
    spec: str = ""  # what to load: an installed bot's spec, or a file's
    config: BotConfig | bytes | None = field(default=None, repr=False)  # bytes if pickled
    digest: str = ""  # identifies a config, even across kernel restarts
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # for the scratch folder
    installed: bool = False
    cells: tuple[Cell, ...] | None = field(default=None, repr=False)  # if its file is a notebook
    # The notebook's statements that ended a process, and how. Copies of the bundle share this dict.
    avoid: dict[int, str] = field(default_factory=dict, repr=False)
    is_bot: bool = True  # if false, this is a plain function, which is not adapted

    @property
    def source(self) -> Source | None:
        """Return the bot's file and its content, or None if the bot is not from a Python file."""
        if self.installed or self.is_outside or not (parts := files.split(self.spec)):
            return None
        file, function, _ = parts
        return Source(file, self._read(file), function)

    def _read(self, file: str) -> bytes:
        return self.files[file] if self.files else Path(file).read_bytes()

    @functools.cached_property
    def _file(self) -> str:
        return parts[0] if not self.installed and (parts := files.split(self.spec)) else ""

    @functools.cached_property
    def is_outside(self) -> bool:
        """Whether the bot is a program in another language."""
        return outside_files.is_outside(self._file)

    @functools.cached_property
    def takes_positions(self) -> bool:
        """Whether the bot can begin in the middle of a game."""
        with suppress(NoWayToCall):  # loading the bot reports this
            if self._file.lower().endswith(outside_files.MANIFEST):
                return outside_files.Manifest.read(self._read(self._file)).protocol != "codingame"
        return True

    @property
    def loading_limit(self) -> float:
        return COMPILING if self.installed or self.is_outside else LOADING

    def load(self, supervision: Supervision) -> BotConfig:
        if isinstance(self.config, bytes):
            return cast(BotConfig, pickle.loads(self.config))
        return self.config or (config_for if self.is_bot else function_for)(self.spec, supervision)


def _code_of(thing: Any) -> object:
    code = getattr(inspect.unwrap(thing), "__code__", thing) if callable(thing) else thing
    if isinstance(code, CodeType):
        return code.co_code, code.co_names, [*map(_code_of, code.co_consts)]
    if isinstance(thing, type):
        return [_code_of(method) for method in vars(thing).values() if callable(method)]
    return thing if isinstance(thing, int | float | str) else None


def digest_of(config: BotConfig) -> str:
    return hashlib.sha256(ascii([config.values, _code_of(config.source)]).encode()).hexdigest()


def bundle_for(bot: BotLike | BotConfig, is_bot: bool = True) -> BotBundle:
    """Return a bundle for a bot. A bot's file is not run in this process."""
    if located := files.locate(bot):
        (path, wanted, _), spec = located, files.absolute_spec(*located)
        cells = notebooks.cells_of(str(path.resolve()), path.read_bytes())
        return BotBundle(files.name_for(path, wanted), spec, cells=cells)
    config = config_for(bot) if is_bot or isinstance(bot, BotConfig) else function_for(bot)
    if isinstance(bot, str) and config.source not in registry.decorated.sources["bot"].values():
        return BotBundle(config.name, config_for(config.spec).name, installed=True)
    sent = pickled(config, config.name) if can_isolate() else config
    return BotBundle(config.name, config=sent, digest=digest_of(config))


def pickled(thing: BotConfig | object, name: str) -> bytes:
    """Pickle code from a cell or a script by value, since no other process could import it."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, item: Any) -> Any:
            if isinstance(item, CodeType):  # cloudpickle would drop the file, which tracebacks need
                return marshal.loads, (marshal.dumps(item),)
            # These wrappers are rebuilt around their inner function when unpickled.
            if isinstance(item, FunctionType) and item.__code__.co_filename == marks.__file__:
                if hasattr(item, "__wrapped__"):
                    return marks.traced, (item.__wrapped__,)
            elif isinstance(item, functools._lru_cache_wrapper) and _is_uninstalled(
                _module_of(item)
            ):
                return _cached, (item.__wrapped__, item.cache_parameters())
            elif isinstance(item, functools.cached_property):  # it holds a lock in Python 3.11
                return _cached_property, (item.func, item.attrname)
            return super().reducer_override(item)

    code = thing.source if isinstance(thing, BotConfig) else type(thing)
    own, stream = _module_of(getattr(code, "func", code)), io.BytesIO()
    file = _file_of(thing)
    modules = {own, *(sys.modules.get(one.module) for one in variant_files.in_use())}
    helpers = file.helpers if file else ()  # the other process imports these itself
    by_value = [m for m in modules if m and _is_uninstalled(m) and m.__name__ not in helpers]
    with _pickling, ExitStack() as registered:
        for module in by_value:
            cloudpickle.register_pickle_by_value(module)
            registered.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            Pickler(stream).dump(thing)
        except Exception as error:
            raise NoughtsError(
                f"{name} cannot be sent to a process of its own, because of something that it "
                f"uses ({cause(error)}). Put it in a .py file, and give the file's name."
            ) from error
    if not isinstance(thing, State):
        return stream.getvalue()
    state = OnArrival(pickle.loads, (stream.getvalue(),))
    if file:
        state = OnArrival(_state_from_file, (pickle.dumps(file), stream.getvalue()))
    return pickle.dumps(OnArrival(lineage.remember, (state, lineage.of(thing))))


@dataclass(frozen=True)
class OnArrival:
    """Pickles as a call, so that the process that unpickles it gets the call's result."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def _file_of(thing: object) -> VariantFile | None:
    """Return the variant's file from which a state comes, if there is one."""
    module = type(thing).__module__ if isinstance(thing, State) else None
    found = (one for one in variant_files.in_use() if module in (one.module, *one.helpers))
    return next(found, None)


@functools.lru_cache(maxsize=8)
def _state_from_file(pickled_file: bytes, pickled_state: bytes) -> State:
    """Unpickle a state, and play one game, so that no bot is blamed for a missing file."""
    file: VariantFile = pickle.loads(pickled_file)
    try:
        with variant_files.importing_from(file):
            opening: State = pickle.loads(pickled_state)
        state, rng = opening, Random(0)
        for _ in range(TRIAL_MOVES):
            state = state if state.is_over else state.play(random_move(state, rng))
    except (OSError, ImportError) as error:
        raise SetupError(
            f"{file.path.name} does not work in a bot's process ({cause(error)}). "
            "Import its helpers and read its data at the top of the file."
        ) from None
    return opening


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _cached_property(function: Any, name: str | None) -> Any:
    made = functools.cached_property(function)
    made.attrname = name
    return made


def _module_of(code: object) -> ModuleType | None:
    return sys.modules.get(getattr(code, "__module__", ""))


def _is_uninstalled(module: ModuleType | None) -> bool:
    """Return whether a module is the user's own code, and not part of an installed package."""
    if module is None:
        return True
    file = getattr(module, "__file__", None) or ""
    return not (is_ours(module.__name__) or file.startswith(_INSTALLED))
