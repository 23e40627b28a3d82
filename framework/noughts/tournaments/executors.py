"""Where games run: on this machine's cores, or on a Dask cluster."""

import os
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol

from noughts.core.errors import NoughtsError
from noughts.tournaments.worker_pool import Conditions, WorkerPool


class Executor(Protocol):
    slots: int  # how many games run at once

    def submit(self, method: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """Call a method of `Stable`, wherever there is room."""

    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalExecutor:
    def __init__(self, conditions: Conditions, jobs: int | None) -> None:
        self.slots = jobs or cores()
        self._pool, self._threads = WorkerPool(conditions), ThreadPoolExecutor(self.slots)

    def submit(self, method: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._threads.submit(method, self._pool, *arguments)

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)


class ClusterExecutor:
    """Each task carries its bots with it, so workers need noughts installed and nothing else."""

    def __init__(self, conditions: Conditions, address: str) -> None:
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
        self._conditions, self._name = conditions, uuid.uuid4().hex
        self._executor = self._client.get_executor(pure=False, retries=2)
        self.slots = sum(self._client.nthreads().values())

    def submit(self, method: Callable[..., Any], *arguments: Any) -> Future[Any]:
        task = _on_worker, self._name, self._conditions, method, arguments
        future: Future[Any] = self._executor.submit(*task)
        return future

    def close(self) -> None:
        with suppress(Exception):  # the cluster may be gone
            self._executor.shutdown(wait=False)
            self._client.run(_leave_worker, self._name, on_error="ignore")
        self._client.close()


_pools: dict[str, WorkerPool] = {}  # on a cluster's worker, one for each tournament
_lock = threading.Lock()


def _on_worker(name: str, conditions: Conditions, method: Any, arguments: tuple[Any, ...]) -> Any:
    with _lock:
        if name not in _pools:
            _pools[name] = WorkerPool(conditions)
    return method(_pools[name], *arguments)


def _leave_worker(name: str) -> None:
    if name in _pools:
        _pools[name].close()
