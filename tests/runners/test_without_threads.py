"""A Python like a browser's: no threads, no processes, no psutil and no numba."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from homework_answers import handed_in

REMOVALS = {
    "threads": "def refuse(*_): raise RuntimeError('no threads')\nthreading.Thread.start = refuse",
    "processes": "def refuse(*_): raise OSError('none')\nsubprocess.Popen._execute_child = refuse",
    "psutil": "sys.modules['psutil'] = None",
    "numba": "sys.modules['numba'] = sys.modules['llvmlite'] = None",
}
NOTICE = "so bots run inline"


def run(code, folder, without=tuple(REMOVALS)):
    head = ["import subprocess, sys, threading", *(REMOVALS[name] for name in without)]
    head += [f"sys.path.append({str(Path(__file__).parents[1])!r})", "import noughts, odd_bots"]
    command = [sys.executable, "-c", "\n".join([*head, dedent(code)])]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder, timeout=60)
    assert done.returncode == 0, done.stderr
    return done


def test_tracing_works_and_its_limit_stops_a_hung_bot(tmp_path):
    code = """
        assert noughts.trace("classic").nodes == 20_866
        assert noughts.compare(noughts.position(moves="a1 b2 c3"), "minimax").moves is not None
        assert "stopped after 0.2 s" in noughts.trace("classic", odd_bots.hangs, limit=0.2).error
        assert "stopped after 0.2 s" in noughts.trace("3d", "minimax:depth=9", limit=0.2).error
    """
    assert run(code, tmp_path).stderr.count(NOTICE) == 1


@pytest.mark.slow
def test_checks_and_tournaments_run_inline_with_the_same_results(tmp_path):
    (tmp_path / "loud.py").write_text(
        "import random\ndef bot(state):\n    print('noise'); open('litter', 'w').close()\n"
        "    return random.choice(state.legal_moves)"
    )
    code = """
        small = "classic:rows=2,columns=4,line=3"
        print(noughts.check("loud.py", small), noughts.check("alpha-beta", small).passed)
        print(noughts.check(odd_bots.hangs, small, seconds=0.2).findings[0].message)
        bots = ["loud.py", odd_bots.Remembers, odd_bots.raises, odd_bots.numpy_random]
        cup = noughts.tournament("classic", bots, __import__("tempfile").mkdtemp(dir="."))
        print(cup.games, noughts.check_variant("classic").passed)
    """
    isolated = run(code, tmp_path, ["numba"])
    for without in (tuple(REMOVALS), ["threads"], ["processes"], ["psutil"]):
        inline = run(code, tmp_path, without)
        assert inline.stdout == isolated.stdout and "no move ready" in inline.stdout
        assert (inline.stderr.count(NOTICE), isolated.stderr.count(NOTICE)) == (1, 0)
        assert "noise" not in inline.stdout and not (tmp_path / "litter").exists()


@pytest.mark.slow
def test_parts_of_homework_get_the_same_verdicts_inline(tmp_path):
    (tmp_path / "hw.ipynb").write_text(handed_in(1), "utf-8")
    code = """
        for part, expect in ("a", "minimax"), ("b", "alpha-beta"):
            print(noughts.check(f"hw.ipynb::part_{part}", expect=expect))
    """
    assert "goes on to" in run(code, tmp_path).stdout == run(code, tmp_path, without=()).stdout


@pytest.mark.slow
def test_the_board_plays_and_coaches_and_the_expert_falls_back(tmp_path):
    code = """
        board = noughts.play("ultimate", "expert:simulations=50")
        board._handle_custom_msg({"action": "prefer", "coach": True}, [])
        for _ in range(2):
            move = {"move": board.state.legal_moves[0], "version": board.scene["version"]}
            board._handle_custom_msg({"action": "move", **move}, [])
        assert (len(board.game.moves), board.scene["error"]) == (4, "") and board.scene["coach"]
        noughts.match("3d", "expert:simulations=20", "fast-mcts:simulations=20", games=2)
    """
    said = run(code, tmp_path).stderr
    assert said.count(NOTICE) == said.count("numba is not installed") == 1


def test_the_boards_controller_and_a_textbook_move_import_nothing_heavy(tmp_path):
    code = """
        import noughts.board.controller
        noughts.match("classic", "alpha-beta:depth=2", "mcts:simulations=5", games=1)
        print(*{"matplotlib", "numpy", "numba", "ipywidgets", "anywidget"} & sys.modules.keys())
    """
    assert run(code, tmp_path, without=()).stdout.strip() == ""
