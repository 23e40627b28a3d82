"""Renders HTML templates, and escapes every value that is put into them."""

from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from noughts.core.paths import write_atomically
from noughts.views import assets

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("noughts.views"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_TEMPLATES.globals |= {
    "styles": lambda *names: Markup(assets.styles(*names)),
    "board_styles": assets.BOARD_STYLES,
    "script": lambda name: Markup(assets.script(name)),
}


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text.encode(errors="replace"))
