"""Our side: start a worker, hold it to its time and memory, and end it with all that it started."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import psutil

from noughts.runners import faults, watchdog
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault, formatted

MEMORY = 1024  # MB
LOADING = 10  # seconds to import a bot and make it
STARTING = 120  # seconds for our own code to start, or to compile
GRACE = 0.05  # seconds past any limit
LONGEST_ANSWER = 50_000_000
# One order for sets of strings, and no pools of threads that the memory limit would count.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}


@dataclass
class _Request:
    limit: float
    began: float
    asleep: int = 0  # looks in a row, past the limit, at which it was not waiting for a core
    ticks: int = 0
    verdict: Fault | None = None
    interrupted: float = 0.0


class BotProcess:
    """One bot in one process. Any method raises `Fault` when the bot goes wrong."""

    def __init__(self, bundle: BotBundle, opening: bytes, memory: int = MEMORY) -> None:
        self.bundle, self._opening, self._memory = bundle, opening, memory
        self._process: subprocess.Popen[bytes] | None = None
        self._request: _Request | None = None
        self._ending = threading.Lock()
        self._clock = 0.0  # its processor time at its last answer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        self._home = tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
        arguments = [str(os.getpid()), str(self._memory * 2**20), self._home.name]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "noughts.runners.worker", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT | {"NOUGHTS_HOME": self._home.name},
            start_new_session=True,  # Ctrl-C is for us to act on, and not for the bot
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._watched, self._clock = psutil.Process(self._process.pid), 0.0
        self.ask("hello", STARTING, [str(Path(path).resolve()) for path in sys.path], self._opening)
        self.ask("take", STARTING, self.bundle)

    def load(self, seed: str) -> dict[str, Any]:
        """Begin a fresh run of the bot, in a new process if the last one had to be ended."""
        if not self.alive:
            self.start()
        try:
            return self.ask("load", STARTING if self.bundle.installed else LOADING, seed)
        except Fault as fault:
            fault.loading = True
            if fault.kind == "time":
                why = f"Does it play games, or loop, as it loads? {faults.MAIN_GUARD}"
                fault.message = f"took over {LOADING} s. {why}"
            if not fault.refusal:
                fault.message = f"failed to load: it {fault.message}"
            raise

    def ask(self, name: str, limit: float, *arguments: object) -> dict[str, Any]:
        process = self._process
        assert process and process.stdin and process.stdout
        request = self._request = _Request(limit, time.monotonic())
        watchdog.watch(self)
        try:
            process.stdin.write(pickle.dumps((name, arguments)))
            process.stdin.flush()
            answer: dict[str, Any] = json.loads(process.stdout.readline(LONGEST_ANSWER))
            self._clock = answer["clock"]
        except (OSError, ValueError, LookupError, TypeError):
            answer = {"fault": self._crash()}
        finally:
            self._request = None
        if answer.get("cpu", 0) > limit + GRACE:
            request.verdict = request.verdict or _late(limit)
        if request.verdict or "fault" in answer:
            raise self._fault(request, answer)
        return answer

    def _fault(self, request: _Request, answer: dict[str, Any]) -> Fault:
        told = answer.get("fault", {})
        fault = request.verdict or Fault(told["kind"], told["message"])
        if not request.verdict:
            fault.refusal, fault.flood = told.get("refusal", False), told.get("flood", False)
        fault.traceback, fault.output = formatted(told.get("frames", ())), answer.get("output", "")
        fault.seconds = answer.get("seconds", 0)
        if request.verdict or told.get("spoilt"):
            self.close()
        return fault

    def _crash(self) -> dict[str, Any]:
        """What can be learnt about a process that died without a word."""
        text, code = "", None
        with suppress(OSError, subprocess.TimeoutExpired):
            code = self._process.wait(0.5) if self._process else None
            text = Path(self._home.name, "crash").read_text(errors="replace")[:5000]
        return faults.crashed(text, code)

    def look(self) -> None:
        """Called every few milliseconds while a request is open, from the watching thread."""
        request, process, now = self._request, self._process, time.monotonic()
        if not (request and process):
            return
        request.ticks += 1
        if process.poll() is not None or (request.verdict and now > request.interrupted + 0.3):
            self.kill()  # a child of its own may be holding the pipe open
        elif request.ticks % 5 == 0 and now > request.began + 0.1 and self._used() > self._memory:
            limit = f"the limit is {self._memory:,} MB"
            request.verdict = Fault("error", f"ran out of memory: {limit}.")
            self.kill()
        elif not request.verdict and self._overdue(request, now) and request is self._request:
            request.verdict, request.interrupted = _late(request.limit), now
            if sys.platform != "win32":  # so that it says where it was
                process.send_signal(signal.SIGINT)

    def _overdue(self, request: _Request, now: float) -> bool:
        """Time spent waiting for a core on a busy machine is not held against a bot."""
        if now < request.began + request.limit + GRACE:
            return False
        waiting = self._watched.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        if sys.platform == "win32":  # where every process is said to be running
            waiting = psutil.cpu_percent() > 90
        request.asleep = 0 if waiting else request.asleep + 1
        working = sum(self._watched.cpu_times()[:2]) - self._clock
        hopeless = now > request.began + 20 * request.limit + 10
        return request.asleep > 3 or working > request.limit + GRACE or hopeless

    def _used(self) -> float:
        family = [self._watched, *self._watched.children(recursive=True)]
        return sum(member.memory_info().rss for member in family) / 2**20

    def give_way(self) -> None:
        """Let every other process have the cores first."""
        self._watched.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))

    @property
    def megabytes(self) -> float:
        return self._watched.memory_info().rss / 2**20

    def kill(self) -> None:
        """End it from any thread."""
        with self._ending:
            if process := self._process:
                family = []
                with suppress(psutil.Error):
                    family = self._watched.children(recursive=True)
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.killpg(process.pid, signal.SIGKILL)
                for member in (self._watched, *family):
                    with suppress(psutil.Error):
                        member.kill()

    def close(self) -> None:
        self.kill()
        with self._ending:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                pass
            self._home.cleanup()
        watchdog.release(self)


def _late(limit: float) -> Fault:
    return Fault("time", f"had no move ready after {limit:g} s.")
