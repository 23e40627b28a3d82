"""Remake the pictures of the README and the manual: `python scripts/make_pictures.py`.

The screenshots need Chromium on the PATH.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import noughts

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
MOVES = {
    "ultimate": 34,
    "3d": 9,
    "morris": 6,
    "vanishing": 6,
}  # the moves to show, where a game needs more than four
BUGS = [("", ""), ("min(values)", "max(values)"), ("utility(me)", "utility(state.player)")]


def draw_games() -> None:
    for page in (ROOT / "docs" / "games").glob("*.md"):
        game = noughts.match(page.stem, "rule-based", "rule-based", games=1, seed=1).games[0]
        game.states[MOVES.get(page.stem, 4)].save(IMAGES / f"{page.stem}.png")


def photograph_a_class(folder: Path) -> None:
    """Grade twelve variations of the answer in the teachers' tutorial."""
    tutorial = (ROOT / "docs/tutorials/teacher.md").read_text("utf-8")
    answer = re.search(r"```py\n(.*?)```", tutorial, re.DOTALL)[1]
    (folder / "work").mkdir()
    for number, bug in enumerate([0, 1, 0, 0, 2, 0, 1, 0, 0, 1, 0, 2], 1):
        (folder / f"work/student-{number:02}.py").write_text(answer.replace(*BUGS[bug]))
    rubric = '[part.minimax]\nfunction = "part_a"\nexpect = "minimax"\npoints = 10\npartial = true'
    (folder / "rubric.toml").write_text(rubric)
    command = ["noughts", "grade", "work", "--rubric", "rubric.toml", "--out", "grades"]
    subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 820, "height": 660})
        page.goto((folder / "grades/class.html").as_uri())
        page.screenshot(path=IMAGES / "class.png")


if __name__ == "__main__":
    draw_games()
    endgame = noughts.position("classic", board="XOX/O.X/..O")
    noughts.trace(endgame, "alpha-beta").save(IMAGES / "pruned-tree.png")
    with tempfile.TemporaryDirectory() as scratch:
        photograph_a_class(Path(scratch))
