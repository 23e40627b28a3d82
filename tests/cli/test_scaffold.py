import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest


def test_a_new_bot_and_a_new_variant_already_play(cli):
    assert cli("new", "bot", "My-Bot").returncode == cli("new", "variant", "pile").returncode == 0
    done = cli("match", "pile.py:stones=5", "My-Bot.py", "random", "--games", 4, "--json")
    assert [game["ending"] for game in json.loads(done.stdout)["games"]] == ["rules"] * 4


@pytest.mark.parametrize("name", ["mine", "random", "json", "../up", "2fast", "class"])
def test_nothing_is_overwritten_and_a_bad_name_is_refused(cli, tmp_path, name):
    (tmp_path / "mine.py").write_text("my work")
    assert cli("new", "bot", name).returncode == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"mine.py": "my work"}


@pytest.mark.slow
def test_scaffolded_packages_install_into_a_fresh_environment_and_play_by_name(cli, tmp_path):
    cli("new", "bot", "keen-eye", "--package")
    cli("new", "variant", "pile", "--package")
    # The new environment borrows this one's libraries, so that the test needs no network.
    venv.create(home := tmp_path / "fresh", symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    borrowed = f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
    Path(paths["purelib"], "borrowed.pth").write_text(borrowed)
    python = Path(paths["scripts"], Path(sys.executable).name)

    def run(*arguments):
        return subprocess.run(arguments, cwd=tmp_path, check=True, stdout=subprocess.PIPE).stdout

    install = [sys.executable, "-m", "uv", "pip", "install", "--offline", "--no-build-isolation"]
    run(*install, "--python", python, "./keen-eye", "./pile")
    played = run(python, "-m", "noughts", "match", "pile", "keen-eye", "random", "--json")
    assert json.loads(played)["wins"] > 50
    assert b"4 passed" in run(python, "-m", "pytest", "-q", "keen-eye", "pile")
