"""Finds the installed and user-defined bots, variants and checks, and reports faulty plugins."""

import inspect
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from typing import Any, Literal, TypeVar, overload

import pluggy

from noughts.core.errors import NotRegistered, NoughtsError
from noughts.core.wording import cause, clipped, quoted, suggestion
from noughts.plugins import hooks
from noughts.plugins.specs import fold

Kind = Literal["bot", "variant", "check", "loader"]
Source = TypeVar("Source", bound=Callable[..., Any])
HOOKS: dict[Kind, str] = {
    "bot": "noughts_bots",
    "variant": "noughts_variants",
    "check": "noughts_checks",
    "loader": "noughts_loaders",
}
EXERCISE = "exercise:"  # the prefix of an exercise's name among the checks
_VARIANTS = "_noughts_variants"  # the attribute that holds a bot's declared variants


@dataclass(frozen=True)
class Registration:
    name: str
    source: Callable[..., Any]
    plugin: str

    @property
    def about(self) -> str:
        return about(self.source)


@dataclass(frozen=True)
class Problem:
    plugin: str
    cause: str


@dataclass
class Catalogue:
    entries: dict[Kind, dict[str, Registration]] = field(
        default_factory=lambda: {k: {} for k in HOOKS}
    )
    problems: list[Problem] = field(default_factory=list)


class _Decorated:
    """The plugin that holds everything decorated with `@bot` or `@variant`."""

    NAME = "your code"

    def __init__(self) -> None:
        self.sources: dict[Kind, dict[str, Callable[..., Any]]] = {"bot": {}, "variant": {}}

    @hooks.hookimpl
    def noughts_bots(self) -> Mapping[str, Callable[..., Any]]:
        return {name_of(source): source for source in self.sources["bot"].values()}

    @hooks.hookimpl
    def noughts_variants(self) -> Mapping[str, Callable[..., Any]]:
        return {name_of(source): source for source in self.sources["variant"].values()}


class Registry:
    """Loads each plugin and calls each hook separately, so one faulty plugin breaks no other."""

    def __init__(self) -> None:
        self.decorated = _Decorated()
        self._manager = pluggy.PluginManager("noughts")
        self._manager.add_hookspecs(hooks)
        self._manager.register(self.decorated, _Decorated.NAME)
        self._installed: Catalogue | None = None
        self._plugins: list[tuple[str, object]] = []  # those that have loaded, with their labels
        self._has_checks = False
        self._lock = threading.RLock()

    @property
    def hooks(self) -> pluggy.HookRelay:
        self.catalogue()
        return self._manager.hook

    def catalogue(self, checks: bool = False) -> Catalogue:
        """Return the built-ins, then packages, then decorated code. The first to use a name wins.

        Checks are slow to import, so they are collected only once `checks` is true.
        """
        with self._lock:
            if self._installed is None:
                self._installed = Catalogue()
                with _unobserved():
                    for point in sorted(entry_points(group="noughts"), key=_built_ins_first):
                        self._load(point, self._installed)
            if checks and not self._has_checks:
                self._has_checks = True
                for label, plugin in self._plugins:
                    self._collect(plugin, label, self._installed, ["check"])
        entries = {kind: dict(found) for kind, found in self._installed.entries.items()}
        catalogue = Catalogue(entries, list(self._installed.problems))
        self._collect(self.decorated, _Decorated.NAME, catalogue)
        return catalogue

    def find(self, kind: Kind, name: str) -> Registration:
        catalogue = self.catalogue()
        entry = catalogue.entries[kind].get(fold(name))
        if entry is None:
            raise NotRegistered(_unknown(kind, name, catalogue))
        yours = self.decorated.sources.get(kind, {})
        if yours.get(fold(name), entry.source) is not entry.source:
            warnings.warn(
                f"The name {name!r} means the {kind} from {entry.plugin}, not yours. "
                "Rename yours, or pass it without quotes.",
                stacklevel=1,
            )
        return entry

    def _load(self, point: EntryPoint, catalogue: Catalogue) -> None:
        package = point.dist.name if point.dist else point.name
        label = package if package == "noughts" else f"{package} ({point.value})"
        before = self._decorations()
        try:
            plugin = point.load()
            self._manager.register(plugin, f"{package} {point.name}")
        except (Exception, SystemExit) as error:
            self._manager.unregister(name=f"{package} {point.name}")
            catalogue.problems.append(Problem(label, f"It failed to load: {cause(error)}"))
            return
        faults = self._misnamed_hooks(plugin)
        if not (faults or self._manager.get_hookcallers(plugin) or self._decorations() != before):
            faults = [f"It has no hook. Define {' or '.join(HOOKS.values())} with @hookimpl."]
        catalogue.problems += [Problem(label, fault) for fault in faults]
        self._plugins.append((label, plugin))
        self._collect(plugin, label, catalogue)

    def _decorations(self) -> list[Callable[..., Any]]:
        return [source for found in self.decorated.sources.values() for source in found.values()]

    def _misnamed_hooks(self, plugin: object) -> list[str]:
        """Return a message for each misspelt or undecorated hook, which pluggy would ignore."""
        marked = {caller.name for caller in self._manager.get_hookcallers(plugin) or []}
        known = [name for name in vars(hooks) if name.startswith("noughts_")]
        return [
            f"There is no hook called {name}. {suggestion(name, known)}"
            for name in sorted(marked.difference(known))
        ] + [
            f"Its {name} lacks @noughts.hookimpl."
            for name in known
            if name not in marked and callable(getattr(plugin, name, None))
        ]

    def _collect(
        self,
        plugin: object,
        label: str,
        catalogue: Catalogue,
        kinds: Iterable[Kind] = ("bot", "variant", "loader"),
    ) -> None:
        for kind in kinds:
            for implementation in getattr(self._manager.hook, HOOKS[kind]).get_hookimpls():
                if implementation.plugin is plugin:
                    faults = _enter(kind, implementation.function, label, catalogue.entries[kind])
                    catalogue.problems += [Problem(label, fault) for fault in faults]


