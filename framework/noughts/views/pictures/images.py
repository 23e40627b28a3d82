"""Converts a sketch to an image. A browser's Python has no matplotlib, so it makes only SVG."""

import base64
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.util import find_spec
from typing import IO

from noughts.core.errors import NoughtsError
from noughts.system.browser import IS_BROWSER
from noughts.views.pictures import svg
from noughts.views.pictures.sketch import COLOURS, Sketch


@cache
def _has_matplotlib() -> bool:
    return not IS_BROWSER and find_spec("matplotlib") is not None


def for_a_cell(sketch: Sketch) -> tuple[str, str]:
    """Return the media type and the data of an image for Jupyter."""
    if not _has_matplotlib():
        return "image/svg+xml", svg.document(sketch, COLOURS)
    from noughts.views.pictures import matplotlib_backend

    return "image/png", base64.b64encode(matplotlib_backend.png(sketch)).decode()


def address(kind: str, data: str) -> str:
    """Return an image as a data URL, for the `src` of an `img` element."""
    encoded = data if kind == "image/png" else base64.b64encode(data.encode()).decode()
    return f"data:{kind};base64,{encoded}"


def write(
    pages: Iterable[Sketch], file: IO[bytes], ending: str, colours: Mapping[str, str]
) -> None:
    if _has_matplotlib():
        from noughts.views.pictures import matplotlib_backend

        matplotlib_backend.write(pages, file, ending, colours)
    elif ending == "svg":
        file.write(svg.document(next(iter(pages)), colours).encode())
    else:
        raise NoughtsError(f"A .{ending} needs matplotlib, which is not here. Save it as .svg.")
