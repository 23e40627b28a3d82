"""The exercises by name, in the course's order. Each returns its praise, or raises `NotYet`."""

from collections.abc import Callable

from noughts.checks import Attempt
from noughts_exercises import (
    alpha_beta,
    bots,
    evaluation,
    horizon,
    improvements,
    kayles,
    leaf_orders,
    learning_and_proof,
    minimax,
    monte_carlo,
    tree_phases,
)

EXERCISES: dict[str, Callable[[Attempt], str]] = {
    "careful": bots.careful,
    "count_games": minimax.count_games,
    "hurried": minimax.hurried,
    "nothing_pruned": leaf_orders.nothing_pruned,
    "alpha_beta": alpha_beta.alpha_beta,
    "most_pruned": leaf_orders.most_pruned,
    "cached": minimax.cached,
    "my_evaluation": evaluation.my_evaluation,
    "ucb": monte_carlo.ucb,
    "back_up": monte_carlo.back_up,
    "no_search": bots.no_search,
    "my_bot": bots.my_bot,
    "kayles": kayles.kayles,
    "contender": bots.contender,
    "proven": monte_carlo.proven,
    "best_first": improvements.best_first,
    "deepening": improvements.deepening,
    "with_table": improvements.with_table,
    "weighted": horizon.weighted,
    "quiescence": horizon.quiescence,
    "select": tree_phases.select,
    "expand": tree_phases.expand,
    "simulate": tree_phases.simulate,
    "update": learning_and_proof.update,
    "proof_numbers": learning_and_proof.proof_numbers,
    "most_proving": learning_and_proof.most_proving,
}
