"""A small process that ends the workers if this one is killed before it can.

A worker cannot be relied on to notice by itself, since a bot may never let another thread run. This
file is also the program of that process, so it imports nothing of noughts.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress


class Reaper:
    """It runs for as long as there are workers, and is told of each through a pipe."""

    is_in_a_worker = False  # whose own parent ends all that it starts

    def __init__(self) -> None:
        self._homes: dict[int, str] = {}  # each worker's folder, by its process id
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def add(self, pid: int, home: str) -> None:
        with self._lock:
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-P", __file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._homes[pid] = home
            self._send()

    def remove(self, pid: int) -> None:
        with self._lock:
            self._homes.pop(pid, None)
            self._send()
            if self._process and not self._homes:
                with suppress(OSError), self._process:  # which closes the pipe, and waits
                    self._process = None

    def _send(self) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.write(json.dumps(self._homes).encode() + b"\n")
                self._process.stdin.flush()


def kill_family(pid: int) -> None:
    """End a worker and all that it started."""
    import psutil

    family = []
    with suppress(psutil.Error, OSError):
        family = [process := psutil.Process(pid), *process.children(recursive=True)]
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        for other in psutil.pids():  # an outside program has a group of its own, in this session
            with suppress(OSError):
                if os.getsid(other) == pid:
                    os.kill(other, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error, OSError):
            member.kill()


def main() -> None:
    homes: dict[str, str] = {}
    for line in sys.stdin:  # which ends when the parent does
        if not (homes := json.loads(line)):
            return
    for pid, home in homes.items():
        kill_family(int(pid))
        if home:
            shutil.rmtree(home, ignore_errors=True)


reaper = Reaper()

if __name__ == "__main__":
    main()
