from dataclasses import dataclass
from pathlib import Path

import noughts
from noughts import optional

PROTOCOLS = [thing for name, thing in vars(optional).items() if name.startswith("Has")]


@dataclass(frozen=True)
class Coins(noughts.State):
    """Take a coin from either end of the row. The score is player 1's lead."""

    row: tuple
    lead: int = 0
    player: int = 1
    winner = None
    stakes = 10

    @property
    def legal_moves(self):
        return ["left", "right"][: len(self.row)]

    def play(self, move):
        coin, *rest = self.row if move == "left" else self.row[::-1]
        lead = self.lead + (coin if self.player == 1 else -coin)
        return Coins(tuple(rest if move == "left" else rest[::-1]), lead, self.opponent)

    def utility(self, player):
        return self.lead if player == 1 else -self.lead


def test_the_manual_lists_each_declared_member():
    manual = (Path(__file__).parents[2] / "docs/reference/states.md").read_text("utf-8")
    for protocol in PROTOCOLS:
        (member,) = (name for name in vars(protocol) if not name.startswith("_"))
        assert f"| `{member}" in manual and f"`{protocol.__name__}`" in manual


def test_anybodys_game_with_a_score_is_solved_and_traced_as_a_typed_tree_is():
    game = Coins((8, 15, 3, 7))  # 7 and 15 against 8 and 3
    assert noughts.solve(game).value == noughts.analyse(game).value == 11
    assert "plays right with value 11" in str(noughts.trace(game))
    assert noughts.analyse(game, "mcts").move == "right"
