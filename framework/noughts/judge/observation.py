"""What a bot reads of a game as it chooses a move. This runs in the bot's own process."""

import sys
from collections.abc import Hashable
from contextlib import nullcontext
from dataclasses import asdict, replace
from itertools import count
from random import Random
from typing import Any, NamedTuple, Self, cast

from noughts.core.proxy import StateProxy, unwrapped
from noughts.core.state import Move, State
from noughts.core.turn import Turn
from noughts.judge.own_work import Callees
from noughts.loading.bots import Bot, BotConfig
from noughts.plugins.built_in import does_the_work, is_ours
from noughts.runners import faults
from noughts.runners.faults import Fault
from noughts.runners.inline import legal_answer
from noughts.search.tree_games import TreeGame

# What can be read of a position: its moves or whether it has any, its result, its estimate.
MOVES, RESULT, ESTIMATE = "moves", "result", "estimate"
STEPS_FOR_A_NODE = 40
SMALL = 12  # nodes
_numbers = count()


class Observation(NamedTuple):
    move: str | None
    fault: Fault | None
    reads: list[tuple[str, str]]  # what was read, and the way to where, in order
    borrows: bool  # a built-in bot, or the solver, played moves for it

    @classmethod
    def unpacked(cls, data: dict[str, Any]) -> Self:
        fault = data["fault"] and faults.unpacked(data["fault"])
        return cls(data["move"], fault, [*map(tuple, data["reads"])], data["borrows"])


class Observer(Turn):
    """It is also the bot's turn, whose second lasts for some `steps`, however busy the machine."""

    def __init__(self, steps: int, seed: int = 0) -> None:
        super().__init__(Random(seed))
        self.reads: list[tuple[str, str]] = []
        self.borrows, self.number = False, next(_numbers)
        self._steps, self._taken, self._seen = steps, 0, set[tuple[str, str]]()

    @property
    def seconds_left(self) -> float:
        self._taken += 1
        return max(0.0, 1 - self._taken / self._steps)

    def read(self, what: str, state: Any) -> None:
        if (read := (what, state.path)) not in self._seen:
            self._seen.add(read)
            self.reads.append(read)

    def played(self) -> None:
        self._taken += 1
        frame: Any = sys._getframe(2)
        while frame and is_ours(module := frame.f_globals.get("__name__") or ""):
            if frame.f_code is Observer.watch.__code__:
                return
            self.borrows |= does_the_work(module)
            frame = frame.f_back

    def watch(self, config: BotConfig, game: State) -> dict[str, Any]:
        """Ask a newly made bot for its move. Returns an `Observation`, packed."""
        state, move, fault = cast(State, Observed(game, self)), None, None
        try:
            (bot := Bot(config)).prepare(state)
            move = game.notation(legal_answer(game, bot(state, self)))
        except (Exception, SystemExit) as error:
            if (fault := faults.from_error(error)).fatal:
                raise
        return self.packed(move, fault)

    def packed(self, move: str | None = None, fault: Fault | None = None) -> dict[str, Any]:
        packed = fault and asdict(replace(fault, refusal=False))
        return {"move": move, "fault": packed, "reads": self.reads, "borrows": self.borrows}


class Observed(StateProxy):
    """It equals no state of another observer, so a cache from an earlier move hides nothing."""

    __slots__ = ("_observer",)

    def __init__(self, state: State, observer: Observer) -> None:
        self._original, self._observer, self._unread = state, observer, False

    def _reading(self, what: str) -> State:
        self._observer.read(what, self._original)
        return self._original

    @property
    def is_over(self) -> bool:
        return self._reading(MOVES).is_over

    @property
    def legal_moves(self) -> list[Move]:
        return list(self._reading(MOVES).legal_moves)

    @property
    def winner(self) -> int | None:
        return self._reading(RESULT).winner

    def utility(self, player: int) -> float:
        return self._reading(RESULT).utility(player)

    def evaluate(self, player: int) -> float:
        return self._reading(ESTIMATE).evaluate(player)

    def play(self, move: Move) -> "Observed":
        self._observer.played()
        return Observed(self._original.play(move), self._observer)

    def _key(self) -> Hashable:
        return self._observer, self._original

    def __eq__(self, other: object) -> bool:
        return type(other) is Observed and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        """Some caches are keyed by this."""
        return f"<position {hash(unwrapped(self)):x} of game {self._observer.number}>"

    __str__ = __repr__


def observe(config: BotConfig, game: TreeGame, options: dict[str, int]) -> dict[str, Any]:
    """In a small tree its calls are followed too, since the solver works on a copy of the state."""
    observer, callees = Observer(STEPS_FOR_A_NODE * game.node.size), Callees()
    with callees.listening() if game.node.size < SMALL else nullcontext():
        seen = observer.watch(replace(config, values=config.values | options), game)
    return seen | {"borrows": seen["borrows"] or callees.borrows}
