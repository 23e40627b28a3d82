"""Being suspended or waiting for a core counts against no limit. Sleeping and blocking do."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from nbformat import v4

import noughts
from driving import until

pytestmark = pytest.mark.slow

TINY = "classic:rows=1,columns=2,line=2"
LIMIT, PAUSE = 0.4, 0.8
# `think` leaves a file once it has begun, and goes on until it has had 0.15 s of a core.
THINK = """
import os, time

def think(may_go_on=lambda: True):
    if not os.path.exists(BEGUN):
        until = time.thread_time() + 0.15
        open(BEGUN, "w").close()
        while time.thread_time() < until:
            assert may_go_on()
"""
BOT = """
def bot(state, turn):
    think(lambda: turn.seconds_left > 0.05)
    return state.legal_moves[0]
"""
CHECK = f"assert (report := noughts.check('mine.py', TINY, 'legal', {LIMIT})).passed, str(report)"
MATCH = f"assert not noughts.match(TINY, 'mine.py', 'random', 1, {LIMIT}).games[0].reason"


@contextmanager
def thinking(folder, code, source=THINK + BOT):
    """Start a program, wait until it is in `think`, and require it to end well."""
    (folder / "mine.py").write_text(f"BEGUN = {str(folder / 'begun')!r}\n{source}")
    program = f"import noughts\nTINY = {TINY!r}\n{code}"
    with psutil.Popen([sys.executable, "-c", program], cwd=folder, stderr=subprocess.PIPE) as run:
        until(lambda: (folder / "begun").exists() or run.poll() is not None)
        yield run
        errors = run.communicate(timeout=60)[1].decode()
        assert (run.returncode, errors) == (0, "")


def pause(processes):
    with ExitStack() as stack:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
                stack.callback(process.resume)
        time.sleep(PAUSE)


@pytest.mark.parametrize("who", ["parent", "workers", "all"])
def test_a_pause_uses_none_of_a_checked_bots_time(tmp_path, who):
    with thinking(tmp_path, CHECK) as run:
        workers = run.children(recursive=True)
        pause({"parent": [run], "workers": workers, "all": [run, *workers]}[who])


INLINE = {
    "match": MATCH,
    "trace": f"assert not noughts.trace(TINY, 'mine.py', limit={LIMIT}).error",
    "exercise": f"""
import mine
from noughts.judge import attempt
attempt.PATIENCE = {LIMIT}
one = attempt.Attempt(mine.think)
one.put_to(lambda one: one.call())""",
}


@pytest.mark.parametrize("caller", INLINE)
def test_a_pause_uses_none_of_an_inline_bots_time(tmp_path, caller):
    with thinking(tmp_path, INLINE[caller]) as run:
        pause([run])


def test_a_pause_uses_none_of_the_time_for_a_whole_check(tmp_path):
    code = f"""
from noughts.runners.process import WorkerProcess
from noughts.system.stopwatch import job_time
(worker := WorkerProcess()).ask("is_idle", 5)
import mine
began = job_time()
worker.ask("call", {LIMIT}, mine.think)
assert 0.15 <= job_time() - began < {LIMIT}
worker.close()"""
    with thinking(tmp_path, code) as run:
        pause(run.children())


@pytest.mark.parametrize("statement", ["await asyncio.to_thread(mine.think)", "!python think.py"])
def test_a_pause_uses_none_of_a_notebooks_time(tmp_path, statement):
    (tmp_path / "think.py").write_text("import mine; mine.think()")
    cells = [
        "import asyncio, mine",
        f"done = {statement}",
        "def bot(state):\n    done\n    return state.legal_moves[0]",
    ]
    notebook = v4.new_notebook(cells=[*map(v4.new_code_cell, cells)])
    (tmp_path / "work.ipynb").write_text(json.dumps(notebook))
    code = f"""
from noughts.loading import bots, notebook_run
notebook_run.COMMAND = {LIMIT}
bots.config_for("work.ipynb", notebook_run.Supervision(limit={LIMIT}))"""
    with thinking(tmp_path, code, THINK) as run:
        pause([run, *run.children(recursive=True)])


@pytest.mark.skipif(sys.platform != "linux", reason="it pins processes to one core")
@pytest.mark.parametrize("code", [CHECK, MATCH], ids=["check", "match"])
def test_waiting_for_a_core_uses_none_of_a_bots_time(tmp_path, code):
    core = {min(os.sched_getaffinity(0))}
    with ExitStack() as stack, thinking(tmp_path, code) as run:
        hogs = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(7)]
        for hog in hogs:
            stack.enter_context(hog)
            stack.callback(hog.kill)
        for process in (*hogs, run, *run.children()):
            os.sched_setaffinity(process.pid, core)


WAITS = {
    "naps": "while True: time.sleep(0.003)",
    "lock": "threading.Semaphore(0).acquire()",
    "spinning child": "subprocess.run([sys.executable, '-c', 'while True: pass'])",
    "sleeping child": "subprocess.run([sys.executable, '-c', 'import time; time.sleep(99)'])",
    "stops itself": "while True: psutil.Process().suspend()",
}


def bot_file(folder, line):
    head = "import os, pickle, psutil, subprocess, sys, threading, time\ndef bot(state, turn):"
    (path := folder / "mine.py").write_text(f"{head}\n    {line}\n    return state.legal_moves[0]")
    return path


@pytest.mark.parametrize("how", WAITS)
def test_a_bot_that_waits_for_ever_is_stopped(tmp_path, monkeypatch, how):
    monkeypatch.setattr("noughts.runners.usage.LONGEST_HOLD", 0.1)
    (finding,) = noughts.check(bot_file(tmp_path, WAITS[how]), TINY, "legal", 0.1).findings
    assert finding.mistake == "misses-deadline"


def test_sleeping_counts_in_a_match(tmp_path):
    (game,) = noughts.match(TINY, bot_file(tmp_path, "time.sleep(0.5)"), "random", 1, 0.1).games
    assert game.ending == "time"


def test_a_bot_sees_its_clock_run_down_while_it_sleeps(tmp_path):
    path = bot_file(tmp_path, "while turn.seconds_left > 0.05: time.sleep(0.005)")
    assert noughts.check(path, TINY, "legal", 0.15).passed
    assert noughts.match(TINY, path, "random", 1, 0.15).games[0].ending == "rules"


@pytest.mark.parametrize("method", ["fork", "spawn"][sys.platform != "linux" :])
def test_a_turn_keeps_its_clock_in_a_process_that_the_bot_starts(tmp_path, method):
    (tmp_path / "mine.py").write_text(f"""
import multiprocessing, operator
def bot(state, turn):
    with multiprocessing.get_context({method!r}).Pool(1) as pool:
        assert 20 < pool.apply(operator.attrgetter("seconds_left"), [turn]) <= 30
    return state.legal_moves[0]
""")
    assert noughts.check(tmp_path / "mine.py", TINY, "legal", 30).passed
