"""What the benchmarks share: timing, and a table of results against targets."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return clock() - began


def best_of(
    runs: int, *works: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The best time for each, taking turns so that a busy moment hurts them alike."""
    times = [[seconds(work, clock) for work in works] for _ in range(runs)]
    return [min(column) for column in zip(*times, strict=True)]


def report(what: str, measured: str, target: str, met: bool) -> None:
    print(f"| {what} | {measured} | {target} | {'met' if met else 'MISSED'} |", flush=True)
