"""Running a bundle: its code loaded afresh, in a scratch folder, with its printing captured."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from noughts.loading.bots import BotConfig
from noughts.runners import faults
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.inline import InlineRunner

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

    def reconfigure(self, **_: object) -> None:
        """Programs call this on Windows."""


class ScratchRunner(InlineRunner):
    """An inline runner for work that was handed in. `home` is where its scratch folder goes."""

    def __init__(self, bundle: BotBundle, loading_limit: float, home: Path | None = None) -> None:
        super().__init__(BotConfig(bundle.name, NotImplementedError))  # until it is loaded
        self.bundle, self.loading_limit, self.output = bundle, loading_limit, Output()
        self.pauses_collector = bundle.installed  # a learner's garbage could pass the memory limit
        self._scratch = tempfile.TemporaryDirectory("", "noughts-", home, True)
        self._folder = self._working_folder = Path(self._scratch.name)
        self._written: dict[Path, int] | None = None

    def close(self) -> None:
        self._scratch.cleanup()

    def _load(self) -> None:
        self._write_files()
        with self._running():
            self._config = self._within(self.loading_limit, faults.slow_to_load, self.bundle.load)

    def _write_files(self) -> None:
        """The scratch folder holds the bundle's files, and nothing that an earlier run wrote."""
        self._working_folder = self._folder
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
    def _running(self) -> Iterator[None]:
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self.output, self.output
        self.output.text, self.output.total = "", 0
        try:
            with chdir(self._working_folder), super()._running():
                yield
                self._working_folder = Path.cwd()
        except Fault as fault:
            fault.output = self.output.text
            raise
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
