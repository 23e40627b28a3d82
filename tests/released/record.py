"""Records what a release stores, for the tests beside this file.

Run it with the Python of a checkout of that release, and name the folder after its commit:

    CHECKOUT/.venv/bin/python tests/released/record.py tests/released/COMMIT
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

sys.path.append(str(Path(__file__).parents[1]))
import noughts
from classroom import DICE, HELPED, PERFECT, folder_of, notebook
from homework_answers import MINIMAX, PRUNING
from hosting import Server
from noughts_bots import stored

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
HOMEWORK = {
    "hw/rubric.toml": (
        '[part.a]\nfunction = "part_a"\nexpect = "minimax"\npoints = 10\n\n'
        '[part.b]\nfunction = "part_b"\nexpect = "alpha-beta"\npoints = 20\npartial = true\n\n'
        '[part.status]\nfunction = "double"\ntest = "checks.py::doubles"\npoints = 5\n'
    ),
    "hw/checks.py": "def doubles(double):\n    assert double(2) == 4, 'Twice 2 is 4.'\n",
    "hw/canvas/leeann_101_901_hw.py": MINIMAX + PRUNING + "def double(n): return 2 * n\n",
    "hw/canvas/ngbo_LATE_102_902_hw.ipynb": notebook(MINIMAX, "part_b = part_a"),
    "hw/canvas/wucy_103_903_essay.pdf": "%PDF",
}


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "noughts", *arguments]
    subprocess.run(command, input=typed, text=True, check=True, stdout=subprocess.DEVNULL)


def write_json(name, table):
    """A line for each key, which keeps the file short and its differences readable."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())
    Path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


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


def write_tournament(out, **options):
    def stop_halfway(done, total):
        if 2 * done >= total:
            raise KeyboardInterrupt

    entries = ["submissions", "rule-based"]
    whole = noughts.tournament("classic", entries, **options)
    write_json(f"{out}-games.json", {" ".join(game.players): game.moves for game in whole.games})
    with suppress(KeyboardInterrupt):
        noughts.tournament("classic", entries, out, jobs=1, on_progress=stop_halfway, **options)


def write_grades_with_parts():
    folder_of(Path(), HOMEWORK)
    run("grade", "hw/canvas", "--out", "hw/grades", "--rubric", "hw/rubric.toml")


def main(folder):
    os.chdir(folder_of(folder, {f"submissions/{name}": text for name, text in SUBMISSIONS.items()}))
    write_archive()
    start = noughts.position("wild", board="X../.O./...")
    noughts.match(start, "random", "random", games=1).games[0].save("game.json")
    write_tournament("cup")
    write_tournament("masked", pseudonyms=True)
    Path("rubric.toml").write_text(RUBRIC)
    run("grade", "submissions", "--out", "grades", "--rubric", "rubric.toml")
    write_grades_with_parts()
    noughts.train("classic", "classic.network", minutes=0.1)
    for shipped in stored.SHIPPED.glob("*.network"):  # which stand for ones that a user trained
        shutil.copy(shipped, ".")
    noughts.prove("misere", out="misere.strategy")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
