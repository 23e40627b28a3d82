"""A line chart of a learner's own numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import isfinite
from numbers import Real

from noughts.core.display import Shown
from noughts.core.errors import NoughtsError
from noughts.core.wording import listed, printable, quoted

MOST_LINES = 6


@dataclass(frozen=True)
class Plot(Shown):
    lines: dict[str, list[float]]
    title: str
    across: str
    log: bool

    def __str__(self) -> str:
        rows = (f"{name}: {listed(f'{y:,.6g}' for y in ys)}" for name, ys in self.lines.items())
        return printable("\n".join([self.title, *rows]).strip())


def plot(
    lines: Mapping[str, Iterable[float]], title: str = "", across: str = "", log: bool = False
) -> Plot:
    """Draw a chart of up to six lines.

    Args:
        lines: A dict from each line's name to its numbers, which are plotted at x = 1, 2, 3 and so
            on.
        title: The chart's title.
        across: The label of the x axis.
        log: Make the y axis logarithmic.
    """
    if not (isinstance(lines, Mapping) and 1 <= len(lines) <= MOST_LINES):
        raise NoughtsError(f'Give 1 to {MOST_LINES} lines, as {{"nodes": [9, 72, 504]}}.')
    read = {str(name): _numbers(name, numbers, log) for name, numbers in lines.items()}
    return Plot(read, str(title), str(across), bool(log))


def _numbers(name: str, given: object, log: bool) -> list[float]:
    numbers = list(given) if isinstance(given, Iterable) else []
    if not (numbers and all(isinstance(y, Real) and isfinite(y) for y in numbers)):
        raise NoughtsError(f"The line {name!r} needs a list of numbers, not {quoted(given)}.")
    if log and min(numbers) < 1:
        raise NoughtsError(f"A log scale begins at 1, and the line {name!r} has {min(numbers):g}.")
    return [*map(float, numbers)]
