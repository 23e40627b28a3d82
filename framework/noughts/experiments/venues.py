"""Where a match's games are played: in this process, or on a tournament's executors."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from itertools import islice

from noughts.arena.game_loop import GamePlan, GameResult
from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.loading.bots import BotConfig
from noughts.runners.bundle import BotBundle
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import MEMORY

Plans = Iterator[tuple[int, GamePlan]]  # each with its game's number. Odd games swap the sides.
Results = Generator[tuple[int, GameResult], None, None]


def here(opening: State, bots: Sequence[BotConfig], plans: Plans) -> Results:
    for number, plan in plans:
        sides = bots[::-1] if number % 2 else bots
        yield number, plan.play(opening, [*map(InlineRunner, sides)])


def in_parallel(
    opening: State, bots: Sequence[BotBundle], plans: Plans, jobs: int | None, scheduler: str | None
) -> Results:
    """Yield each game as it ends, which may be out of order."""
    # These bring in psutil and subprocess, which `import noughts` should not wait for.
    from noughts.tournaments import cluster, executors, games, tournament

    executor = (
        cluster.ClusterExecutor(opening, MEMORY, scheduler)
        if scheduler
        else executors.LocalExecutor(opening, MEMORY, jobs)
    )
    with closing(executor):
        for name, fault in tournament.load_failures(executor, bots).items():
            raise NoughtsError(fault.in_full(name))
        running: dict[Future[GameResult], int] = {}
        while True:
            for number, plan in islice(plans, 2 * executor.slots - len(running)):
                sides = tuple(bots[::-1] if number % 2 else bots)
                running[executor.submit(games.play, sides, plan)] = number
            if not running:
                return
            for future in executor.finished(running):
                yield running.pop(future), future.result()
