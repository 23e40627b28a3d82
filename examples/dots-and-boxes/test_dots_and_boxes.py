import noughts


def test_the_rules_keep_the_contract():
    report = noughts.check_variant("dots-and-boxes")
    assert not report.findings, str(report)


def test_closing_a_box_scores_and_earns_another_turn():
    state = noughts.position("dots-and-boxes", moves="b1 a2 c2 b3")
    assert (state.points, state.player, state.cells["b2"]) == ((0, 1), 2, "O")


def test_the_first_player_wins_two_by_two_by_two_boxes():
    assert noughts.solve("dots-and-boxes:rows=2,columns=2").value == 2  # Wilson's analysis


def test_the_bot_beats_random():
    assert noughts.match("dots-and-boxes", "box-taker", "random", games=20).wins >= 17
