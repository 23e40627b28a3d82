"""Every accident becomes a verdict, and nothing is left running."""

import signal
import subprocess
import sys
import time
from textwrap import indent

import psutil
import pytest

import noughts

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
    deadline = time.monotonic() + 10
    while any(map(is_running, family)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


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
