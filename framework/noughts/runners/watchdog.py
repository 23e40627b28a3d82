"""One thread that looks in on every isolated bot, for as long as there are any."""

import threading
import time
from contextlib import suppress
from typing import Protocol

import psutil

TICK = 0.02  # seconds between looks


class MonitoredProcess(Protocol):
    def look(self) -> None: ...

    def kill(self) -> None: ...


_wards: set[MonitoredProcess] = set()
_watching = threading.Lock()  # held for as long as the thread runs


def watch(ward: MonitoredProcess) -> None:
    if ward not in _wards:
        _wards.add(ward)
        threading.Thread(target=_keep_watch, daemon=True).start()


def release(ward: MonitoredProcess) -> None:
    _wards.discard(ward)


def kill_all() -> None:
    for ward in list(_wards):
        ward.kill()


def _keep_watch() -> None:
    while _wards and _watching.acquire(blocking=False):
        try:
            while _wards:
                time.sleep(TICK)
                for ward in list(_wards):
                    with suppress(psutil.Error, OSError):
                        ward.look()
        finally:
            _watching.release()
