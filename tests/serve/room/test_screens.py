"""Pages that share one process, beside one that misbehaves."""

import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import comm
import pytest

from murmel.cli import main
from murmel.serve.room.group_pages import GroupLesson, GroupPad
from murmel.serve.room.screens import Comm, PageScreen
from murmel.serve.room.teacher import TeacherView
from tests.serve.room.serving import Browser, served, until

pytestmark = pytest.mark.xdist_group("screens")  # they share one server

# Adds a page whose buttons go wrong, or are busy until the test lets them go on.
MISBEHAVING = """
import sys, pathlib, ipywidgets as w
from murmel.cli import main
from murmel.serve.room import menu
from murmel.widgets.panel import Panel
folder = pathlib.Path(sys.argv[2])
def be_busy(_button):
    (folder / "busy").touch()
    while not (folder / "enough").exists():
        sum(range(1000))
def page():
    actions = {"Busy": be_busy, "Fault": lambda _b: 1 / 0, "Exit": lambda _b: sys.exit()}
    buttons = [w.Button(description=label) for label in actions]
    for button in buttons:
        button.on_click(actions[button.description])
    panel = Panel()
    panel._lay_out(*buttons, panel._button("Open", (folder / "secret").read_bytes))
    return panel
def views(own, ours=menu.pupils_views):
    broken = menu.MenuItem("Broken", lambda: 1 / 0)
    return ours(own) | {"odd": menu.MenuItem("Odd", page), "broken": broken}
menu.pupils_views = views
sys.exit(main())
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("screens")
    assert main(["new-lesson", str(folder / "mine.ipynb"), "--from=6"]) == 0
    lesson = f"--lesson={folder / 'mine.ipynb'}"
    with served(folder / "class", lesson, start=("-c", MISBEHAVING)) as running:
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


def test_too_many_wrong_codes_are_explained(server):
    inside = server.pupil()
    replies = [Browser(server.port).get("/?token=wrong") for _try in range(40)]
    assert [reply.status for reply in replies[:10]] == [403] * 10
    assert any(x.status == 429 and "Wait a few seconds" in x.text for x in replies[10:])
    assert inside.get("/group").status == 200


def test_a_closed_page_frees_its_widgets(room, monkeypatch):
    monkeypatch.setattr(comm, "create_comm", Comm)
    foxes, views = room.file.join("Foxes"), room.views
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
