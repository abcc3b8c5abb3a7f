"""The static site in Chromium, on loopback, with every other request refused."""

import base64
import contextlib
import doctest
import hashlib
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import time
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION
from packaging.requirements import Requirement
from PIL import Image
from playwright.sync_api import expect

import murmel
from murmel.cli import main
from murmel.course.answers import read_paper
from murmel.course.source import lesson_paths, source_of
from murmel.draw.narration import narrate
from murmel.serve.site.python import COMPILED, RUNTIME
from murmel.text import _
from tests.browser.driving import PATIENCE, button, command, free_port, new_page, server
from tests.browser.fetching import fetch, npm_package
from tests.course.authoring import edit, write
from tests.places import ROOT
from tests.serve.site.building import french_site

expect.set_options(timeout=PATIENCE * 1000)

#: The public names whose examples need none of matplotlib, pandas and SciPy.
NUMPY_ALONE = [
    *("new_game", "State", "Choice", "Game", "load_game", "replay", "board_graph", "phase_graph"),
    *("Edition", "Face", "load_edition", "save_edition", "read_throws", "UnclearColumns"),
    *("Distribution", "distribution", "event", "ThrowEvent", "two_way_table", "wand_wait"),
    *("turn_length", "Chain", "lap_length", "race_chances", "TooManyPositions", "AnswerStore"),
    *("urn", "binomial", "normal", "interval"),
]


def murmel_site(*words, folder):
    line = [sys.executable, "-m", "murmel", "site", *map(str, words)]
    return subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")


def pip_download(line):
    return [sys.executable, "-m", "pip", "download", *shlex.split(line.split("pip download")[1])]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return npm_package(f"pyodide@{PYODIDE_VERSION}", tmp_path_factory.mktemp("npm"))


@pytest.fixture(scope="module")
def host(browser, package, tmp_path_factory):
    """A folder with a self-contained site in "offline", with NumPy but no other library.

    Its wheels are fetched as the command itself advises, and as the manual says.
    """
    folder = tmp_path_factory.mktemp("host")
    advice = murmel_site("offline", "--pyodide", package, folder=folder).stderr.splitlines()[-1]
    fetch(pip_download(advice), folder)
    manual = (ROOT / "docs/serving.md").read_text("utf-8")
    fetch(pip_download(re.search(r"pip download .* numpy", manual)[0]), folder)
    built = murmel_site("offline", "--pyodide", package, "--wheels", "wheels", folder=folder)
    assert built.returncode == 0, built.stderr
    assert "lacks matplotlib, pandas and scipy" in built.stdout
    return folder


@contextlib.contextmanager
def visiting(browser, host):
    port = free_port()
    line = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"]
    with server(line, port, host / "log.txt", cwd=host):
        origin = f"http://127.0.0.1:{port}"
        page = new_page(browser, origin, base_url=origin)
        page.set_default_timeout(3 * PATIENCE * 1000)  # Python is slow to start in a browser
        try:
            yield page
        finally:
            page.context.close()


def open_lesson_one(page, site):
    page.goto(f"/{site}/")
    page.get_by_role("link", name=source_of(1).title).click()
    wait_for_python(page)


def wait_for_python(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )


def run_cells(page, *endings):
    """Run the lesson's own cells, one by one. Run All would stop at a chart: none can be drawn."""
    for ending in endings:
        page.evaluate(
            """ending => {
                const notebook = window.jupyterapp.shell.currentWidget.content;
                const place = notebook.widgets.findIndex(
                    cell => cell.model.sharedModel.source.endsWith(ending));
                if (place < 0) throw new Error(`no cell ends with ${ending}`);
                notebook.activeCellIndex = place;
                return notebook.scrollToItem(place, "start");
            }""",
            ending,
        )
        command(page, "notebook:run-cell")
        assert page.locator(".jp-OutputArea [data-mime-type$='stderr']").all_inner_texts() == []


def add_cell(page, code):
    command(page, "notebook:insert-cell-below")
    command(page, "notebook:replace-selection", text=code)
    run_cells(page, code)


def play_to_the_end(page, leap):
    for _phase in murmel.Phase:  # a click too many does no harm
        button(page, leap).dispatch_event("click")
    expect(page.locator("[data-lit]")).to_have_attribute("data-lit", "over")


