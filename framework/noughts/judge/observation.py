"""What a bot reads of a game as it chooses a move. This runs in the bot's own process."""

from collections.abc import Hashable
from contextlib import nullcontext
from dataclasses import asdict, replace
from itertools import count
from random import Random
from typing import Any, NamedTuple, Self, cast

from noughts.core.state import State
from noughts.core.turn import Turn
from noughts.judge.own_work import Callees
from noughts.loading.bots import Bot, BotConfig
from noughts.runners import faults
from noughts.runners.faults import Fault
from noughts.runners.inline import legal_answer
from noughts.search.proxy import Listener, RecordingProxy
from noughts.search.tree_games import TreeGame

# What can be read of a position: its moves or whether it has any, its result, its estimate.
MOVES, RESULT, ESTIMATE = "moves", "result", "estimate"
_READS = {
    "is_over": MOVES,
    "legal_moves": MOVES,
    "winner": RESULT,
    "utility": RESULT,
    "evaluate": ESTIMATE,
}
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


class Observer(Turn, Listener):
    """Notes what a bot reads of a game.

    The observer is also the bot's turn. Its second lasts for a number of `steps`, so that the
    result does not depend on how busy the machine is.
    """

    members = frozenset({"play", *_READS})

    def __init__(self, steps: int, seed: int = 0) -> None:
        super().__init__(Random(seed))
        self.reads: list[tuple[str, str]] = []
        self.callees, self._number = Callees(), next(_numbers)
        self._steps, self._taken, self._seen = steps, 0, set[tuple[str, str]]()

    @property
    def seconds_left(self) -> float:
        self._taken += 1
        return max(0.0, 1 - self._taken / self._steps)

    def identity(self, proxy: RecordingProxy) -> Hashable:
        """Keep each observer's states apart, so that a cache from an earlier move hides nothing."""
        return self, proxy._original

    def label(self, proxy: RecordingProxy) -> str:
        """Give each position a text of its own, since some caches use the text as their key."""
        return f"<position {hash(proxy._original):x} of game {self._number}>"

    def asked(self, proxy: RecordingProxy, member: str) -> None:
        if member == "play":
            self._taken += 1
            self.callees.note_caller()
        else:
            self.note(_READS[member], proxy._original)

    def note(self, what: str, state: Any) -> None:
        if (read := (what, state.path)) not in self._seen:
            self._seen.add(read)
            self.reads.append(read)

    def watch(self, config: BotConfig, game: State) -> dict[str, Any]:
        """Ask a newly made bot for its move. Returns an `Observation`, packed."""
        state, move, fault = cast(State, RecordingProxy(game, self)), None, None
        try:
            (bot := Bot(config)).prepare(state)
            move = game.notation(legal_answer(game, bot(state, self)))
        except (Exception, SystemExit) as error:
            if (fault := faults.from_error(error)).fatal:
                raise
        return self.packed(move, fault)

    def packed(self, move: str | None = None, fault: Fault | None = None) -> dict[str, Any]:
        packed = fault and asdict(replace(fault, refusal=False))
        borrows = self.callees.borrows
        return {"move": move, "fault": packed, "reads": self.reads, "borrows": borrows}


def observe(
    config: BotConfig, game: TreeGame, options: dict[str, int], passes: int = 1
) -> dict[str, Any]:
    """Observe one move. The solver unwraps the state, so in small trees calls are followed."""
    observer = Observer(passes * STEPS_FOR_A_NODE * game.node.size)
    with observer.callees.listening() if game.node.size < SMALL else nullcontext():
        return observer.watch(replace(config, values=config.values | options), game)
