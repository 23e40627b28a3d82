"""Processes kept warm between games, and one game between two of them.

A process only ever serves one entry, so whatever that does to it harms nobody else.
"""

import pickle
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

from noughts.core.state import Move, State
from noughts.core.walks import along
from noughts.runners.bundle import BotBundle
from noughts.runners.faults import Fault
from noughts.runners.process import BotProcess

IDLE_MEMORY = 2500  # MB, for all the processes that are waiting for their next game


@dataclass(frozen=True)
class Conditions:
    opening: bytes  # the variant's first state, pickled
    seconds: float
    memory: int


@dataclass(frozen=True)
class Outcome:
    moves: list[str]
    winner: int | None
    fault: Fault | None = None  # the loser's


class WorkerPool:
    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self._start: State = pickle.loads(conditions.opening)
        self._idle: dict[BotProcess, float] = {}  # the longest unused first, with its megabytes
        self._all: set[BotProcess] = set()
        self._lock = threading.Lock()
        self._closed = False

    def _take(self, bundle: BotBundle) -> BotProcess:
        with self._lock:
            if self._closed:
                raise InterruptedError
            for bot in reversed(self._idle):
                if bot.bundle.name == bundle.name:
                    del self._idle[bot]
                    return bot
            bot = BotProcess(bundle, self._conditions.opening, self._conditions.memory)
            self._all.add(bot)
            return bot

    def _give_back(self, bot: BotProcess) -> None:
        size = None
        with suppress(Fault, psutil.Error):
            if bot.alive and bot.ask("rest", 5)["idle"]:
                size = bot.megabytes
        with self._lock:
            spent = [bot] if size is None or self._closed else []
            if size is not None and not spent:
                self._idle[bot] = size
            while sum(self._idle.values()) > IDLE_MEMORY:
                spent.append(oldest := next(iter(self._idle)))
                del self._idle[oldest]
            self._all.difference_update(spent)
        for one in spent:
            one.close()

    def try_out(self, bundle: BotBundle) -> Fault | None:
        """Why it cannot be loaded, if it cannot."""
        bot = self._take(bundle)
        try:
            bot.load("")
        except Fault as fault:
            return fault
        finally:
            self._give_back(bot)
        return None

    def play(self, bundles: tuple[BotBundle, BotBundle], opening: list[str], seed: str) -> Outcome:
        moves, seconds = list(opening), self._conditions.seconds
        state = along(self._start, opening)[-1]
        bots: dict[int, BotProcess] = {}
        told = {1: 0, 2: 0}  # how many of the moves each has heard
        try:
            while not state.is_over:
                player = state.player
                if player not in bots:
                    bots[player] = self._take(bundles[player - 1])
                    bots[player].load(ascii([seed, player, bundles[player - 1].name]))
                reply = bots[player].ask("move", seconds, moves[told[player] :], seconds)
                told[player] = len(moves)
                chosen = _legal(state, reply)
                moves.append(state.notation(chosen))
                state = state.play(chosen)
        except Fault as fault:
            return Outcome(moves, state.opponent, fault)
        finally:
            for bot in bots.values():
                self._give_back(bot)
        return Outcome(moves, state.winner)

    def close(self) -> None:
        """End every process, even in the middle of a game."""
        with self._lock:
            self._closed = True
            idle, busy = list(self._idle), self._all - self._idle.keys()
            self._idle.clear()
        for bot in busy:
            bot.kill()
        for bot in idle:
            bot.close()


def _legal(state: State, reply: dict[str, Any]) -> Move:
    """Its own process has checked the move, but that process is not to be relied on."""
    with suppress(ValueError, LookupError, TypeError):
        if (move := state.parse(reply["move"])) in state.legal_moves:
            return move
    raise Fault("illegal", "played an illegal move.")
