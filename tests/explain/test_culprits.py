"""The first wrong call, in searches whose one mistake is known."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import noughts
from games import value

SPECIMENS = Path(__file__).parents[1] / "specimens"
# Late enough for a quick check, and early enough for most mistakes to show.
MIDDLE = noughts.position("classic", moves="a1 b1")
VERDICTS = {
    "return_in_loop": ("worth", 12, "moves", None),
    "min_pasted_from_max": ("low", 23, "backup", None),
    "score_for_mover": ("worth", 8, "leaf", None),
    "missing_line": ("three", 18, "rules", None),
    "move_set_outside_if": ("choose", 18, "choice", None),
    "min_cut_vs_beta": ("alpha_beta", 24, "moves", None),
    "return_alpha_at_min": ("alpha_beta", 26, "backup", None),
    "cache_without_bounds": ("alpha_beta", 15, "leaf", "cache-without-bounds"),
}
# A right bot, a part of it, a slip in its place, and the call that is then the first to go wrong.
SLIPS = [
    ("flat_board", ", (2, 4, 6)]", "]", "has_won", "rules"),
    ("flat_board", '            board[i] = " "\n    return', "    return", "minimax", "rules"),
    ("flat_board", "NAMES[best_index]", "NAMES[best_index - 1]", "flat_board", "choice"),
    ("fail_hard", "-beta, -alpha)", "alpha, beta)", "negamax", "call"),
    ("with_methods", "else -1", "else 0", "score", "leaf"),
    ("with_methods", "            return self.score(state)", "            pass", "value", "rules"),
    ("with_methods", "min(best,", "max(best,", "minimize", "backup"),
    ("cs50_style", "[row[:] for row in board]", "board", "result", "rules"),
    ("cs50_style", "[row[:] for row in board]", "board[:]", "result", "rules"),
    ("cs50_style", "board + columns + diagonals", "board + columns", "winner", "rules"),
    ("cs50_style", "return -1", "return 1", "utility", "leaf"),
    ("cs50_style", "max(values) if", "min(values) if", "value", "backup"),
]
LIMITED = """
def estimate(state, me, depth):
    if state.is_over or depth == 0:
        return state.evaluate(me)
    values = [estimate(state.play(move), me, depth - 1) for move in state.legal_moves]
    return max(values) if state.player == me else {}(values)

def bot(state):
    return max(state.legal_moves, key=lambda move: estimate(state.play(move), state.player, 1))
"""


def failures(bot, start=MIDDLE):
    return [finding for finding in noughts.check(bot, start).findings if not finding.advice]


def saved(folder, source):
    (path := folder / "bot.py").write_text(source, "utf-8")
    return path


def edited(folder, name, old, new):
    source = (SPECIMENS / f"right/{name}.py").read_text("utf-8")
    assert source.count(old) == 1
    return saved(folder, source.replace(old, new))


@pytest.mark.parametrize(
    ("name", "start"),
    [
        *((name, MIDDLE) for name in VERDICTS if name != "cache_without_bounds"),
        pytest.param("cache_without_bounds", "classic", marks=pytest.mark.slow),
        pytest.param("min_cut_vs_beta", "classic", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_the_culprit_is_the_call_with_the_mistake(name, start):
    path = SPECIMENS / f"wrong/{name}.py"
    report = noughts.check(path, start)
    finding, (function, number, step, mistake) = report.findings[0], VERDICTS[name]
    culprit = finding.culprit
    assert (culprit.function, culprit.step, Path(culprit.file)) == (function, step, path)
    assert (culprit.line, finding.mistake) == (number, mistake)
    assert culprit.moves[: len(finding.moves)] == finding.moves and culprit.message.endswith("?")
    line = path.read_text("utf-8").splitlines()[culprit.line - 1]
    assert line.strip() in str(report)
    assert step != "moves" or "It prunes." not in str(report)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new", "function", "step"), SLIPS)
def test_a_slip_is_traced_to_the_function_that_holds_it(tmp_path, name, old, new, function, step):
    found = [finding.culprit for finding in failures(edited(tmp_path, name, old, new))]
    assert {(culprit.function, culprit.step) for culprit in found} == {(function, step)}


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SPECIMENS.glob("right/[!_]*.py")), ids=lambda p: p.stem)
def test_no_right_bot_is_accused(path):
    report = noughts.check(path, noughts.position(MIDDLE, moves="b2"))
    assert report.passed and not any(finding.culprit for finding in report.findings)


@pytest.mark.slow
def test_the_command_gives_the_culprit_as_json(cli):
    done = cli("check", SPECIMENS / "wrong/score_for_mover.py", "--json")
    culprit = json.loads(done.stdout)["findings"][0]["culprit"]
    assert set(culprit) == {"function", "file", "line", "moves", "step", "message"}
    assert noughts.position(moves=culprit["moves"]).is_over


@pytest.mark.slow
def test_a_depth_limit_is_judged_against_a_right_search_to_that_depth(tmp_path):
    right = failures(saved(tmp_path, LIMITED.format("min")))
    assert right and not any(finding.culprit for finding in right)
    wrong = failures(saved(tmp_path, LIMITED.format("max")))[0].culprit
    assert (wrong.function, wrong.step) == ("estimate", "backup")


def test_the_report_says_when_it_sees_no_search():
    (finding,) = failures(lambda state: state.legal_moves[-1])
    assert finding.culprit is None and "sees no search" in finding.no_culprit


def test_a_search_that_keeps_its_values_on_nodes_is_not_guessed_at(tmp_path):
    source = """
