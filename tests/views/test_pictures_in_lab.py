"""Pictures in real JupyterLab: in its dark theme, at a phone's width, and in an untrusted file."""

import io

import nbformat
import numpy
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

import noughts
import pictures
from driving import KERNEL, Lab, press

pytestmark = pytest.mark.slow
PHONE = {"width": 420, "height": 800}
RESULTS = [
    "games.random_game('3d', 0)[-1]",
    "noughts.position('ultimate')",
    "noughts.solve('wild')",
    "noughts.match('classic', 'easy', 'hard', games=4)",
    "noughts.trace('classic', 'alpha-beta:depth=3')",
]
SMALLEST_TEXT = """output => Math.min(...[...output.querySelectorAll("svg text")]
    .map(text => parseFloat(text.style.fontSize) * text.getScreenCTM().a))"""
SCROLLING = """output => [...output.querySelectorAll("div")]
    .filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.className)"""
IS_ON_SCREEN = """area => {
    const { left, top, right, bottom } = area.getBoundingClientRect();
    const corners = [[left + 2, top + 2], [right - 2, bottom - 2]];
    return corners.every(at => area.ownerSVGElement.contains(document.elementFromPoint(...at)));
}"""


def show(lab, result):
    return lab.run(f"import pictures; display({{'text/html': pictures.page({result})}}, raw=True)")


def brightness(locator):
    return numpy.median(imread(io.BytesIO(locator.screenshot()))[..., :3])


def test_a_picture_follows_a_change_of_theme_without_being_run_again(lab):
    output = show(lab, RESULTS[-1])
    lab.theme("Dark")
    dark = brightness(output)
    lab.theme("Light")
    assert dark < 0.2 and brightness(output) > 0.9
    expect(output.locator("img")).to_be_hidden()


@pytest.mark.parametrize("result", RESULTS)
def test_a_picture_can_be_read_on_a_phone_and_only_a_tree_scrolls(lab, result):
    lab.page.set_viewport_size(PHONE)
    output = show(lab, result)
    expect(output.locator("svg").first).to_be_visible()
    assert output.evaluate(SMALLEST_TEXT) >= 7.9
    assert output.evaluate(SCROLLING) == (["nx-drawing"] if "trace" in result else [])
    if "trace" in result:
        expect(output.locator("[data-start]")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 720}])
def test_the_steppers_current_node_stays_on_screen_with_its_buttons(lab, size):
    lab.page.set_viewport_size(size)
    widget = lab.run("noughts.stepper(noughts.position(moves='b2 a1 c3'))")
    tree = widget.locator(".nx-panes .nx-canvas").first
    for step in range(1, 25):
        before = tree.locator("svg").element_handle()
        press(widget, "Forward")
        before.wait_for_element_state("hidden")
        assert tree.locator("[data-focus]").evaluate(IS_ON_SCREEN), step
        expect(widget.get_by_role("button", name="Forward")).to_be_in_viewport(ratio=0.9)


def test_a_notebook_that_is_not_trusted_shows_the_image_and_nothing_else(browser, lab_server):
    bundle = {"text/html": pictures.page(noughts.solve("classic"))}
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", bundle)])
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata=KERNEL)
    nbformat.write(notebook, lab_server.course / "untrusted.ipynb")
    page = Lab(browser, lab_server, "lab/workspaces/untrusted/tree/untrusted.ipynb").page
    output = page.locator(".jp-OutputArea-output")
    expect(output.locator("img")).to_be_visible()
    assert output.inner_text().strip() == ""
    page.close()
