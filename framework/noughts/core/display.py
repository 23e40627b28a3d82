"""How results show and save themselves, through a presenter that `core` does not import."""

import os
from collections.abc import Callable
from typing import Any, Protocol

FilePath = str | os.PathLike[str]


class Presenter(Protocol):
    def show(self, thing: object) -> dict[str, Any]:
        """Return an object's display data for Jupyter, by media type."""

    def save(self, thing: object, path: FilePath, slide: bool, colour: bool) -> None:
        """Write the thing's picture to a file."""


class Slot:
    presenter: Callable[[], Presenter]  # filled in by `noughts/__init__.py`


slot = Slot()


class Shown:
    """Something that shows itself in a notebook and saves itself as a picture."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = slot.presenter().show(self)
        return bundle, bundle.pop("metadata", {})

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def save(self, path: FilePath, *, slide: bool = False, colour: bool = True) -> None:
        """Save the picture as SVG, PNG, PDF or TikZ (.tex), as the path's ending says.

        A `slide` is 16:9, with the picture as large as fits.
        """
        slot.presenter().save(self, path, slide, colour)
