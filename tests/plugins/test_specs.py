import pytest

import noughts
from games import Nim, nim
from noughts import NoughtsError, analyse


@pytest.mark.parametrize("name", ["Misère", "MISERE", " misere "])
def test_case_and_accents_do_not_matter_in_a_name(name):
    assert noughts.position(name) == noughts.position("misere")


def test_a_spec_is_tidied_into_the_bots_name():
    assert analyse("classic", "Alpha_Beta: Depth = 2, order").bot == "alpha-beta:depth=2,order=true"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("alphabeta", "Did you mean alpha-beta"),
        ("mcts:simulation=5", "Did you mean simulations"),
        ("minimax:depth=deep", "takes a whole number"),
        ("minimax:depth", "needs a value"),
        ("minimax:depth=1,depth=2", "twice"),
        ("random:slip=2", "from 0 to 1"),
        ("random:seconds=nan", "takes a number"),
        ("missing.py", "no file"),
        (7, "not a bot"),
    ],
)
def test_a_wrong_spec_is_refused_with_its_cause(spec, cause):
    with pytest.raises(NoughtsError, match=cause):
        analyse("classic", spec)


def test_a_decorator_returns_what_it_was_given_and_running_it_again_replaces_it():
    for index in (0, -1):

        def mine(state, index=index):
            return state.legal_moves[index]

        assert noughts.bot(mine) is mine
    assert (analyse("classic", "mine").move, analyse("classic", "mine:index=4").move) == (
        "c3",
        "b2",
    )
    assert noughts.variant(nim) is nim
    assert noughts.position("nim:stones=5") == Nim(5)


def test_a_built_in_name_stays_with_the_built_in_and_says_so():
    @noughts.bot
    def minimax(state):
        return state.legal_moves[-1]

    with pytest.warns(UserWarning, match="not yours"):
        assert analyse("classic", "minimax:depth=1").move == "b2"


def test_a_bot_comes_from_a_file_with_its_helpers(tmp_path):
    (tmp_path / "picking.py").write_text("def last(moves): return moves[-1]")
    path = tmp_path / "My Bot.py"
    code = "import picking\r\ndef one(state): return picking.last(state.legal_moves)\r\n"
    path.write_text(code, encoding="utf-8-sig", newline="")
    assert analyse("classic", path).move == "c3"
    path.write_text(code + "def two(state, at=1): return state.legal_moves[at]")
    assert analyse("classic", f"{path}::two:at=2").move == "c1"
    with pytest.raises(NoughtsError, match="one, two"):
        analyse("classic", path)
