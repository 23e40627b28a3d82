import json

import nbformat
import pytest

import noughts
from classroom import FIRST, folder_of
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


BOT = "def my_bot(state):\n    return BOOK['move']"
TINY = "classic:size=2,line=2"
EMPTY, FILL = "BOOK = {}", "BOOK['move'] = 'b2'"
# Run from top to bottom in Jupyter, each of these leaves b2 in the book.
PREPARED = {
    "a call": [EMPTY, "def fill(book): book['move'] = 'b2'", "fill(BOOK)"],
    "an alias": [EMPTY, "other = BOOK", "other['move'] = 'b2'"],
    "a global": ["def setup():\n    global BOOK\n    BOOK = {'move': 'b2'}", "setup()"],
    "by name": ["globals()['BOOK'] = {'move': 'b2'}"],
    "a missing package": ["import not_installed, json", """BOOK = json.loads('{"move": "b2"}')"""],
    "exec": [EMPTY, f"exec({FILL!r})"],
    "main": [EMPTY, f"if __name__ == '__main__':\n    {FILL}"],
    "%time": ["%time BOOK = dict(move='b2')"],
    "= %time": ["BOOK = %time dict(move='b2')"],
    "nested %time": [EMPTY, f"for _ in range(2):\n    %time {FILL}"],
    "%%capture": [EMPTY, f"%%capture --no-stderr out\n!pip install x\n{FILL}"],
    "Colab's title": [EMPTY, f"#@title Set up\n%%capture\n{FILL}"],
    "Colab's drive": [f"from google.colab import drive\ndrive.mount('/x')\n{EMPTY}\n{FILL}"],
    "%%timeit": [EMPTY, FILL, "%%timeit\nBOOK = {}"],
    "%%writefile": ["%%writefile book.py\nBOOK = {'move': 'b2'}", "from book import *"],
    "appended": ["%%file b.py\nBOOK = {}", f"%%writefile -a b.py\n{FILL}", "%run -i b.py"],
    "written data": ["%%writefile move.txt\nb2", "BOOK = {'move': open('move.txt').read(2)}"],
    "%run": ["%run helper"],
    "%run a notebook": ['%run "./part one.ipynb"'],
    "data beside it": ["import json\nBOOK = json.load(open(f'book{1}.json'))"],
    "a shell line": ["!echo b2> made.txt", "BOOK = {'move': open('made.txt').read(2)}"],
    "a script": ["!python make.py", "BOOK = {'move': open('made.txt').read()}"],
    "%cd": ["%mkdir a", "%cd a", "%cd ..", "import json\nBOOK = json.load(open('book1.json'))"],
    "its output": ["cell = 'b2'", "lines = !echo {cell}", "BOOK = {'move': lines[0]}"],
    "%env": ["%env NOUGHTS_TEST=b2", "import os\nBOOK = {'move': os.environ.pop('NOUGHTS_TEST')}"],
    "display": ["def build():\n    display(1)\n    return {'move': 'b2'}\nBOOK = build()"],
    "await": ["import asyncio", "BOOK = await asyncio.sleep(0, {'move': 'b2'})"],
    "help": [f"{EMPTY}\nBOOK.get?\n??dict\n{FILL}"],
    "indented": [f"  {EMPTY}\n  {FILL}"],
    "a prompt": [f">>> {EMPTY}\n>>> {FILL}"],
    "learning from games": [
        f"import noughts\n{EMPTY}",
        "def train():\n    for game in noughts.match('classic', 'random', 'random', 1).games:\n"
        f"        {FILL}",
        "train()",
    ],
}
HARMLESS = {
    "1 / 0": "raised ZeroDivisionError",
    "import sys; sys.exit()": "raised SystemExit",
    "name = input('Who? ')": "asks for input",
    "!pip install noughts": "installs",
    "%pip install noughts": "Jupyter alone",
    "import time; time.sleep(600)": "sleep",
    "while True: pass": "stopped after 1 s",
    "import noughts; noughts.match('ultimate', my_bot, 'mcts')": "a game",
    "import matplotlib.pyplot as plt\nplt.show()": "draws a picture",
    "def f():\n    n = 1\n    global n": "not valid Python",
    "raise KeyboardInterrupt": "raised KeyboardInterrupt",
    "return 3": "not valid Python",
}


@pytest.mark.parametrize("how", PREPARED)
def test_a_bot_gets_what_a_run_from_top_to_bottom_gives(tmp_path, how):
    book = {"move": "b2"}
    folder_of(tmp_path, {"helper.py": f"BOOK = {book}", "book1.json": json.dumps(book)})
    (tmp_path / "make.py").write_text("open('made.txt', 'w').write('b2')")
    notebook(tmp_path / "part one.ipynb", f"%time BOOK = {book}")
    path = notebook(tmp_path / "work.ipynb", *PREPARED[how], BOT)
    before = set(tmp_path.iterdir())
    assert analyse(TINY, path).move == "b2"
    assert set(tmp_path.iterdir()) == before


@pytest.mark.slow
def test_what_is_skipped_does_no_harm_and_is_listed(tmp_path):
    path = notebook(tmp_path / "work.ipynb", EMPTY, BOT, *HARMLESS, FILL)
    assert analyse(TINY, path).move == "b2"
    report = noughts.check(notebook(path, FIRST, *HARMLESS), TINY, "legal")
    assert report.passed and report.as_dict()["skipped"] == report.skipped
    for number, why in enumerate(HARMLESS.values(), 3):
        assert any(f"cell {number}," in one and why in one for one in report.skipped), why


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "why"),
    [
        ("import os; os._exit(3)", "crashed"),
        ("sum(range(10**13))", "ran for over 0.5 s"),
        ("import threading; threading.Event().wait()", "ran for over 0.5 s"),
        ("files = [open(__file__) for _ in range(10**7)]", "Too many open files"),
    ],
)
def test_a_cell_that_ends_its_process_is_left_out(tmp_path, monkeypatch, cell, why):
    monkeypatch.setattr("noughts.runners.bundle.LOADING", 0.5)
    report = noughts.check(notebook(tmp_path / "work.ipynb", cell, FIRST), TINY, "legal")
    (skipped,) = report.skipped
    assert report.passed and "cell 2" in skipped and (why in skipped or "open" in cell)


