"""Runs a notebook from top to bottom, and skips statements that are slow, broken or interactive."""

import __future__

import ast
import builtins
import re
import sys
import threading
import time
from collections.abc import Callable, Container, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from inspect import CO_COROUTINE
from pathlib import PurePath
from typing import Any, NamedTuple, NoReturn

from noughts.core.progress import say
from noughts.core.wording import cause, clipped
from noughts.loading import check_cells
from noughts.loading.dependencies import ASKS, Dependencies, Statement
from noughts.loading.magics import Shell
from noughts.loading.notebooks import Cell, Notebook
from noughts.system import resources
from noughts.system.streams import Forwarder
from noughts.system.timeouts import POLL, Timeout, call_in_thread, call_within

UNNEEDED = 1.0  # seconds for a statement that the bot does not seem to depend on
COMMAND = 10.0  # seconds for a shell command
# Finds the names that a cell would define or change, for a cell that cannot be parsed.
_SET_IN_TEXT = re.compile(
    r"(?:def|class|import|as) +(\w+)|^\s*([\w, ]+?) *(?:[:.\[]|[-+|]?=)", re.M
)


class Skip(NamedTuple):
    """A statement, or a cell, of a notebook that was not run."""

    sentence: str
    matters: bool  # the bot may depend on it
    failed: bool  # it raised an error, or is not valid Python


def _warn(skipped: list[Skip]) -> None:
    for skip in skipped:
        if skip.matters:
            say(f"Skipped in {skip.sentence}")


@dataclass(frozen=True)
class Supervision:
    """A runner's settings and callbacks for loading a file. Statements are numbered from 0."""

    cells: tuple[Cell, ...] | None = None  # the notebook's, if they have been read already
    in_scratch_folder: bool = False  # whether the bot may write in the working folder
    limit: float = 30.0  # seconds for a statement that the bot may depend on
    # Statements that ended a process, and how.
    avoid: Mapping[int, str] = field(default_factory=dict)
    on_statement: Callable[[int], object] = lambda number: None
    on_skipped: Callable[[list[Skip]], object] = _warn


class _InputWanted(BaseException):
    """Raised by `input`. As a BaseException, it escapes a retry loop's `except Exception`."""


class CompiledNotebook:
    """A compiled notebook that can be run many times to define `bots`."""

    def __init__(self, notebook: Notebook, bots: list[str]) -> None:
        self.bots = bots
        self.cells, self.invalid = notebook.statements, list(notebook.broken.items())
        checks = check_cells.checked_by(list(self.cells))
        self.statements = list(_without(checks, self._compiled()))
        self.dependencies = Dependencies(self.statements, bots)

    def _compiled(self) -> Iterator[Statement]:
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        for node, cell in self.cells.items():
            try:
                code = compile(ast.Module([node], []), cell.name, "exec", flags, dont_inherit=True)
            except SyntaxError as error:
                self.invalid.append((cell, error))
            else:
                flags |= code.co_flags & __future__.annotations.compiler_flag
                yield Statement(node, code)


def _without(checks: Container[ast.stmt], statements: Iterable[Statement]) -> Iterator[Statement]:
    """Leave out the notebook's own checks, and the statements that only show their reports."""
    reports = set[str]()
    for statement in statements:
        if statement.node in checks and not hasattr(statement.node, "body"):
            reports |= statement.binds
        elif statement.binds or reports.isdisjoint(statement.uses):
            reports -= statement.binds
            yield statement


