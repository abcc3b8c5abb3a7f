"""Lessons on a computer that is twelve times slower than this one."""

import json

import pytest
from playwright.sync_api import expect

from murmel.course.copies import write_copies
from tests.browser.driving import PATIENCE, button, command, run_all

expect.set_options(timeout=PATIENCE * 1000)


def last_line(download):
    return download.value.path().read_text(encoding="utf-8-sig").splitlines()[-1]


@pytest.fixture
def slowly(browser, lab):
    """Opens a notebook, and runs it slowly. No script may fail meanwhile."""
    pages, faults = [], []

    def run(name):
        # Lab draws only the cells in view.
        pages.append(page := lab.open(browser, name, viewport={"width": 1366, "height": 9000}))
        page.on("pageerror", lambda error: faults.append(error))
        page.speed = page.context.new_cdp_session(page)
        page.speed.send("Emulation.setCPUThrottlingRate", {"rate": 12})
        run_all(page)
        return page

    yield run
    for page in pages:
        page.context.close()
    assert faults == []


def test_check_shows_its_error_and_hand_in_gives_the_file(slowly, lab):
    write_copies(lab.folder, teacher=False)
    page = slowly("02-the-likeliest-throw.ipynb")
    # It is the widgets' start that a slow machine can spoil. Searching the page would take longer.
    started = """() => [...document.querySelectorAll(".murmel[lang] button")]
        .some(button => button.textContent.trim() === "Hand in")"""
    page.wait_for_function(started, polling=500)
    page.speed.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    exercise = page.locator(".murmel", has=button(page, "Check")).filter(
        has=page.get_by_role("textbox")
    )
    exercise.first.get_by_role("textbox").fill("1//")
    button(exercise.first, "Check").click()
    error = exercise.first.get_by_role("alert").locator(".murmel-error")
    expect(error).to_contain_text("cannot be read")
    expect(error).to_have_css("border-left-width", "6px")

    page.get_by_label("Your name").last.fill("Owls")
    with page.expect_download() as download:
        button(page, "Hand in").click()
    assert "Owls" in json.loads(download.value.path().read_bytes()).values()
    with page.expect_download() as again:
        page.get_by_role("link", name=download.value.suggested_filename).click()
    assert again.value.path().read_bytes() == download.value.path().read_bytes()


def test_the_board_and_the_pads_keys_work(slowly, lab):
    cells = ["import murmel; murmel.Stepper(3)", "murmel.TallyPad(model='sum', files=False)"]
    page = slowly(lab.write("slow.ipynb", *cells))
    button(page, "Next").click()
    page.locator(".murmel-board [data-choice='1']").click()
    expect(page.locator("[data-piece=marmot-red]")).to_have_attribute("data-area", "meadow-1")

    page.get_by_text("Keyboard: click here").click()
    page.keyboard.type("3945")
    page.keyboard.press("Backspace")
    pad = page.locator(".murmel-pad")
    expect(pad).to_contain_text("Taken back: 5")
    expect(pad).to_contain_text("1 tap was not counted. 2 throws counted. Last: 3, 4")


def test_a_notice_and_a_file_need_no_script_and_a_reload_saves_nothing(browser, lab):
    code = "import murmel; murmel.TallyPad(model='sum', files=False)"
    page, saved = lab.open(browser, lab.write("bare.ipynb", code)), []
    page.on("download", lambda download: saved.append(download))
    page.evaluate("document.addEventListener('load', event => event.target.onload = null, true)")
    run_all(page)
    button(page, "Download CSV").click()
    expect(page.locator(".murmel-error")).to_have_css("border-left-width", "6px")
    button(page.locator(".murmel"), "6").click()  # the status bar counts kernels in a button
    button(page, "Download CSV").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="throws.csv").click()
    assert last_line(download) == "Group 1,6,Sum of the sticks"
    expect(page.locator(".murmel[lang]")).to_have_count(0)

    command(page, "docmanager:save")
    page.reload()
    expect(page.locator(".murmel[lang]").get_by_role("link", name="throws.csv")).to_be_visible()
    button(page.locator(".murmel"), "5").click()
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert last_line(download) == "Group 1,5,Sum of the sticks"
    assert len(saved) == 2
    page.context.close()
