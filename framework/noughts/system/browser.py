"""What is different in a browser's Python, which is Pyodide."""

import signal
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path

IS_BROWSER = sys.platform == "emscripten"
DRIVE = Path("/drive")  # JupyterLite's files, which outlast a reload

# Pyodide reads place 0 of this every few steps, as the number of a signal to raise.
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
    """From now on, call it many times a second, in the middle of whatever Python is running."""
    signal.signal(signal.SIGUSR1, lambda *_: action())
    alarm = import_module("pyodide.code").run_js(_ALARM % signal.SIGUSR1)
    import_module("pyodide_js").setInterruptBuffer(alarm)
