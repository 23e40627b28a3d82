"""One thread that polls every worker process, for as long as there are any."""

import threading
import time
from typing import Protocol

from noughts.system.stopwatch import TICK


class MonitoredProcess(Protocol):
    def poll(self) -> None: ...

    def kill(self) -> None: ...


_processes: set[MonitoredProcess] = set()
_running = threading.Lock()  # held for as long as the thread runs


def monitor(process: MonitoredProcess) -> None:
    if process not in _processes:
        _processes.add(process)
        threading.Thread(target=_poll_all, daemon=True).start()


def release(process: MonitoredProcess) -> None:
    _processes.discard(process)


def kill_all() -> None:
    for process in list(_processes):
        process.kill()


def _poll_all() -> None:
    while _processes and _running.acquire(blocking=False):
        try:
            while _processes:
                time.sleep(TICK)
                for process in list(_processes):
                    process.poll()
        finally:
            _running.release()
