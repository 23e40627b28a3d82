"""Turns what a bot does into a tree, by the best evidence that the bot gives.

With no help, a visit is a position that it reads. Once a `@traced` function is called, a visit is a
call. Once a Monte Carlo phase is noted, it is a simulation.
"""

import sys
from collections.abc import Iterable
from types import CodeType, FrameType
from typing import Any, Literal

from noughts.core.state import State
from noughts.search.arguments import plain
from noughts.search.own_boards import reader_for
from noughts.search.proxy import Listener, RecordingProxy
from noughts.search.samples import PHASES, Simulation
from noughts.search.tree import Counts, Node, Place, TreeStore

MOST_SIMULATIONS = 200_000
Method = Literal["reads", "calls", "samples"]


class Recorder(Listener):
    members = frozenset({"winner", "cells", "utility", "evaluate"})
    keeps_all = False  # nodes, however large the tree grows

    def __init__(self, state: State, heeds_marks: bool = True) -> None:
        self.start = state
        self.heeds_marks = heeds_marks
        self.open = True
        self.is_profiled = self.has_own_board = False
        self.broken_off = False  # the calls of an unmarked search were not followed to its end
        self.answered = False  # the search has run to its end, whatever it then returned
        self.simulations: list[Simulation] = []
        self._leaf: Node | None = None
        self._end: State | None = None
        self._awaited: tuple[Node, CodeType] | None = None
        self._frames: dict[Node, FrameType | None] = {}  # of the traced calls that are open
        self._switch("reads")

    def _switch(self, method: Method) -> None:
        self.method = method
        self.counts = Counts()
        self.passes = 0
        self.complete: TreeStore | None = None  # the last pass that ran to its end
        self._calls: list[tuple[RecordingProxy | None, Node]] = []
        self._begin_pass()

    def _begin_pass(self) -> None:
        if self.passes and not self.store.root.unfinished:
            self.complete = self.store
        self.passes += 1
        self.store: TreeStore = TreeStore(self.start, self.counts, self.keeps_all)
        self._latest = self.store.root
        self._used = False

    def node_of(self, proxy: RecordingProxy) -> Node:
        """Return the state's node in this pass, and add any nodes that are missing on the way."""
        missing = []
        while proxy._above and proxy._store is not self.store:
            missing.append(proxy)
            proxy = proxy._above
        node = proxy._node if proxy._above and proxy._node else self.store.root
        for proxy in reversed(missing):
            node = self._visit(node, proxy)
        return node

    def _visit(self, parent: Node, proxy: RecordingProxy) -> Node:
        move, node = proxy._last_move, None
        if self.method != "calls" and move in parent.followed:  # the same path again
            node = next((child for child in parent.children if child.move == move), None)
        if node:
            node.visits += 1
            self.counts.nodes += 1
        else:
            node = self.store.add(parent, proxy._original, move)
        proxy._node, proxy._store, self._latest = node, self.store, node
        return node

    def read(self, proxy: RecordingProxy) -> None:
        if self.method == "reads" and self.open:
            self.node_of(proxy)
        elif self._awaited:
            self._find_frame(*self._awaited)

    def follow(self, node: Node, proxy: RecordingProxy, code: CodeType) -> None:
        """Find the frame of a traced call when the call first reads its state.

        The frame later tells at which line the call returned. A profile function would be slower.
        """
        self._awaited, proxy._unread = (node, code), True

    def _find_frame(self, node: Node, code: CodeType) -> None:
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code is not code:
            frame = frame.f_back
        self._frames[node], self._awaited = frame, None

    def asked(self, proxy: RecordingProxy, member: str) -> None:
        if node := proxy._node if proxy._above else self.store.root:
            if member == "evaluate":
                node.evaluated = True
            else:
                node.judged = True
            if member == "utility":
                node.scored_at = self.counts.nodes

    def leaves_to_profiler(self, arguments: Iterable[Any]) -> bool:
        """Return whether a traced call has a board of its own, which only the profiler can read."""
        if not self.is_profiled or self.method != "reads":
            return False
        return self.has_own_board or any(reader_for(one, self.start) for one in arguments)

    def enter(self, proxy: RecordingProxy | None) -> Node | None:
        """Return the node for a traced call, or None if it has the same state as its caller."""
        calls = self._calls
        if proxy and calls and (above := calls[-1])[0] is proxy._above is not None:
            node = proxy._node = self.store.add(above[1], proxy._original, proxy._last_move)
            proxy._store, proxy._unread = self.store, False
        elif found := self._place(proxy):
            node, self._used = found, True
        else:
            return None
        self._calls.append((proxy, node))
        return node

    def _place(self, proxy: RecordingProxy | None) -> Node | None:
        """Return the node for a call that is not exactly one move past its caller."""
        if self.method == "reads":
            self._switch("calls")
        caller, above = self._calls[-1] if self._calls else (None, self.store.root)
        if self.method != "calls" or (proxy and proxy is caller):
            return None
        if proxy is None:
            return self.store.add(above, None, None)
        if not self._calls and self._starts_again(proxy):
            self._begin_pass()
        if proxy._above is None:
            return self.store.root
        return self._visit(self.node_of(proxy._above), proxy)

    def _starts_again(self, proxy: RecordingProxy) -> bool:
        """Return whether an outermost call repeats the root, or a move from the root."""
        if proxy._above is None:
            return self._used
        return proxy._above._above is None and proxy._last_move in self.store.root.followed

    def leave(self, node: Node, failed: bool) -> None:
        del self._calls[-1:]
        if call := node.call:
            frame, self._awaited = self._frames.pop(node, None), None
            if frame and not failed:
                call.returned_at, call.result = frame.f_lineno, plain(node.result)
        if failed and self.open and self.method == "calls":
            for open_node in node.path if not self._calls else [node]:
                self.store.abandon(open_node)

    def note(
        self, event: str, proxy: RecordingProxy, facts: dict[str, Any], caller: FrameType
    ) -> None:
        if event not in PHASES:
            node = self.node_of(proxy)
            node.notes += ((event, facts),)
            if event == "cutoff" and node.call:
                node.cut_at = Place.of(caller)
            return
        if self.method != "samples":
            self._switch("samples")
        if event in ("select", "expand"):
            self._leaf = self.node_of(proxy)
        elif event == "simulate":
            self._end = proxy._original
        elif self._leaf and self._end is not None:
            self.simulations.append(Simulation(self._leaf, self._end))
            self._end = None
            if len(self.simulations) >= MOST_SIMULATIONS:
                raise MemoryError(f"a trace holds at most {MOST_SIMULATIONS:,} simulations")

    def break_off(self, proxy: RecordingProxy) -> None:
        """Note that calls are no longer followed, so that work on a bot's own board is missed."""
        self.broken_off = True
        for node in self.node_of(proxy).path if self.has_own_board else ():
            self.store.abandon(node)

    def close(self) -> TreeStore:
        """Stop recording, and return the pass to show."""
        self.open = False
        if not self.answered:
            for node in (self._calls[-1][1] if self._calls else self._latest).path:
                if node.result is None:
                    self.store.abandon(node)
        elif self.store.root.unfinished and self.complete:
            return self.complete
        return self.store
