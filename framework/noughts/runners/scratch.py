"""Running a bundle: its code loaded afresh, in a scratch folder, with its printing captured."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from math import inf
from pathlib import Path

from noughts.loading.bots import BotConfig
from noughts.loading.notebook_run import Skip, Supervision
from noughts.runners import faults
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault, OnTimeout
from noughts.runners.inline import InlineRunner, Result
from noughts.system import resources
from noughts.system.streams import Forwarder

MOST_PRINTED = 10_000_000  # characters in one move
KEPT = 2000


class Output(io.TextIOBase):
    """Stands for the terminal, and keeps only the last of what is written."""

    encoding = "utf-8"
    text, total = "", 0

    def write(self, text: str) -> int:
        self.text, self.total = (self.text + text[-KEPT:])[-KEPT:], self.total + len(text)
        if self.total > MOST_PRINTED:
            raise faults.OutputFlood
        return len(text)

    @cached_property
    def buffer(self) -> Forwarder:
        return Forwarder(self)

    def reconfigure(self, **_: object) -> None:
        """Programs call this on Windows."""


class ScratchRunner(InlineRunner):
    """An inline runner for work that was handed in. `home` is where its scratch folder goes."""

    def __init__(
        self,
        bundle: BotBundle,
        loading_limit: float,
        home: Path | None = None,
        on_statement: Callable[[int], object] = lambda number: None,
    ) -> None:
        super().__init__(BotConfig(bundle.name, NotImplementedError))  # until it is loaded
        self._skipped: list[Skip] = []
        self._supervision = Supervision(
            bundle.cells, True, loading_limit, bundle.avoid, on_statement, self._note_skipped
        )
        self.bundle, self.loading_limit, self.output = bundle, loading_limit, Output()
        self.pauses_collector = bundle.installed  # a learner's garbage could pass the memory limit
        with resources.required("make a scratch folder"):
            self._scratch = tempfile.TemporaryDirectory("", "noughts-", home, True)
        self._folder = self._working_folder = Path(self._scratch.name)
        self._written: dict[Path, int] | None = None

    def close(self) -> None:
        self._scratch.cleanup()

    def skipped(self) -> list[Skip]:
        return self._skipped

    def _note_skipped(self, skipped: list[Skip]) -> None:
        self._skipped = skipped

    def _load(self) -> None:
        if self._config.environment and self._config.environment.restore_snapshot():
            return
        self._config = BotConfig(self.name, NotImplementedError)
        limit = inf if self.bundle.cells else self.loading_limit  # each statement has its own
        with self._running(), self._generators.loading():
            os.chdir(self._folder)
            self._write_files()
            load = partial(self.bundle.load, self._supervision)
            self._config = self._within(limit, faults.slow_to_load, load)

    def _write_files(self) -> None:
        """The scratch folder holds the bundle's files, and nothing that an earlier run wrote."""
        if self._listing() != self._written:
            for path in self._folder.iterdir():
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
            for name, content in self.bundle.files.items():
                (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self._folder / name).write_bytes(content)
            self._written = self._listing()

    def _listing(self) -> dict[Path, int]:
        return {path: path.lstat().st_mtime_ns for path in self._folder.rglob("*")}

    @contextmanager
    def _environment(self) -> Iterator[None]:
        if not self._working_folder.is_dir():  # the bot has removed it
            self._working_folder = self._folder
            self._folder.mkdir(parents=True, exist_ok=True)
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.TextIOWrapper(io.BytesIO()), self.output, self.output
        try:
            with chdir(self._working_folder), super()._environment():
                yield
                with suppress(OSError):  # the bot may have removed it
                    self._working_folder = Path.cwd()
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams

    def _within(self, limit: float, on_timeout: OnTimeout, step: Callable[[], Result]) -> Result:
        self.output.text, self.output.total = "", 0
        return super()._within(limit, on_timeout, step)

    def _fault(self, error: BaseException) -> Fault:
        return replace(super()._fault(error), output=self.output.text)
