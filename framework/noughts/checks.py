"""What a plugin needs in order to write a check or an exercise."""

from noughts.core.proxy import unwrapped
from noughts.core.solver import Outcome
from noughts.core.state import side
from noughts.core.walks import leaves, minimax_size, plies
from noughts.core.wording import counted, quoted
from noughts.judge.attempt import Attempt, NotYet
from noughts.judge.check import Check
from noughts.judge.exercise import exercise
from noughts.judge.own_work import own_work
from noughts.judge.report import Criterion, Finding, Report
from noughts.judge.session import Session, Terms
from noughts.search.reference import MissedCutoff, ReferenceSearch
from noughts.search.search_log import SearchLog
from noughts.search.symmetry import symmetry_key
from noughts.search.tree import Node
from noughts.search.tree_games import TreeGame, TreeNode

__all__ = [
    "Attempt",
    "Check",
    "Criterion",
    "Finding",
    "MissedCutoff",
    "Node",
    "NotYet",
    "Outcome",
    "ReferenceSearch",
    "Report",
    "SearchLog",
    "Session",
    "Terms",
    "TreeGame",
    "TreeNode",
    "counted",
    "exercise",
    "leaves",
    "minimax_size",
    "own_work",
    "plies",
    "quoted",
    "side",
    "symmetry_key",
    "unwrapped",
]
