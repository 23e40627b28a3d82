"""Threads that a bot has started and left running. They slow whatever runs after it."""

import sys
import threading
import traceback
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from noughts.search.functions import is_theirs
from noughts.system.stopwatch import OUR_THREAD


def found(known: Collection[threading.Thread]) -> list[str]:
    """A sentence for each place in a user's code where a new thread is."""
    sentences = []
    for thread in threading.enumerate():
        is_new = thread not in known and thread.name != OUR_THREAD
        if is_new and (frame := sys._current_frames().get(thread.ident or 0)):
            codes = [f.f_code for f, _ in traceback.walk_stack(frame) if is_theirs(f.f_globals)]
            sentences += [
                f"{PurePath(code.co_filename).name} has left a thread running, in {code.co_name}. "
                "It slows every bot in the same process. End it before the move is returned."
                for code in codes[-1:]
            ]
    return list(dict.fromkeys(sentences))


@contextmanager
def warned_of() -> Iterator[None]:
    known = threading.enumerate()
    yield
    for sentence in found(known):
        warnings.warn(sentence, stacklevel=1)
