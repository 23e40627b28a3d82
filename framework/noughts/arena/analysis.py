"""Asking one bot about one position."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from noughts.core.display import Shown
from noughts.core.interpreter import collector_paused, seeded
from noughts.core.state import Move, State, side
from noughts.core.turn import Turn, check_clock
from noughts.core.words import counted, printable
from noughts.loading.bots import Bot, BotLike, make_bot
from noughts.loading.variants import VariantLike, require_unfinished
from noughts.runners.answers import legal_answer


@dataclass(frozen=True)
class Analysis(Shown):
    """A bot's move, and what it reported about it; None for what it did not report."""

    state: State = field(repr=False)
    bot: str
    move: Move
    seconds: float
    value: float | None = None  # for the player to move
    nodes: int | None = None
    depth: int | None = None
    line: Sequence[Move] | None = None
    proven: bool | None = None

    @property
    def written_line(self) -> list[str]:
        state, written = self.state, []
        for move in self.line or ():
            written.append(state.notation(move))
            state = state.play(move)
        return written

    def as_dict(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in ("value", "nodes", "depth", "seconds")}
        facts |= {"line": self.line and self.written_line, "proven": self.proven}
        return {"bot": self.bot, "move": self.state.notation(self.move), **facts}

    def __str__(self) -> str:
        facts = []
        if self.value is not None:
            facts.append(f"value {self.value + 0:.3g} for {side(self.state, self.state.player)}")
        if self.proven:
            facts.append("proven")
        if self.nodes is not None:
            facts.append(counted(self.nodes, "node"))
        if self.depth is not None:
            facts.append(f"depth {self.depth}")
        facts.append(f"{self.seconds:.3f} s")
        text = f"{self.bot} plays {self.state.notation(self.move)}: {', '.join(facts)}"
        if self.line:
            text += f"\nBest line: {' '.join(self.written_line)}"
        return printable(text)


def analyse(
    state: VariantLike, bot: BotLike = "alpha-beta", seconds: float | None = None, seed: int = 0
) -> Analysis:
    """Ask a bot for its move in a position."""
    check_clock(seconds)
    state = require_unfinished(state)
    with seeded(seed):
        player = make_bot(bot)
        player.prepare(state)
        return ask(player, state, Turn(random.Random(seed), seconds))


def ask(bot: Bot, state: State, turn: Turn) -> Analysis:
    """Time a bot's move, and check that it is legal."""
    with collector_paused(turn.seconds_left < 5):  # one of its pauses could outlast a short clock
        began = perf_counter()
        answer = bot(state, turn)
        seconds = perf_counter() - began
    move = legal_answer(bot.name, state, answer)
    return Analysis(state, bot.name, move, seconds, **turn.reported)
