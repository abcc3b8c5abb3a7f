"""Two pupils use one notebook, one after the other."""

import pytest
from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import button, command
from tests.serve.room.serving import until

WAIT = {"timeout": driving.PATIENCE * 1000}
LESSON = "10-does-it-pay-to-think.ipynb"
STARTER, ANAS = "score = mine + others", "score = 9 * stored + (open('ran', 'w').close() or 0)"


@pytest.fixture
def lab(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "8")
    with driving.jupyterlab(tmp_path_factory.mktemp("home"), ("murmel", "lab")) as lab:
        yield lab


def name(page, pupil):
    page.get_by_label("Your name").first.fill(pupil)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your name").first).to_be_disabled(**WAIT)


def rest(page):
    """Until no cell runs."""
    page.wait_for_function(
        "[...window.jupyterapp.shell.currentWidget.model.cells]"
        ".every((cell) => cell.executionState !== 'running')"
    )


def reopen(page):
    command(page, "docmanager:save")
    command(page, "application:close")
    command(page, "docmanager:open", path=LESSON)
    expect(page.get_by_text("Whose work is this?")).to_be_visible(**WAIT)


def test_code_and_its_results_go_and_come_back_with_their_pupil(browser, lab):
    page, ran = lab.open(browser, LESSON), lab.folder / "murmel-lessons" / "ran"
    cell = page.locator(".jp-CodeCell", has_text="def my_strategy")
    editor, practice = cell.locator(".cm-content"), cell.get_by_role("button", name="Practice")
    expect(practice).to_be_enabled(**WAIT)
    name(page, "Ana")
    cell.locator(".cm-line", has_text=STARTER).click()
    page.keyboard.press("End")
    page.keyboard.press("Shift+Home")
    page.keyboard.insert_text(ANAS)
    page.keyboard.press("Shift+Enter")
    until(ran.exists)
    rest(page)
    practice.click()
    expect(cell.get_by_text("The code above is version 1.")).to_be_visible(**WAIT)
    ran.unlink()

    reopen(page)  # on the same kernel
    expect(editor).to_contain_text(STARTER, **WAIT)
    name(page, "Ben")
    expect(practice).to_be_enabled(**WAIT)
    expect(cell.get_by_text("Version 1")).to_have_count(0)

    reopen(page)  # the notebook now has no trace of Ana's code
    which = page.get_by_label("Earlier work")
    which.select_option(label=which.locator("option", has_text="Ana").text_content())
    button(page, "This is mine: go on").click()
    expect(editor).to_contain_text(ANAS, **WAIT)
    expect(cell.get_by_text("The code above is version 1.")).to_be_visible(**WAIT)
    expect(cell.get_by_text("out of date")).to_be_hidden()
    rest(page)
    assert not ran.exists()
    button(cell, "Run my code").click()
    expect(practice).to_be_enabled(**WAIT)
    assert ran.exists()

    python = page.locator(".jp-CodeCell", has_text="murmel.tournament")
    python.locator(".cm-content").fill("print(6 * 7)")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-output", has_text="42").last).to_have_text("42", **WAIT)
    button(page, "Next pupil or next class").click()
    button(page, "Start afresh").click()
    expect(editor).to_contain_text(STARTER, **WAIT)
    expect(python.locator(".jp-OutputArea")).to_have_text("")
    expect(cell.get_by_text("Version 1")).to_have_count(0, **WAIT)


def test_code_that_no_work_holds_stays_until_a_pupil_comes_back_to_it(browser, lab):
    notebook = lab.folder / "murmel-lessons" / LESSON
    text = notebook.read_text(encoding="utf-8")
    notebook.write_text(text.replace(STARTER, "score = (stored"), encoding="utf-8")
    page = lab.open(browser, LESSON)
    cell = page.locator(".jp-CodeCell", has_text="def my_strategy")
    name(page, "Ana")
    driving.run_all(page)
    expect(cell.get_by_text("Line 9")).to_be_visible(**WAIT)
    rest(page)
    expect(button(page, "Hand in")).to_be_visible(**WAIT)
    button(page, "I am somebody else").click()
    expect(page.get_by_label("Your name").first).to_have_value("", **WAIT)
    expect(cell).to_contain_text("score = (stored")
    page.get_by_role("button", name="Open earlier work").click()
    button(page, "This is mine: go on").click()
    expect(button(cell, "Run my code")).to_be_visible(**WAIT)
    button(page, "I am somebody else").click()
    expect(cell).to_contain_text(STARTER, **WAIT)
