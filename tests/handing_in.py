"""A download, and what each entry in it plays."""

from contextlib import closing

import noughts
from classroom import zipped
from noughts.runners.pool import RunnerPool
from noughts.runners.runner import Clock, Position
from noughts.submissions.collection import gather


def first_moves(*sources):
    """Each entry's opening move, or why it has none."""
    found, start = {}, noughts.position("classic")
    for entry in gather(sources):
        found[entry.name] = entry.problem
        if entry.bundle:
            with closing(RunnerPool(start, 1024)) as pool, pool.runner(entry.bundle) as runner:
                found[entry.name] = runner.move(Position(start, []), Clock(limit=5)).move
    return found


def download(tmp_path, files):
    (path := tmp_path / "submissions.zip").write_bytes(zipped(files))
    return path
