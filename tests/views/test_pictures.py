import pytest

import noughts
import pictures
from games import VARIANTS, nim, random_game

SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "PDF": b"%PDF"}


@pytest.mark.slow
@pytest.mark.parametrize("variant", [*VARIANTS, "classic:rows=2,columns=9", nim])
def test_states_and_results_show_as_a_picture_with_text(variant, tmp_path):
    *_, late, last = random_game(variant, 0)
    result = noughts.match(variant, "random", "random", games=1)
    for thing in (last, noughts.analyse(late, "random"), result, result.games[0]):
        bundle, _ = thing._repr_mimebundle_()
        assert bundle["text/plain"] == str(thing)
    assert str(last).splitlines()[-1] in pictures.words(last, tmp_path)
    assert str(result.games[0]).splitlines()[0] in pictures.words(result.games[0], tmp_path)
    assert "random plays" in pictures.words(noughts.analyse(late, "random"), tmp_path)
    assert "random (2)" in pictures.words(result, tmp_path)


def test_a_chart_widens_for_a_long_title():
    short, long = (pictures.pixels(noughts.plot({"a": [1, 2]}, "Error " * n)) for n in (1, 20))
    assert long.size / len(long) > 2 * short.size / len(short)


def test_each_mark_is_drawn_in_its_own_colour_and_cell():
    def places(moves):
        image = pictures.pixels(noughts.position(moves=moves))
        return [pictures.where(image, colour).mean(axis=0) for colour in (pictures.X, pictures.O)]

    (a1, b2), (c1, a3) = places("a1 b2"), places("c1 a3")
    cell = b2[0] - a1[0]
    assert cell > 20 and b2 - a1 == pytest.approx([cell, cell], abs=2)
    assert c1 - a1 == pytest.approx([0, 2 * cell], abs=2)
    assert a3 - a1 == pytest.approx([2 * cell, 0], abs=2)


@pytest.mark.parametrize("ending", SIGNATURES)
def test_a_picture_saves_in_the_format_that_its_name_says(tmp_path, ending):
    noughts.solve("classic").save(path := tmp_path / f"solved.{ending}")
    assert path.read_bytes().startswith(SIGNATURES[ending])


def test_another_ending_or_a_missing_folder_is_refused(tmp_path):
    for path, cause in [
        ("board.doc", r"\.svg, \.png, \.pdf or \.tex"),
        ("no/board.png", "Cannot save"),
    ]:
        with pytest.raises(noughts.NoughtsError, match=cause):
            noughts.position("classic").save(tmp_path / path)


def test_a_name_stays_text_in_the_html_of_a_picture():
    def bot(state):
        return state.legal_moves[0]

    bot.__name__ = '"><script>x'
    page = pictures.page(noughts.match("classic", bot, "random", games=2))
    assert "<script" not in page and "&lt;script&gt;x against random" in page


def test_a_name_is_drawn_as_text_and_never_as_maths(tmp_path):
    def bot(state):
        return state.legal_moves[0]

    bot.__name__ = r"$\nonsense{$"
    noughts.match("classic", bot, "random", games=2).save(tmp_path / "match.svg")
    assert bot.__name__ in (tmp_path / "match.svg").read_text()
