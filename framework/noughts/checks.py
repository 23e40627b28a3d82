"""What a plugin needs in order to write a check or an exercise."""

from noughts.core.proxy import unwrapped
from noughts.core.solver import Outcome
from noughts.core.state import side
from noughts.core.walks import leaves, plies
from noughts.core.wording import counted, quoted
from noughts.judge.attempt import Attempt, NotYet
from noughts.judge.check import Check
from noughts.judge.exercise import exercise
from noughts.judge.own_work import own_work
from noughts.judge.positions.node_counts import minimax_size
from noughts.judge.report import Criterion, Finding, Report
from noughts.judge.session import Session, Terms
from noughts.search.search_log import SearchLog, Visit
from noughts.search.tree_games import TreeGame, TreeNode

__all__ = [
    "Attempt",
    "Check",
    "Criterion",
    "Finding",
    "NotYet",
    "Outcome",
    "Report",
    "SearchLog",
    "Session",
    "Terms",
    "TreeGame",
    "TreeNode",
    "Visit",
    "counted",
    "exercise",
    "leaves",
    "minimax_size",
    "own_work",
    "plies",
    "quoted",
    "side",
    "unwrapped",
]
