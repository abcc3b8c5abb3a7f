"""Pages that share one process, beside one that misbehaves."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import ipywidgets as widgets
import pytest

from murmel.cli import main
from murmel.serve.room.group_pages import GroupLesson, GroupPad
from murmel.serve.room.screens import PageScreen, take_over_widgets
from murmel.serve.room.teacher import TeacherView
from tests.serve.room.groups import group_of
from tests.serve.room.serving import Browser, served, until

pytestmark = pytest.mark.xdist_group("screens")  # they share one server

# Adds a page whose buttons go wrong, or are busy until the test lets them go on.
MISBEHAVING = """
import gc, sys, pathlib, time, ipywidgets as w
from murmel.cli import main
from murmel.serve.room import menu
from murmel.widgets.long_job import LongJob
from murmel.widgets.panel import Panel, set_visible
folder = pathlib.Path(sys.argv[2])
def be_busy(_button):
    (folder / "busy").touch()
    while not (folder / "enough").exists():
        sum(range(1000))
def steps(divisor):
    while not (folder / "go on").exists():
        time.sleep(0.01)
        yield 0
    yield 100 // divisor
def page():
    actions = {"Busy": be_busy, "Fault": lambda _b: 1 / 0, "Exit": lambda _b: sys.exit()}
    actions["Hide"] = lambda button: set_visible(button, False)
    buttons = [w.Button(description=label) for label in actions]
    for button in buttons:
        button.on_click(actions[button.description])
    panel = Panel()
    job, finish = LongJob(panel._wiring), lambda: panel._say("Finished")
    buttons += [
        panel._button("Long", lambda: job.start(steps(1), 100, finish)),
        panel._button("Long and wrong", lambda: job.start(steps(0), 100, finish)),
        panel._button("Collector", lambda: panel._say(f"Collects: {gc.isenabled()}")),
        panel._button("Short", lambda: job.start(iter([1]), 1, finish)),
    ]
    panel._lay_out(*buttons, job.view, panel._button("Open", (folder / "secret").read_bytes))
    return panel
def held():
    while not (folder / "let in").exists():
        time.sleep(0.01)
    raise OSError
def views(*given, ours=menu.pupils_views):
    broken = menu.MenuItem("Broken", lambda: 1 / 0)
    odd = {"odd": menu.MenuItem("Odd", page), "held": menu.MenuItem("Held", held)}
    return ours(*given) | odd | {"broken": broken}
menu.pupils_views = views
sys.exit(main())
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screens")
    assert main(["new-lesson", str(folder / "mine.ipynb"), "--from=6"]) == 0
    lesson = f"--lesson={folder / 'mine.ipynb'}"
    with served(folder / "class", lesson, start=("-c", MISBEHAVING)) as running:
        running.open_pages()
        yield running


def test_a_job_that_never_rests_holds_up_no_other_page(server):
    busy, pad = server.pupil().open("/?view=odd"), server.pupil("Foxes").open("/?view=tally")
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(busy.press, "Busy")
        try:
            until((server.folder / "busy").exists)
            pad.browser.send_taps(pad.tap("3"))
            pad.wait_for("1 throw counted")
            server.pupil().open("/?view=sticks").press("100 throws")
            assert not job.done()
        finally:
            (server.folder / "enough").touch()
        job.result()


def test_one_pages_fault_ends_neither_another_nor_the_server(server):
    odd, other = server.pupil().open("/?view=odd"), server.pupil().open("/?view=game")
    odd.press("Fault")
    odd.press("Exit")
    assert "kernelId" not in odd.browser.get("/?view=broken").text
    odd.socket.send_binary(b"no message")
    other.press("Next")
    assert "Red throws" in other.text()
    assert "broken: ZeroDivisionError" in server.output()


def test_garbage_is_collected_again_after_a_rush_in_which_some_pages_failed(server):
    odd, pupils = server.pupil().open("/?view=odd"), [server.pupil() for _pupil in range(8)]
    with ThreadPoolExecutor(8) as threads:
        rush = [threads.submit(pupil.get, "/?view=held") for pupil in pupils]
        try:
            until(lambda: odd.press("Collector") or "Collects: False" in odd.text())
        finally:
            (server.folder / "let in").touch()
    assert not any("kernelId" in reply.result().text for reply in rush)
    until(lambda: odd.press("Collector") or "Collects: True" in odd.text())


