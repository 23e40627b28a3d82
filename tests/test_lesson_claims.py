"""What a lesson says agrees with its saved outputs, which nbval holds to a real run."""

import ast
import re
import runpy
from functools import cache
from itertools import pairwise
from math import ceil, inf, sqrt

import numpy
import pytest

import noughts
from lessons import COURSE, ROOT, Lesson, lesson

EMPTY = noughts.position("classic")
TRAP = noughts.position("classic", moves="a1 b2 c3")
CORNERS, EDGES = ("a1", "c1", "a3", "c3"), ("b1", "a2", "c2", "b3")


def children(state):
    return [state.play(move) for move in state.legal_moves]


@cache
def tree_size(state):
    return 1 + sum(map(tree_size, children(state)))


@cache
def positions():
    found = level = {EMPTY}
    while level := {child for state in level for child in children(state)}:
        found = found | level
    return found


def test_the_contents_name_each_lesson_by_its_title():
    for number in range(1, 12):
        title, file = re.search(rf"\[({number}\. .*?)\]\((.*?)\)", lesson(0).prose).groups()
        assert Lesson(COURSE / file).prose.startswith(f"# {title} ")


def test_the_course_says_rollout_and_mentions_playout_only_to_explain_an_option():
    prose = " ".join(lesson(number).prose for number in range(12))
    assert re.findall(r"(?i)(?<!`)playouts?(?:\*, \w+ \w+ \w+ word)?", prose) == [
        "playout*, which is another word"
    ]


def test_lesson_1_on_what_pruning_saves():
    one = lesson(1)
    minimax, alpha_beta = ast.literal_eval(one.output('nodes("minimax", 9)'))
    assert f"Under {ceil(100 * alpha_beta / minimax)}%." in one.prose
    level, full, saved = [EMPTY], 1, []
    for depth in range(1, 7):
        full += len(level := [child for state in level for child in children(state)])
        saved.append(full - noughts.analyse(EMPTY, f"alpha-beta:depth={depth}").nodes)
    assert all(fewer < more for fewer, more in pairwise([*saved, minimax - alpha_beta]))


def test_lesson_2_on_the_size_of_the_game():
    two = lesson(2)
    (nodes,) = two.figures("picture(depth=2)", "# nodes visited")
    assert f"has {len(positions()):,} positions" in two.prose
    assert round(nodes / len(positions())) == 100 and "A hundred times as many" in two.prose
    assert two.figures("picture(depth=2)", ": #, ") == [0] * 9
    assert "Every opening is worth 0" in two.prose


def test_lesson_2_on_the_small_trees():
    two = lesson(2)
    assert f"MAX gets {two.figures('stepper', 'value #:')[0]:.0f}," in two.prose
    assert f"such as +{two.figures('winning =', 'c1: 0, # nodes')[0] - 1:.0f} " in two.prose
    assert "plays a2" in two.output("winning =") and "c3: 1, 1 node" in two.output("winning =")
    assert '"win in 3"' in two.prose and "a2: win in 3" in two.output('winning, "minimax"')


def test_lesson_3_on_where_the_good_reply_comes():
    three = lesson(3)
    lines = re.findall(r"After (..): (.*)  Good: (.*)", three.output("Good:"))
    place = {move: tried.split().index(good.split()[0]) + 1 for move, tried, good in lines}
    sizes = dict(zip(EMPTY.legal_moves, three.figures("whole =", "0, # nodes"), strict=True))
    assert place == {"a2": 1, "c3": 5, "b3": 2}
    assert sizes["a2"] == min(sizes.values()) and "Under a2 the first reply" in three.prose
    assert sizes["c3"] > sizes["a1"] and "it is the fifth tried" in three.prose
    assert sizes["b3"] == max(sizes.values()) and "good reply is the second tried" in three.prose
    assert {round(tree_size(child), -4) for child in children(EMPTY)} == {60_000}
    assert "about 60,000 nodes under each opening" in three.prose