def _enter(
    kind: Kind, hook: Callable[[], Any], label: str, entries: dict[str, Registration]
) -> list[str]:
    """Add what one hook returns to the entries, and return its faults."""
    try:
        offered = hook()
    except (Exception, SystemExit) as error:
        return [f"Its {HOOKS[kind]} raised {cause(error)}"]
    if not isinstance(offered, Mapping):
        return [f"Its {HOOKS[kind]} returned {quoted(offered)}, not a dict of {kind}s."]
    faults = []
    for name, source in offered.items():
        if not isinstance(name, str) or not name.strip() or ":" in _without_prefix(kind, name):
            faults.append(f"{name!r} cannot name a {kind}: a name is text without a colon.")
        elif not callable(source):
            faults.append(f"Its {kind} {name} is {quoted(source)}, not a function or class.")
        else:
            first = entries.setdefault(fold(name), Registration(name, source, label))
            if first.source is not source:
                faults.append(f"The {kind} name {name} is already used by {first.plugin}.")
    return faults


def _without_prefix(kind: Kind, name: str) -> str:
    return name.removeprefix(EXERCISE) if kind == "check" else name


@contextmanager
def _unobserved() -> Iterator[None]:
    """Hide a block from a check that follows a bot's calls. Loading plugins is not its work."""
    with ExitStack() as stack:
        if callable(observer := sys.getprofile()):
            sys.setprofile(None)
            stack.callback(sys.setprofile, observer)
        yield


def _built_ins_first(point: EntryPoint) -> tuple[bool, str, str]:
    package = point.dist.name if point.dist else ""
    return package != "noughts", package, point.name


def _unknown(kind: Kind, name: str, catalogue: Catalogue) -> str:
    known = [entry.name for entry in catalogue.entries[kind].values()]
    message = f"There is no {kind} called {clipped(name)!r}."
    for other, entries in catalogue.entries.items():
        if fold(name) in entries:
            message += f" That is a {other}"
            message += ", which `noughts check-variant` tests." if other == "variant" else "."
    message += f" {suggestion(fold(name), known)}"
    if catalogue.problems:
        message += " A plugin has a problem, which `noughts list` explains."
    return message


def name_of(source: object) -> str:
    source = getattr(source, "func", source)  # a functools.partial
    return str(getattr(source, "__name__", type(source).__name__)).strip("<>")


def about(source: object) -> str:
    """Return the first paragraph of an object's docstring, on one line."""
    return " ".join(inspect.cleandoc(source.__doc__ or "").partition("\n\n")[0].split())


registry = Registry()


@overload
def bot(source: Source) -> Source: ...
@overload
def bot(*, variants: str | Iterable[str]) -> Callable[[Source], Source]: ...
def bot(source: Any = None, *, variants: str | Iterable[str] | None = None) -> Any:
    """Register a function or a class as a bot, under its own name. Use it as a decorator.

    Defining the bot again replaces it.

    Args:
        source: The function or class, which is returned unchanged.
        variants: The only games that the bot can play, as in `@bot(variants=["ultimate"])`.
    """
    if variants is None:
        return _register("bot", source)
    specs = tuple(variants) if isinstance(variants, list | tuple | set) else (variants,)
    if not (specs and all(isinstance(spec, str) for spec in specs)):
        raise NoughtsError(f'variants is a list such as ["ultimate"], not {quoted(variants)}.')

    def declare(source: Source) -> Source:
        setattr(_register("bot", source), _VARIANTS, specs)
        return source

    return declare if source is None else declare(source)


def variants_of(source: object) -> tuple[str, ...]:
    """Return the variants that a bot has declared."""
    return tuple(getattr(source, _VARIANTS, ()))


def variant(source: Source) -> Source:
    """Register a game under its own name. Use it as a decorator.

    Args:
        source: A function that returns the opening state. Its parameters are the game's options.
    """
    return _register("variant", source)


def _register(kind: Kind, source: Source) -> Source:
    if not callable(source):
        raise NoughtsError(f"@noughts.{kind} goes right above a function or class, with no ().")
    registry.decorated.sources[kind][fold(name_of(source))] = source
    return source
