"""Describes what a bot did wrong, in the same words for every runner."""

import linecache
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from noughts.core.errors import IllegalMove, NoughtsError, TooLarge
from noughts.core.wording import cause, clipped
from noughts.loading.errors import DoesNotBuild, FailedToLoad, MissingTool
from noughts.loading.loaders import NoWayToCall
from noughts.search.functions import is_theirs
from noughts.system import resources

Kind = Literal["time", "error", "illegal"]
MAIN_GUARD = 'Put whatever is not the bot itself under if __name__ == "__main__":'
OnTimeout = Callable[[float], "Fault"]  # makes the fault for a time limit


class Frame(NamedTuple):
    file: str  # empty if this replaces omitted frames, which `line` then counts
    line: int
    function: str
    source: str = ""


@dataclass
class Fault(Exception):
    kind: Kind
    message: str  # the rest of a sentence that starts with the bot's name
    frames: list[Frame] = field(default_factory=list)
    output: str = ""  # the end of what the bot printed
    seconds: float = 0.0
    refusal: bool = False  # the request was wrong: there is no such bot, or a bad option
    loading: bool = False  # the fault happened while the bot's file was loading
    flood: bool = False  # the bot printed too much
    fatal: bool = False  # the bot's process cannot continue
    shortage: bool = False  # disk space or file handles ran out, perhaps not by the bot's fault
    killed: bool = False  # killed from outside, as when the machine runs out of memory
    statement: int | None = None  # the notebook statement that was running
    error: str = ""  # the name of the exception's class, if the bot raised one
    no_answer: bool = False  # the bot returned None
    is_unsettled: bool = False  # a refusal, because nothing settles how to call the program
    is_machines: bool = False  # the machine lacks a tool
    flag_fell: bool = False  # the game's clock has run out
    details: str = ""  # of an outside program: a compiler's errors, or the last lines exchanged

    def sentence(self, subject: str) -> str:
        if self.refusal:
            return self.message
        if self.kind != "error" or not self.frames:
            return f"{subject} {self.message}\n{self.details}".removesuffix("\n")
        last = self.frames[-1]
        return f"{subject} {self.message} (in {last.function}, line {last.line})"

    @property
    def cause(self) -> str:
        """The kind of fault in a few words, by which a class's faults are counted."""
        if self.no_answer:
            return "No answer, or still blank"
        crash = f"A crash with {self.error}" if self.error else "A crash"
        return {"time": "No move in time", "illegal": "An illegal move", "error": crash}[self.kind]

    def in_full(self, subject: str) -> str:
        return f"{self.sentence(subject)}\n{self.traceback}".rstrip()

    def raise_if_refusal(self) -> None:
        if self.refusal:
            raise (NoWayToCall if self.is_unsettled else BotRefused)(self.message) from None

    def as_exception(self, subject: str) -> BaseException:
        """Return the exception that the bot raised in this process, or else a `NoughtsError`."""
        if self.__cause__ and not isinstance(self.__cause__, BadAnswer | StateChanged | Fault):
            return self.__cause__
        return (IllegalMove if self.kind == "illegal" else NoughtsError)(self.sentence(subject))

    @property
    def traceback(self) -> str:
        return "\n".join(line for frame in self.frames for line in _lines_of(frame))


class BotRefused(NoughtsError):
    """A file has no clear bot, or a bot was given a wrong option."""


class BadAnswer(IllegalMove):
    """What a bot returned is not a legal move."""


class NoAnswer(BadAnswer):
    """A bot returned None."""


class StateChanged(Exception):
    """A bot has changed the state that it was given."""


class OutputFlood(BaseException):
    """A bot has printed more than the limit for one move."""


def late(limit: float) -> Fault:
    return Fault("time", f"had no move ready after {limit:g} s.")


def slow_to_load(limit: float) -> Fault:
    why = f"Does it play games, or loop, as it loads? {MAIN_GUARD}"
    return Fault("time", f"took over {limit:g} s. {why}")


def slow_to_prepare(limit: float) -> Fault:
    return Fault("time", f"took over {limit:g} s to be made and prepared.")


