"""Writes the site's front page, and adds our scripts and styles to JupyterLite's pages."""

import json
from pathlib import Path

from noughts.arena.seating import PERSON, seats_for
from noughts.arena.table import Table
from noughts.board import scene
from noughts.loading.variants import set_up
from noughts.plugins.built_in import CLASSIC, MEDIUM
from noughts.system import course
from noughts.views.pages import rendering


def write(site: Path, own: list[str]) -> None:
    """`own` names the teacher's files."""
    lessons = course.lessons()
    units = {
        name: {lessons[number].name: _title_of(lessons[number]) for number in numbers}
        for name, numbers in course.UNITS.items()
    }
    notebooks = [name for name in own if name.endswith(".ipynb")]
    page = rendering.render("site.html", start=lessons[0].name, units=units, own=notebooks)
    rendering.write(site / "index.html", page)
    (site / ".nojekyll").touch()  # or GitHub Pages would leave some files out
    _add(
        site / "lab", "lite_lab.html", lessons=[one.name for one in lessons if one.name not in own]
    )
    _add(site / "repl", "lite_play.html", scene=_first_scene())


def _add(app: Path, template: str, **values: object) -> None:
    page, added = app / "index.html", rendering.render(template, **values)
    rendering.write(page, page.read_text("utf-8").replace("</body>", f"{added}</body>"))


def _first_scene() -> object:
    table = Table(set_up(CLASSIC), seats_for(PERSON, MEDIUM))
    waiting = "Getting ready. The first start takes some seconds…"
    return scene.of_table(table) | {"version": 0, "mayMove": False, "status": waiting}


def _title_of(lesson: Path) -> str:
    first = "".join(json.loads(lesson.read_bytes())["cells"][0]["source"])
    return first.partition("\n")[0].lstrip("# ")