def fill(node, state, me):
    node["value"] = state.utility(me) if state.is_over else None
    for move in state.legal_moves:
        fill(node.setdefault(move, {}), state.play(move), me)
    if not state.is_over:
        node["value"] = (max if state.player == me else min)(
            node[move]["value"] for move in state.legal_moves)

def bot(state):
    fill(root := {}, state, state.player)
    return min(state.legal_moves, key=lambda move: root[move]["value"])
"""
    finding = failures(saved(tmp_path, source))[0]
    assert finding.culprit is None and finding.no_culprit


@pytest.mark.parametrize("name", ["flat_board", "cs50_style"])
def test_a_board_of_its_own_gets_the_whole_tree_and_its_values(name):
    state = noughts.position(MIDDLE, moves="b2 c3")
    tree = noughts.trace(state, SPECIMENS / f"right/{name}.py")
    assert tree.nodes == noughts.trace(state, "minimax").nodes
    shown = {child.move: child.value for child in tree.root.children}
    assert shown == {move: value(state.play(move), 1) for move in state.legal_moves}


def test_a_trace_shows_the_values_that_the_bot_returned_and_not_the_true_ones(tmp_path):
    path = edited(tmp_path, "flat_board", "        return 1\n", "        return 7\n")
    tree = noughts.trace(noughts.position(MIDDLE, moves="b2 c3"), path)
    assert max(child.value for child in tree.root.children) == 7


def test_the_result_for_a_move_is_not_shown_as_that_of_the_position_before_it(tmp_path):
    source = """
def after(state, move, me):
    child = state.play(move)
    if child.is_over:
        return 7 * child.utility(me)
    return (max if child.player == me else min)(after(child, m, me) for m in child.legal_moves)

def bot(state):
    return max(state.legal_moves, key=lambda move: after(state, move, state.player))
"""
    state = noughts.position(MIDDLE, moves="b2 c3")
    for child in noughts.trace(state, saved(tmp_path, source)).root.children:
        right = value(state.play(child.move), 1)
        assert child.value in (None, right, 7 * right)


def test_a_debugger_and_a_profiler_are_as_they_were_after_a_trace():
    script = f"""
import sys, noughts
lines = []
def debugger(frame, event, _):
    if frame.f_code.co_name in ("has_won", "later"):
        lines.append(frame.f_code.co_name)
def profiler(*_): pass
def later(): pass
state = noughts.position(moves="a1 b1 b2 c3 a2")
sys.settrace(debugger), sys.setprofile(profiler)
assert noughts.trace(state, {str(SPECIMENS / "right/flat_board.py")!r}).nodes > 5
later()
assert (sys.gettrace(), sys.getprofile()) == (debugger, profiler) and lines[-1] == "later"
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "function"),
    [
        ("in state.legal_moves:", "in state.legal_moves[1:]:", "after"),
        ("else min", "else max", "value"),
    ],
)
def test_a_generator_of_moves_is_blamed_only_if_it_leaves_one_out(tmp_path, old, new, function):
    source = """
def after(state):
    for move in state.legal_moves:
        yield state.play(move)

def value(state, me):
    if state.is_over:
        return state.utility(me)
    best = max if state.player == me else min
    return best((value(child, me) for child in after(state)), default=0)

def bot(state):
    return max(state.legal_moves, key=lambda move: value(state.play(move), state.player))
"""
    assert failures(saved(tmp_path, source.replace(old, new)))[0].culprit.function == function