def stand_in_for_the_cdn(page, pyodide, cdn):
    """Serve this Pyodide at the CDN's address. Gives the names of the files that are asked for."""
    shutil.copytree(pyodide, cdn)
    lock = json.loads((cdn / "pyodide-lock.json").read_bytes())
    for name in COMPILED:  # empty wheels: they only show that the site asks for these
        file = f"{name}-0-py3-none-any.whl"
        with zipfile.ZipFile(cdn / file, "w") as wheel:
            wheel.writestr(f"{name}-0.dist-info/METADATA", f"Name: {name}\nVersion: 0\n")
        digest = hashlib.sha256((cdn / file).read_bytes()).hexdigest()
        own = {"name": name, "file_name": file, "imports": [], "sha256": digest}
        lock["packages"][name] = lock["packages"]["micropip"] | own
    (cdn / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    asked = set()

    def answer(route):
        asked.add(name := route.request.url.rpartition("/")[2])
        kind = {".mjs": "text/javascript", ".wasm": "application/wasm"}.get(Path(name).suffix)
        route.fulfill(
            path=cdn / name, content_type=kind, headers={"Access-Control-Allow-Origin": "*"}
        )

    page.context.route(f"{PYODIDE_CDN_URL}/*", answer)
    return asked


def test_lesson_one_in_the_usual_site_even_without_numpy(browser, host, tmp_path_factory, tmp_path):
    site = french_site(tmp_path_factory.getbasetemp())[0]
    set_up = 'lesson = murmel.lesson(1, lang="en")'
    with visiting(browser, site.parent) as page:
        asked = stand_in_for_the_cdn(page, host / "offline/static/pyodide", tmp_path / "cdn")
        murmel.set_language("fr")
        open_lesson_one(page, site.name)
        assert page.locator(".jp-MarkdownCell img").first.evaluate("i => i.naturalWidth") > 0
        add_cell(page, f"import murmel; {set_up}")
        run_cells(page, 'show("skipped")')
        page.get_by_label("Your guess").fill("37")
        button(page, "Lock in my guess").click()
        expect(page.get_by_text("37 — Your guess is locked in.")).to_be_visible()

        run_cells(page, 'show("game")')
        expect(page.locator(".murmel-narration")).to_contain_text("Red starts.")
        button(page, "Next").click()
        expect(page.locator(".murmel-narration")).to_contain_text("Red throws")

        page.goto(f"/{site.name}/lab/index.html?path={source_of(1).path.name}")  # a new Python
        wait_for_python(page)
        # Before any set-up, so the language is the site's. The seed plays as it does here.
        add_cell(page, "import murmel; murmel.Stepper(3)")
        play_to_the_end(page, _("Next phase"))
        last = narrate(murmel.Game(3).play().events[-1])
        expect(page.locator(".murmel-narration")).to_have_text(last)

        add_cell(page, f"{set_up}  # again")
        run_cells(page, 'show("hand-in")')
        button(page, "This is mine: go on").click()
        expect(page.get_by_text("Not answered yet: Guess A, Question 1")).to_be_visible()
        page.get_by_label("Your name").fill("Pupil")
        with page.expect_download() as download:
            button(page, "Hand in").click()
        paper = read_paper(Path(download.value.path()).read_bytes(), "download")
        assert [attempt.typed for attempt in paper.answers["skipped"]] == ["37"]
        assert set(COMPILED) <= {name.partition("-")[0] for name in asked}
        assert [url for url in page.outside if not url.startswith(PYODIDE_CDN_URL)] == []


def png(width):
    picture = io.BytesIO()
    Image.new("RGB", (width, 40), "teal").save(picture, "PNG")
    return picture.getvalue()


def write_homework():
    """The nine exercises, with a picture of each kind. A teacher's is known by its width."""
    assert main(["new-lesson", "devoir à faire.ipynb", "--from", "exercises"]) == 0
    Path("linked.png").write_bytes(png(71))
    notebook = nbformat.read("devoir à faire.ipynb", 4)
    title, bag = (next(c for c in notebook.cells if c.id == id_) for id_ in ("title", "ask-bag"))
    title.source += "\n\n![Linked](linked.png) ![Sticks](pictures/sticks.svg)"
    bag.source = bag.source.replace("both are red?", "both are red? ![Dropped](attachment:a.png)")
    bag.attachments = {"a.png": {"image/png": base64.b64encode(png(73)).decode()}}
    nbformat.write(notebook, "devoir à faire.ipynb")
    return "devoir à faire.ipynb"


def answer(page, number, typed):
    page.get_by_label("Your answer", exact=True).nth(number).fill(typed)
    button(page, "Check").nth(number).click()


def go_on(page):
    button(page, "Hand in").wait_for()
    button(page, "This is mine: go on").click()
    expect(page.get_by_label("Your name").first).to_have_value("Zoé")


def test_homework_from_the_link_to_the_teachers_table_and_on_to_next_week(
    browser, host, package, tmp_path, monkeypatch, capsys
):
    """On a Python that has not even NumPy."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(host / "wheels", "wheels", ignore=shutil.ignore_patterns("numpy*"))

    def build(*lessons):
        words = [f"--lesson={lesson}" for lesson in lessons]
        assert main(["site", "public", f"--pyodide={package}", "--wheels=wheels", *words]) == 0
        return [f"/public{link}" for link in re.findall(r"/lab/\S+", capsys.readouterr().out)]

    lesson = write_homework()
    (link,) = build(lesson)
    for path in Path("public").rglob("*"):  # a browser trusts its cache the longer, the older
        os.utime(path, (time.time() - 1e6,) * 2)
    with visiting(browser, tmp_path) as page:
        page.goto(link)
        button(page, "Hand in").wait_for()
        expect(page.locator(".jp-FileBrowser")).to_be_hidden()
        for words, width in {"Linked": 71, "Dropped": 73}.items():
            expect(page.get_by_alt_text(words)).to_have_js_property("naturalWidth", width)
        for words in ("Sticks", "Tree diagram. Red (4/10) → Red (x)", "Chess and Choir: x"):
            assert page.get_by_alt_text(words).evaluate("image => image.naturalWidth") > 200
        expect(page.get_by_role("row", name="Under 14 30 x 90")).to_be_visible()
        expect(page.get_by_role("img", name="P(X ≥ 4)")).to_be_visible()
        expect(page.locator(".jp-MarkdownCell mjx-container").first).to_be_visible()

        page.get_by_label("Your name").first.fill("Zoé")
        answer(page, 0, "4/10")
        expect(page.get_by_text("The first marble is not put back.")).to_be_visible()
        answer(page, 0, "3/9")
        expect(page.get_by_text("3 of the 9 marbles that are left are red")).to_be_visible()
        wait_for_python(page)
        command(page, "docmanager:save")  # from now on, the browser has a copy of its own
        page.reload()
        go_on(page)
        expect(page.get_by_text("3 of the 9 marbles that are left are red")).to_be_visible()
        answer(page, 1, "4/10 * 3/9")
        expect(page.locator(".murmel-right")).to_have_count(2)
        with page.expect_download() as download:
            button(page, "Hand in").click()
        download.value.save_as(tmp_path / "handed-in" / download.value.suggested_filename)
        assert main(["answers", "handed-in", "--lesson", lesson]) == 0
        assert re.search(r"Zoé .*\b3\b", capsys.readouterr().out)  # 1 point and 2

        edit("A school asks", "A college asks", lesson)
        code = ">def double(x):\n    return 0\n\n\nlesson.show('double', double)"
        asked = "### Question: double\n\nDouble it.\n\n"
        asked += "- Test: `lambda f: None if f(3) == 6 else 'else'`"
        changed, second = build(lesson, write("# Second week", asked, code, id="second"))
        assert changed == link
        page.goto(link)
        go_on(page)
        expect(page.locator("p", has_text="A college asks")).to_be_visible()
        expect(page.locator(".murmel-right")).to_have_count(2)

        page.goto("/public/")
        page.get_by_role("link", name="Second week").click()
        button(page, "Hand in").wait_for()
        assert page.locator(".jp-NotebookPanel").count() == 1
        page.get_by_text("return 0").click()
        page.keyboard.press("End")
        page.keyboard.type(" + 2 * x")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".murmel-right")).to_be_visible()
        command(page, "docmanager:save")

        edit("Double it.", "Double any number.")
        assert build("mine.ipynb") == [second, link]
        page.goto(second)
        expect(page.locator("p", has_text="Double any number.")).to_be_visible()
        button(page, "Hand in").wait_for()
        command(page, "filebrowser:toggle-main")
        page.get_by_text("mine-pupil-earlier").dblclick()
        expect(page.get_by_text("return 0 + 2 * x").last).to_be_visible()
        assert page.outside == []


@pytest.fixture(scope="module")
def with_numpy(browser, host):
    """A running notebook in the self-contained site."""
    with visiting(browser, host) as page:
        open_lesson_one(page, "offline")
        yield page
        assert page.outside == []


def output_of(page, code):
    """Run a new cell. It may say that numba is missing, but must not warn of anything else."""
    command(page, "notebook:insert-cell-below")
    command(page, "notebook:replace-selection", text=code)
    command(page, "notebook:run-cell")
    outputs = page.evaluate("jupyterapp.shell.currentWidget.content.activeCell.model.toJSON()")
    said = {"stdout": "", "stderr": ""}
    for output in outputs["outputs"]:
        assert output["output_type"] != "error", "\n".join(output["traceback"])
        if output["output_type"] == "stream":
            said[output["name"]] += "".join(output["text"])
    warnings = [line for line in said["stderr"].splitlines() if line.strip()]  # or a wiped bar
    assert [line for line in warnings if "numba" not in line] == []
    return said["stdout"]


def examples_hold(page, text):
    """The examples run in the browser, whose Python has 32 bits, no threads and no processes."""
    code = (
        "import doctest; print(*doctest.DocTestRunner(optionflags=doctest.ELLIPSIS"
        " | doctest.NORMALIZE_WHITESPACE).run("
        f"doctest.DocTestParser().get_doctest({text!r}, {{}}, 'examples', None, 0)))"
    )
    count = len(doctest.DocTestParser().get_examples(text))
    assert count and output_of(page, code) == f"0 {count}\n"


def test_the_docstrings_examples_hold_with_numpy_alone(with_numpy):
    for name in NUMPY_ALONE:
        examples_hold(with_numpy, getattr(murmel, name).__doc__)


def test_an_experiment_runs_up_to_its_chart(with_numpy):
    made = "murmel.Experiment(murmel.Distribution.of(range(1, 7)), 3, max, seed=1)"
    output_of(with_numpy, f"import murmel; (best := {made})")
    button(with_numpy, "200 tries").click()
    expect(with_numpy.locator(".murmel-tries li").first).to_contain_text("→")
    expect(with_numpy.get_by_text("This needs matplotlib")).to_be_visible()
    here = eval(made)
    here.run(200)
    assert output_of(with_numpy, "print(best.seen, best.exact)") == f"{here.seen} {here.exact}\n"


def test_the_hidden_button_for_the_next_pupil_appears_once_there_is_work(with_numpy):
    shown = "display((mine := murmel.lesson(3)).show('name'), mine.show('due'))"
    output_of(with_numpy, f"import murmel; {shown}")
    cell = with_numpy.locator(".jp-Cell.jp-mod-active")
    (option := cell.get_by_role("radio").first).check()
    button(cell, "I am somebody else").click()
    expect(option).not_to_be_checked()


def test_the_pure_packages_work_in_the_browser(with_numpy):
    code = "import bs4, joblib, openpyxl; print(bs4.UnicodeDammit(b'caf\\xc3\\xa9').unicode_markup)"
    assert output_of(with_numpy, code) == "café\n"


def test_known_chances_and_seeded_results_hold_with_numpy_alone(with_numpy):
    examples_hold(with_numpy, Path(__file__).with_name("numpy_alone.txt").read_text("utf-8"))


def test_a_lessons_cell_fails_only_for_a_library_that_the_site_lacks(with_numpy):
    script = """
import contextlib, io, json
from murmel.course.copies import lesson_copy
from murmel.course.source import lesson_paths, source_of
lacking, shown = set(), {}
for lesson in lesson_paths():
    names, shown[lesson] = {}, []
    for cell in lesson_copy(source_of(lesson), teacher=False)["cells"]:
        if cell["cell_type"] == "code":
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(cell["source"], names)
                shown[lesson].append(cell["source"])
            except ModuleNotFoundError as error:
                lacking.add(error.name)
print(json.dumps([sorted(lacking), shown]))
"""
    lacking, shown = json.loads(output_of(with_numpy, f"exec({script!r}, {{}})"))
    assert set(lacking) <= {"matplotlib", "pandas", "scipy"}
    for lesson in lesson_paths():
        cells = "\n".join(shown[str(lesson)])
        assert [name for name in source_of(lesson).cards if f'show("{name}"' not in cells] == []


@pytest.mark.xdist_group("browser")  # which has fetched the package
def test_pyodides_runtime_is_the_files_that_we_copy(package):
    with tarfile.open(package) as archive:
        assert {f"package/{name}" for name in RUNTIME} <= set(archive.getnames())


@pytest.mark.xdist_group("browser")
def test_pyodide_meets_our_lower_bounds(package):
    with tarfile.open(package) as archive:
        packages = json.load(archive.extractfile("package/pyodide-lock.json"))["packages"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    bounds = {r.name: r.specifier for r in map(Requirement, project["project"]["dependencies"])}
    assert [name for name in COMPILED if packages[name]["version"] not in bounds[name]] == []


def test_play_on_the_start_page_opens_the_game_with_nothing_to_run(browser, host):
    with visiting(browser, host) as page:
        page.goto("/offline/")
        page.get_by_role("link", name="Play the game", exact=True).click()
        button(page, "Start the game").click()
        button(page, "Throw").click()
        expect(page.get_by_text("murmel.GameScreen")).to_be_hidden()
        assert page.outside == []
