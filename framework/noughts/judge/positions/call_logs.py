"""Records a bot's calls where it fails, and in enough other positions to show how it is written."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, zip_longest

from noughts.explain.visits import Run
from noughts.judge.positions.test_set import TestPosition
from noughts.search.call_log import CallLog
from noughts.system.stopwatch import job_time

SECONDS = 2.5  # for all the recording
FAILURES = 5  # that are recorded, of those that a fresh run repeats
CALLS_IN_A_FAILURE = 40_000
CALLS_ELSEWHERE = 2500
OTHERS = {1: 3, 2: 4, 3: 6, 4: 6, 5: 3, 6: 2}  # by how many moves may be left

Logger = Callable[[TestPosition, float, int], CallLog | None]  # within these seconds and calls


def record(
    groups: Sequence[Sequence[TestPosition]], everywhere: Sequence[TestPosition], logger: Logger
) -> tuple[list[list[Run]], list[Run]]:
    """Return the failing runs of each group, the simplest first, and some other runs."""
    began = job_time()

    def run_in(position: TestPosition, share: float, most: int) -> Run | None:
        left = began + share * SECONDS - job_time()
        log = logger(position, left, most) if left > 0 else None
        return Run(position.state, position.moves, log) if log else None

    def failures_in(positions: Sequence[TestPosition], share: float) -> list[Run]:
        runs, calls = list[Run](), 0
        for position in positions[:30]:
            run = run_in(position, share, CALLS_IN_A_FAILURE)
            if run and run.log.played not in position.right:
                runs.append(run)
                calls += len(run.log.calls)
            if len(runs) == FAILURES or calls > CALLS_ELSEWHERE:
                break
        return runs

    failures = [failures_in(group, 0.7 * n / len(groups)) for n, group in enumerate(groups, 1)]
    others = (run_in(position, 1, CALLS_ELSEWHERE) for position in _spread(everywhere))
    return failures, list(filter(None, others)) if any(failures) else []


def _spread(positions: Sequence[TestPosition]) -> Iterator[TestPosition]:
    """Yield small positions in which the choice matters, with the sizes interleaved."""
    rng, chosen = random.Random(0), []
    sizes = groupby(sorted(positions, key=lambda one: one.size), key=lambda one: one.size)
    for (_, level), count in zip(sizes, OTHERS.values(), strict=False):
        alike = list(level)
        some = rng.sample(alike, min(len(alike), 5 * count))
        chosen.append(sorted(some, key=lambda one: len(one.right) == len(one.outcomes))[:count])
    return (position for row in zip_longest(*chosen) for position in row if position)
