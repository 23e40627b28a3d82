"""The interface for running games, and its implementation for this machine's cores."""

from collections.abc import Callable, Collection
from concurrent import futures
from concurrent.futures import Future
from typing import Any, Protocol

from noughts.core.state import State
from noughts.runners.pool import RunnerPool
from noughts.system.capabilities import can_isolate, cores


class Executor(Protocol):
    slots: int  # how many games run at once

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """Schedule a task. It is called with a `RunnerPool`, followed by `arguments`."""

    def finished(self, running: Collection[Future[Any]]) -> set[Future[Any]]:
        """Wait briefly, and return the finished tasks. Raise `SetupError` if none can finish."""

    def close(self) -> None: ...


class _SerialExecutor(futures.Executor):
    def submit(self, task: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        future = Future[Any]()
        future.set_result(task(*arguments, **named))
        return future


def thread_pool(threads: int) -> futures.Executor:
    """Return a thread pool, or a serial executor if bots cannot have their own processes."""
    return futures.ThreadPoolExecutor(threads) if can_isolate() else _SerialExecutor()


class LocalExecutor:
    def __init__(self, opening: State, memory: int, jobs: int | None) -> None:
        self.slots = (jobs or cores()) if can_isolate() else 1
        self._pool, self._threads = RunnerPool(opening, memory), thread_pool(self.slots)

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._threads.submit(task, self._pool, *arguments)

    def finished(self, running: Collection[Future[Any]]) -> set[Future[Any]]:
        return futures.wait(running, 0.5, futures.FIRST_COMPLETED).done

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)
