"""The program that a worker process runs. It reads pickled requests, and answers each in JSON."""

import faulthandler
import json
import os
import pickle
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

from noughts.core import clock
from noughts.core.state import State
from noughts.core.walks import along
from noughts.loading.notebook_run import Skip
from noughts.runners import faults
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.reaper import reaper
from noughts.runners.runner import Clock, Position
from noughts.runners.scratch import ScratchRunner
from noughts.runners.seeding import Seed
from noughts.runners.time_sheet import TimeSheet

HANDOVER = 2.0  # free seconds for sending an answer and receiving the next request


class RemoteBot:
    """The far end of a `ProcessRunner`, whose process keeps the time. It takes plain data."""

    def __init__(self, runner: ScratchRunner, opening: State) -> None:
        self.runner = runner
        self._opening = self._latest = Position(opening)

    def load(self) -> None:
        self.runner.load()

    def skipped(self) -> list[Skip]:
        return self.runner.skipped()

    def stray_threads(self) -> list[str]:
        return self.runner.stray_threads()

    def prepare(self, moves: list[str]) -> bool:
        self.runner.prepare(self._position(moves))
        return self.runner.takes_turn

    def move(self, moves: list[str], seconds: float | None, left: float) -> tuple[str, object]:
        position = self._position(moves)
        reply = self.runner.move(position, Clock(seconds, left=left))
        return position.state.notation(reply.move), reply.facts | {"seconds": reply.seconds}

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        return self.runner.call(inf, function, *arguments)

    def _position(self, moves: list[str]) -> Position:
        latest, opening = self._latest, self._opening.state
        start = latest if moves[: len(latest.moves)] == latest.moves else self._opening
        self._latest = Position(along(start.state, moves[len(start.moves) :])[-1], moves, opening)
        return self._latest


class Worker:
    """Each request names one of these methods."""

    def __init__(self, home: Path, on_statement: Callable[[int], object]) -> None:
        self._home, self._on_statement = home, on_statement
        self._bots: dict[int, RemoteBot] = {}
        self._asked: RemoteBot | None = None
        self._active = ExitStack()
        self._installed_paths = list(sys.path)

    @property
    def printed(self) -> str:
        return self._asked.runner.output.text if self._asked else ""

    def begin(self, paths: list[str]) -> int:
        """Take the parent's import path, and say which process this is."""
        sys.path += [path for path in paths if path not in sys.path]
        return os.getpid()

    def add_bot(self, key: int, bundle: BotBundle, opening: bytes, keep: Collection[int]) -> None:
        self._active.close()
        self._asked = None
        for gone in self._bots.keys() - keep:
            self._bots.pop(gone).runner.close()
        sys.dont_write_bytecode |= not bundle.installed  # no __pycache__ beside somebody's file
        runner = ScratchRunner(bundle, inf, self._home, self._on_statement)
        self._bots[key] = RemoteBot(runner, pickle.loads(opening))
        if bundle.files:  # it was handed in, and the parent's path may lead to a teacher's solution
            sys.path[:] = self._installed_paths

    def ask_bot(self, key: int, seed: Seed | None, method: str, *arguments: Any) -> Any:
        bot = self._bots[key]
        if seed is not None or bot is not self._asked or method == "load":
            self._active.close()
        if seed is not None:
            bot.runner.seed(seed)
        self._asked = bot
        if not (bot.runner.is_active or method == "load"):  # which gives it a new environment
            self._active.enter_context(bot.runner.kept_active())
        return getattr(bot, method)(*arguments)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Some work of our own that is slow, or may crash."""
        return function(*arguments)

    def is_idle(self) -> bool:
        """Whether the game has left nothing running, so that this process can serve another."""
        for bot in self._bots.values():
            bot.runner.end_game()
        with suppress(ChildProcessError, AttributeError):
            os.waitpid(-1, os.WNOHANG)
            return False
        return threading.active_count() == 1


class Channel:
    """Sends answers with their times. It keeps its own hold on whatever a bot might replace."""

    def __init__(self, sheet: TimeSheet) -> None:
        self._stream, self._pid = os.fdopen(os.dup(1), "wb"), os.getpid()
        self._dumps, self._cpu, self._sheet = json.dumps, time.process_time, sheet
        self._earlier = 0.0  # the time that this request used before its present step

    def read_clock(self) -> float:
        return self._sheet.reading(self._cpu())

    def begin_request(self) -> None:
        self._earlier = 0.0
        self._sheet.begin_step(self._cpu())

    def begin_statement(self, number: int) -> None:
        """Give a notebook's statement the whole limit to itself."""
        self._earlier += self._sheet.used(self._cpu())
        self._sheet.begin_step(self._cpu(), number)

    def send(self, message: dict[str, Any]) -> None:
        if os.getpid() != self._pid:  # a copy that the bot forked must not answer too
            os._exit(0)
        cpu = self._cpu()
        used = self._sheet.used(cpu)
        times = {"cpu": cpu, "last_step": used, "all_steps": self._earlier + used}
        line = self._dumps(message | times).encode() + b"\n"
        self._sheet.allow(self._cpu(), HANDOVER)
        self._stream.write(line)
        self._stream.flush()


def _limit_memory(size: int) -> None:
    if sys.platform == "linux":  # elsewhere the parent's check on memory is all there is
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        size = min(size, sys.maxsize if most == resource.RLIM_INFINITY else most)
        resource.setrlimit(resource.RLIMIT_DATA, (size, size))


def main(memory: int, home: Path) -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), Channel(TimeSheet(home))
    clock.follow(answers.read_clock)
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    faulthandler.enable((home / "crash").open("w"), all_threads=False)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _limit_memory(memory)
    os.chdir(home)
    reaper.is_in_a_worker = True
    worker = Worker(home, answers.begin_statement)
    while True:
        try:
            name, arguments = pickle.load(requests)
        except EOFError:  # the parent has gone, and the reaper will end this and all it started
            time.sleep(5)
            os._exit(0)
        answers.begin_request()
        try:
            answer = {"result": getattr(worker, name)(*arguments)}
        except BaseException as error:
            fault = error if isinstance(error, Fault) else faults.from_error(error)
            answer = {"fault": asdict(fault) | {"output": worker.printed}}
        answers.send(answer)


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]), Path(sys.argv[2]))
    finally:
        os._exit(1)  # without waiting for any thread that a bot has started
