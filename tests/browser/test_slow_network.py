"""Python acts once on what the screen showed at a press, whatever the network does meanwhile."""

import json
import random
import re
import zlib
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, Lab, button, run_all
from tests.browser.test_served_class import joined
from tests.browser.wifi import WiFi
from tests.places import ROOT
from tests.serve.room.serving import served_lazily, until

expect.set_options(timeout=PATIENCE * 1000)

FORM = f"import sys; sys.path.append({str(ROOT)!r}); from tests.browser.form import Form\n"
WITH_FORM = FORM + "import murmel; murmel.ThrowTable = Form; import murmel.__main__"


def asking(page, name):
    """The innermost panels with such a button."""
    return page.locator(".murmel:not(:has(.murmel))", has=button(page, name))


def drawn(page):
    page.locator(".murmel[lang]").first.wait_for()
    expect(page.locator(".murmel:not([lang])")).to_have_count(0)
    return page


@contextmanager
def in_notebook(browser, lab, *cells):
    with closing(WiFi(urlsplit(lab.origin).port)) as wifi:
        far = Lab(lab.folder, wifi.origin, lab.token, lab.tree)
        name = far.write("slow.ipynb", *cells)
        page = far.open(browser, name, viewport={"width": 1366, "height": 3000})
        with closing(page.context):
            # JupyterLab's own dialog about a cut would take our keys, at a moment of its choice.
            page.evaluate("void (jupyterapp.serviceManager.connectionFailure.emit = () => {})")
            run_all(page)
            expect(page.locator(".jp-OutputArea:has(.murmel[lang])")).to_have_count(len(cells) - 1)
            yield drawn(page), wifi


@contextmanager
def in_class(browser, room, nickname, view):
    with closing(WiFi(room.port)) as wifi:
        page = joined(browser, SimpleNamespace(origin=wifi.origin, code=room.code), nickname, view)
        with closing(page.context):
            yield drawn(page), wifi


@pytest.fixture(scope="module")
def room(browser, tmp_path_factory):
    with served_lazily(tmp_path_factory.mktemp("slow") / "class", script=WITH_FORM) as running:
        running.open_pages()
        yield running


@pytest.fixture(params=["served", "lab"])
def form(browser, request):
    name = re.sub(r"\W", "", request.node.name)[-20:]
    if request.param == "lab":
        opened = in_notebook(browser, request.getfixturevalue("lab").inside(name), FORM, "Form()")
    else:
        opened = in_class(browser, request.getfixturevalue("room"), name, "table")
    with opened as both:
        yield both


def has_done(page, acts):
    expect(page.locator(".acts")).to_have_text(json.dumps(acts))


def fill_in(page, n):
    """Change each control more than once, and give what they then show."""
    for label, text in (("Line", f"{n}45"), ("Lines", f"{n} is\nso")):
        page.get_by_label(label, exact=True).fill("")
        page.keyboard.type(text)
    animal, letter = ["bee", "cat"][n % 2], "bc"[n % 2]
    for choice in ("ant", animal):
        page.get_by_label(choice, exact=True).click()
    for choice in ("a", letter):
        page.get_by_label("Letter").select_option(choice)
    for _step in range(3):
        page.get_by_role("slider").press("ArrowRight")
    page.get_by_role("spinbutton").fill(f"{n}20")
    return [f"{n}45", f"{n} is\nso", animal, letter, 3 * n, 100 * n + 20]