def test_lesson_3_on_the_nodes_of_the_exercise():
    three = lesson(3)
    search = runpy.run_path(str(ROOT / "solutions" / "answers.py"))["alpha_beta"]
    nodes = noughts.trace(EMPTY, lambda state: (search(state, 1), "b2")[1]).nodes
    assert f"it visits {nodes:,} nodes" in three.prose
    assert f"above visits {three.figures('whole =', '# nodes visited')[0]:,.0f}," in three.prose


def stores_bounds_as_exact(state):
    me, table = state.player, {}

    def search(state, alpha, beta):
        if state.is_over:
            return state.utility(me)
        if state not in table:
            values = []
            for child in children(state):
                values.append(value := search(child, alpha, beta))
                alpha, beta = (
                    (max(alpha, value), beta) if state.player == me else (alpha, min(beta, value))
                )
                if alpha >= beta:
                    break
            table[state] = max(values) if state.player == me else min(values)
        return table[state]

    alpha, choice = -inf, None
    for move in state.legal_moves:
        if (value := search(state.play(move), alpha, inf)) > alpha:
            alpha, choice = value, move
    return choice


def test_lesson_4_on_a_cache_that_takes_a_bound_for_a_value():
    prose, bot = lesson(4).prose, cache(stores_bounds_as_exact)
    asked = [state for state in positions() if not state.is_over]
    wrong = sum(bot(state) not in noughts.solve(state).best for state in asked)
    weak, strong = (noughts.match(EMPTY, bot, rival).losses for rival in ("random", "perfect"))
    assert f"wrong in {wrong} of the {len(asked):,} positions" in prose
    assert f"In 100 games it loses {weak or 'none'} to `random`, and {strong} to `perfect`" in prose


def test_lesson_4_on_the_best_case_and_on_deepening():
    four = lesson(4)
    assert "Not read, 4 of 9 leaves" in four.output("lucky =") and "the five leaves" in four.prose
    passes = ast.literal_eval(four.output("passes ="))
    assert all(after > 4 * before for before, after in pairwise(passes))
    assert passes[-1] > sum(passes[:-1]) and "more than all the others together" in four.prose


def test_lesson_5_on_lines_depth_and_the_odd_even_effect():
    five = lesson(5)
    assert len(five.output("lines_through").split()) == 8 + 8
    assert "eight corners and the eight cells of the core lie in seven lines" in five.prose
    for duel in ('duel("ultimate", 2, 1', 'duel("ultimate", 4, 2'):
        assert five.figures(duel, "interval #%")[0] > 50 and "repeat" not in five.output(duel)
    first, second, third, fourth = ast.literal_eval(five.output("(1, 2, 3, 4)"))
    assert 1 > first > second < third > fourth and third < 1
    assert "up at odd depths" in five.prose and "*odd-even effect*" in five.prose
    line = lesson(11).output("engine:simulations=1000").partition("Best line:")[2].split()
    assert len(line) == 7 and "seven moves long" in five.prose


@cache
def expected_result(state, me):
    results = [expected_result(child, me) for child in children(state)]
    return sum(results) / len(results) if results else state.utility(me)


def test_lesson_6_on_what_rollouts_prefer():
    six = lesson(6)
    means = ast.literal_eval(six.output("def mean_results"))
    corners, edges = [means[cell] for cell in CORNERS], [means[cell] for cell in EDGES]
    assert means["b2"] > max(corners) and min(corners) > max(edges)
    assert "the centre best, then the corners, and then the edges" in six.prose
    exact = {move: expected_result(TRAP.play(move), 2) for move in TRAP.legal_moves}
    for rated in (ast.literal_eval(six.output("mean_results(trap)")), exact):
        assert min(rated["c1"], rated["a3"]) > max(rated[edge] for edge in EDGES)
    assert "Moves that keep it: b1 a2 c2 b3." in six.output("trap =")


def test_lesson_6_on_exploration():
    def visits(exploration):
        search = noughts.trace(TRAP, f"mcts:simulations=1000,exploration={exploration}")
        return {child.move: child for child in search.root.children}

    prose, default = lesson(6).prose, noughts.mcts_explorer(TRAP).exploration.value
    none, usual, much = visits(0), visits(default), visits(4)
    assert all((none[edge].visits, none[edge].total) == (1, -1) for edge in EDGES)
    assert f"a losing corner takes {none['a3'].visits} of the visits" in prose
    many, few = (nodes["c1"].visits + nodes["a3"].visits for nodes in (much, usual))
    assert f"still take {many} of 1,000, where at {default} they take {few}." in prose
    assert f"Our default of $c = {default}$ is the book's $C = {default / 2}$" in prose


