"""Asks one bot for its move in one position."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

from noughts.core.arguments import checked
from noughts.core.display import Shown
from noughts.core.state import Move, State, side
from noughts.core.wording import counted, printable
from noughts.loading.bots import BotConfig, BotLike, config_for
from noughts.loading.variants import VariantLike, require_a_turn
from noughts.plugins.built_in import ALPHA_BETA
from noughts.runners import stray_threads
from noughts.runners.faults import Fault
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Position
from noughts.runners.seeding import while_loading


@dataclass(frozen=True)
class Analysis(Shown):
    """A bot's move and its statistics. A field is None if the bot did not report it."""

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
        """Return the best line of play, with each move in the game's notation."""
        state, written = self.state, []
        for move in self.line or ():
            written.append(state.notation(move))
            state = state.play(move)
        return written

    def as_dict(self) -> dict[str, Any]:
        """Return the analysis as a dictionary that can be written as JSON."""
        facts = {name: getattr(self, name) for name in ("value", "nodes", "depth", "seconds")}
        facts = {name: _for_json(fact) for name, fact in facts.items()}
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


def _for_json(fact: object) -> object:
    """Return None in place of NaN or infinity, which JSON cannot represent."""
    return None if isinstance(fact, float) and not isfinite(fact) else fact


@checked
@stray_threads.warned_of()
def analyse(
    state: VariantLike, bot: BotLike = ALPHA_BETA, seconds: float | None = None, seed: int = 0
) -> Analysis:
    """Ask a bot for its move in a position.

    Args:
        state: A position, or a variant for its opening.
        bot: The bot to ask.
        seconds: The time that the bot is told it has. The bot is not stopped.
        seed: Fixes all random choices.

    Returns:
        The `move` and the `seconds` used. Also whatever the bot reported: `value`, `nodes`,
        `depth`, `line` and `proven`.
    """
    state = require_a_turn(state)
    with while_loading(seed):
        config = config_for(bot)
    try:
        return analysis_of(state, config, seconds, seed)
    except Fault as fault:
        error = fault.as_exception(config.name)
    raise error  # outside the handler, so that the traceback is the bot's own


def analysis_of(state: State, config: BotConfig, seconds: float | None, seed: int) -> Analysis:
    """Return the bot's analysis, or raise `Fault`. The bot is not penalised for being late."""
    runner = InlineRunner(config)
    runner.seed(seed)
    try:
        reply = runner.move(Position(state), Clock(seconds))
    finally:
        runner.end_game()
    return Analysis(state, config.name, reply.move, reply.seconds, **reply.reported)
