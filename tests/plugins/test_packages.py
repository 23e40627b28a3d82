"""Plugins that are really installed, and found by a fresh process."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
HOOK = "import noughts\n@noughts.hookimpl\n"
BROKEN = {
    "unimportable": ("import no_such_module", "No module named 'no_such_module'"),
    "quitting": ("raise SystemExit(3)", "SystemExit"),
    "raising": (HOOK + "def noughts_bots(): raise KeyError('oops')", "raised KeyError: 'oops'"),
    "misspelt": (HOOK + "def noughts_bot(): return {}", "Did you mean noughts_bots"),
    "unmarked": ("def noughts_bots(): return {}", "lacks @noughts.hookimpl"),
    "listing": (HOOK + "def noughts_variants(): return [1]", "returned [1], not a dict"),
    "uncallable": (HOOK + "def noughts_bots(): return {'five': 5}", "not a function or class"),
    "greedy": (HOOK + "def noughts_bots(state): return {}", "state"),
    "clashing": (HOOK + "def noughts_bots(): return {'MCTS': len}", "already used by noughts"),
    "empty": ("", "no hook"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the outside package installed in it, beside many broken ones."""
    folder = tmp_path_factory.mktemp("site")
    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-build-isolation"]
    where = ["--python", sys.executable, "--target", folder]
    subprocess.run([*install, *where, TESTS / "outside"], check=True)
    for name, (code, _) in BROKEN.items():
        (folder / f"{name}.py").write_text(code)
        (info := folder / f"{name}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[noughts]\nplugin = {name}\n")
    return str(folder)


def test_each_broken_plugin_is_listed_with_its_cause(cli, site):
    listed = json.loads(cli("list", "--json", PYTHONPATH=site).stdout)
    causes = {problem["plugin"].split()[0]: problem["cause"] for problem in listed["problems"]}
    assert causes.keys() == BROKEN.keys()
    assert [name for name, (_, cause) in BROKEN.items() if cause not in causes[name]] == []
    assert "no_such_module" in cli("list", PYTHONPATH=site).stdout


def test_everything_else_still_works(cli, site):
    done = cli("match", "boxes", "mcts", "last", "--games", 2, "--json", PYTHONPATH=site)
    assert [game["ending"] for game in json.loads(done.stdout)["games"]] == ["rules", "rules"]


def test_the_searches_play_a_game_with_double_moves_correctly(site):
    code = """if True:
        import games, noughts
        states = games.unfinished("boxes")
        assert any(s.play(m).player == s.player for s in states for m in s.legal_moves)
        for bot in ["minimax", "alpha-beta", "alpha-beta:order,cache", "perfect", "mcts"]:
            kept = [games.keeps_the_result(s, noughts.analyse(s, bot).move) for s in states]
            print(bot, kept.count(False))
    """
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([site, str(TESTS)])}
    lines = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert [line.split()[1] for line in lines.splitlines()] == ["0"] * 5
