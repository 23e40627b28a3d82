"""What a bot did wrong, in plain words, with its own part of the traceback."""

import linecache
import re
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from noughts.core.errors import IllegalMove
from noughts.core.words import cause, clipped
from noughts.loading.files import FailedToLoad
from noughts.runners.answers import BadAnswer, is_refusal

Kind = Literal["time", "error", "illegal"]
MAIN_GUARD = 'Put whatever is not the bot itself under if __name__ == "__main__":'
_NOT_THEIRS = {"noughts", "noughts_variants", "cloudpickle", *sys.stdlib_module_names}


@dataclass
class Fault(Exception):
    kind: Kind
    message: str  # to follow the bot's name
    traceback: str = ""
    output: str = ""  # the last of what it printed
    refusal: bool = False  # it was wrongly asked for: there is no such bot, or a bad option
    loading: bool = False  # it happened before the bot could be asked anything
    flood: bool = False  # it printed too much
    seconds: float = 0.0

    def sentence(self, subject: str) -> str:
        return self.message if self.refusal else f"{subject} {self.message}"

    def in_full(self, subject: str) -> str:
        return f"{self.sentence(subject)}\n{self.traceback}".rstrip()


class Flood(BaseException):
    """It has printed far more than anybody will read."""


class Changed(Exception):
    """It has changed the state that it was given."""


def described(error: BaseException) -> dict[str, Any]:
    """In the bot's process: an exception as plain data."""
    loading = isinstance(error, FailedToLoad)
    error = error.__cause__ or error if loading else error
    frames: list[list[Any]] = [
        [frame.f_code.co_filename, line, frame.f_code.co_name]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_theirs(frame.f_globals.get("__name__") or "", frame.f_code.co_filename)
    ]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append([error.filename, error.lineno or 0, "<module>"])
    frames = frames if len(frames) <= 8 else [*frames[:3], ["", len(frames) - 7, ""], *frames[-4:]]
    refusal = is_refusal(error) and not frames and not loading
    message = str(error) if refusal else _plainly(error)
    if loading and isinstance(error, EOFError):
        message += f" {MAIN_GUARD}"
    return {
        "kind": "illegal" if isinstance(error, BadAnswer) else "error",
        "message": clipped(message, 600),
        "frames": [[*frame, linecache.getline(frame[0], frame[1])[:200]] for frame in frames],
        "refusal": refusal,
        "flood": isinstance(error, Flood),
        "spoilt": isinstance(error, Changed | MemoryError),  # its process cannot go on
    }


def crashed(dump: str, code: int | None) -> dict[str, Any]:
    """The same for a process that died, from its exit code and what `faulthandler` wrote."""
    found = re.findall(r'File "(.+)", line (\d+) in (.+)', dump)
    ours = (str(Path(__file__).parents[2]), "<frozen")
    frames = [[file, int(n), name, ""] for file, n, name in found if not file.startswith(ours)]
    why = dump.partition("\n")[0].removeprefix("Fatal Python error: ") or f"exit code {code}"
    message = f"crashed: its process ended without a move ({why})."
    return {"kind": "error", "message": message, "frames": frames[:6][::-1], "spoilt": True}


def _is_theirs(module: str, file: str) -> bool:
    ours = module.partition(".")[0] in _NOT_THEIRS or file.endswith(("worker.py", "marks.py"))
    return not ours


def _plainly(error: BaseException) -> str:
    match error:
        case BadAnswer():
            return str(error).strip()
        case Changed():
            return (
                "changed the state that it was given. Use state.play(move), which makes a new one."
            )
        case Flood():
            return "printed over 10 MB in one move. Take the print out of its loop."
        case EOFError():
            return "waited for input(), but a bot has nobody to ask."
        case SystemExit():
            return "called exit(), where it should return a move."
        case MemoryError():
            return "ran out of memory."
        case RecursionError():
            return "recursed without end (RecursionError). Does each call play a move first?"
        case IllegalMove():
            return f"tried an illegal move in its search. {error}"
        case SyntaxError():
            return f"has a {type(error).__name__}: {error.msg}."
    return f"raised {cause(error)}"


def formatted(frames: Sequence[Sequence[Any]]) -> str:
    """In our process, which unlike the bot's has the source of a notebook's cells."""
    lines = []
    for file, line, function, source in frames:
        if not file:
            lines.append(f"  … {line:,} more calls …")
            continue
        in_cell = "ipykernel" in file or file.startswith("<ipython")
        lines.append(f"  {'Your cell' if in_cell else Path(file).name}, line {line}, in {function}")
        if text := (source or (linecache.getline(file, line) if in_cell else "")).strip():
            lines.append(f"    {text}")
    return "\n".join(lines)
