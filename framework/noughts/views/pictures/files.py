"""Saves sketches to files, optionally as slides or in black and white."""

import io
import pathlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from noughts.core import paths
from noughts.core.display import FilePath
from noughts.core.errors import NoughtsError
from noughts.core.paths import write_atomically
from noughts.views.pictures import images, tikz
from noughts.views.pictures.sketch import COLOURS, Sketch

SLIDE = 960, 540  # points
MARGIN = 24
# No picture relies on colour alone, so every hue can be black.
BLACK_AND_WHITE = dict.fromkeys(COLOURS, "#000000")
BLACK_AND_WHITE |= {"paper": "#ffffff", "band": "#f0f0f0", "rule": "#767676", "muted": "#333333"}
BLACK_AND_WHITE |= dict.fromkeys(("white", "yellow"), "#ffffff")


def save(sketch: Sketch, path: FilePath, slide: bool = False, colour: bool = True) -> None:
    target = _target(path)
    write_atomically(target, _content(_fitted([sketch], slide), target, colour))


def save_all(
    sketches: Sequence[Sketch], path: FilePath, slide: bool = False, colour: bool = True
) -> None:
    """Save sketches at one size: as pages of a PDF or LaTeX file, or as files numbered from 0."""
    target, pages = _target(path), _fitted(sketches, slide)
    if target.suffix.lower() in (".pdf", ".tex"):
        write_atomically(target, _content(pages, target, colour))
        return
    for number, page in enumerate(pages):
        numbered = target.with_stem(f"{target.stem}-{number:03}")
        write_atomically(numbered, _content([page], target, colour))


def palette(colour: bool) -> Mapping[str, str]:
    return COLOURS if colour else BLACK_AND_WHITE


def _target(path: FilePath) -> pathlib.Path:
    target = paths.typed(path)
    if target.suffix.lower() not in (".svg", ".png", ".pdf", ".tex"):
        endings = ".svg, .png, .pdf or .tex"
        raise NoughtsError(f"A picture's name ends in {endings}, unlike {target.name!r}.")
    return target


def _fitted(sketches: Sequence[Sketch], slide: bool) -> list[Sketch]:
    width, height = max(one.width for one in sketches), max(one.height for one in sketches)
    if not slide:
        return [replace(sketch, width=width, height=height) for sketch in sketches]
    scale = min((SLIDE[0] - 2 * MARGIN) / width, (SLIDE[1] - 2 * MARGIN) / height)
    slides = [Sketch(*SLIDE) for _ in sketches]
    for page, sketch in zip(slides, sketches, strict=True):
        left, top = (SLIDE[0] - scale * width) / 2, (SLIDE[1] - scale * height) / 2
        page.paste(sketch.scaled(scale), left, top)
    return slides


def _content(pages: list[Sketch], target: pathlib.Path, colour: bool) -> bytes:
    if (ending := target.suffix.lower().lstrip(".")) == "tex":
        return tikz.pages(pages, palette(colour)).encode()
    images.write(pages, image := io.BytesIO(), ending, palette(colour))
    return image.getvalue()
