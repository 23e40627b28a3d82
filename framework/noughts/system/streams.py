"""Standard streams for a bot, which behave like a script's and are safe to wrap or close."""

import codecs
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO


class Forwarder(io.RawIOBase):
    """A binary stream that forwards writes to the text stream `target`, or else discards them."""

    def __init__(self, target: TextIO | io.TextIOBase | None = None) -> None:
        self.target = target
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def as_text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self, "utf-8", "replace", newline="", write_through=True)

    @property
    def name(self) -> str:
        return "<stdout>"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.target:
            self.target.write(self._decode(bytes(data)))
        return len(data)

    def flush(self) -> None:
        if self.target:
            self.target.flush()

    def fileno(self) -> int:
        return 2  # standard error, so that direct writes stay out of a report

    def close(self) -> None:
        """Do nothing, since a wrapper closes its stream when it is garbage collected."""


class _Router:
    """Replaces a standard stream, and sends each thread's output to its listener, if it has one."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> object:
        return _listeners.get(threading.get_ident(), self.stream.write)(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


_listeners: dict[int, Callable[[str], object]] = {}


@contextmanager
def captured_in_this_thread(listener: Callable[[str], object]) -> Iterator[None]:
    """Send this thread's output to `listener`. Other threads print as usual."""
    _listeners[threading.get_ident()] = listener
    for name in ("stdout", "stderr"):
        if not isinstance(stream := getattr(sys, name), _Router):
            setattr(sys, name, _Router(stream))
    try:
        yield
    finally:
        del _listeners[threading.get_ident()]
        for name in () if _listeners else ("stdout", "stderr"):
            if isinstance(router := getattr(sys, name), _Router):
                setattr(sys, name, router.stream)
