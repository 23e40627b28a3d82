"""The bot's side. It reads pickled requests, and answers each with a line of JSON."""

import faulthandler
import io
import json
import os
import pickle
import random
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import FrameType
from typing import Any

from noughts.arena import trace
from noughts.core.interpreter import Interrupted, collector_paused
from noughts.core.state import State
from noughts.core.turn import Turn
from noughts.core.walks import along
from noughts.loading.bots import Bot, config_for
from noughts.runners import faults
from noughts.runners.answers import legal_answer
from noughts.runners.bundle import BotBundle
from noughts.tracing import transport
from noughts.tracing.recorder import Recorder

FLOOD = 10_000_000  # characters in one move
KEPT = 2000
WATCHED_CALLS = 20_000
_BUILT_IN_SEARCHES = ("noughts_bots.", "noughts.core.solver")


class Output(io.TextIOBase):
    """Stands for the terminal, and keeps only the last of what is written."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text, self.total = "", 0

    def write(self, text: str) -> int:
        self.text, self.total = (self.text + text[-KEPT:])[-KEPT:], self.total + len(text)
        if self.total > FLOOD:
            raise faults.Flood
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Programs call this on Windows."""


class Session:
    """The requests. Each is a method, and returns the fields of its answer."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.written: dict[Path, int] | None = None

    def hello(self, paths: list[str], opening: bytes) -> dict[str, Any]:
        sys.path += [path for path in paths if path not in sys.path]
        self.opening: State = pickle.loads(opening)
        return {}

    def take(self, bundle: BotBundle) -> dict[str, Any]:
        self.bundle = bundle
        sys.dont_write_bytecode |= not bundle.installed  # no litter beside somebody's file
        return {}

    def load(self, seed: str) -> dict[str, Any]:
        """Run the bot's code afresh, and make it for a game."""
        self._lay_out_files()
        random.seed(seed)
        self.rng, self.state = random.Random(seed), self.opening
        bundle = self.bundle
        self.config = pickle.loads(bundle.pickled) if bundle.pickled else config_for(bundle.spec)
        began = time.process_time()
        self.bot = Bot(self.config)
        self.bot.prepare(self.opening)
        self.quick_to_make = time.process_time() - began < 0.005
        return {"takes_turn": self.bot.takes_turn}

    def _lay_out_files(self) -> None:
        """The scratch folder holds the parcel's files, and nothing that an earlier run wrote."""
        os.chdir(self.scratch)
        if self._listing() != self.written:
            for path in self.scratch.iterdir():
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
            for name, content in self.bundle.files.items():
                (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (self.scratch / name).write_bytes(content)
            self.written = self._listing()

    def _listing(self) -> dict[Path, int]:
        return {path: path.lstat().st_mtime_ns for path in self.scratch.rglob("*")}

    def move(self, moves: list[str], seconds: float | None) -> dict[str, Any]:
        """Play on by some moves, and ask for the next."""
        state = self.state = along(self.state, moves)[-1]
        before = _fingerprint(state)
        with collector_paused(self.bundle.installed):
            answer = self.bot(state, turn := Turn(self.rng, seconds))
        if _fingerprint(state) != before:
            raise faults.Changed
        value = turn.reported.get("value")
        move = state.notation(legal_answer("", state, answer))
        return {"move": move, "value": value if type(value) in (int, float) else None}

    def position(self, moves: list[str], seconds: float | None, seed: str) -> dict[str, Any]:
        """Ask about a position by itself, as if at the start of a game."""
        random.seed(seed)
        self.rng, self.state = random.Random(seed), self.opening
        if self.quick_to_make:
            self.bot = Bot(self.config)
        return self.move(moves, seconds)

    def trace(
        self, moves: list[str], seconds: float | None, seed: str, plain: bool, limit: float
    ) -> Any:
        recorder = Recorder(along(self.opening, moves)[-1], heeds_marks=not plain)
        return transport.pack(trace.record(recorder, self.config, seconds, seed, limit))

    def borrows(self, moves: list[str], seconds: float) -> dict[str, Any]:
        """Whether a move begins with a call into a built-in bot or the solver."""
        state, modules, calls = along(self.opening, moves)[-1], set[str](), count()

        def watch(frame: FrameType, *_: object) -> None:
            modules.add(frame.f_globals.get("__name__", ""))
            if next(calls) > WATCHED_CALLS:
                raise Interrupted

        sys.setprofile(watch)
        try:
            with suppress(Interrupted):
                self.bot(state, Turn(self.rng, seconds))
        finally:
            sys.setprofile(None)
        return {"borrows": any(name.startswith(_BUILT_IN_SEARCHES) for name in modules)}

    def legal_moves(self, moves: list[str]) -> dict[str, Any]:
        state = along(self.opening, moves)[-1]
        return {"moves": [state.notation(move) for move in state.legal_moves]}

    def call(self, function: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        """Some slow work of our own, kept out of a server's process."""
        return {"result": function(*arguments)}

    def rest(self) -> dict[str, Any]:
        """Whether the game has left nothing running, so that this process can serve another."""
        with suppress(ChildProcessError, AttributeError):
            os.waitpid(-1, os.WNOHANG)
            return {"idle": False}
        return {"idle": threading.active_count() <= 2}


def _fingerprint(state: State) -> object:
    return hash(state), state.player, state.winner, list(state.legal_moves)


def _leave(home: Path) -> None:
    """End this process and any that it started, when its parent is no longer there to."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    shutil.rmtree(home, ignore_errors=True)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _watch_parent(parent: int, home: Path) -> None:
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    _leave(home)


def main(parent: int, memory: int, home: Path) -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    faulthandler.enable((home / "crash").open("w"), all_threads=False)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_watch_parent, args=(parent, home), daemon=True).start()
    if sys.platform == "linux":  # elsewhere the parent's watch on memory is all there is
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    (scratch := home / "scratch").mkdir()
    session, dumps, clock, wall = Session(scratch), json.dumps, time.process_time, time.perf_counter
    me = os.getpid()
    try:
        while True:
            name, arguments = pickle.load(requests)
            sys.stdout = sys.stderr = output = Output()
            began, started = clock(), wall()
            try:
                answer = getattr(session, name)(*arguments)
            except BaseException as error:
                answer = {"fault": faults.described(error), "output": output.text}
            if os.getpid() != me:  # a copy that the bot forked must not answer too
                os._exit(0)
            answer |= {"cpu": clock() - began, "clock": clock(), "seconds": wall() - started}
            answers.write(dumps(answer).encode() + b"\n")
            answers.flush()
    finally:
        _leave(home)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
