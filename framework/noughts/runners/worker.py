"""The program that a worker process runs. It reads pickled requests, and answers each in JSON."""

import faulthandler
import json
import os
import pickle
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from dataclasses import asdict
from math import inf
from pathlib import Path
from typing import Any

from noughts.core.state import State
from noughts.core.walks import along
from noughts.runners import faults
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.runner import Clock, Position
from noughts.runners.scratch import ScratchRunner
from noughts.runners.seeding import Seed
from noughts.tracing import transport


class RemoteBot:
    """The far end of a `ProcessRunner`, whose process keeps the time. It takes plain data."""

    def __init__(self, bundle: BotBundle, opening: State, home: Path) -> None:
        self.runner = ScratchRunner(bundle, inf, home)
        self._opening = self._latest = Position(opening)

    def load(self) -> None:
        self.runner.load()

    def prepare(self, moves: list[str]) -> bool:
        self.runner.prepare(self._position(moves))
        return self.runner.takes_turn

    def move(self, moves: list[str], seconds: float | None) -> tuple[str, float]:
        position = self._position(moves)
        reply = self.runner.move(position, Clock(seconds))
        return position.state.notation(reply.move), reply.seconds

    def trace(self, moves: list[str], clock: Clock, marks: bool) -> dict[str, Any]:
        return transport.pack(self.runner.trace(self._position(moves), clock, marks))

    def modules_called(self, moves: list[str], seconds: float | None) -> list[str]:
        return list(self.runner.modules_called(self._position(moves), Clock(seconds)))

    def _position(self, moves: list[str]) -> Position:
        latest = self._latest
        start = latest if moves[: len(latest.moves)] == latest.moves else self._opening
        self._latest = Position(along(start.state, moves[len(start.moves) :])[-1], moves)
        return self._latest


class Worker:
    """Each request names one of these methods."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._bots: dict[int, RemoteBot] = {}
        self._asked: RemoteBot | None = None
        self._active = ExitStack()

    @property
    def printed(self) -> str:
        return self._asked.runner.output.text if self._asked else ""

    def add_paths(self, paths: list[str]) -> None:
        sys.path += [path for path in paths if path not in sys.path]

    def add_bot(self, key: int, bundle: BotBundle, opening: bytes, keep: Collection[int]) -> None:
        self._active.close()
        self._asked = None
        for gone in self._bots.keys() - keep:
            self._bots.pop(gone).runner.close()
        sys.dont_write_bytecode |= not bundle.installed  # no __pycache__ beside somebody's file
        self._bots[key] = RemoteBot(bundle, pickle.loads(opening), self._home)

    def ask_bot(self, key: int, seed: Seed | None, method: str, *arguments: Any) -> Any:
        bot = self._bots[key]
        if seed is not None or bot is not self._asked:
            self._active.close()
            if seed is not None:
                bot.runner.seed(seed)
            self._asked = bot
            self._active.enter_context(bot.runner.kept_active())
        return getattr(bot, method)(*arguments)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Some work of our own that is slow, or may crash."""
        return function(*arguments)

    def is_idle(self) -> bool:
        """Whether the game has left nothing running, so that this process can serve another."""
        with suppress(ChildProcessError, AttributeError):
            os.waitpid(-1, os.WNOHANG)
            return False
        return threading.active_count() <= 2


def _exit(home: Path) -> None:
    """End this process and any that it started, when its parent is no longer there to."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    shutil.rmtree(home, ignore_errors=True)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _exit_with_parent(parent: int, home: Path) -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    _exit(home)


def main(parent: int, memory: int, home: Path) -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    faulthandler.enable((home / "crash").open("w"), all_threads=False)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_exit_with_parent, args=(parent, home), daemon=True).start()
    if sys.platform == "linux":  # elsewhere the parent's check on memory is all there is
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    os.chdir(home)
    worker, me = Worker(home), os.getpid()
    dumps, clock = json.dumps, time.process_time  # before a bot can replace them
    try:
        while True:
            name, arguments = pickle.load(requests)
            began = clock()
            try:
                answer = {"result": getattr(worker, name)(*arguments)}
            except BaseException as error:
                fault = error if isinstance(error, Fault) else faults.from_error(error)
                answer = {"fault": asdict(fault) | {"output": worker.printed}}
            if os.getpid() != me:  # a copy that the bot forked must not answer too
                os._exit(0)
            answer |= {"cpu": clock() - began, "clock": clock()}
            answers.write(dumps(answer).encode() + b"\n")
            answers.flush()
    finally:
        _exit(home)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
