"""The course's exercises. They go by what an answer does, and not by how it is written."""

from collections.abc import Callable
from typing import Any

import noughts


@noughts.hookimpl
def noughts_checks() -> dict[str, Callable[..., Any]]:
    # Every command loads this package, and only some need the exercises.
    from noughts.checks import exercise
    from noughts_exercises.catalogue import EXERCISES

    return {f"exercise:{name}": exercise(trial) for name, trial in EXERCISES.items()}
