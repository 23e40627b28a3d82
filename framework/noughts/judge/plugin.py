"""The built-in checks, which register through the same hook as any others."""

from collections.abc import Callable
from typing import Any

from noughts.plugins.hooks import hookimpl


@hookimpl
def noughts_checks() -> dict[str, Callable[..., Any]]:
    # Every command loads this module, and only some need the checks.
    from noughts.judge.deepening import Deepening
    from noughts.judge.evaluation import Evaluation
    from noughts.judge.manual import Manual
    from noughts.judge.match import Match
    from noughts.judge.mcts import MonteCarlo
    from noughts.judge.positions.checks import Legal, Nodes, Perfect
    from noughts.judge.teacher_tests.check import TeacherTest
    from noughts.judge.trees import algorithms
    from noughts.judge.trees.improvements import Cached, Ordered

    return {
        "perfect": Perfect,
        "legal": Legal,
        "nodes": Nodes,
        "minimax": algorithms.Minimax,
        "alpha-beta": algorithms.AlphaBeta,
        "expectimax": algorithms.Expectimax,
        "depth-limited": algorithms.DepthLimited,
        "cached": Cached,
        "ordered": Ordered,
        "deepening": Deepening,
        "mcts": MonteCarlo,
        "evaluation": Evaluation,
        "match": Match,
        "test": TeacherTest,
        "manual": Manual,
    }
