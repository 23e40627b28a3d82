import json
import os
import subprocess
import sys

import pytest

import noughts
from classroom import FIRST, folder_of
from noughts import analyse

TINY = "classic:size=2,line=2"


def test_the_one_function_that_no_other_uses_is_the_bot(tmp_path):
    (path := tmp_path / "plain.py").write_text(
        "def score(state, depth=0): return len(state.legal_moves)\n"
        "def choose(state): return state.legal_moves[score(state) - 1]\n"
        "def main(): print(choose(None))\n"
        "if __name__ == '__main__': main()\n"
    )
    assert analyse("classic", path).move == "c3"


def test_two_bots_each_get_their_own_helper_of_the_same_name(tmp_path):
    for name in ("a1", "c3"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "utils.py").write_text(f"CELL = {name!r}")
        (tmp_path / name / "bot.py").write_text("import utils\ndef bot(state): return utils.CELL")
    assert [analyse("classic", tmp_path / name / "bot.py").move for name in ("a1", "c3")] == [
        "a1",
        "c3",
    ]


def plays_everywhere(path, move="a1"):
    before = os.getcwd(), list(sys.path), sys.modules["__main__"], sys.stdout  # noqa: PTH109
    assert analyse(TINY, path).move == noughts.make_bot(path)(noughts.position(TINY)) == move
    assert before == (os.getcwd(), sys.path, sys.modules["__main__"], sys.stdout)  # noqa: PTH109
    report = noughts.check(path, "classic:rows=1,columns=2,line=2", "legal")
    assert report.passed, str(report)


def test_a_script_reads_the_pickle_that_it_wrote_as_a_script(tmp_path):
    (path := tmp_path / "bot.py").write_text(
        "import pickle\nclass Weights: at = 0\n"
        "def bot(state): return state.legal_moves[pickle.load(open('w.pkl', 'rb')).at]\n"
        "if __name__ == '__main__':\n"
        "    with open('w.pkl', 'wb') as file: pickle.dump(Weights(), file)"
    )
    subprocess.run([sys.executable, path], cwd=tmp_path, check=True)
    plays_everywhere(path)


def test_a_script_may_hand_its_functions_to_other_processes(tmp_path):
    (path := tmp_path / "Jo.Li.py").write_text(
        "import multiprocessing\ndef _first(moves): return moves[0]\ndef bot(state):\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        return pool.apply(_first, [state.legal_moves])"
    )
    plays_everywhere(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "top",
    [
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8'); print('é')",
        "sys.stderr = io.TextIOWrapper(sys.stderr.detach()); sys.stdout.reconfigure()",
        "sys.stdout.buffer.write(b'\\xff'); sys.stdout.fileno(); sys.stdout.close()",
        "import argparse; argparse.ArgumentParser().parse_args()",
        "os.chdir(os.path.dirname(__file__)); open('data/book1.json')",
        "open(os.path.join('data', f'book{1}' + '.json'))",
        "sys.path.append(os.path.join(os.path.dirname(__file__), 'lib')); import extra",
        "import reader",
    ],
)
def test_a_script_has_its_usual_surroundings(tmp_path, capsys, top):
    files = {"data/book1.json": "", "lib/extra.py": "", "reader.py": "open('data/book1.json')"}
    folder_of(tmp_path, files | {"bot.py": f"import io, os, sys\n{top}\n{FIRST}"})
    plays_everywhere(tmp_path / "bot.py")
    print("still open")
    assert "still open" in capsys.readouterr().out and "extra" not in sys.modules


def test_data_named_from_the_callers_folder_is_still_found(tmp_path, monkeypatch):
    files = {"bots/bot.py": f"open('bots/book.json')\n{FIRST}", "bots/book.json": ""}
    monkeypatch.chdir(folder_of(tmp_path, files))
    assert analyse(TINY, "bots/bot.py").move == "a1"


def test_helpers_and_data_of_one_name_stay_apart_in_a_match(tmp_path):
    bot = "def bot(state):\n    import helper\n    return state.legal_moves[helper.at()]"
    for name, at in (("ann", 0), ("bob", -1)):
        helper = f"def at(): return int(open('at.txt').read().removeprefix({name!r}))"
        folder_of(tmp_path / name, {"bot.py": bot, "helper.py": helper, "at.txt": f"{name}{at}"})
    (game,) = noughts.match("classic", tmp_path / "ann/bot.py", tmp_path / "bob/bot.py", 1).games
    assert game.moves == ["a1", "c3", "b1", "b3", "c1"]


def test_a_thread_that_a_bot_leaves_running_is_warned_of(tmp_path, cli):
    top = "import threading, time\ndef ponder(): time.sleep(60)\n"
    folder_of(
        tmp_path, {"b.py": f"{top}threading.Thread(None, ponder, daemon=True).start()\n{FIRST}"}
    )
    assert (
        "b.py has left a thread running, in ponder" in cli("match", TINY, "b.py", "random").stderr
    )
    (finding,) = noughts.check(tmp_path / "b.py", TINY, "legal").findings
    assert finding.advice and "thread running" in finding.message


def test_numpys_numbers_are_reported_as_json(tmp_path, cli):
    report = "turn.report(np.float32(0.5), np.int64(5), float('nan'), proven=np.True_)"
    folder_of(
        tmp_path, {"b.py": f"import numpy as np\ndef bot(state, turn): return {report} or 'a1'"}
    )
    said = json.loads(cli("analyse", TINY, "--bot", "b.py", "--json").stdout)
    assert [said[name] for name in ("value", "nodes", "depth", "proven")] == [0.5, 5, None, True]
