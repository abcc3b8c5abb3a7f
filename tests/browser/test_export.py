"""A notebook as a web page, by JupyterLab's own export and by nbconvert."""

import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import button, run_all
from tests.places import ROOT

CAPTION = "A still picture."
STILLS = "jupyterapp.shell.currentWidget.model.toString()"


def opened(browser, path):
    page = driving.new_page(browser, "file://")
    page.goto(path.as_uri())
    return page


def exported(page, path, sanitise=False, is_preset=False):
    """File > Save and Export Notebook As > HTML."""
    page.evaluate("void jupyterapp.commands.execute('notebook:export-to-format', {format: 'html'})")
    if is_preset:
        expect(page.get_by_role("dialog").get_by_role("checkbox")).to_be_checked(checked=sanitise)
    page.get_by_role("dialog").get_by_role("checkbox").set_checked(sanitise)
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("checkbox").press("Enter")
    download.value.save_as(path)
    return opened(page.context.browser, path)


def has_followed(page, words):
    page.wait_for_function(f"words => {STILLS}.includes(words)", arg=words)


def test_the_export_shows_the_stepper_as_it_was_left(browser, lab, tmp_path):
    page = lab.open(browser, lab.write("left.ipynb", "import murmel; murmel.Stepper(3)"))
    run_all(page)
    button(page, "Next").focus()
    page.evaluate("window.pressed = document.activeElement")
    for _step in range(10):
        page.keyboard.press("Enter")
    has_followed(page, "3 throws")
    assert page.evaluate("pressed.isConnected && pressed === document.activeElement")
    expect(page.get_by_text(CAPTION)).to_have_count(0)
    expect(page.locator(".murmel-board svg")).to_have_count(1)
    told = page.locator(".murmel-narration").inner_text()

    copy = exported(page, tmp_path / "first.html")
    expect(copy.locator(".murmel-narration")).to_have_text(told)
    expect(copy.locator(".murmel-board [data-piece=marmot-red]")).to_be_visible()
    expect(copy.get_by_text(CAPTION)).to_be_visible()
    expect(copy.get_by_text("Stepper()", exact=True)).to_be_hidden()

    expect(copy.get_by_text("export again")).to_be_hidden()

    plain = exported(page, tmp_path / "plain.html", sanitise=True).locator("body").inner_text()
    assert "export again" in plain and "<" not in plain

    page.reload()  # the kernel lives on, and so does the widget
    page.locator(".murmel[lang]").wait_for()
    button(page, "Next phase").click()
    has_followed(page, "The tree is bare.")
    expect(
        exported(page, tmp_path / "second.html").get_by_text("The tree is bare.")
    ).to_be_visible()

    # Somebody else's notebook is not trusted, and JupyterLab sanitises its outputs.
    theirs = nbformat.read(lab.folder / "left.ipynb", 4)
    theirs.cells[0].source += " # theirs"
    nbformat.write(theirs, lab.folder / "theirs.ipynb")
    page = lab.open(browser, "theirs.ipynb")
    expect(page.get_by_text("Stepper()", exact=True)).to_be_visible()
    expect(page.get_by_text(CAPTION)).to_be_hidden()


def test_a_lesson_is_exported_with_the_pupils_work_and_no_more(browser, tmp_path):
    (tmp_path / "home").mkdir()
    with driving.jupyterlab(tmp_path / "home", start=("murmel", "lab")) as lab:
        page = lab.open(browser, "01-the-game.ipynb")
        button(page, "Hand in").wait_for()
        guess = page.get_by_role("textbox", name="Your guess")
        guess.press_sequentially("57")
        guess.press("Enter")
        has_followed(page, "Not answered yet: Guess A, Question 1")
        assert not page.evaluate("jupyterapp.shell.currentWidget.model.dirty")
        copy = exported(page, tmp_path / "lesson.html", is_preset=True)
        expect(copy.get_by_text("57", exact=True).first).to_be_visible()
        expect(copy.get_by_text("lock in Guess B first")).to_have_count(0)
        assert "had no race" not in (tmp_path / "lesson.html").read_text(encoding="utf-8")

        button(page, "Guess B: show the result").click()
        has_followed(page, "had no race")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        page.wait_for_function(f"!{STILLS}.includes('murmel-still')")  # none for the next pupil

        lab.folder /= "murmel-lessons"
        page = lab.open(browser, lab.write("own.ipynb", "import murmel; murmel.Stepper(3)"))
        run_all(page)
        has_followed(page, "Red starts.")
        button(page, "Next").wait_for()
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        button(page, "Next").click()
        has_followed(page, "Red throws")
        assert not page.evaluate("jupyterapp.shell.currentWidget.model.dirty")

        def answer_late(route):  # so that a new still picture comes during the save
            button(page, "Next phase").click()
            has_followed(page, "The tree is bare.")
            route.continue_()

        page.evaluate("jupyterapp.shell.currentWidget.model.setMetadata('title', 'Mine')")
        page.route("**/api/contents/**own.ipynb?*", answer_late, times=1)
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        assert "The tree is bare." in page.evaluate(STILLS)
        assert not page.evaluate("jupyterapp.shell.currentWidget.model.dirty")


@pytest.mark.parametrize("keeps_state", [True, False])
def test_nbconvert_runs_a_notebook_and_shows_its_widgets(browser, tmp_path, keeps_state):
    """With the widgets' state, the page would fetch their script. This browser is offline."""
    cells = [
        "import murmel, ipywidgets\nstepper = murmel.Stepper(3)\nstepper",
        f"import sys; sys.path.append({str(ROOT)!r})",
        "from tests.operating import press\npress(stepper, 'Next phase')",
        "ipywidgets.HBox([murmel.PhaseExplorer()])",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, tmp_path / "run.ipynb")
    line = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", tmp_path / "run.ipynb"]
    option = f"--ExecutePreprocessor.store_widget_state={keeps_state}"
    subprocess.run([*line, option], check=True, capture_output=True)
    page = opened(browser, tmp_path / "run.html")
    expect(page.get_by_text("The tree is bare.")).to_be_visible()
    expect(page.locator(".murmel-chart img").first).to_be_visible()
    expect(page.get_by_text("Playing", exact=True)).to_have_count(0)
