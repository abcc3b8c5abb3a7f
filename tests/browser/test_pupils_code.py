"""What a pupil sees after running a cell of their own, on a laptop's screen."""

import pytest
from playwright.sync_api import expect

from tests.browser import driving

WAIT = {"timeout": driving.PATIENCE * 1000}
IN_SIGHT = {"ratio": 0.98, **WAIT}  # a box may lose part of a pixel at its edge
RED = "[data-mime-type$='stderr']"


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    """Lesson 10 after a first result, whose chart makes the cell higher than the screen."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MURMEL_MOST_GAMES", "40")
        with driving.jupyterlab(tmp_path_factory.mktemp("home"), ("murmel", "lab")) as lab:
            page = lab.open(browser, "10-does-it-pay-to-think.ipynb")
            page.get_by_role("button", name="Practice").click()
            expect(page.get_by_text("The code above is version 1.")).to_be_visible(**WAIT)
            yield page
            page.context.close()


def write(page, formula):
    """Type a formula into the strategy, with the end of its code at the foot of the screen."""
    cell = page.locator(".jp-CodeCell", has_text="def my_strategy")
    cell.locator(".cm-line", has_text="score = ").click()
    page.keyboard.press("End")
    page.keyboard.press("Shift+Home")
    page.keyboard.insert_text(f"score = {formula}")
    cell.locator(".cm-editor").evaluate("editor => editor.scrollIntoView({ block: 'end' })")
    return cell


def test_shift_enter_leaves_the_reply_and_the_buttons_in_sight(page):
    cell = write(page, "stored")
    page.keyboard.press("Shift+Enter")
    expect(cell.get_by_text("has not played yet")).to_be_visible(**WAIT)
    expect(cell.get_by_text("Your strategy runs")).to_be_in_viewport(**IN_SIGHT)
    expect(cell.get_by_role("button", name="Practice")).to_be_in_viewport(**IN_SIGHT)
    expect(cell.get_by_text("score = stored")).to_be_in_viewport(**IN_SIGHT)
    expect(cell).to_contain_class("jp-mod-active")


def test_the_run_button_goes_on_but_leaves_the_reply_in_sight(page):
    cell = write(page, "mine^0.5")
    page.locator("[data-command='notebook:run-cell-and-select-next']").first.click()
    expect(cell.get_by_text("Write a power with **")).to_be_in_viewport(**IN_SIGHT)
    expect(cell).not_to_contain_class("jp-mod-active")


def test_a_misprint_is_explained_in_sight_beside_numbered_lines(page):
    cell = write(page, "(mine + 1")
    page.keyboard.press("Shift+Enter")
    expect(cell.locator(RED)).to_contain_text("Line 9: score = (mine + 1", **WAIT)
    expect(cell.locator(RED)).to_be_in_viewport(**IN_SIGHT)
    expect(cell.locator(".cm-lineNumbers").get_by_text("9", exact=True)).to_be_in_viewport()


def test_a_progress_bar_is_not_red_and_leaves_nothing_behind(page):
    cell = page.locator(".jp-CodeCell").last
    cell.locator(".cm-content").fill(
        "from murmel.chance.simulation import runs\n"
        "runs.PATIENCE_SECONDS = 0\n"
        "with runs.reporting(True, 10) as advance: advance(1); input()\n"
        "print('do' + 'ne')"
    )
    page.keyboard.press("Control+Enter")
    output = cell.locator(".jp-OutputArea")
    expect(output).to_contain_text("Time left", **WAIT)
    expect(cell.locator(RED)).to_have_count(0)
    output.locator("input").press("Enter")
    expect(output).to_contain_text("done", **WAIT)
    expect(output).not_to_contain_text("Time left")
    expect(cell.locator(RED)).to_have_count(0)
