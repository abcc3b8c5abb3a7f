"""`murmel lab`, as a class meets it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import driving

WAIT = {"timeout": driving.PATIENCE * 1000}


def test_lab_opens_on_the_start_page_and_lesson_1_runs(browser, tmp_path):
    folder = tmp_path / "home"
    folder.mkdir()
    # The user's own "python3" kernel belongs to some other environment.
    other = tmp_path / "home-jupyter" / "JUPYTER_DATA_DIR" / "kernels" / "python3"
    other.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    (other / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(other.parents[1]))
        with driving.jupyterlab(folder, start=("murmel", "lab")) as lab:
            follow_lesson_1(driving.new_page(browser, lab.origin), lab)
    saved = folder / "murmel-lessons" / "murmel-answers" / "lesson-01.json"
    assert json.loads(saved.read_bytes())["answers"]["skipped"][0]["value"] == "5"


def follow_lesson_1(page, lab):
    page.set_viewport_size({"width": 1366, "height": 9000})  # Lab draws only the cells in view
    page.goto(f"{lab.origin}/?token={lab.token}")
    page.get_by_role("link", name="How does the game go?").click()
    picture = page.get_by_alt_text("The board early in a game")
    expect(picture).not_to_have_js_property("naturalWidth", 0, **WAIT)
    page.wait_for_function(
        "window.jupyterapp.shell.currentWidget.sessionContext.session?.kernel?.status === 'idle'"
    )
    page.get_by_text('"hand-in"').click()  # a cell that is run before the set-up cell
    driving.command(page, "notebook:run-cell")
    expect(page.get_by_text("Nothing is broken")).to_be_visible(**WAIT)
    driving.run_all(page)

    page.get_by_role("button", name="Next", exact=True).click()
    result = page.get_by_role("button", name="Guess B: show the result")
    expect(result).to_be_disabled(**WAIT)
    guess = page.get_by_role("textbox", name="Your guess")
    guess.press_sequentially("5")
    guess.press("Enter")
    result.click()
    expect(page.get_by_text("had no race")).to_be_visible(**WAIT)

    page.get_by_label("Your name").fill("Group 1")
    with page.expect_download() as download:
        page.get_by_role("button", name="Hand in").click()
    assert download.value.suggested_filename == "lesson-01-by-Group-1.json"
    assert page.locator(".jp-RenderedText[data-mime-type$='stderr']").count() == 0


def test_the_start_page_leads_to_a_game_and_to_an_exploration(browser, tmp_path):
    folder = tmp_path / "home"
    folder.mkdir()
    with driving.jupyterlab(folder, start=("murmel", "lab")) as lab:
        page = driving.new_page(browser, lab.origin, viewport={"width": 1366, "height": 9000})
        page.goto(f"{lab.origin}/?token={lab.token}")
        for link, name in (("you are Red", "play"), ("what do they give", "3-the-sticks")):
            page.get_by_role("tab", name="00-start").click()
            page.get_by_role("link", name=link).click()
            page.wait_for_function(
                "name => { const shown = window.jupyterapp.shell.currentWidget;"
                " return shown.title.label.startsWith(name)"
                " && shown.sessionContext.session?.kernel?.status === 'idle' }",
                arg=name,
            )
            driving.command(page, "notebook:clear-all-cell-outputs")
            driving.run_all(page)
            if name == "play":
                page.get_by_role("button", name="Next", exact=True).click()
                expect(page.get_by_text("Red throws").first).to_be_visible(**WAIT)
        expect(page.get_by_text("(1/8, 3/16)")).to_be_visible(**WAIT)  # the last cell's answer
        expect(page.locator(".jp-RenderedImage img:visible")).to_have_count(5, **WAIT)
        assert page.locator(".jp-RenderedText[data-mime-type$='stderr']").count() == 0
