"""A running program, with which we exchange lines of text."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

import psutil

from noughts.core.clock import time_used
from noughts.core.wording import clipped
from noughts.loading.loaders import NoWayToCall
from noughts.runners.reaper import kill_family, reaper
from noughts.runners.runner import MEMORY
from noughts.runners.scratch import MOST_PRINTED
from noughts.system import resources
from noughts.system.stopwatch import OUR_THREAD, TICK

KEPT_LINES = 8
OUT, ERR = 0, 1


class Ended(Exception):
    """The program can answer no more. The message is the rest of a sentence about it."""

    def __init__(self, why: str, code: int | None = None, is_late: bool = False) -> None:
        super().__init__(why)
        self.code, self.is_late = code, is_late


class Child:
    """Runs a command in a folder. `on_error_line` gets each line of its standard error."""

    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        on_error_line: Callable[[str], object],
        stdin: int = subprocess.PIPE,
    ) -> None:
        self._process = _start(command, folder, stdin)
        self._on_error_line, self._closing = on_error_line, threading.Lock()
        self._chunks = SimpleQueue[tuple[int, bytes]]()  # each with its stream; empty at the end
        self._unfinished, self._lines = [b"", b""], deque[bytes]()
        self._open, self._received = 2, 0
        self.has_spoken = False  # on its standard output, since it was last sent anything
        self.exchanged = deque[str](maxlen=KEPT_LINES)
        self._readers = [
            threading.Thread(target=self._listen, args=pair, name=OUR_THREAD, daemon=True)
            for pair in [(OUT, self._process.stdout), (ERR, self._process.stderr)]
        ]
        for reader in self._readers:
            reader.start()

    def _listen(self, which: int, stream: IO[bytes]) -> None:
        """Pass on a stream. This needs a thread, since Windows cannot poll a pipe."""
        with stream:
            while self._received <= MOST_PRINTED and (chunk := stream.read(65_536)):
                self._received += len(chunk)
                self._chunks.put((which, chunk))
        self._chunks.put((which, b""))

    def send(self, *lines: str) -> None:
        self.exchanged.extend(f"sent:     {line}" for line in lines)
        self.has_spoken, self._received = False, 0
        assert self._process.stdin
        with suppress(OSError, ValueError):  # the next read finds out why it has gone
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    def read_line(self, deadline: float) -> str:
        """Return its next line. Raise `Ended` if it ends, floods its output or is too late."""
        while not self._lines and time_used() < deadline:
            self._receive()
        if not self._lines:
            raise Ended("gave no answer in time.", is_late=True)
        line = self._lines.popleft().decode(errors="replace").strip()
        self.exchanged.append(f"received: {line[:200]}")
        return line

    def _receive(self) -> None:
        if self._received > MOST_PRINTED:
            raise Ended("printed over 10 MB in one move. Take the print out of its loop.")
        try:
            which, chunk = self._chunks.get(timeout=TICK / 4)
        except Empty:
            if self._process.poll() is not None:  # a child of its own may hold the pipes open
                self._finish()
            return
        self._open -= not chunk
        self.has_spoken |= which == OUT and bool(chunk)
        ending = b"" if chunk or not self._unfinished[which] else b"\n"
        *lines, self._unfinished[which] = (self._unfinished[which] + chunk + ending).split(b"\n")
        if which == OUT:
            self._lines += lines
        elif lines := [line for line in lines if not line.startswith(b"Picked up JAVA_")]:
            texts = [line.decode(errors="replace").rstrip() for line in lines]
            self.exchanged.extend(f"stderr:   {text[:200]}" for text in texts[-KEPT_LINES:])
            self._on_error_line("\n".join(texts))

    def _finish(self) -> None:
        """The program has exited. Raise `Ended`, once all that it wrote has been read."""
        if self._open:
            return self.close()
        code = self._process.returncode
        why = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        raise Ended(f"ended without an answer ({why}).", code)

    @property
    def likely_cause(self) -> str:
        """Return a question about a program that has not answered."""
        if self._unfinished[OUT]:
            return "Does its answer end with a new line?"
        if self.has_spoken:
            return "It printed something, but no answer. Does it follow the protocol?"
        return "It printed nothing. Does it flush its output after each answer, or loop for ever?"

    @property
    def transcript(self) -> str:
        return "\n".join(
            ["The last lines were:", *(f"  {clipped(x, 110)}" for x in self.exchanged)]
        )

    def processor_time(self) -> float:
        with suppress(psutil.Error):
            return float(sum(psutil.Process(self._process.pid).cpu_times()[:4]))
        return 0

    def close(self) -> None:
        """End the program and all that it started."""
        if not self._closing.acquire(blocking=False):
            return
        kill_family(self._process.pid)
        self._process.wait()
        if self._process.stdin:
            self._process.stdin.close()
        for reader in self._readers:
            reader.join(0.5)
        if not reaper.is_in_a_worker:
            reaper.remove(self._process.pid)


def _start(command: Sequence[str], folder: Path, stdin: int) -> "subprocess.Popen[bytes]":
    # A JVM sizes its heap by the machine's memory, unless it is told how much it may have.
    java = f"-XX:MaxRAM={_megabytes()}m -XX:MaxRAMPercentage=60"
    stays_in_session = reaper.is_in_a_worker and sys.platform != "win32"
    try:
        process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env={"JAVA_TOOL_OPTIONS": java, **os.environ},
            start_new_session=not stays_in_session,
            process_group=0 if stays_in_session else None,
        )
    except OSError as error:
        if resources.is_shortage(error):
            raise
        name = Path(command[0]).name
        raise NoWayToCall(f"This machine cannot run {name}: {error.strerror}.") from None
    if not reaper.is_in_a_worker:
        reaper.add(process.pid, "")
    return process


def _megabytes() -> int:
    if sys.platform == "linux":
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_DATA)[0]) != resource.RLIM_INFINITY:
            return limit // 2**20
    return MEMORY
