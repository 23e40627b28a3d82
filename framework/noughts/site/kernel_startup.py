"""Runs as a browser's kernel starts, and keeps a cell's output from freezing the page.

IPython runs this file in the learner's namespace, before noughts is imported. So it defines one
function, and then deletes it.
"""


def _set_up_kernel() -> None:
    import sys
    import time
    import warnings
    from collections.abc import Callable
    from importlib import import_module
    from typing import Any

    most, per_second = 200_000.0, 2000  # characters. A cell that prints slowly is never cut off.
    notice = "\nThe rest of this cell's output is left out. "
    notice += "If the cell never ends, choose Kernel ▸ Restart Kernel.\n"
    display = import_module("pyodide_kernel.display")
    write, allowance, filled = display.LiteStream.write, most, time.monotonic()

    def refill(*_: object) -> None:
        nonlocal allowance
        allowance = most

    def limited(send: Callable[..., None], cost: Callable[[Any], int]) -> Callable[..., None]:
        def send_if_allowed(self: object, data: Any, *more: Any, **options: Any) -> None:
            nonlocal allowance, filled
            if allowance < 0:
                return
            before, filled = filled, time.monotonic()
            allowance = min(most, allowance + per_second * (filled - before)) - cost(data)
            if allowance >= 0:
                send(self, data, *more, **options)
            else:
                write(sys.stdout, data[:1000] + notice if isinstance(data, str) else notice)

        return send_if_allowed

    # Each message costs the page some work, however short it is.
    display.LiteStream.write = limited(write, lambda text: 50 + len(text))
    publisher = display.LiteDisplayPublisher
    publisher.publish = limited(publisher.publish, lambda _: 500)
    for event in "pre_run_cell", "post_run_cell":
        import_module("IPython").get_ipython().events.register(event, refill)

    # A path inside the browser's Python means nothing to a learner.
    warnings.formatwarning = lambda message, *_, **__: f"Note: {message}\n"


_set_up_kernel()
del _set_up_kernel