def from_error(error: BaseException, has_options: bool = False) -> Fault:
    if isinstance(error, FailedToLoad):
        fault = from_error(error.__cause__ or Exception(error))
        hint = f" {MAIN_GUARD}" if isinstance(error.__cause__, EOFError) else ""
        return replace(fault, kind="error", message=fault.message + hint, refusal=False)
    if isinstance(error, DoesNotBuild):
        return Fault("error", "does not build.", loading=True, details=error.output)
    if isinstance(error, MissingTool):
        return Fault("error", str(error), is_machines=True)
    if isinstance(error, NoWayToCall):
        return Fault("error", str(error), refusal=True, is_unsettled=True)
    frames, shortage = _frames_of(error), resources.is_shortage(error)
    # A bot may reject its options. Any other `NoughtsError` in its code is the bot's fault.
    objection = isinstance(error, NoughtsError) and not isinstance(error, IllegalMove | TooLarge)
    refusal = objection and not shortage and (has_options or not frames)
    return Fault(
        "illegal" if isinstance(error, BadAnswer) else "error",
        clipped(str(error) if refusal else _in_plain_words(error), 600),
        frames,
        refusal=refusal,
        error="" if isinstance(error, BadAnswer) else type(error).__name__,
        flood=isinstance(error, OutputFlood),
        fatal=shortage or isinstance(error, StateChanged | MemoryError),
        shortage=shortage,
        no_answer=isinstance(error, NoAnswer),
        details=getattr(error, "noughts_details", ""),
    )


def unpacked(fields: dict[str, Any]) -> Fault:
    fault = Fault(**fields)
    return replace(fault, frames=[Frame(*frame) for frame in fault.frames])


def from_crash(dump: str, code: int | None) -> Fault:
    """Return the fault for a crashed process, from its `faulthandler` dump and exit code."""
    found = re.findall(r'File "(.+)", line (\d+) in (.+)', dump)
    ours = (str(Path(__file__).parents[1]), "<frozen")
    frames = [Frame(file, int(n), name) for file, n, name in found if not file.startswith(ours)]
    why = dump.partition("\n")[0].removeprefix("Fatal Python error: ") or f"exit code {code}"
    message = f"crashed: its process ended without a move ({why})."
    return Fault("error", message, frames[:6][::-1], fatal=True, killed=code == -9)


@contextmanager
def as_errors(name: str) -> Iterator[None]:
    """Turn a `Fault` into a `NoughtsError`, for a caller that cannot continue without the bot."""
    try:
        yield
    except Fault as fault:
        raise NoughtsError(fault.sentence(name)) from None


def _in_plain_words(error: BaseException) -> str:
    match error:
        case BadAnswer():
            return str(error)
        case StateChanged():
            return (
                "changed the state that it was given. Use state.play(move), which makes a new one."
            )
        case OutputFlood():
            return "printed over 10 MB in one move. Take the print out of its loop."
        case EOFError():
            return "waited for input(), but a bot has nobody to ask."
        case SystemExit():
            return "called exit(), where it should return a move."
        case MemoryError():
            return f"ran out of memory: {error}." if str(error) else "ran out of memory."
        case RecursionError():
            return "recursed without end (RecursionError). Does each call play a move first?"
        case IllegalMove():
            return f"tried an illegal move in its search. {error}"
        case SyntaxError():
            return f"has a {type(error).__name__}: {error.msg}."
    return f"raised {cause(error)}"


def _frames_of(error: BaseException) -> list[Frame]:
    """Return the traceback's frames in the bot's own code. Omit the middle of a long list."""
    places = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_theirs(frame.f_globals)
    ]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 0, "<module>"))
    if len(places) > 8:
        places[3:-4] = [("", len(places) - 7, "")]
    return [Frame(*place, linecache.getline(*place[:2])[:200]) for place in places]


def file_name(file: str) -> str:
    return "Your cell" if _is_cell(file) else Path(file).name


def _is_cell(file: str) -> bool:
    return "ipykernel" in file or file.startswith("<ipython")


def _lines_of(frame: Frame) -> Iterator[str]:
    file, line, function, source = frame
    if not file:
        yield f"  … {line:,} more calls …"
        return
    yield f"  {file_name(file)}, line {line}, in {function}"
    # A worker process does not have the source of a notebook's cells.
    if text := (source or (linecache.getline(file, line) if _is_cell(file) else "")).strip():
        yield f"    {text}"
