"""A Dask worker on another version of Python."""

import json
import subprocess
import sys
from contextlib import ExitStack

import pytest

import noughts
from noughts.core.errors import SetupError

# CI has one Python at a time, so this worker only claims to run another.
OTHER_WORKER = """
import platform, runpy
def python_version():
    return "3.1.4"
python_version.__module__ = "platform"
platform.python_version = python_version
runpy.run_module("dask", run_name="__main__")
"""


@pytest.mark.slow
@pytest.mark.parametrize("games_before", [0, 2])
def test_a_worker_on_another_python_stops_the_tournament_with_no_forfeit(tmp_path, games_before):
    distributed = pytest.importorskip("distributed")
    options = {"dashboard_address": None, "host": "127.0.0.1", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, **options) as cluster, ExitStack() as stack:
        address = cluster.scheduler_address

        def join(done, _=None):
            if done == games_before:
                local = ["--host", "127.0.0.1", "--no-dashboard", "--no-nanny"]
                local += ["--dashboard-address", "127.0.0.1:0"]
                command = [sys.executable, "-c", OTHER_WORKER, "worker", address, *local]
                stack.callback(stack.enter_context(subprocess.Popen(command)).kill)
                cluster.wait_for_workers(2, timeout=60)

        def play(**more):
            bots = ["random", "easy"]
            return noughts.tournament("classic", bots, tmp_path / "out", games=60, **more)

        join(0)
        with pytest.raises(SetupError, match=r"Python 3\.1\.4"):
            play(scheduler=address, on_progress=join)
    log = tmp_path / "out" / "games.jsonl"
    kept = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    assert games_before <= len(kept) < 60
    assert [game.ending for game in play().games] == ["rules"] * 60
