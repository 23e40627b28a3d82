"""Calls a learner's answer, and puts whatever goes wrong in it into words."""

import dis
import inspect
from collections.abc import Callable, Iterable
from functools import cached_property
from math import isnan
from numbers import Real
from random import Random
from typing import Any, TypeVar

from noughts.core.clock import time_used
from noughts.core.errors import IllegalMove, NoughtsError, SetupError
from noughts.core.proxy import unwrapped
from noughts.core.state import Move, State, validate_move
from noughts.core.turn import Turn
from noughts.core.wording import quoted
from noughts.explain.declared import Contract, first_wrong_call
from noughts.loading.bots import Bot, BotConfig, config_for
from noughts.runners import faults
from noughts.system.browser import IS_BROWSER
from noughts.system.capabilities import has_threads
from noughts.system.timeouts import Timeout, call_within

Result = TypeVar("Result")
PATIENCE = 30.0  # seconds for one call of an answer
PATIENCE_WITHOUT_THREADS = 600.0  # for a whole exercise, since one call cannot be timed there


class NotYet(BaseException):
    """What is still wrong with an answer, and the positions that show it.

    It passes through `except Exception`, so that a match does not take it for a bot's forfeit.
    """

    def __init__(self, fault: str, *states: State) -> None:
        super().__init__("\n\n".join([fault, *map(str, states)]))


class Attempt:
    """One answer to one exercise. Messages call the answer by `subject`."""

    def __init__(self, function: Callable[..., Any], subject: str = "It") -> None:
        self.function, self._subject = function, subject
        self._called_at: float | None = None
        self._rng = Random(0)

    def put_to(self, exercise: Callable[["Attempt"], str]) -> str:
        limit = PATIENCE if has_threads() or IS_BROWSER else PATIENCE_WITHOUT_THREADS
        try:
            return call_within(limit, lambda: exercise(self), clock=self._seconds_in_call)
        except Timeout:
            raise NotYet(
                f"It was stopped after {limit:g} s, so there is no telling whether it is right. "
                "Does it loop for ever?"
            ) from None

    def _seconds_in_call(self) -> float:
        called_at = self._called_at
        return 0 if called_at is None else time_used() - called_at

    def run(self, code: Callable[[], Result], *shown: State) -> Result:
        """Run code that calls the answer. What it raises is told with these positions."""
        self._called_at = time_used()
        try:
            return code()
        except SetupError:
            raise
        except (Exception, SystemExit) as error:
            raise NotYet(faults.from_error(error).in_full(self._subject), *shown) from None
        finally:
            self._called_at = None

    def call(self, *arguments: Any) -> Any:
        """Return the answer's result for these arguments."""
        try:
            return self.run(lambda: self.function(*arguments), *_states_among(arguments))
        except NotYet:
            if not _takes(self.function, arguments):
                fault = "Keep the exercise's parameters. One that you add needs a default."
                raise NotYet(fault) from None
            raise

    def result(self, *arguments: Any) -> Any:
        """Return the answer's result, which must not be None."""
        return self._not_none(self.call(*arguments), *_states_among(arguments))

    def number(self, *arguments: Any) -> float:
        """Return the answer's result, which must be a number."""
        found = self.result(*arguments)
        if not isinstance(found, Real) or (isinstance(found, float) and isnan(found)):
            fault = f"{self._subject} returns {quoted(found)}, and should return a number."
            raise NotYet(fault, *_states_among(arguments))
        return found if isinstance(found, int) else float(found)

    def require(
        self, contract: Contract, calls: Callable[[], Iterable[tuple[Any, ...]]], early: str = ""
    ) -> None:
        """Hold a recursive answer to a contract, and show the first wrong call if it fails.

        `calls` yields the arguments of each call, the state first. It may be run twice. `contract`
        takes a result and those arguments, and returns what is wrong, or "". `early` is a question
        to ask of a call that returns a wrong result without any search.
        """

        def first_fault() -> NotYet | None:
            for arguments in calls():
                if fault := contract(self.number(*arguments), *arguments):
                    return NotYet(fault, arguments[0])
            return None

        if fault := first_fault():
            culprit = first_wrong_call(self.function, first_fault, contract, early)
            raise NotYet(str(culprit)) if culprit else fault

    def new_bot(self, state: State) -> Bot:
        """The answer as a bot, ready for a game in which this is its first position."""
        config = self.bot_config
        bot = self.run(lambda: Bot(config))
        self.run(lambda: bot.prepare(state))
        return bot

    def move(self, bot: Bot, state: State) -> Move:
        """The bot's move, provided that it is legal."""
        position = unwrapped(state)
        move = self._not_none(self.run(lambda: bot(state, Turn(self._rng)), position), position)
        try:
            return validate_move(position, move)
        except IllegalMove as error:
            raise NotYet(f"It returns {quoted(move)}. {error}", position) from None

    @cached_property
    def bot_config(self) -> BotConfig:
        self.require_a_body()
        try:
            return config_for(self.function)
        except NoughtsError as error:
            raise NotYet(str(error)) from None

    def require_a_body(self, fault: str = "It returns nothing so far.") -> None:
        """Raise `NotYet` if the answer is still blank."""
        function = inspect.unwrap(self.function)
        if inspect.isfunction(function) and _steps(function) == _steps(lambda: None):
            raise NotYet(fault)

    def _not_none(self, result: Any, *shown: State) -> Any:
        if result is None:
            self.require_a_body(f"{self._subject} returns nothing so far.")
            question = "Does every path through it return a value?"
            raise NotYet(f"{self._subject} returns None. {question}", *shown)
        return result


def _takes(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
    """Return whether a function accepts these arguments. A decorator may supply others."""
    try:
        named = inspect.unwrap(function, stop=_names_its_parameters)
        inspect.signature(named, follow_wrapped=False).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # some of Python's built-in functions have no signature
        pass
    return True


def _steps(function: Callable[..., Any]) -> list[tuple[str, object]]:
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]


def _names_its_parameters(function: Callable[..., Any]) -> bool:
    return inspect.isfunction(function) and function.__code__.co_argcount > 0


def _states_among(arguments: tuple[Any, ...]) -> list[State]:
    return [unwrapped(argument) for argument in arguments if isinstance(argument, State)]
