"""Schedules a board's background jobs: bot moves, the coach and the search tree."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple

from noughts.arena.table import MoveRequest, Table
from noughts.board import coaching
from noughts.board.jobs import Job
from noughts.board.scene_fields import Advice, TreePicture
from noughts.core.state import State
from noughts.core.wording import cause
from noughts.loading.bots import BotConfig
from noughts.runners.faults import Fault, from_error, late
from noughts.runners.inline import InlineRunner
from noughts.runners.runner import Clock, Reply, Runner
from noughts.system.capabilities import has_threads
from noughts.system.streams import captured_in_this_thread
from noughts.system.timeouts import Timeout

LIMIT = 15  # the first time limit for a move, in seconds; multiplied by GROWTH after a timeout
GROWTH = 4


class Backend:
    """Runs work in the job's own thread. The server's subclass uses worker processes instead."""

    heeds_limit = True  # whether `ask` applies its `limit` argument

    def __init__(self, draw_tree: Callable[[State, Sequence[int]], TreePicture]) -> None:
        self.draw_tree = draw_tree

    def new_runner(self, config: BotConfig, opening: State) -> Runner:
        return InlineRunner(config)

    def ask(self, request: MoveRequest, job: Job, limit: float) -> Reply | None:
        runner = request.runner
        assert isinstance(runner, InlineRunner)
        job.on_cancel = runner.hurry
        # A built-in bot never hangs, and must not be interrupted while it compiles.
        runner.loading_limit = inf if runner.is_built_in else limit

        def think() -> Reply | None:
            request.prepare()
            job.may_be_forced = True
            is_unlimited = request.has_a_clock or (runner.is_built_in and has_threads())
            clock = Clock(limit=inf if is_unlimited else limit)
            return request.think(clock) if job.wanted() else None

        def think_aloud() -> Reply | None:
            with captured_in_this_thread(job.note_printed):
                return think()

        try:
            job.may_be_forced = not runner.is_built_in
            return think() if runner.is_built_in else runner.unless_asleep(think_aloud)
        except Timeout:
            raise late(limit) from None
        finally:
            job.may_be_forced = False

    def compute(self, function: Callable[..., Any], arguments: Sequence[Any], job: Job) -> Any:
        return function(*arguments)


class TreeWanted(NamedTuple):
    state: State
    clicks: tuple[int, ...]  # the clicks that opened and closed subtrees


class _Plan(NamedTuple):
    purpose: object  # a job is out of date once this has changed
    work: Callable[[Job], Any]
    take: Callable[[Job], None]  # handles the finished job


class JobScheduler:
    """Keeps at most one job of each kind running. Call it only while holding its `lock`."""

    def __init__(self, backend: Backend, on_finished: Callable[[], None]) -> None:
        self.lock = threading.RLock()
        self.stepping = False  # in a game of two bots, the user has asked for a move
        self.fault = ""  # why the bot failed to move
        self.held = False  # the bot to move is waiting for the user
        self.printed = ""  # by a bot, in its last move
        self._limit: float = LIMIT
        self.error = ""  # why the coach or the tree has failed
        self._backend, self._on_finished = backend, on_finished
        self._jobs: dict[str, tuple[object, Job]] = {}  # by kind, each with its purpose
        self._trees: dict[State, TreePicture] = {}  # only the last one drawn

    @property
    def bot_is_thinking(self) -> bool:
        return "bot" in self._jobs

    @property
    def advice(self) -> Advice | None:
        return self._jobs["coach"][1].result if "coach" in self._jobs else None

    def begin_game(self) -> None:
        self.printed, self._limit = "", LIMIT

    def stop(self, name: str) -> None:
        """Mark the thinking bot as stopped, so that the next `update` cancels its job."""
        if self.bot_is_thinking:
            self.fault, self.stepping = f"{name} was stopped before it had a move.", False
            self.printed = self._jobs["bot"][1].printed

    def tree_of(self, state: State) -> TreePicture | None:
        return self._trees.get(state)

    def update(self, table: Table, coached: bool, tree: TreeWanted | None) -> list[Job]:
        """Cancel the jobs that are out of date, and return the new jobs to start."""
        plans = self._plans(table, coached, tree)
        for kind, (purpose, job) in list(self._jobs.items()):
            if kind not in plans or plans[kind].purpose != purpose:
                del self._jobs[kind]
                job.cancel()
        fresh = {
            kind: (plan.purpose, Job(plan.work, partial(self._finish, plan)))
            for kind, plan in plans.items()
            if kind not in self._jobs
        }
        self._jobs |= fresh
        return [job for _, job in fresh.values()]

    def _plans(self, table: Table, coached: bool, tree: TreeWanted | None) -> dict[str, _Plan]:
        asking = not (self.fault or self.held) and (self.stepping or not table.bots_only)
        if asking and table.mover and table.mover.config:
            work, take = partial(self._think, table), partial(self._take_move, table)
            return {"bot": _Plan(table.version, work, take)}
        plans = {}
        if coached:
            game = list(table.states), list(table.moves), table.game.players
            work = partial(self._backend.compute, coaching.advice, game)
            plans["coach"] = _Plan(table.version, work, self._take_advice)
        if tree and not tree.state.is_over:
            work = partial(self._backend.compute, self._backend.draw_tree, tuple(tree))
            plans["tree"] = _Plan(tree, work, partial(self._take_tree, tree.state))
        return plans

    def _think(self, table: Table, job: Job) -> Any:
        with self.lock:
            request = table.request(self._backend.new_runner) if job.wanted() else None
        return request and (request, self._backend.ask(request, job, self._limit))

    def _finish(self, plan: _Plan, job: Job) -> None:
        with self.lock:
            if not job.wanted():
                return
            plan.take(job)
        self._on_finished()

    def _take_move(self, table: Table, job: Job) -> None:
        self.stepping, name = False, table.seat(table.state.player).name
        self.printed = job.printed
        if job.error:
            fault = job.error if isinstance(job.error, Fault) else from_error(job.error)
            if fault.flag_fell:
                return table.lose_on_time(fault.details)
            self.fault = fault.in_full(name)
            if fault.kind == "time" and self._backend.heeds_limit:
                self._limit *= GROWTH
                self.fault += f"\nDoes it loop? If not, Ask again allows it {self._limit} s."
        elif job.result:
            try:
                table.answer(*job.result)
            except Exception as error:  # in the variant's own code
                self.fault = from_error(error).sentence(name)
        return None

    def _take_advice(self, job: Job) -> None:
        if job.error:
            self.error = f"The coach failed: {cause(job.error)}"

    def _take_tree(self, state: State, job: Job) -> None:
        if job.error:
            self.error = f"The tree failed: {cause(job.error)}"
        else:
            self._trees = {state: job.result}
