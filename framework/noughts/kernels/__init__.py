"""The protocol through which a variant offers compiled rules to the compiled searches.

A state's `kernels()` returns a `Kernels`. A position is a row of 64-bit integers:
`position[PLAYER]` is 1 or 2, `position[RESULT]` is 0 until the game ends and then 1, 2 or `DRAW`,
and the rest is the variant's own. A move is a number, its index in `Kernels.moves`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from noughts.core.errors import NoughtsError
from noughts.core.state import Move
from noughts.kernels.compiling import compiled, kernel
from noughts.kernels.primitives import Row, below, bit_count, call, lowest_bit, offset, pointer

__all__ = [
    "DRAW",
    "PLAYER",
    "RESULT",
    "Kernels",
    "Row",
    "below",
    "bit_count",
    "call",
    "compiled",
    "kernel",
    "lowest_bit",
    "offset",
    "pointer",
]

PLAYER, RESULT = 0, 1
DRAW = 3
MOST_AREAS, MOST_ROWS = 64, 500_000  # a search keeps 512 bytes for each pattern in each area
Kernel = Any  # a function with @kernel above it


@dataclass(frozen=True)
class Kernels:
    """A position, and the rules that go with it. No kernel is called on a finished game."""

    position: Sequence[int]
    moves: Sequence[Move]

    legal: Kernel
    """`(rules, position, out)` writes the legal moves to `out`, and returns how many."""

    play: Kernel
    """`(rules, position, move)` changes the position in place."""

    rules: Sequence[int] | Any = ()
    """Numbers that every kernel is given and none changes, such as a size or a table."""

    rollout: Kernel = None
    """`(rules, position, dice)` plays uniformly random moves to the end, and returns the result.

    It may change the position. `below(dice, n)` draws a random number, and `dice[1:]` is room for
    a row of moves. Without it, the searches do the same more slowly, by `legal` and `play`.
    """

    playout: Kernel = None
    """Like `rollout`, but with cheap heuristics, such as taking a win."""

    candidates: Kernel = None
    """Like `legal`, best first. It may leave out moves, so long as a best one stays."""

    threats: Kernel = None
    """Like `legal`, but only the moves that win, or leave `candidates` a single reply."""

    inputs: Kernel = None
    """`(rules, position, out)` writes a network's inputs, a bit each, and returns how many numbers.

    That count never changes, and is at most 1,024. Without it, the inputs are the position's bits.
    """

    symmetries: Sequence[Sequence[int]] = ()
    """Renumberings of the moves that turn every game into another, with the same result."""

    network: Path | None = None
    """A file from `noughts train`, which `engine` then uses by default."""

    areas: int = 0
    """How many numbers at the start of `inputs` are not bits, but indexes into `patterns`."""

    patterns: Sequence[int] | Any = ()
    """The bits for each pattern that an area can hold. A network also learns each as a whole."""

    earlier_inputs: int = 0
    """The count that `inputs` returned in an earlier version, whose networks should still play."""

    def __post_init__(self) -> None:
        for name in ("legal", "play", "rollout", "playout", "candidates", "threats", "inputs"):
            if (function := getattr(self, name)) and not hasattr(function, "address"):
                raise NoughtsError(f"The function given as {name} needs @kernel above it.")
        if self.areas or len(self.patterns):
            if not (self.inputs and self.areas and len(self.patterns)):
                raise NoughtsError("Kernels needs inputs, areas and patterns together.")
            if not (0 < self.areas <= MOST_AREAS and self.areas * len(self.patterns) <= MOST_ROWS):
                raise NoughtsError(
                    f"Kernels may have 1 to {MOST_AREAS} areas, and areas times patterns may be "
                    f"{MOST_ROWS:,} at most."
                )
