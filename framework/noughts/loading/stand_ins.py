"""What a program gets in place of windows, sleeping and the terminal."""

import os
import time
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NoReturn

WINDOWS = {"tkinter", "customtkinter", "pygame", "turtle", "pyglet", "PyQt5", "PyQt6", "PySide6"}


class StandIn:
    """Accepts any use, and does nothing. A `MagicMock` would record millions of calls."""

    def __init__(self, *_: object, **__: object) -> None:
        """Accept the arguments that a window's subclass passes on."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Any:
        return self

    __getitem__ = __setitem__ = __enter__ = __or__ = __neg__ = __call__
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __call__
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __call__

    def __exit__(self, *_: object) -> None:
        """Let any error through."""

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        return (_Window,)


class _Window:
    """The base of a class such as `App(tk.Tk)`."""

    def __init__(self, *_: object, **__: object) -> None:
        """Accept the arguments that a subclass passes on."""

    def __getattr__(self, name: str) -> Any:
        return getattr(StandIn(), name)


def _without(module: ModuleType, function: str) -> ModuleType:
    copy = ModuleType(module.__name__)
    vars(copy).update(vars(module) | {function: StandIn()})
    return copy


QUIET = {"time": _without(time, "sleep"), "os": _without(os, "system")}


def no_input(*_: object) -> NoReturn:
    raise EOFError
