"""Tablets that change hands, in a served class."""

import time

from playwright.sync_api import expect

from tests.browser import driving
from tests.browser.driving import button
from tests.serve.room.serving import served_lazily

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True}
NEXT_DAY = """
from murmel.serve.room import class_file, holders, room
class_file.today = holders.today = room.today = lambda: "2099-01-01"
import murmel.__main__
"""


def join(page, nickname):
    page.get_by_label("Nickname").fill(nickname)
    button(page, "Join").click()


def answer_late(route):
    """The form hears that it has joined before its own request comes back."""
    reply = route.fetch(max_redirects=0)
    time.sleep(3)
    route.fulfill(response=reply)


def test_a_group_or_the_teacher_says_yes_and_next_day_each_tablet_asks_again(browser, tmp_path):
    expect.set_options(timeout=driving.PATIENCE * 1000)
    with served_lazily(tmp_path / "class") as room:
        first, second = (driving.new_page(browser, room.origin, **PHONE) for _n in range(2))
        for page in (first, second):
            page.goto(f"{room.link}&view=tally")
        first.get_by_label("Nickname").wait_for()
        first.route("**/group?view=tally", answer_late, times=1)
        join(first, "Foxes")
        button(first, "3").click()
        join(second, "foxes")
        button(first, "No").click()
        second.get_by_text("You were not let into “Foxes”").wait_for()
        join(second, "Foxes")
        button(first, "Yes").click()
        second.get_by_text("1 throw counted. Last: 3").wait_for()
        second.get_by_role("link", name="Group: Foxes").click()
        join(second, "Owls")
        button(second, "5").click()
        second.get_by_text("1 throw counted. Last: 5").wait_for()

    first.clock.set_system_time("2099-01-01")  # left open, with no class to reach
    expect(button(first, "3")).to_be_hidden()
    with served_lazily(tmp_path / "class", port=room.port, script=NEXT_DAY):
        join(first, "Owls")
        join(second, "Foxes")
        projector = driving.new_page(browser, room.origin)
        projector.goto(room.teachers_link)
        button(projector, "Answers").click()
        expect(button(projector, "Yes")).to_have_count(2)
        button(projector, "Let them in").click()
        for page, nickname in ((first, "Owls"), (second, "Foxes")):
            page.get_by_role("link", name=f"Group: {nickname}").wait_for()
            page.get_by_text("0 throws counted").wait_for()

        button(projector, "Groups").click()
        button(projector, "Ask every device who has it").click()
        first.get_by_text("Who has this device now?").wait_for()
        button(projector, "Pause all screens").click()
        expect(first.get_by_text("Paused. Look at your teacher.")).to_be_visible()
        for page in (first, second, projector):
            page.context.close()
