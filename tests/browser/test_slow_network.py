"""What a pupil enters before a press counts for that press, however late it all arrives."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, button, run_all
from tests.browser.test_served_class import joined
from tests.serve.room.serving import served_lazily, until

expect.set_options(timeout=PATIENCE * 1000)


def asking(page, name):
    """The innermost panels with such a button."""
    return page.locator(".murmel:not(:has(.murmel))", has=button(page, name))


@contextmanager
def stalled(page):
    """What the page sends to Python in this block arrives at its end, in order."""
    page.evaluate(
        """() => {
            const send = WebSocket.prototype.send, late = [];
            WebSocket.prototype.send = function (data) { late.push([this, data]) };
            window.goOn = () => {
                WebSocket.prototype.send = send;
                for (const [socket, data] of late) socket.send(data);
            };
        }"""
    )
    yield
    page.evaluate("goOn()")


@pytest.fixture
def notebook(browser, lab, request):
    """Runs these cells in a folder of their own."""
    pages = []

    def run(*cells):
        own = lab.inside(re.sub(r"\W", "", request.node.name))
        name = own.write("slow.ipynb", "import murmel; lesson = murmel.lesson(1)", *cells)
        pages.append(page := own.open(browser, name, viewport={"width": 1366, "height": 3000}))
        run_all(page)
        expect(page.locator(".jp-OutputArea:has(.murmel[lang])")).to_have_count(len(cells))
        expect(page.locator(".murmel:not([lang])")).to_have_count(0)
        return page

    yield run
    for page in pages:
        page.context.close()


def test_no_press_overtakes_the_typing_in_a_notebook(notebook):
    page = notebook(*(f"lesson.show({x!r})" for x in ("skipped", "phase", "quickest", "hand-in")))
    number, choice = asking(page, "Lock in my guess").all()
    with stalled(page):
        number.get_by_role("textbox").press_sequentially("45")
        page.keyboard.press("Enter")
        choice.get_by_label("The harvest").click()
        choice.get_by_label("The race").click()
        button(choice, "Lock in my guess").click()
        choice.get_by_label("The trade").click()  # too late
        page.get_by_label("Your answer").press_sequentially("20")
        button(page, "Check").click()
        page.get_by_label("Your answer").fill("")
        page.get_by_label("Your answer").press_sequentially("16")
        button(page, "Check").click()
    expect(number).to_contain_text("45 — Your guess is locked in.")
    expect(choice).to_contain_text("The race — Your guess is locked in.")
    expect(choice.get_by_label("The race")).to_be_checked()
    expect(asking(page, "Check")).to_contain_text("Right!")
    expect(page.get_by_label("Your answer")).to_have_value("16")

    with page.expect_download() as download, stalled(page):
        page.get_by_label("Your name").last.press_sequentially("Owls")
        button(page, "Hand in").click()
    assert download.value.suggested_filename == "lesson-01-by-Owls.json"
    answers = json.loads(download.value.path().read_bytes())["answers"]
    typed = {name: [attempt["typed"] for attempt in tries] for name, tries in answers.items()}
    assert typed == {"skipped": ["45"], "phase": ["race"], "quickest": ["20", "16"]}


def test_no_press_overtakes_the_typing_in_a_served_class(browser, tmp_path):
    with served_lazily(tmp_path / "class") as room:
        page = joined(browser, room, "Foxes", "lesson-1")
        page.wait_for_function("!document.querySelector('.murmel:not([lang])')")
        guess = asking(page, "Lock in my guess").filter(has=page.get_by_role("textbox"))
        with stalled(page):
            guess.get_by_role("textbox").press_sequentially("45")
            button(guess, "Lock in my guess").click()
            expect(guess.get_by_role("alert")).to_contain_text("has not arrived yet")
        expect(guess).to_contain_text("45 — Your guess is locked in.")
        expect(guess.get_by_role("alert")).to_be_empty()

        # A served pad's taps take another way, and must count once.
        page.goto(f"{room.origin}/?view=tally")
        page.wait_for_function("document.querySelector('.murmel[lang] .murmel-pad-keys')")
        page.wait_for_function("!document.querySelector('.murmel:not([lang])')")
        page.get_by_label("We throw").dispatch_event("input")
        button(page, "3").click()
        with page.expect_download():
            button(page, "Download CSV").click()
        button(page, "5").click()
        page.get_by_text(re.compile(r"Last: .*5")).wait_for()
        assert until(lambda: room.stored("SELECT pips FROM throws")) == [(3,), (5,)]
        page.context.close()
