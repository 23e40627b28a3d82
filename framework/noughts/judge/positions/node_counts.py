"""How much a bot searches, beside the textbook searches of the same position."""

from functools import lru_cache

from noughts.arena.analysis import analyse
from noughts.core import optional
from noughts.core.state import State
from noughts.core.walks import minimax_size
from noughts.core.wording import counted
from noughts.judge.positions.test_set import TestPosition
from noughts.judge.positions.trace_analysis import TraceAnalysis
from noughts.judge.report import NodeCount
from noughts.plugins.built_in import ALPHA_BETA
from noughts.search.symmetry import symmetry_key
from noughts.search.trace import Trace
from noughts.search.tree import Node

SMALL_TREE = 20_000  # the nodes of a minimax whose calls can be followed in a moment
TO_THE_END = f"{ALPHA_BETA}:depth=200"
SKIPS_MOVES = "It leaves some moves unsearched."


@lru_cache(maxsize=8)
def _alpha_beta_size(state: State) -> int:
    return analyse(state, TO_THE_END).nodes or 0


def node_count_of(
    position: TestPosition, tree: Trace, evidence: TraceAnalysis, borrows: bool
) -> NodeCount:
    """Count a bot's nodes. `tree` follows its `@traced` calls, and `evidence` its reads."""
    marks_cover_it = tree.method != "samples" and tree.nodes >= len(evidence.expanded)
    nodes = tree.nodes if marks_cover_it else evidence.tree.nodes
    whole, has_chance = minimax_size(position.state) or 0, optional.has_chance(position.state)
    textbook = whole, whole if has_chance else _alpha_beta_size(position.state)
    prunes, remark = _pruning(evidence)
    if has_chance:
        prunes, remark = None, "With chance, there is little to prune."
    if borrows:
        remark = "It hands its search to a built-in bot, or to the solver."
    return NodeCount(position.moves, nodes, *textbook, prunes, remark, borrows)


def _pruning(evidence: TraceAnalysis) -> tuple[bool | None, str]:
    """Return whether the bot prunes, and a remark. A move that a cache answers is not pruned."""
    if evidence.tree.nodes == 1:
        return None, "noughts saw no search in it."
    if evidence.samples:
        return None, "It samples games, and so has nothing to prune."
    if evidence.plays_games_out:
        return None, SKIPS_MOVES
    unexplained = _never_searched(evidence)
    # A search that expands a position twice has no cache, so none of its leaves is a cache hit.
    has_cache = len({node.state for node in evidence.expanded}) == len(evidence.expanded)
    left = unexplained if has_cache else evidence.open_leaves
    prunes = any(map(_skips_a_move, evidence.expanded)) or any(map(_was_only_ranked, left))
    if evidence.horizon:
        verb = "prunes" if prunes else "does not prune"
        return prunes, f"It stops {counted(evidence.horizon, 'move')} ahead, and {verb}."
    if unexplained and not prunes:
        return None, "It values some positions without searching them, as if it knew them already."
    return prunes, "It prunes." if prunes else "It does not prune."


def _never_searched(evidence: TraceAnalysis) -> list[Node]:
    """Return the unfinished leaves that no cache can explain, even with symmetry."""
    expanded = {node.position for node in evidence.nodes if node.followed}
    searched = set(map(symmetry_key, expanded))
    others = (node for node in evidence.open_leaves if node.state not in expanded)
    return [node for node in others if symmetry_key(node.position) not in searched]


def _skips_a_move(node: Node) -> bool:
    """Return whether a move is unread here, unless it mirrors a move that was read."""
    if (state := node.state) is None or not node.skipped:
        return False
    followed = {symmetry_key(state.play(move)) for move in node.followed}
    return any(symmetry_key(state.play(move)) not in followed for move in node.skipped)


def _was_only_ranked(leaf: Node) -> bool:
    """Return whether a leaf was read only for move ordering, and then pruned."""
    searched = [node for node in leaf.parent.children if node.children] if leaf.parent else []
    read_ahead = any(node.order < leaf.order < node.searched_at for node in searched)
    if leaf.state is None or not read_ahead:
        return False
    states = (node.state for node in searched if node.state is not None)
    return symmetry_key(leaf.state) not in map(symmetry_key, states)
