"""A program written against a release keeps working."""

import runpy

import nbclient
import nbformat
import pytest
from tornado.httpclient import AsyncHTTPClient

from hosting import Server, in_a_loop
from released import searches_played, surface

LESSONS = ["01-play", "03-alpha-beta", "06-monte-carlo", "08-write-a-bot", "09-add-a-game"]
pytestmark = pytest.mark.parametrize("release", ["727e9b0"], indirect=True)
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def test_every_public_call_takes_what_it_took(release):
    today = surface.public_names() | surface.methods()
    for name, before in release.read("calls.json").items():
        required = {parameter[0] for parameter in before if parameter[2] is None}
        # One that was required may have gained a default.
        now = [[*one[:2], None] if one[0] in required else one for one in today[name]]
        in_order = [parameter for parameter in before if parameter[1] in BY_POSITION]
        assert now[: len(in_order)] == in_order, name
        assert all(parameter in now for parameter in before), name
        added = [parameter for parameter in now if parameter not in before]
        assert all(default or kind.startswith("VAR") for _, kind, default in added), name


def test_every_command_takes_its_arguments_and_flags_with_the_same_defaults(release):
    today = surface.commands()
    for name, before in release.read("commands.json").items():
        assert today[name]["arguments"][: len(before["arguments"])] == before["arguments"], name
        assert today[name]["flags"].items() >= before["flags"].items(), name


def test_every_built_in_keeps_its_options(release):
    today = surface.built_ins()
    for name, options in release.read("options.json").items():
        assert today[name].items() >= options.items(), name


def test_the_built_in_bots_play_the_same_moves_and_count_the_same_nodes(release):
    today, before = searches_played.analyses(), release.read("analyses.json")
    for name, (*facts, proven) in before.items():  # one that did not say may now do so
        assert today[name][:-1] == facts and proven in (None, today[name][-1]), name


def test_a_seed_gives_the_same_match(release):
    assert searches_played.matches() == release.read("matches.json")


@in_a_loop
async def test_every_route_answers(release):
    with Server() as server:
        link = await server.room("wild")
        for path, kind in [("/", "html"), (link, "html"), ("/app.js", "javascript")]:
            answer = await AsyncHTTPClient().fetch(server.url + path)
            assert kind in answer.headers["Content-Type"]
        assert (await server.visit(link, "ada")).scene["game"]["variant"] == "wild"
        assert (await server.visit("", "ada")).scene["game"]["variant"] == "classic"


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_learners_copy_of_a_lesson_runs(release, name):
    lesson = nbformat.read(release.folder / "lessons" / f"{name}.ipynb", as_version=4)
    nbclient.execute(lesson, cwd=release.folder / "lessons")  # which raises if a cell does
    outputs = [output for cell in lesson.cells for output in cell.outputs]
    assert any("Not yet" in str(output) for output in outputs)


@pytest.mark.slow
def test_a_learners_copy_of_the_exercises_accepts_the_answers(release):
    exercises = runpy.run_path(str(release.folder / "lessons" / "exercises.py"))
    answers = runpy.run_path(str(release.folder / "lessons" / "answers.py"))
    verdicts = {name: exercises["verify"](answers[name]) for name in exercises["TESTS"]}
    assert {name: verdict for name, verdict in verdicts.items() if not verdict.passed} == {}
