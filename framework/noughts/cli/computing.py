"""`noughts train` and `noughts prove`."""

from pathlib import Path
from typing import Annotated

import typer

from noughts.api import computing
from noughts.cli.common import Variant
from noughts.core.wording import printable


def train(
    variant: Variant,
    out: Annotated[Path, typer.Option(help="The network's file. If it exists, training goes on.")],
    minutes: Annotated[float, typer.Option(help="How long to train.")] = 10,
    seed: Annotated[
        int, typer.Option(help="The random seed for the first weights and the games.")
    ] = 0,
) -> None:
    """Train a network for the engine by self-play."""
    print(printable(str(computing.train(variant, out, minutes, seed))))


def prove(
    variant: Variant,
    out: Annotated[Path | None, typer.Option(help="Write the strategy to this file.")] = None,
    verify: Annotated[Path | None, typer.Option(help="Check the strategy in this file.")] = None,
    minutes: Annotated[float, typer.Option(help="The time after which the search gives up.")] = 15,
) -> None:
    """Prove who wins a game, or check such a proof."""
    proof = computing.prove(variant, out, verify, minutes)
    print(printable(str(proof)))
    raise typer.Exit(0 if proof.passed else 1)