class NotebookRun:
    def __init__(self, notebook: CompiledNotebook, names: dict[str, Any]) -> None:
        # For each undefined name, the error that caused it.
        self.errors: dict[str, BaseException] = {}
        self.seconds = 0.0  # processor time, excluding imports and definitions
        self._notebook, self._dependencies, self._names = notebook, notebook.dependencies, names
        self._current: Statement | None = None
        self._shell = Shell(names, self._skip)
        self._skipped: list[Skip] = []
        for cell, error in notebook.invalid:
            words = re.findall(r"\w+", " ".join(map(" ".join, _SET_IN_TEXT.findall(cell.source))))
            needed = not self._dependencies.globals_read.isdisjoint(words)
            self._note(cell, error.lineno or 1, f"is not valid Python ({error.msg})", needed, True)

    @property
    def skipped(self) -> list[Skip]:
        """Return what was skipped, beginning with what the bot may depend on."""
        return sorted(dict.fromkeys(self._skipped), key=lambda skip: not skip.matters)

    def run(self, supervision: Supervision) -> None:
        self._names |= {"get_ipython": lambda: self._shell, "display": _display}
        vars(builtins).setdefault("display", _display)  # as IPython does, for helper modules
        nowhere = Forwarder().as_text()
        with redirect_stdout(nowhere), redirect_stderr(nowhere), self._without_waiting():
            for number, statement in enumerate(self._notebook.statements):
                self._current, needed = statement, statement in self._dependencies.needed
                activity = None if needed else self._dependencies.activities[statement]
                if why := supervision.avoid.get(number, activity):
                    self._skip(why)
                    continue
                supervision.on_statement(number)
                self._shell.command_limit = COMMAND if needed else 0
                # An import that is stopped halfway may leave a module that cannot be used.
                patient = needed or statement.is_definition
                self._try(statement, supervision.limit if patient else UNNEEDED)
        self._current, self._shell.command_limit = None, 0

    def _try(self, statement: Statement, limit: float) -> None:
        began = time.process_time()
        try:
            call_within(limit, partial(self._execute, statement))
        except Timeout:
            self._skip(f"was stopped after {limit:g} s")
        except _InputWanted:
            self._skip(ASKS)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            is_ctrl_c = isinstance(error, KeyboardInterrupt) and not isinstance(
                statement.node, ast.Raise
            )
            if is_ctrl_c or resources.is_shortage(error):  # a shortage may be the machine's fault
                raise
            self.errors |= dict.fromkeys(statement.binds, error)
            self._skip(f"raised {clipped(cause(error), 150)}", failed=True)
        self.seconds += 0 if statement.is_definition else time.process_time() - began

    def _execute(self, statement: Statement) -> None:
        result = eval(statement.code, self._names)
        # Jupyter already runs an event loop in this thread.
        if statement.code.co_flags & CO_COROUTINE:
            call_in_thread(partial(_await, result), give_up=lambda: False)

    @contextmanager
    def _without_waiting(self) -> Iterator[None]:
        """Make `input` raise and `time.sleep` return at once, so that loading never waits."""
        real_sleep, thread = time.sleep, threading.current_thread()

        def sleep(seconds: float, /) -> None:
            if not self._current or threading.current_thread() is not thread:
                real_sleep(seconds)  # the bot has kept a reference to this replacement
            elif seconds >= 1:
                self._skip("would sleep")

        def ask(*_: object) -> NoReturn:
            raise _InputWanted if self._current else EOFError

        time.sleep, self._names["input"] = sleep, ask  # type: ignore[assignment]
        try:
            yield
        finally:
            time.sleep = real_sleep
            if self._names.get("input") is ask:
                del self._names["input"]

    def _skip(self, why: str, failed: bool = False) -> None:
        if statement := self._current:
            cell = self._notebook.cells[statement.node]
            needed = statement in self._dependencies.needed
            self._note(cell, statement.node.lineno, why, needed, failed)

    def _note(self, cell: Cell, line: int, why: str, needed: bool, failed: bool) -> None:
        text = "".join(cell.source.splitlines()[line - cell.offset - 1 :][:1]).strip()
        sentence = f"{PurePath(cell.name).name}, line {line}: `{clipped(text)}` {why.rstrip('.')}."
        sentence += " The bot may depend on it." if needed else ""
        self._skipped.append(Skip(sentence, needed, failed))


def _display(*things: object, **_: object) -> None:
    print(*things, sep="\n", file=sys.stdout)


def _await(coroutine: Coroutine[Any, Any, Any]) -> None:
    import asyncio

    async def interruptibly() -> None:
        """Wake often, since a thread can be interrupted only while it runs Python."""
        task = asyncio.create_task(coroutine)
        while not task.done():
            await asyncio.wait([task], timeout=POLL)
        task.result()

    asyncio.run(interruptibly())