def test_each_press_counts_once_with_all_that_was_entered_before_it(form):
    (page, wifi), acts = form, []
    line = page.get_by_label("Line", exact=True)

    def work():
        acts.append(shown := fill_in(page, len(acts) // 2 + 1))
        button(page, "Go").dispatch_event("click")  # as in Safari, the number keeps the focus
        line.fill("2")
        page.keyboard.type("0\n")
        acts.append(["20", *shown[1:]])
        page.keyboard.type("77")  # too late for that press

    def check():
        has_done(page, acts)
        expect(line).to_have_value("2077")

    page.evaluate("window.isFirstLoad = true")
    wifi.lag = 0.4
    work()
    check()
    wifi.lag = 0
    with wifi.losing("up"):
        work()
        expect(page.get_by_text("has not arrived yet")).to_be_visible()
    check()
    with wifi.losing("down"):  # Python has done it all, and the page cannot know
        work()
        page.wait_for_timeout(500)
    check()
    with wifi.cut():
        work()
    check()
    wifi.lag = 0.2
    with wifi.losing("down"):
        work()
    page.wait_for_timeout(1500)
    with wifi.cut():  # while it recovers
        pass
    check()

    button(page, "Go").click()
    has_done(page, [*acts, ["2077", *acts[-1][1:]]])
    expect(page.get_by_text("has not arrived yet")).to_be_hidden()
    assert page.evaluate("window.isFirstLoad")


def test_an_upload_arrives_whole_or_is_refused_and_the_button_goes_on(form, tmp_path):
    (page, wifi), acts = form, []

    def upload(*sizes):
        files = {f"{n}.json": random.Random(n).randbytes(size) for n, size in enumerate(sizes)}
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        with page.expect_file_chooser() as choosing:
            button(page, "Upload").click()
        choosing.value.set_files([tmp_path / name for name in files])
        return {name: zlib.crc32(content) for name, content in files.items()}

    for sizes in ([11_000_000], [0, *[400_000] * 30], [5], [5]):
        acts.append(upload(*sizes))
        has_done(page, acts)
    upload(30_000_000, 20_000_001)
    expect(page.locator(".murmel-error")).to_contain_text("50 MB, and this has 51 MB")
    with wifi.losing("down"):
        acts.append(upload(2_500_000))
        page.wait_for_timeout(500)
    has_done(page, acts)
    expect(page.locator(".murmel-error")).to_be_hidden()


def test_a_notebooks_answers_are_stored_as_they_were_meant(browser, lab):
    shown = (f"lesson.show({x!r})" for x in ("skipped", "phase", "quickest", "hand-in"))
    cells = "import murmel; lesson = murmel.lesson(1)", *shown
    with in_notebook(browser, lab.inside("answers"), *cells) as (page, wifi):
        number, choice = asking(page, "Lock in my guess").all()
        with wifi.losing("up", "down"):
            number.get_by_role("textbox").press_sequentially("45\n")
            choice.get_by_label("The harvest").click()
            choice.get_by_label("The race").click()
            button(choice, "Lock in my guess").click()
            choice.get_by_label("The trade").click()  # too late
            for typed in ("20", "16"):
                page.get_by_label("Your answer").fill("")
                page.keyboard.type(typed)
                button(page, "Check").click()
        expect(number).to_contain_text("45 — Your guess is locked in.")
        expect(choice).to_contain_text("The race — Your guess is locked in.")
        expect(choice.get_by_label("The race")).to_be_checked()
        expect(asking(page, "Check")).to_contain_text("Right!")

        wifi.lag = 0.4
        with page.expect_download() as download:
            page.get_by_label("Your name").last.press_sequentially("Owls")
            button(page, "Hand in").click()
        assert download.value.suggested_filename == "lesson-01-by-Owls.json"
        answers = json.loads(download.value.path().read_bytes())["answers"]
    typed = {name: [attempt["typed"] for attempt in tries] for name, tries in answers.items()}
    assert typed == {"skipped": ["45"], "phase": ["race"], "quickest": ["20", "16"]}


def test_a_served_pads_guess_and_taps_count_once_after_a_cut(browser, room):
    with in_class(browser, room, "Pad", "tally") as (page, wifi):
        with wifi.losing("down"):
            for guess in "24":
                page.get_by_label("Your guess").select_option(label=guess)
            button(page, "Lock in my guess").click()
            button(page, "3").click()
        expect(page.get_by_text("Your guess is locked in")).to_be_visible()
        expect(page.get_by_label("Your guess")).to_have_value("4")
        button(page, "5").click()
        page.get_by_text("Last: 3, 5").wait_for()
        assert room.stored("SELECT pips FROM throws") == [(3,), (5,)]


def lesson_fields(page):
    """Of lesson 1: a guess, two answers, an essay and an option."""
    answers = asking(page, "Check").get_by_role("textbox")
    guess = asking(page, "Lock in my guess").get_by_role("textbox")
    return guess, answers.first, answers.last, page.locator("textarea"), page.get_by_label(POSSIBLE)


POSSIBLE = "possible, but not certain"


def test_text_and_place_come_back_after_the_server_was_down(browser, tmp_path):
    with served_lazily(tmp_path / "class") as room:
        page = drawn(joined(browser, room, "Foxes", "lesson-1"))
        guess, _first, last, essay, option = lesson_fields(page)
        essay.fill("One game")
        until(lambda: "One game" in str(room.stored("SELECT * FROM answers")))
        room.process.kill()
    page.get_by_text("has lost touch").wait_for()
    guess.press_sequentially("45")
    option.click()
    last.press_sequentially("16")
    essay.press("End")
    page.keyboard.type(" is too few")
    height = essay.bounding_box()["y"]
    assert page.evaluate("scrollY") > 2000

    def is_back():
        for field, text in ((guess, "45"), (last, "16"), (essay, "One game is too few")):
            expect(field).to_have_value(text)
        expect(option).to_be_checked()
        until(lambda: abs(essay.bounding_box()["y"] - height) < 60)  # "Read as" comes above it

    with closing(page.context), served_lazily(tmp_path / "class", port=room.port) as room:
        page.get_by_text("has lost touch").wait_for(state="hidden")
        drawn(page)
        is_back()
        until(lambda: "is too few" in str(room.stored("SELECT * FROM answers")))
        page.reload()
        is_back()


def test_kept_text_is_for_its_own_group_and_yields_to_newer_answers(browser, room):
    with in_class(browser, room, "Owls", "lesson-1") as (page, wifi):
        guess, first, last, essay, _option = lesson_fields(page)
        address, owls = page.url, page.context.cookies()
        with wifi.losing("up"):
            for field in (guess, first, last, essay):
                field.fill("7")
            page.goto("about:blank")

        other = drawn(joined(browser, room, "Hares", "lesson-1"))
        page.context.add_cookies(other.context.cookies())  # the tablet changes hands
        page.goto(address)
        expect(drawn(page).get_by_text("Group: Hares")).to_be_visible()
        page.wait_for_timeout(2000)
        assert [field.input_value() for field in (guess, first, last, essay)] == [""] * 4

        other.context.add_cookies(owls)  # and the Owls go on at another
        other.reload()
        for field, text in zip(lesson_fields(drawn(other)), ("45", "6"), strict=False):
            field.press_sequentially(text + "\n")
        other.get_by_text("Right!").wait_for()
        other.context.close()

        page.context.add_cookies(owls)
        page.reload()
        for field, text in ((essay, "7"), (last, "7"), (first, "6"), (guess, "45")):
            expect(field).to_have_value(text)
