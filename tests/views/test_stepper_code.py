"""The stepper marks the line of the search that made each step."""

import noughts

TREE = noughts.from_leaves([[3, 12], [2, 4]])
UNMARKED = """
def search(state, me, alpha, beta):
    if state.is_over:
        return state.utility(me)  # leaf
    for move in state.legal_moves:
        value = search(state.play(move), me, alpha, beta)  # below
        alpha, beta = (max(alpha, value), beta) if state.player == me else (alpha, min(beta, value))
        if alpha >= beta:
            return value  # cut
    return alpha if state.player == me else beta  # done

def play(state):
    best = -99
    for move in state.legal_moves:
        if (value := search(state.play(move), 1, best, 99)) > best:  # top
            best, choice = value, move
    return choice  # end
"""
MARKED = "import noughts\n@noughts.traced" + UNMARKED
STEPS = ["top", "leaf", "leaf", "done", "top", "leaf", "cut", "cut"]


def lines(stepper):
    found = []
    for step in range(stepper.steps):
        stepper.step = step
        found.append(stepper.line)
    return found


def comments(code, file):
    file.write_text(code)
    return [line.partition("# ")[2] for line in lines(noughts.stepper(TREE, file))]


def test_each_step_of_a_file_has_its_line_with_and_without_the_decorator(tmp_path):
    assert comments(UNMARKED, tmp_path / "a.py") == ["", *STEPS, "end"]
    assert comments(MARKED, tmp_path / "b.py") == ["top", *STEPS, "top"]


def test_an_edited_file_shows_its_new_lines_and_an_earlier_trace_its_old_ones(tmp_path):
    comments(UNMARKED, file := tmp_path / "a.py")
    earlier = noughts.trace(TREE, file)
    assert comments("\n\n" + UNMARKED.replace("# leaf", "# new leaf"), file)[2] == "new leaf"
    assert lines(noughts.stepper(earlier))[2].endswith("# leaf")


def test_a_built_in_search_shows_its_calls_its_cutoff_and_its_arguments():
    stepper = noughts.stepper(TREE, "alpha-beta")
    found = lines(stepper)
    assert found[2] == "return state.utility(me)" and found[7] == 'note("cutoff", state)'
    stepper.step = 5
    assert "calls alpha_beta(state, me=1, alpha=3, beta=∞)" in stepper._code.markup


def test_a_search_with_no_calls_to_show_has_no_code():
    assert set(lines(noughts.stepper(TREE, "mcts:simulations=5"))) == {""}
