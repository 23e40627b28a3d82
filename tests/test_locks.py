"""Two runs that would write to the same place."""

import subprocess
import sys

import pytest

import noughts
from games import Nim
from noughts.cli.exam import exam
from noughts.system import locks

# In place of the long work, this run waits for the test to kill it.
WAITING = """
import sys, noughts
from noughts.plugins.registry import registry

def say_and_wait(**_):
    print("begun", flush=True)
    sys.stdin.read()

registry.hooks.noughts_train = registry.hooks.noughts_prove = say_and_wait
getattr(noughts, sys.argv[1])("classic", out=sys.argv[2])
"""


@pytest.mark.parametrize("call", ["prove", "train"])
def test_a_file_is_refused_while_another_run_has_it_and_is_free_after_a_kill(call, tmp_path):
    out = tmp_path / "result"
    command = [sys.executable, "-c", WAITING, call, out]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        try:
            assert first.stdout.readline().strip() == b"begun"
            for second in noughts.train, noughts.prove:
                with pytest.raises(noughts.NoughtsError, match="Another run"):
                    second("classic", out=tmp_path / ".." / tmp_path.name / "result")
        finally:
            first.kill()
    assert noughts.prove(Nim(7), out=out).value == 1


def test_an_exam_is_refused_while_another_run_has_its_folder(tmp_path):
    with (
        locks.locked(tmp_path / "exam", on_busy=pytest.fail),
        pytest.raises(noughts.NoughtsError, match="Another run"),
    ):
        exam(tmp_path / "exam", count=1)
    assert not list(tmp_path.glob("exam/[!.]*"))
