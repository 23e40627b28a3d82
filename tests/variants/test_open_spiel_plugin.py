import pytest

import noughts

pyspiel = pytest.importorskip("pyspiel")
KINDS = pyspiel.GameType
SUITABLE = [
    kind.short_name
    for kind in pyspiel.registered_games()
    if (kind.dynamics, kind.utility) == (KINDS.Dynamics.SEQUENTIAL, KINDS.Utility.ZERO_SUM)
    and kind.information == KINDS.Information.PERFECT_INFORMATION
    and kind.min_num_players <= 2 <= kind.max_num_players
    and kind.default_loadable
]


@pytest.mark.slow
@pytest.mark.parametrize("game", SUITABLE)
def test_each_suitable_game_keeps_the_contract(game, monkeypatch):
    monkeypatch.setattr("noughts.contracts.variant.POSITIONS", 100)
    report = noughts.check_variant(f"openspiel:game={game}")
    assert report.passed, str(report)


def test_a_game_with_options_is_played_stored_and_traced(tmp_path):
    spec = "openspiel:game=mnk(m=3,n=3,k=3)"
    state = noughts.position(spec, moves="x(0,0) o(1,0), x(0,1) o(1,1)")
    assert noughts.solve(state).value == 1
    assert noughts.trace(state, "minimax").nodes == 157  # as for "XX./OO./..." in classic
    game = noughts.match(spec, "random", "random", games=1).games[0]
    game.save(tmp_path / "game.json")
    assert noughts.load(tmp_path / "game.json").states == game.states


@pytest.mark.parametrize(
    ("game", "why"),
    [
        ("kuhn_poker", "hidden information"),
        ("matrix_rps", "do not take turns"),
        ("pig(players=3)", "3 players"),
        ("otello", "no game 'otello'"),
        ("mnk(q=1)", "cannot load"),
        ("efg_game(filename=x)", "read a file"),
    ],
)
def test_any_other_game_is_refused_with_the_reason(game, why):
    with pytest.raises(noughts.NoughtsError, match=why):
        noughts.position(f"openspiel:game={game}")


def test_the_engine_solves_a_small_game_before_its_clock_starts(monkeypatch):
    state, bot, played = (
        noughts.position("openspiel:game=mnk(m=4,n=2,k=3)"),
        noughts.make_bot("engine"),
        [],
    )
    play = type(state).play
    monkeypatch.setattr(type(state), "play", lambda *pair: played.append(1) or play(*pair))
    bot.prepare(state)
    preparing = len(played)
    bot(state, noughts.Turn())
    assert len(played) - preparing < preparing / 4
