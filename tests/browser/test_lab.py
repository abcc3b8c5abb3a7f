"""`murmel lab`, as a class meets it."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output
from playwright.sync_api import expect

from tests.browser import driving

WAIT = {"timeout": driving.PATIENCE * 1000}
MARK = 'open("ran.txt", "a").write("ran")'  # code that must never run by itself
ERRORS = ".jp-RenderedText[data-mime-type$='stderr']"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    # The user's own kernels belong to some other environment, even the one called "python3".
    elsewhere = tmp_path_factory.mktemp("kernels")
    for name in ("python3", "other"):
        (elsewhere / "kernels" / name).mkdir(parents=True)
        spec = {"argv": ["no-such-python"], "display_name": name, "language": "python"}
        (elsewhere / "kernels" / name / "kernel.json").write_text(json.dumps(spec), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(elsewhere))
        with driving.jupyterlab(home, start=("murmel", "lab")) as running:
            running.folder = home / "murmel-lessons"
            yield running


@pytest.fixture(autouse=True)
def closed_pages(browser):
    yield
    for context in browser.contexts:
        context.close()


def in_notebook(page, script):
    return page.evaluate(f"async () => {{ const it = jupyterapp.shell.currentWidget; {script} }}")


def is_ready(page):
    expect(page.get_by_role("button", name="Hand in")).to_be_visible(**WAIT)
    expect(page.get_by_text("Error displaying widget")).to_have_count(0, **WAIT)
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("[data-says^='One moment']")).to_have_count(0, **WAIT)


def lock_in_a_guess(page):
    guess = page.get_by_role("textbox", name="Your guess")
    guess.press_sequentially("5")
    guess.press("Enter")
    page.get_by_role("button", name="Guess B: show the result").click()
    expect(page.get_by_text("had no race")).to_be_visible(**WAIT)


def test_a_lesson_opens_ready_from_the_start_page(browser, lab):
    page = driving.new_page(browser, lab.origin)
    page.goto(f"{lab.origin}/?token={lab.token}")
    page.get_by_role("link", name="How does the game go?").click()
    is_ready(page)
    title = page.get_by_role("heading", name="Lesson 1")
    expect(title).to_be_in_viewport()
    picture = page.get_by_alt_text("The board early in a game")
    expect(picture).not_to_have_js_property("naturalWidth", 0, **WAIT)
    expect(page.locator("#filebrowser")).to_be_hidden()
    assert not in_notebook(page, "return it.model.dirty")  # so closing it asks nothing
    title.dblclick()
    expect(title).to_be_visible()

    shown = in_notebook(page, "return it.node.innerText")
    assert not [words for words in ("import murmel", "lesson.show", "Run All") if words in shown]
    page.get_by_role("checkbox", name="Show the code").press("Space")
    expect(page.get_by_text("import murmel")).to_be_visible(**WAIT)

    lock_in_a_guess(page)
    page.get_by_label("Your name").first.fill("Group 1")
    with page.expect_download() as download:
        page.get_by_role("button", name="Hand in").click()
    assert download.value.suggested_filename == "lesson-01-by-Group-1.json"
    assert page.locator(ERRORS).count() == 0


def test_a_renamed_copy_is_ready_each_time(browser, lab):
    inside = lab.inside("old")
    (inside.folder / "mine.ipynb").write_bytes((lab.folder / "01-the-game.ipynb").read_bytes())
    page = inside.open(browser, "mine.ipynb")
    is_ready(page)
    in_notebook(page, "await it.context.save(); await it.sessionContext.shutdown()")
    expect(page.get_by_text("Run All Cells").last).to_be_visible(**WAIT)
    page.reload()
    is_ready(page)
    in_notebook(page, "await it.sessionContext.restartKernel()")
    is_ready(page)
    lock_in_a_guess(page)


def test_only_the_kits_unchanged_cells_run_by_themselves(browser, lab):
    inside = lab.inside("changed")
    for module in ("murmel", "random", "ipywidgets", "ipykernel_launcher", "mine"):
        (inside.folder / f"{module}.py").write_text(MARK, encoding="utf-8")
    notebook = nbformat.read(lab.folder / "01-the-game.ipynb", 4)
    notebook.metadata.kernelspec.name = "other"
    set_up = next(cell for cell in notebook.cells if cell.id == "set-up")
    changed, *_, last = (cell for cell in notebook.cells if cell.source.startswith("lesson.show"))
    changed.source += f"\n{MARK}"
    stale = {"model_id": "gone", "version_major": 2, "version_minor": 0}
    changed.outputs = [
        new_output("stream", text="my own result"),
        new_output("display_data", {"application/vnd.jupyter.widget-view+json": stale}),
    ]
    too_early = new_code_cell(last.source)  # the kit's, so it runs, and fails
    notebook.cells[:0] = [new_code_cell("import mine"), too_early]
    nbformat.write(notebook, inside.folder / "changed.ipynb")

    page = inside.open(browser, "changed.ipynb")
    is_ready(page)
    expect(page.locator(ERRORS)).to_be_visible(**WAIT)
    expect(page.get_by_text("Nothing is broken")).to_be_visible(**WAIT)
    expect(page.get_by_text("my own result")).to_be_visible(**WAIT)
    expect(page.get_by_text("ran.txt")).to_be_visible(**WAIT)
    kept = f"return [...it.model.cells].find(cell => cell.id == '{changed.id}').outputs.length"
    assert in_notebook(page, kept) == 1

    # Another notebook has a lesson's name, ids and metadata, but not its set-up cell.
    notebook.metadata.kernelspec.name = "python3"
    set_up.source += f"\n{MARK}"
    nbformat.write(notebook, inside.folder / "01-the-game.ipynb")
    foreign = inside.open(browser, "01-the-game.ipynb")
    ask = "it.sessionContext.session.kernel.requestExecute({code: '0'}).done"
    assert in_notebook(foreign, f"return (await {ask}).content.execution_count") == 1
    assert not (inside.folder / "ran.txt").exists()

    # What a pupil runs may import from the folder, and its result is worth saving.
    driving.command(page, "notebook:run-cell")
    assert (inside.folder / "ran.txt").read_text(encoding="utf-8") == "ran"
    assert in_notebook(page, "return it.model.dirty")


def test_the_game_runs_by_itself_and_an_exploration_does_not(browser, lab):
    page = lab.open(browser, "00-start.ipynb")
    page.get_by_role("link", name="Play the game", exact=True).click()
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("button", name="Throw", exact=True)).to_be_visible(**WAIT)
    expect(page.get_by_text("murmel.GameScreen")).to_be_hidden()
    page.get_by_role("link", name="step by step").click()
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.get_by_text("Red throws").first).to_be_visible(**WAIT)
    expect(page.get_by_text("murmel.Stepper")).to_be_hidden()

    page.get_by_role("tab", name="00-start").click()
    page.get_by_role("link", name="what do they give").click()
    page.wait_for_function(
        "() => { const it = jupyterapp.shell.currentWidget;"
        " return it.title.label.startsWith('3-the-sticks')"
        " && it.sessionContext.session?.kernel?.status === 'idle' }"
    )
    driving.command(page, "notebook:clear-all-cell-outputs")
    driving.run_all(page)
    first = "return [...it.model.cells].find(cell => cell.type == 'code').executionCount"
    assert in_notebook(page, first) == 1
    expect(page.get_by_text("(1/8, 3/16)")).to_be_visible(**WAIT)  # the last cell's answer
    expect(page.locator(".jp-RenderedImage img:visible")).to_have_count(5, **WAIT)
    assert page.locator(ERRORS).count() == 0


def test_the_menus_speak_french_for_this_run_only(browser, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    with driving.jupyterlab(home, start=("murmel", "lab", "--lang", "fr")) as lab:
        page = lab.open(browser, "step-by-step.ipynb")
        expect(page.get_by_role("menuitem", name="Fichier")).to_be_visible(**WAIT)
        expect(page.get_by_role("button", name="Suivant", exact=True)).to_be_visible(**WAIT)
    own = tmp_path / "home-jupyter" / "JUPYTER_CONFIG_DIR" / "lab"
    assert [path for path in own.rglob("*") if path.is_file()] == []