def test_lesson_7_on_the_cousins_of_the_game():
    seven = lesson(7)
    assert "draw.\nMoves that keep it: b2." in seven.output('solve("misere")')
    assert "Player 1: win in 7.\nMoves that keep it: b2=X b2=O." in seven.output('solve("wild")')
    sizes = tree_size(noughts.position("wild")), tree_size(EMPTY)
    assert "has {:,} nodes, against {:,}.".format(*sizes) in seven.prose
    classic, misere = seven.figures("classic_minded, ", "takes #%")
    assert classic > 90 and misere < 10 and "far worse than a bot with no evaluation" in seven.prose
    assert min(seven.figures("simulations=200", "interval #%")) > 50


def test_lesson_8_on_the_bot_with_one_mistake():
    eight = lesson(8)
    (wins,), (losses,) = (eight.figures("suspect, ", f"# {word}") for word in ("wins", "losses"))
    assert wins > 50 and losses > 0 and "It wins most games" in eight.prose
    (asked,) = eight.figures("check(suspect)", "all # positions")
    assert f"{asked:,.0f} of the {len(positions()):,}" in eight.prose
    assert "best-starts-at-zero" in eight.output("check(suspect)")
    exec(eight.cell("def suspect").source.replace("best = 0", "best = -inf"), mended := {})
    late = [state for state in positions() if 0 < len(state.legal_moves) <= 5]
    assert all(mended["suspect"](state) in noughts.solve(state).best for state in late)


def test_lesson_9_on_the_game_that_never_ends():
    nine = lesson(9)
    assert "may never end" in nine.output("NimWithPasses(13)") and "pass for ever" in nine.prose
    assert len(nine.cell("class Nim(").source.splitlines()) == 20 and "twenty lines" in nine.prose


def test_lesson_10_on_intervals_and_elo():
    ten = lesson(10)
    few, many = (
        ten.figures(games, "to #%")[0] - ten.figures(games, "interval #%")[0]
        for games in ("games=10", "games=200")
    )
    assert few / many == pytest.approx(sqrt(20), rel=0.2) and "about half as wide" in ten.prose
    assert "not yet significant" in ten.output("games=10")
    leads = re.search(
        r"lead of (\d+) points .* score 75%.* of (\d+) points means about 91%", ten.prose
    )
    shares = [1 / (1 + 10 ** (-int(lead) / 400)) for lead in leads.groups()]
    assert shares == pytest.approx([3 / 4, 10 / 11], abs=0.001)
    table = next(cell for cell in ten.code if cell.source == "result").outputs[0].data["text/plain"]
    ratings = [*map(int, re.findall(r"(\d+) +\d+ to \d+", table))]
    assert f"the mean is {sum(ratings) / len(ratings):.0f}." in ten.prose


def test_lesson_11_on_what_each_idea_is_worth():
    eleven = lesson(11)
    rows = re.findall(
        r"(\S+) +(\w+) +takes +(\d+)%.*\((\d+)% to (\d+)%", eleven.output("games=100")
    )
    worth = {(variant, idea): [*map(int, figures)] for variant, idea, *figures in rows}
    for variant in ("ultimate", "3d"):
        assert max((key for key in worth if variant in key), key=worth.get) == (variant, "playouts")
        assert 50 <= worth[variant, "proofs"][0] <= 60 and "Proofs add little" in eleven.prose
    _, low, high = worth["3d", "endgames"]
    assert low < 50 < high and "makes no difference that 100 games can show" in eleven.prose


