"""Positions in which chance moves next: its likeliest move, and the mean over its moves."""

from collections.abc import Iterable
from math import fsum, isclose

from noughts.core.optional import chances
from noughts.core.state import Move, State


def likeliest(state: State) -> Move:
    odds = chances(state)
    return max(odds, key=odds.__getitem__)


def expectation(terms: Iterable[tuple[float, float]]) -> float:
    """Return the mean of (probability, value) pairs, rounded if it is nearly a whole number."""
    total = fsum(probability * value for probability, value in terms if probability)
    return round(total) if abs(total) < 1e15 and is_equal(total, round(total)) else total


def is_equal(one: float, other: float) -> bool:
    """Return whether two expected values differ only by rounding."""
    return isclose(one, other, rel_tol=1e-11, abs_tol=1e-12)
