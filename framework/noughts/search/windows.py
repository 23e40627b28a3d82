"""The two intervals of alpha-beta: the window that goes down, and the bounds that come up."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import NamedTuple


class Window(NamedTuple):
    """MAX is already sure of `alpha`, and MIN is already sure of `beta`."""

    alpha: float = -inf
    beta: float = inf

    def narrowed(self, value: float, is_max: bool) -> Window:
        """Return the window once MAX, or else MIN, has found a move with this value."""
        if is_max:
            return Window(max(self.alpha, value), self.beta)
        return Window(self.alpha, min(self.beta, value))

    def negated(self) -> Window:
        """Return the same window as the other player sees it."""
        return Window(-self.beta, -self.alpha)

    def clamp(self, value: float) -> float:
        """Return what a fail-hard search returns in place of this value."""
        return max(self.alpha, min(self.beta, value))

    @property
    def is_closed(self) -> bool:
        return self.alpha >= self.beta


class Bounds(NamedTuple):
    """The least and the most that a position can be worth."""

    low: float = -inf
    high: float = inf


WIDE, UNKNOWN_VALUE = Window(), Bounds()


def best_bounds(children: Iterable[Bounds], is_max: bool) -> Bounds:
    """Return the bounds of a position from those of all its moves."""
    lows, highs = zip(*children, strict=True)
    best = max if is_max else min
    return Bounds(best(lows), best(highs))