def test_lesson_11_on_the_chain_of_threats():
    eleven = lesson(11)
    state = noughts.position("3d", moves="4b4 1c2 1c3 2c3 3c3 4c4 4a1 1c4 1a4")
    nodes = noughts.analyse(state, "alpha-beta:depth=4").nodes
    assert f"read {round(nodes, -4):,} nodes" in eleven.prose
    threats = []
    for move in eleven.output("engine:simulations=1000").partition("Best line:")[2].split()[:5]:
        cells = (state := state.play(move)).cells
        marks = (sorted(cells[cell] or "." for cell in line) for line in state.lines)
        threats.append(list(marks).count(list(".OOO")))
    assert threats == [1, 0, 1, 0, 2] and "The third makes two such lines" in eleven.prose


def defined_in(number, *fragments):
    """What some cells of a lesson define, over the course's answers."""
    names = runpy.run_path(str(ROOT / "solutions/answers.py"))
    for fragment in fragments:
        exec(lesson(number).cell(fragment).source, names)
    return names


def test_the_optimist_wins_more_against_dice_and_loses_to_a_perfect_player():
    wins, losses = (lesson(12).figures("for opponent in", f"# {n}") for n in ("wins", "losses"))
    assert wins[1] > wins[0] and losses[3] > losses[2] == 0


def test_the_worst_order_reads_every_leaf_and_the_best_knuth_and_moores_count():
    worst, shuffled, best = lesson(13).figures("def leaves_read", ": #")
    assert worst == 3**8 > shuffled > best == 3**4 + 3**4 - 1


def test_deepening_with_the_lessons_search_keeps_to_its_clock():
    names = defined_in(13, "def search")
    bot = lambda state, turn: names["deepening"](state, turn, names["search"])  # noqa: E731
    assert noughts.analyse("ultimate", bot, seconds=0.2).move in noughts.position("ultimate").cells


def test_the_features_win_only_together():
    *alone, together = lesson(14).figures("def searcher", "# wins")
    assert together > 3 * max(alone)


def test_the_delay_loses_a_drawn_game_and_quiescence_finds_the_defence():
    names = defined_in(14, "def lines_with", ".OXXO")
    state, searcher = (
        names["state"],
        noughts.make_bot("alpha-beta:depth=4", evaluate=names["quiescence"]),
    )
    outcomes = dict(noughts.solve(state, 2_000_000).outcomes)
    assert (outcomes["a2"].value, outcomes["c4"].value) == (-1, 0)
    assert [noughts.analyse(state, bot).move for bot in ("alpha-beta:depth=4", searcher)] == [
        "a2",
        "c4",
    ]


@pytest.mark.slow
def test_features_learn_sooner_than_a_table_and_can_never_be_exact():
    names = defined_in(16, "def play_one_game", "def errors", "def learn_in_the", "def features_of")
    table, features = names["curves"].values()
    assert 0.7 < table[-1] / table[0] < 0.8 and "About three quarters" in lesson(16).prose
    assert features[3] < table[-1] and features[-1] < features[3]
    rows = [set(names["features_of"](state)) for state in names["exact"]]
    columns = set().union(*rows)
    matrix = numpy.array([[column in row for column in columns] for row in rows], dtype=float)
    truth = numpy.array([*names["exact"].values()])
    assert abs(matrix @ numpy.linalg.lstsq(matrix, truth)[0] - truth).mean() > 0.1


@pytest.mark.slow
def test_the_lessons_training_leaves_a_network_to_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(lesson(16).cell("noughts.train").source, {"noughts": noughts})
    bots = "engine:simulations=200,network=mine.network", "engine:simulations=200,network=none"
    assert noughts.match("ultimate", *bots, games=30).score > 0.6


def test_proof_numbers_settle_both_games_and_gain_most_on_the_one_that_is_won():
    search = defined_in(17, "import noughts", "class Node")["search"]
    drawn, won = search("classic"), search("classic:rows=3,columns=4")
    assert drawn.startswith("X cannot win") and won.startswith("X wins")
    nodes = [int(re.sub(r"\D", "", text)) for text in (drawn, won)]
    alpha_beta = lesson(17).figures("for variant in", "alpha-beta: # nodes")
    assert 1 < alpha_beta[0] / nodes[0] < alpha_beta[1] / nodes[1]


def test_the_first_three_moves_along_the_cubes_proof_threaten_nothing():
    state = defined_in(17, "import noughts", "defender = ")["state"]
    assert all([state.cells[cell] for cell in line].count("X") < 3 for line in state.lines)