def test_a_bot_that_fails_is_shown_first_what_it_may_have_needed(tmp_path):
    path = notebook(tmp_path / "work.ipynb", "%matplotlib inline", "BOOK = open('lost.json')", BOT)
    report = noughts.check(path, TINY, "legal")
    assert "NameError" in report.findings[0].message
    assert "cell 3" in report.skipped[0] and "FileNotFoundError" in report.skipped[0]
    assert report.skipped[0] in str(report) and "may depend" not in report.skipped[1]


def test_a_slow_notebook_runs_once_and_still_begins_each_game_afresh(tmp_path):
    path = notebook(
        tmp_path / "work.ipynb",
        f"import time\nopen({str(tmp_path / 'runs')!r}, 'a').write('.')\nTABLE, SEEN = [], []",
        "until = time.process_time() + 1.2\nwhile time.process_time() < until: TABLE[:] = [0]",
        "def my_bot(state):\n    SEEN.append(state.player)\n    assert len(set(SEEN)) == 1\n"
        "    return state.legal_moves[TABLE[0]]",
    )
    games = noughts.tournament("classic", [path, "random"], games=6, jobs=1).games
    assert {game.ending for game in games} == {"rules"} and (tmp_path / "runs").read_text() == "."


def test_a_notebook_overwrites_none_of_the_files_beside_it(tmp_path, monkeypatch):
    monkeypatch.chdir(folder_of(tmp_path, {"book.py": "edited since", "log.txt": "kept"}))
    cells = "%%writefile book.py\nBOOK = {'move': 'b2'}", "open('log.txt', 'w')\nfrom book import *"
    assert analyse(TINY, notebook(tmp_path / "work.ipynb", *cells, BOT)).move == "b2"
    assert [(tmp_path / name).read_text() for name in ("book.py", "log.txt")] == [
        "edited since",
        "kept",
    ]


def test_a_bot_that_is_only_written_to_a_file_is_found(tmp_path):
    cells = f"%%writefile my_bot.py\n{FIRST}", "def show(state): print(state)", "!noughts check x"
    assert analyse(TINY, notebook(tmp_path / "work.ipynb", *cells)).move == "a1"


def test_a_notebook_exported_by_jupyter_is_read_as_one(tmp_path):
    from nbconvert import PythonExporter

    cells = "%matplotlib inline", "!pip install x", f"%%time\n{EMPTY}", f"%time {FILL}", BOT
    text, _ = PythonExporter().from_filename(notebook(tmp_path / "w.ipynb", *cells, "input()"))
    assert analyse(TINY, folder_of(tmp_path, {"w.py": text}) / "w.py").move == "b2"


def test_a_notebook_exported_by_colab_is_read_as_one(tmp_path):
    note = "# Commented out IPython magic to ensure Python compatibility."
    text = (
        '"""work.ipynb\n\nAutomatically generated by Colab.\n"""\n\n!pip install x\n\n'
        f"{note}\n# %%time\n# {EMPTY}\n# \n\nA = 1\n\n"
        f"{note}\nB = 2\n# %time {FILL}\n\n{BOT}\n\n1 / 0\n"
    )
    path = folder_of(tmp_path, {"work.py": text}) / "work.py"
    assert analyse(TINY, path).move == "b2"
    last = f"work.py, line {len(text.splitlines())}: `1 / 0`"
    assert any(one.startswith(last) for one in noughts.check(path, TINY, "legal").skipped)


def test_a_notebook_of_format_3_is_read(tmp_path):
    sheet = nbformat.v3.new_worksheet(cells=[nbformat.v3.new_code_cell(FIRST)])
    (path := tmp_path / "old.ipynb").write_text(
        nbformat.v3.writes_json(nbformat.v3.new_notebook(worksheets=[sheet]))
    )
    assert analyse(TINY, path).move == "a1"


@pytest.mark.parametrize("text", ["", "[]", "3", "{}", '{"cells": 3}', '{"cells": [3]}', FIRST])
def test_a_file_that_is_not_a_notebook_is_refused(tmp_path, text):
    with pytest.raises(NoughtsError, match=r"not a notebook|has no bot"):
        analyse(TINY, folder_of(tmp_path, {"w.ipynb": text}) / "w.ipynb")


def test_slow_training_through_another_object_is_not_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr("noughts.loading.notebook_run.UNNEEDED", 0.01)
    trainer = "class Trainer:\n    def __init__(self, book): self.book = book\n    def run(self):\n"
    trainer += "        for _ in range(10**7): pass\n        self.book['move'] = 'b2'"
    cells = EMPTY, BOT, trainer, "trainer = Trainer(BOOK)", "trainer.run()"
    assert analyse(TINY, notebook(tmp_path / "work.ipynb", *cells)).move == "b2"


def test_an_editors_cell_marks_leave_a_script_whole(tmp_path):
    text = "def bot(state):\n    move = 'b2'\n# %% and now\n    return move"
    assert analyse(TINY, folder_of(tmp_path, {"bot.py": text}) / "bot.py").move == "b2"
