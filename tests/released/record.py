"""Records what a release promises, for the tests beside this file.

Run it with the Python of a checkout of that release, and name the folder after its commit:

    CHECKOUT/.venv/bin/python tests/released/record.py CHECKOUT tests/released/COMMIT
"""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import nbformat

sys.path.append(str(Path(__file__).parents[1]))
import noughts
from classroom import DICE, HELPED, PERFECT, folder_of, notebook
from hosting import Server
from released import searches_played
from released.surface import surface

LESSONS = ["01-play", "03-alpha-beta", "06-monte-carlo", "08-write-a-bot", "09-add-a-game"]
SUBMISSIONS = {
    "ada.py": PERFECT,
    "ben.ipynb": notebook(DICE),
    "cy/bot.py": HELPED,
    "cy/utils.py": "AT = -1\n",
    "dee.py": "def MyBot(state):\n    return {}[state]\n",
    "eli.py": "def MyBot(state)\n",
}
RUBRIC = (
    '[legal]\npoints = 4\n\n[perfect]\npoints = 6\n\n[match]\npoints = 2\nopponent = "random"\n'
)


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "noughts", *arguments]
    subprocess.run(command, input=typed, text=True, check=True, stdout=subprocess.DEVNULL)


def write_json(name, table):
    """A line for each key, which keeps the file short and its differences readable."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())
    Path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def copy_lessons(checkout):
    Path("lessons").mkdir()
    shutil.copy(checkout / "notebooks" / "exercises.py", "lessons")
    shutil.copy(checkout / "solutions" / "answers.py", "lessons")
    for name in LESSONS:
        lesson = nbformat.read(checkout / "notebooks" / f"{name}.ipynb", as_version=4)
        lesson.metadata.pop("widgets", None)
        lesson.cells = [cell for cell in lesson.cells if cell.cell_type == "code"]
        for cell in lesson.cells:
            cell.outputs, cell.execution_count = [], None
        nbformat.write(lesson, f"lessons/{name}.ipynb")


async def visit(server):
    board = await server.visit("", "ada")
    board.send("prefer", theme="chalk")
    await board.until(lambda scene: scene["preferences"]["theme"] == "chalk")
    link = await server.room("misere")
    ada, ben = [await server.visit(link, name) for name in ("ada", "ben")]
    await ada.until(lambda scene: scene["mayMove"])
    ada.send("move", move="b2")
    await ben.sees("b2")
    return link


def write_archive():
    with tempfile.TemporaryDirectory() as home:
        os.environ["NOUGHTS_HOME"] = home
        run("play", "classic", "person", typed="a1\na2\nb1\nb2\nc1\n")
        run("play", "classic", "hard", "--seed", "1", typed="b2\n")
        with Server() as server:
            Path("room.txt").write_text(asyncio.run(visit(server)) + "\n")
        with closing(sqlite3.connect(Path(home, "archive.sqlite"))) as database:
            database.execute("VACUUM INTO 'archive.sqlite'")


def write_tournament():
    def stop_halfway(done, total):
        if 2 * done >= total:
            raise KeyboardInterrupt

    entries = ["submissions", "rule-based"]
    whole = noughts.tournament("classic", entries)
    write_json("cup-games.json", {" ".join(game.players): game.moves for game in whole.games})
    with suppress(KeyboardInterrupt):
        noughts.tournament("classic", entries, "cup", jobs=1, on_progress=stop_halfway)


def main(checkout, folder):
    os.chdir(folder_of(folder, {f"submissions/{name}": text for name, text in SUBMISSIONS.items()}))
    for name, table in surface().items():
        write_json(f"{name}.json", table)
    write_json("analyses.json", searches_played.analyses())
    write_json("matches.json", searches_played.matches())
    copy_lessons(checkout)
    write_archive()
    start = noughts.position("wild", board="X../.O./...")
    noughts.match(start, "random", "random", games=1).games[0].save("game.json")
    write_tournament()
    Path("rubric.toml").write_text(RUBRIC)
    run("grade", "submissions", "--out", "grades", "--rubric", "rubric.toml")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
