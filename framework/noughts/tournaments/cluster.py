"""Runs a tournament's games on a Dask cluster."""

import logging
import pickle
import platform
import threading
import time
import uuid
from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import suppress
from typing import Any

from noughts.core.errors import NoughtsError, SetupError
from noughts.core.progress import say
from noughts.core.state import State
from noughts.runners.bundle import pickled
from noughts.runners.pool import RunnerPool

FIRST_WORKER_TIMEOUT = 60  # seconds to wait for a first worker
REPLACEMENT = 30  # seconds to wait for a new worker after the last one has gone
_RESUME = "Then run the same command: the games that are in its folder are kept."


class ClusterExecutor:
    """Runs tasks on Dask. A task includes its bots, so workers need only noughts and Python."""

    def __init__(self, opening: State, memory: int, address: str) -> None:
        self._name, self._opening = uuid.uuid4().hex, pickled(opening, "The variant")
        self._memory, self._address = memory, address
        try:
            import distributed
        except ImportError:
            raise NoughtsError(
                'A scheduler needs the extra "cluster". In a clone: uv sync --extra cluster'
            ) from None
        # Silence Dask's traceback for a lost scheduler, which `_count_workers` reports clearly.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client: Any = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise NoughtsError(f"No Dask scheduler answers at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_TIMEOUT)
        except TimeoutError:
            self._client.close()
            raise NoughtsError(f"No workers. Start one with: dask worker {address}") from None
        try:
            versions = self._client.run(platform.python_version, on_error="ignore")
            for worker, version in versions.items():
                _require_same_python(worker, version, platform.python_version())
        except SetupError:
            self._client.close()
            raise
        self._executor = self._client.get_executor(pure=False, retries=2)
        self.slots = sum(self._client.nthreads().values())

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Future[Any]:
        work = pickle.dumps((task, arguments))
        call = _on_worker, platform.python_version(), self._name, self._opening, self._memory, work
        try:
            future: Future[Any] = self._executor.submit(*call)
        except Exception:
            self._count_workers()
            raise
        return future

    def finished(self, running: Collection[Future[Any]]) -> set[Future[Any]]:
        import distributed

        done = wait(running, 1, FIRST_COMPLETED).done
        try:
            for future in done:
                future.result()
            if not done and not self._count_workers():
                self._wait_for_a_worker()
        except distributed.KilledWorker as error:
            raise SetupError(f"A game has ended several workers: {error} {_RESUME}") from None
        except (OSError, RuntimeError, CancelledError):
            self._count_workers()
            raise
        return done

    def _count_workers(self) -> int:
        """Return the number of workers, or raise `SetupError` if the scheduler has gone."""
        with suppress(OSError, RuntimeError, AttributeError, CancelledError):
            if self._client.status == "running":
                return len(self._client.sync(self._client.scheduler.ncores, callback_timeout=20))
        raise SetupError(
            f"The Dask scheduler at {self._address} has gone. Start it and its workers. {_RESUME}"
        ) from None

    def _wait_for_a_worker(self) -> None:
        how = f"Start one with: dask worker {self._address}"
        say(f"The last worker has gone. Waiting {REPLACEMENT} s for another. {how}")
        deadline = time.monotonic() + REPLACEMENT
        while not self._count_workers():
            if time.monotonic() > deadline:
                raise SetupError(f"The cluster has no workers left. {how}\n{_RESUME}")
            time.sleep(0.5)

    def close(self) -> None:
        with suppress(Exception):  # the cluster may be gone
            if self._count_workers():
                self._executor.shutdown(wait=False)
                self._client.run(_leave_worker, self._name, on_error="ignore")
        with suppress(Exception):
            self._client.close()


_pools: dict[str, RunnerPool] = {}  # on a cluster's worker, one for each tournament
_lock = threading.Lock()


def _require_same_python(worker: str, version: str, wanted: str) -> None:
    """Refuse a worker with another minor version of Python, whose bytecode and syntax differ."""
    minor = ".".join(wanted.split(".")[:2])
    if not version.startswith(f"{minor}."):
        raise SetupError(
            f"The Dask worker at {worker} runs Python {version}, and this tournament runs "
            f"Python {wanted}. Stop that worker, or start it with Python {minor}. {_RESUME}"
        )


def _on_worker(python: str, name: str, opening: bytes, memory: int, work: bytes) -> Any:
    """Run a task. The version is checked first, since a worker may join at any time."""
    import distributed

    _require_same_python(distributed.get_worker().address, platform.python_version(), python)
    task, arguments = pickle.loads(work)
    with _lock:
        if name not in _pools:
            _pools[name] = RunnerPool(pickle.loads(opening), memory)
    return task(_pools[name], *arguments)


def _leave_worker(name: str) -> None:
    if name in _pools:
        _pools[name].close()
