"""Support for Pyodide, the Python that runs in a browser."""

import signal
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

IS_BROWSER = sys.platform == "emscripten"
DRIVE = Path("/drive")  # JupyterLite's files, which survive a reload

# An interrupt buffer. Pyodide polls index 0, and raises the signal whose number it finds.
_ALARM = """({
    due: 0,
    get 0() {
        if (performance.now() < this.due) return 0;
        this.due = performance.now() + 20;
        return %d;
    },
    set 0(_) {},
})"""


@cache
def every_moment(action: Callable[[], None]) -> None:
    """Call `action` about every 20 ms from now on, interrupting any running Python code."""
    signal.signal(signal.SIGUSR1, lambda *_: action())
    alarm = import_module("pyodide.code").run_js(_ALARM % signal.SIGUSR1)
    import_module("pyodide_js").setInterruptBuffer(alarm)