def test_an_unforeseen_errors_cause_goes_to_the_teachers_window_alone(server):
    odd = server.pupil().open("/?view=odd")
    odd.press("Open")
    assert "That did not work" in odd.text() and "secret" not in odd.text()
    assert str(server.folder / "secret") in server.output()


def test_a_teachers_own_lesson_is_on_the_menu_and_keeps_its_own_answers(server):
    pupil = server.pupil("Owls")
    (address,) = {x for x in pupil.get("/group").text.split('"') if "view=own-" in x}
    lesson = pupil.open(address)
    lesson.set("Your answer", value="12.34%")
    lesson.press("Check")
    assert "12.34%" in pupil.open(address).text()
    assert "12.34%" not in pupil.open("/?view=lesson-6").text()
    teacher = server.teacher()
    teacher.press("Answers")
    assert "✗1" in teacher.text()


def test_a_layout_reaches_the_browser_when_it_is_first_used_and_no_other_page(server):
    ours, theirs = (server.pupil().open("/?view=odd") for _pupil in "ab")
    ours.press("Hide")
    layout = ours.widgets[ours.find("Hide")]["layout"].removeprefix("IPY_MODEL_")
    assert ours.widgets[layout]["display"] == "none"
    theirs.refresh()
    assert "layout" not in theirs.widgets[theirs.find("Hide")]
    assert not ours.widgets.keys() & theirs.widgets.keys()


def test_long_jobs_are_done_in_turn_and_each_pupil_sees_their_place(server):
    pages = [server.pupil().open("/?view=odd") for _pupil in range(5)]
    first, stops, leaves, fails, last = pages

    def has_place(page, place):
        page.wait_for(f'"Your place in the queue: {place}"')

    for place, page in enumerate(pages):
        page.press("Long and wrong" if page is fails else "Long")
        has_place(page, place) if place else page.wait_for("0 of 100")
    passing = server.pupil().open("/?view=odd")
    passing.press("Short")
    passing.wait_for("Finished")
    stops.press("Stop")
    stops.wait_for("Stopped.")
    has_place(last, 3)
    leaves.leave()
    has_place(last, 2)
    has_place(fails, 1)
    assert "Finished" not in first.text() + last.text() and "of 100" not in last.text()
    (server.folder / "go on").touch()
    last.wait_for("Finished")
    first.wait_for("Finished")
    fails.wait_for("That did not work")


def test_too_many_wrong_codes_are_explained(server):
    inside = server.pupil()
    replies = [Browser(server.port).get("/?token=wrong") for _try in range(40)]
    assert [reply.status for reply in replies[:10]] == [403] * 10
    assert any(x.status == 429 and "Wait a few seconds" in x.text for x in replies[10:])
    assert inside.get("/group").status == 200


@pytest.fixture
def on_pages(monkeypatch):
    monkeypatch.setattr(widgets.Widget, "open", widgets.Widget.open)  # so that it comes back
    take_over_widgets()


def test_a_page_has_the_state_that_ipywidgets_would_send_but_for_what_is_untouched(room, on_pages):
    """If this or the next fails after an upgrade of ipywidgets or traitlets, adapt `Comm`."""
    foxes, screens = group_of(room.file, "Foxes"), []

    async def show():
        screens.append(screen := PageScreen("any"))
        await screen.show(lambda: GroupLesson(room, foxes, room.views["lesson-4"].lesson))
        await screen.do("compare", compare)

    def compare():
        for name, model in screens[0].states().items():
            ours, widget = model["state"], screens[0].comms[name].widget
            theirs = widget.get_state()
            assert ours.items() <= theirs.items()
            for left_out in theirs.keys() - ours.keys():
                value = getattr(widget, left_out)
                assert value in (None, ()) or value.get_state() == type(value)().get_state()
        assert len(screens[0].comms) > 300

    asyncio.run(show())


def test_a_closed_page_frees_its_widgets(room, on_pages):
    foxes, views = group_of(room.file, "Foxes"), room.views
    pages = [views["game"].make, views["sticks"].make, lambda: GroupPad(room, foxes)]
    pages += [lambda: TeacherView(room), lambda: GroupLesson(room, foxes, views["lesson-4"].lesson)]

    async def open_and_close(make):
        screen = PageScreen("any")
        await screen.show(make)
        made = [weakref.ref(line.widget) for line in screen.comms.values()]
        await screen.close()
        return made

    for make in pages:
        made = asyncio.run(open_and_close(make))
        gc.collect()
        assert len(made) > 20 and [widget() for widget in made if widget()] == []
