"""Finding the value in what a search returns: a number, or one item of a tuple, dict or object."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import isnan
from numbers import Real
from typing import Any

Key = int | str | None


def numbers_in(result: Any) -> dict[Key, Any]:
    if isinstance(result, float | int | None):
        items: Any = [(None, result)]
    elif isinstance(result, tuple | list):
        items = enumerate(result[:4])
    elif isinstance(result, Mapping):
        items = result.items()
    else:
        items = [(None, result), *((n, getattr(result, n, None)) for n in ("value", "score"))]
    return {key: item for key, item in items if isinstance(item, Real) and not isnan(item)}


def value_key(calls: Sequence[tuple[Any, list[Any]]]) -> Key:
    """Which item is the value, given some results, each with those of the calls that it made.

    A move may be a number too, but it is not handed up from a child, nor does it vary at leaves.
    """
    fit, at_leaves = Counter[Key](), dict[Key, set[Any]]()
    for result, below in calls:
        for key, number in numbers_in(result).items():
            handed_up = any(abs(value_in(one, key) or 0) == abs(number) for one in below)
            fit[key] += 1 + handed_up
            at_leaves.setdefault(key, set()).update([] if below else [number])
    return max(
        fit, key=lambda key: (len(at_leaves[key]) > 1, key is not None, fit[key]), default=None
    )


def value_in(result: Any, key: Key) -> Any:
    """Return the value in a result. A search that returns pairs may return a number at a leaf."""
    numbers = numbers_in(result)
    return numbers.get(key, numbers.get(None))
