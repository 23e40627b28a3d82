"""Starting a worker process, holding it to its time and memory, and ending all that it started."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakValueDictionary

from noughts.core.errors import SetupError
from noughts.runners import faults, watchdog, worker
from noughts.runners.faults import Fault, OnTimeout
from noughts.runners.reaper import kill_family, reaper
from noughts.runners.runner import COMPILING, MEMORY, Clock
from noughts.runners.time_sheet import TimeSheet
from noughts.runners.usage import Usage
from noughts.system import resources, stopwatch

with suppress(ImportError):  # and then `can_isolate` says no, and no worker is started
    import psutil

LONGEST_ANSWER = 50_000_000
LAST_WORDS = 0.3  # seconds that an interrupted worker may use to say where it was
# One order for sets of strings, and no pools of threads that the memory limit would count.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
_ENVIRONMENT["PYTHONOPTIMIZE"] = ""  # which would switch off every `assert` in a teacher's test


class User(Protocol):
    def on_process_end(self) -> None: ...


@dataclass
class _Request:
    clock: Clock
    on_timeout: OnTimeout
    began: float  # by the wall clock
    polls: int = 0
    used: float = 0.0  # at the last poll
    fault: Fault | None = None  # found from outside
    interrupted: float = 0.0  # what it had used by then


class WorkerProcess:
    """It starts when it is first asked something, and again after it has had to be ended."""

    def __init__(self, memory: int = MEMORY, low_priority: bool = False) -> None:
        self.users = WeakValueDictionary[int, User]()  # the runners whose bots live in it
        self._memory, self._low_priority = memory, low_priority
        self._process: subprocess.Popen[bytes] | None = None
        self._request: _Request | None = None
        self._ending = threading.Lock()
        self._cpu = 0.0  # its processor time at its last answer

    def _start(self) -> None:
        with self._blamed_on_machine():
            self._home = tempfile.TemporaryDirectory(prefix="noughts-", ignore_cleanup_errors=True)
            TimeSheet.create(self._home.name)
            arguments = [str(self._memory * 2**20), self._home.name]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", worker.__name__, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT | {"NOUGHTS_HOME": self._home.name},
                start_new_session=True,  # Ctrl-C is for us to act on, and not for the bot
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            reaper.add(self._process.pid, self._home.name)
            self._usage, self._cpu = Usage(self._process.pid, self._home.name), 0.0
            paths = [str(Path(path).resolve()) for path in sys.path]
            self._usage = Usage(self.ask("begin", COMPILING, paths), self._home.name)
            if self._usage.own_megabytes() > self._memory:
                raise faults.from_error(MemoryError())
            if self._low_priority:
                self._usage.process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))

    @contextmanager
    def _blamed_on_machine(self) -> Iterator[None]:
        """No bot's code runs in this block, so no bot is at fault for what goes wrong in it."""
        try:
            with resources.required("start a process for a bot"):
                yield
        except (Fault, psutil.Error, SetupError) as error:
            self.close()
            resources.verify()
            if isinstance(error, SetupError):
                raise
            why = error.sentence("it") if isinstance(error, Fault) else error
            raise SetupError(
                f"A process with {self._memory:,} MB of memory cannot be started for a bot: {why}"
            ) from error

    def set_up(self, method: str, *arguments: object) -> None:
        """Like `ask`, for a request that runs none of a bot's code."""
        with self._blamed_on_machine():
            self.ask(method, COMPILING, *arguments)

    def ask(
        self, method: str, limit: float, *arguments: object, on_timeout: OnTimeout = faults.late
    ) -> Any:
        """Call a method of `worker.Worker`. Returns its result, or raises `Fault`."""
        if not self._process:
            self._start()
        self._usage.begin_request(self._cpu)
        request = self._request = _Request(Clock(limit=limit), on_timeout, time.monotonic())
        watchdog.monitor(self)
        try:
            answer = self._exchange(pickle.dumps((method, arguments)))
            self._cpu, request.used = answer["cpu"], answer["all_steps"]
            if request.clock.is_overrun_by(answer["last_step"]):
                request.fault = request.fault or on_timeout(limit)
            if "result" in answer and not request.fault:
                return answer["result"]
            fault = faults.unpacked(answer.get("fault", {"kind": "time", "message": ""}))
        except (OSError, ValueError, LookupError, TypeError):
            fault = self._crash()
        finally:
            self._request = None
            stopwatch.charge(max(0.0, request.used))
        if request.fault:
            request.fault.frames, request.fault.output = fault.frames, fault.output
            request.fault.details = fault.details
            request.fault.fatal, fault = True, request.fault
        with suppress(OSError, ValueError):
            fault.statement = TimeSheet(self._home.name).statement
        if fault.fatal:
            self.close()
        if fault.is_machines:
            raise SetupError(fault.message)
        if fault.shortage:  # now that whatever the bot itself took has been given back
            resources.verify()
            if not fault.frames:
                raise SetupError(f"This machine cannot run a bot: {fault.sentence('noughts')}")
        raise fault

    def _exchange(self, message: bytes) -> dict[str, Any]:
        if not ((process := self._process) and process.stdin and process.stdout):
            raise BrokenPipeError
        process.stdin.write(message)
        process.stdin.flush()
        answer: dict[str, Any] = json.loads(process.stdout.readline(LONGEST_ANSWER))
        return answer

    def _crash(self) -> Fault:
        """Return the fault of a process that died without answering."""
        text, code = "", None
        with suppress(OSError, subprocess.TimeoutExpired):
            code = self._process.wait(0.5) if self._process else None
            text = Path(self._home.name, "crash").read_text(errors="replace")[:5000]
        return faults.from_crash(text, code)

    def poll(self) -> None:
        """The watchdog calls this every few milliseconds."""
        request, process, now = self._request, self._process, time.monotonic()
        if not (request and process):
            return
        request.polls += 1
        measuring = request.polls % 5 == 0 and now > request.began + 0.1
        with suppress(psutil.Error, OSError):
            if process.poll() is not None:
                self.kill()  # a child of its own may be holding the pipe open
            elif measuring and self._usage.exceeds(self._memory):
                limit = f"the limit is {self._memory:,} MB"
                request.fault = faults.from_error(MemoryError(limit))
                self.kill()
            elif now > request.began + stopwatch.TICK:
                self._keep_time(request, now - request.began)

    def _keep_time(self, request: _Request, elapsed: float) -> None:
        """Interrupt a worker that has used up its time, and kill it if it then goes on."""
        blocked = self._usage.observe()
        if request is not self._request:
            return
        try:
            request.used = used = self._usage.seconds(blocked)
        except (FileNotFoundError, ValueError):  # the bot has destroyed its time sheet
            self.kill()
            return
        if request.fault:
            if used > request.interrupted + LAST_WORDS:
                self.kill()
        elif request.clock.is_overrun_by(min(used, elapsed)) and request is self._request:
            request.fault, request.interrupted = request.on_timeout(request.clock.limit), used
            if sys.platform != "win32":  # so that it says where it was
                self._usage.process.send_signal(signal.SIGINT)

    def size_if_idle(self) -> float | None:
        """Return its megabytes, or None if it has ended or a bot has left something running."""
        with suppress(Fault, psutil.Error, OSError):
            if self._process and self.ask("is_idle", 5):
                return self._usage.own_megabytes()
        return None

    def kill(self) -> None:
        """End it from any thread."""
        with self._ending:
            if process := self._process:
                kill_family(process.pid)

    def close(self) -> None:
        self.kill()
        with self._ending:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                pass
            self._home.cleanup()
            reaper.remove(process.pid)
        watchdog.release(self)
        for user in list(self.users.values()):
            user.on_process_end()
