"""Reads the scripts and styles in `static`, for a widget or a page."""

from importlib.resources import files

POSITION_STYLES: tuple[str, ...] = ("theme.css", "position.css", "marks.css", "shapes.css")
POSITION_STYLES += ("pieces.css", "canvas.css", "culprit.css")
BOARD_STYLES = (*POSITION_STYLES, "board.css", "panels.css")


def script(entry: str) -> str:
    """Return a script and its imports, as bundled by `npm run build`."""
    return text(f"bundles/{entry}")


def styles(*names: str) -> str:
    return "\n".join(map(text, names))


def text(name: str) -> str:
    return files("noughts.views").joinpath(f"static/{name}").read_text(encoding="utf-8")
