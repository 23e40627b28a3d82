"""A download, and what each entry in it plays."""

from contextlib import closing

import noughts
from classroom import zipped
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import Clock, Position
from noughts.submissions.collection import gather
from noughts.submissions.entrants import choose_bots


def first_moves(*sources, function=""):
    """Each entry's opening move, or why it has none."""
    found, start = {}, noughts.position("classic")
    choose_bots(entries := gather(sources, functions=[function] if function else []), function)
    for entry in entries:
        found[entry.name] = entry.problem
        if not entry.problem:
            with closing(RunnerPool(start, 1024)) as pool, pool.runner(entry.bundle) as runner:
                found[entry.name] = runner.move(Position(start, []), Clock(limit=5)).move
    return found


def download(tmp_path, files):
    (path := tmp_path / "submissions.zip").write_bytes(zipped(files))
    return path
