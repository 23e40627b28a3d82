"""Every accident becomes a verdict, and nothing is left running."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from textwrap import indent

import psutil
import pytest

import noughts
from driving import until
from noughts.runners.process import WorkerProcess

pytestmark = pytest.mark.slow

ACCIDENTS = {
    "loop": ("while True: pass", "no move ready after 0.3 s"),
    "sleep": ("time.sleep(100)", "no move ready after 0.3 s"),
    "input": ("input('Move? ')", "waited for input()"),
    "exit": ("sys.exit()", "called exit()"),
    "raise": ("{}['key']", "raised KeyError: 'key'"),
    "crash": ("import ctypes; ctypes.string_at(0)", "crashed"),
    "recursion": ("return bot(state)", "recursed without end"),
    "flood": ("while True: print('x' * 100_000)", "printed over 10 MB"),
    "memory": ("return bytearray(2 * 2**30)", "ran out of memory"),
    "hard exit": ("os._exit(7)", "exit code 7"),
    "stubborn": ("signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass", "no move ready"),
    "change": (
        "state._player = 3 - state._player; return state.legal_moves[0]",
        "changed the state",
    ),
    "none": ("pass", "returned None"),
    "illegal": ("return 'z9'", "returned 'z9'"),
}
WITH_A_LINE = list(ACCIDENTS)[:9]


def bot_file(folder, body, top=""):
    head = f"import os, signal, subprocess, sys, time\n{top}\ndef bot(state):\n"
    (path := folder / "mine.py").write_text(head + indent(body, "    "))
    return path


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_becomes_a_plain_verdict(tmp_path, accident):
    body, verdict = ACCIDENTS[accident]
    before = set(psutil.Process().children(recursive=True))
    report = noughts.check(bot_file(tmp_path, body), "classic:size=2,line=2", "legal", seconds=0.3)
    (finding,) = report.findings
    assert not report.passed and verdict in finding.message
    assert ("mine.py, line 4, in bot" in finding.traceback) == (accident in WITH_A_LINE)
    assert len(str(report)) < 3000 and "worker.py" not in finding.traceback
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.parametrize(
    ("top", "verdict"),
    [("1 / 0", "ZeroDivisionError"), ("def (", "SyntaxError"), ("input()", "input()")],
)
def test_a_file_that_cannot_load_fails_with_its_line(tmp_path, top, verdict):
    (finding,) = noughts.check(bot_file(tmp_path, "pass", top)).findings
    assert "failed to load" in finding.message and verdict in finding.message
    assert "mine.py, line 2" in finding.traceback


def test_importing_has_a_limit_of_its_own_and_is_not_charged_to_a_move(tmp_path, monkeypatch):
    path = bot_file(tmp_path, "return state.legal_moves[0]", "time.sleep(0.6)")
    assert noughts.check(path, expect="legal", seconds=0.1).passed
    monkeypatch.setattr("noughts.runners.bundle.LOADING", 0.2)
    assert "failed to load: it took over" in str(noughts.check(path, expect="legal"))


def test_a_bot_works_in_a_scratch_folder_and_may_print(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    body = "open('litter', 'w').close(); print('{'); os.write(1, b'}'); return state.legal_moves[0]"
    assert noughts.check(bot_file(tmp_path, body), expect="legal").passed
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("how", ["time", "SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_a_check(tmp_path, how):
    body = f"""nap = [sys.executable, '-c', 'import time; time.sleep(60)']
child = subprocess.Popen(nap, start_new_session=True)
open({str(tmp_path / "pids")!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}')
time.sleep(60)"""
    command = [sys.executable, "-m", "noughts", "check", bot_file(tmp_path, body)]
    with subprocess.Popen([*command, "--seconds", "1" if how == "time" else "50"]) as check:
        while not (
            (tmp_path / "pids").exists() and (pids := (tmp_path / "pids").read_text().split())
        ):
            assert check.poll() is None
            time.sleep(0.02)
        family = [psutil.Process(int(pid)) for pid in pids] + psutil.Process(check.pid).children()
        if how != "time":
            check.send_signal(getattr(signal, how))
    until(lambda: not any(map(is_running, family)))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_traceback_from_a_function_in_memory_shows_its_source():
    def broken(state):
        return {}["the learner's own line"]

    (finding,) = noughts.check(broken, "classic:size=2,line=2", "legal").findings
    assert "test_process.py, line" in finding.traceback and "return {}[" in finding.traceback


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_bot_that_holds_the_interpreter_ends_with_a_killed_check(tmp_path):
    body = f"open({str(tmp_path / 'begun')!r}, 'w')\nreturn sum(range(10**13))"
    command = [sys.executable, "-m", "noughts", "check", bot_file(tmp_path, body)]
    with subprocess.Popen(command) as check:
        until(lambda: (tmp_path / "begun").exists())
        family = psutil.Process(check.pid).children(recursive=True)
        check.kill()
    until(lambda: not any(map(is_running, family)))


@pytest.mark.parametrize(
    ("body", "passes"), [("time.sleep(3)", False), ("sum(range(10**6))", True)]
)
def test_the_clock_holds_where_every_process_is_said_to_run(tmp_path, monkeypatch, body, passes):
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)  # as on macOS
    monkeypatch.setattr("noughts.system.activity.HAS_THREAD_STATES", False)
    path = bot_file(tmp_path, f"{body}\nreturn state.legal_moves[0]")
    assert (
        noughts.check(path, "classic:rows=1,columns=2,line=2", "legal", seconds=1).passed == passes
    )


@pytest.mark.skipif(sys.platform == "win32", reason="there the real launcher does this")
def test_the_interpreter_is_monitored_and_not_its_launcher(tmp_path, monkeypatch):
    (launcher := tmp_path / "python").write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    (finding,) = noughts.check(bot_file(tmp_path, "while True: pass"), seconds=0.2).findings
    assert "no move ready" in finding.message and "mine.py, line 4" in finding.traceback
    with closing(WorkerProcess(low_priority=True)) as process:
        assert process.ask("call", 10, os.nice, 0) >= 10


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_process_that_is_killed_from_outside_gets_another_try(tmp_path):
    once = str(tmp_path / "once")
    body = f"""if not os.path.exists({once!r}):
    open({once!r}, 'w'); os.kill(os.getpid(), signal.SIGKILL)
return state.legal_moves[0]"""
    assert noughts.check(bot_file(tmp_path, body), "classic:size=2,line=2", "legal").passed
    (tmp_path / "once").unlink()
    games = noughts.tournament("classic", [tmp_path / "mine.py", "random"]).games
    assert {game.ending for game in games} == {"rules"}


def test_a_bot_that_leaks_file_handles_is_blamed_for_it_itself(tmp_path):
    path = bot_file(tmp_path, "while True: os.dup(0)")
    assert "Too many open files" in noughts.check(path, expect="legal").findings[0].message
