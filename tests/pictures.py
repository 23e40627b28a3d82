"""Reading a picture back, as a person would: its words, and the colours at its places."""

import base64
import io
import re
from html import unescape

import numpy
from matplotlib.image import imread

from noughts.views import media
from noughts.views.pictures import files, html, matplotlib_backend

X, O = (0x00, 0x72, 0xB2), (0xD5, 0x5E, 0x00)  # noqa: E741


def pixels(thing):
    """Of the PNG that a notebook shows."""
    png = base64.b64decode(thing._repr_mimebundle_()[0]["image/png"])
    return (imread(io.BytesIO(png))[..., :3] * 255).round()


def page(thing):
    """The HTML that a notebook shows."""
    data, _ = thing._repr_mimebundle_()
    return data.get("text/html") or html.output(media.sketch_of(thing), "", data["image/png"])


def where(image, colour):
    """The rows and columns of the pixels that have this colour."""
    return numpy.argwhere(numpy.abs(image - colour).sum(axis=2) < 30)


def words(thing, folder):
    """All the text of its picture, which the PNG must match."""
    sketch = thing._sketch() if hasattr(thing, "_sketch") else media.sketch_of(thing)
    shown = base64.b64decode(thing._repr_mimebundle_()[0]["image/png"])
    assert shown == matplotlib_backend.png(sketch)
    assert len(numpy.unique(pixels(thing).sum(axis=2))) > 10  # not blank
    files.save(sketch, path := folder / "read.svg")
    found = re.findall(r"<text[^>]*>([^<]*)</text>", path.read_text("utf-8"))
    return unescape(" ".join(found))
