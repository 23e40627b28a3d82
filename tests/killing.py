"""Kills a real process before each of its changes to the disk in turn."""

import os
import signal
import sys
import traceback
from itertools import count

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks a process for each kill")
CHANGES = {"os.rename", "os.remove", "os.rmdir", "os.mkdir", "shutil.rmtree"}


def kills(action, folder, prepare):
    """Call `prepare`, run `action` until it is killed, and yield. Each kill comes a step later."""
    for steps in count():
        prepare()
        if not (child := os.fork()):
            _run(action, str(folder), steps)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 0:
            assert steps > 3
            return
        assert status == -signal.SIGKILL
        yield


def _run(action, folder, steps):
    done = count()

    def watch(event, arguments):
        is_change = event in CHANGES or (event == "open" and arguments[2] & os.O_WRONLY)
        if is_change and str(arguments[0]).startswith(folder) and next(done) == steps:
            os.kill(os.getpid(), signal.SIGKILL)

    try:
        sys.addaudithook(watch)
        action()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)
