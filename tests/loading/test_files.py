import nbformat
import pytest

import noughts
from noughts import NoughtsError, analyse


def notebook(path, *cells):
    made = [nbformat.v4.new_markdown_cell("# Mine"), *map(nbformat.v4.new_code_cell, cells)]
    nbformat.write(nbformat.v4.new_notebook(cells=made), path)
    return path


def test_a_notebook_gives_its_definitions_and_constants_but_runs_no_game_plot_or_magic(tmp_path):
    path = notebook(
        tmp_path / "work.ipynb",
        "%matplotlib inline\n!exit 1\nimport noughts as nx\nimport no_such_plots as plt",
        "def ranked(): return ['c3']\nORDER = ranked()\nWORTH = {}\ncalls = 0",
        "for rank, cell in enumerate(ORDER):\n    WORTH[cell] = 1 + rank",
        "def mine(state): return 'an earlier try'",
        "%%time\ndef worth(move):\n global calls\n calls += 1\n return WORTH.get(move, 0)\n"
        "def mine(state): return max(state.legal_moves, key=worth)",
        "state = nx.play('classic', mine)\nresult = nx.match('nothing', mine, mine)\n1 / 0",
        "def chart(first, second): plt.plot(result)\nchart(1, 2)",
        "%%bash\nexit 1",
        "this cell is (not finished",
    )
    assert analyse("classic", path).move == "c3"


def test_a_fault_in_a_notebook_names_its_cell(tmp_path):
    path = notebook(tmp_path / "work.ipynb", "X = 0", "def mine(state):\n    return 1 / X")
    (finding,) = noughts.check(path, "classic:size=2,line=2", "legal").findings
    assert finding.traceback == "  work.ipynb, cell 3, line 2, in mine\n    return 1 / X"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["print(1)"], "has no bot"),
        (["def one(state): ...", "def two(state, turn): ..."], "one, two"),
        (["def helper(state): ...", "@noughts.bot\ndef mine(state:"], "cell 3"),
    ],
)
def test_a_notebook_without_one_clear_bot_says_why(tmp_path, cells, cause):
    with pytest.raises(NoughtsError, match=cause):
        analyse("classic", notebook(tmp_path / "work.ipynb", *cells))


def test_the_one_function_that_no_other_uses_is_the_bot(tmp_path):
    (path := tmp_path / "plain.py").write_text(
        "def score(state, depth=0): return len(state.legal_moves)\n"
        "def choose(state): return state.legal_moves[score(state) - 1]\n"
        "def main(): print(choose(None))\n"
        "if __name__ == '__main__': main()\n"
    )
    assert analyse("classic", path).move == "c3"


def test_two_bots_each_get_their_own_helper_of_the_same_name(tmp_path):
    for name in ("a1", "c3"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "utils.py").write_text(f"CELL = {name!r}")
        (tmp_path / name / "bot.py").write_text("import utils\ndef bot(state): return utils.CELL")
    assert [analyse("classic", tmp_path / name / "bot.py").move for name in ("a1", "c3")] == [
        "a1",
        "c3",
    ]
