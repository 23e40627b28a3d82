"""Progress messages for long-running work."""

import sys
import time
from collections.abc import Callable

from noughts.core.wording import printable

Progress = Callable[[int, int], object]  # called with the number done, and the total


def say(text: str) -> None:
    """Print to standard error, or to standard output in a notebook, which shows errors in red."""
    in_a_notebook = "ipykernel" in sys.modules or "pyodide_kernel" in sys.modules
    print(printable(text), file=sys.stdout if in_a_notebook else sys.stderr, flush=True)


def now_and_then(what: str, seconds: float) -> Progress:
    """Return a progress callback that prints a line at most once in `seconds`."""
    said = time.monotonic()

    def update(done: int, total: int) -> None:
        nonlocal said
        if time.monotonic() > said + seconds:
            said = time.monotonic()
            say(f"{what}: {done:,} of {total:,}")

    return update


def throttled(action: Callable[[], object], seconds: float = 2) -> Callable[[], None]:
    """Return a wrapper that skips calls to `action` made less than `seconds` apart.

    A slow action is called less often, so that it takes at most a tenth of the time.
    """
    due = 0.0

    def act() -> None:
        nonlocal due
        if (began := time.monotonic()) >= due:
            action()
            due = began + max(seconds, 10 * (time.monotonic() - began))

    return act
