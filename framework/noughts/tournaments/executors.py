"""Where games run: on this machine's cores, or on a Dask cluster."""

import pickle
import threading
import uuid
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Protocol

from noughts.core.errors import NoughtsError
from noughts.core.state import State
from noughts.runners.bundle import pickled
from noughts.runners.pool import RunnerPool
from noughts.system.capabilities import can_isolate, cores


class Executor(Protocol):
    slots: int  # how many games run at once

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """Call a task wherever there is room. Its first argument is the `RunnerPool` there."""

    def close(self) -> None: ...


class _SerialExecutor(futures.Executor):
    def submit(self, task: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future[Any]:
        future = Future[Any]()
        future.set_result(task(*arguments, **named))
        return future


def thread_pool(threads: int) -> futures.Executor:
    """Bots without processes of their own must take turns."""
    return futures.ThreadPoolExecutor(threads) if can_isolate() else _SerialExecutor()


class LocalExecutor:
    def __init__(self, opening: State, memory: int, jobs: int | None) -> None:
        self.slots = (jobs or cores()) if can_isolate() else 1
        self._pool, self._threads = RunnerPool(opening, memory), thread_pool(self.slots)

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._threads.submit(task, self._pool, *arguments)

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)


class ClusterExecutor:
    """Each task carries its bots with it, so workers need noughts installed and nothing else."""

    def __init__(self, opening: State, memory: int, address: str) -> None:
        self._name, self._opening = uuid.uuid4().hex, pickled(opening, "The variant")
        self._memory = memory
        try:
            import distributed
        except ImportError:
            raise NoughtsError(
                'A scheduler needs the extra "cluster". In a clone: uv sync --extra cluster'
            ) from None
        try:
            self._client: Any = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise NoughtsError(f"No Dask scheduler answers at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            self._client.close()
            raise NoughtsError(f"No workers. Start one with: dask worker {address}") from None
        self._executor = self._client.get_executor(pure=False, retries=2)
        self.slots = sum(self._client.nthreads().values())

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        call = _on_worker, self._name, self._opening, self._memory, task, arguments
        future: Future[Any] = self._executor.submit(*call)
        return future

    def close(self) -> None:
        with suppress(Exception):  # the cluster may be gone
            self._executor.shutdown(wait=False)
            self._client.run(_leave_worker, self._name, on_error="ignore")
        self._client.close()


_pools: dict[str, RunnerPool] = {}  # on a cluster's worker, one for each tournament
_lock = threading.Lock()


def _on_worker(name: str, opening: bytes, memory: int, task: Any, arguments: Any) -> Any:
    with _lock:
        if name not in _pools:
            _pools[name] = RunnerPool(pickle.loads(opening), memory)
    return task(_pools[name], *arguments)


def _leave_worker(name: str) -> None:
    if name in _pools:
        _pools[name].close()
