"""How much a bot searches, beside the textbook searches of the same position."""

from functools import lru_cache

from noughts.arena.analysis import analyse
from noughts.checking.positions import TestPosition
from noughts.checking.report import NodeCount
from noughts.checking.trace_analysis import TraceAnalysis
from noughts.core import optional
from noughts.core.state import State
from noughts.core.walks import plies
from noughts.core.wording import counted
from noughts.plugins.built_in import ALPHA_BETA
from noughts.tracing.trace import Trace

LARGEST_TREE = 600_000  # the nodes of a minimax that is worth tracing
TO_THE_END = f"{ALPHA_BETA}:depth=200"


def minimax_size(state: State) -> int | None:
    """The nodes that minimax visits; None if there are too many to trace."""
    total = 0
    for paths in plies(state):
        total += paths.total()
        if total > LARGEST_TREE:
            return None
    return total


@lru_cache(maxsize=8)
def _alpha_beta_size(state: State) -> int:
    return analyse(state, TO_THE_END).nodes or 0


def node_count_of(
    position: TestPosition, tree: Trace, evidence: TraceAnalysis, borrows: bool
) -> NodeCount:
    """`tree` goes by the bot's own marks, and `evidence` by what it read."""
    nodes = evidence.tree.nodes if tree.method == "samples" else tree.nodes
    textbook = minimax_size(position.state) or 0, _alpha_beta_size(position.state)
    prunes, remark = _pruning(tree, evidence)
    if borrows:
        remark = "It hands its search to a built-in bot, or to the solver."
    return NodeCount(position.moves, nodes, *textbook, prunes, remark, borrows)


def _pruning(tree: Trace, evidence: TraceAnalysis) -> tuple[bool | None, str]:
    if tree.nodes == 1:
        return None, "It plays no move on the state to look ahead, so its search cannot be seen."
    if evidence.samples:
        return None, "It samples games, and so has nothing to prune."
    if evidence.horizon:
        verb = "prunes" if tree.pruned else "does not prune"
        return tree.pruned > 0, f"It stops {counted(evidence.horizon, 'move')} ahead, and {verb}."
    # A search that reads every move to order them seems to follow them all.
    prunes = tree.pruned > 0 or (tree.method == "reads" and _leaves_some_unsearched(evidence))
    return prunes, "It prunes." if prunes else "It does not prune."


def _leaves_some_unsearched(evidence: TraceAnalysis) -> bool:
    """Whether it reads a position and searches nothing like it, as no mere cache would."""
    searched = {_likeness(evidence.states[node]) for node in evidence.expanded}
    return any(_likeness(evidence.states[node]) not in searched for node in evidence.open_leaves)


def _likeness(state: State) -> object:
    """The same for positions that are turns or reflections of each other."""
    cells = optional.cells(state)
    lines = optional.lines(state)
    contents = sorted(sorted(str(cells[name]) for name in line) for line in lines)
    return repr(contents) if lines else state
