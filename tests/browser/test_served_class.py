"""A pupil's tablet and the teacher's projector, on our own server."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser import driving
from tests.browser.driving import button, smallest_letters
from tests.browser.fetching import axe_source, serious_findings
from tests.serve.room.serving import served, served_lazily, until

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
TABS = {"Guess and throw": "Reveal, here", "Answers": "no answer yet", "Groups": "has joined"}
PHONE = TABLET | {"viewport": {"width": 390, "height": 780}}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def joined(browser, room, nickname, view, **device):
    page = driving.new_page(browser, room.origin, **device)
    page.goto(f"{room.origin}/group?token={room.code}&view={view}")
    page.get_by_label("Nickname").fill(nickname)
    button(page, "Join").click()
    page.locator(".murmel[lang]").first.wait_for()
    return page


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=driving.PATIENCE * 1000)


def test_a_tablet_joins_plays_and_tallies_and_the_projector_follows(browser, tmp_path):
    with served(tmp_path / "class") as room:
        tablet = driving.new_page(browser, room.origin, **TABLET)
        projector = driving.new_page(browser, room.origin)
        faults = []  # a request that the page's own policy stops shows only here
        for page in (tablet, projector):
            page.on("console", lambda x: "Security Policy" in x.text and faults.append(x.text))
            page.on("pageerror", lambda error: faults.append(error))

        tablet.add_init_script("delete AbortSignal.any")  # as on iPadOS before 17.4
        tablet.goto(room.origin + "/")
        tablet.get_by_label("Join code").fill(room.code)
        button(tablet, "Join").tap()
        tablet.locator("main").get_by_role("link", name="Step by step").tap()
        button(tablet, "Next").tap()
        expect(tablet.locator(".murmel-narration")).to_contain_text("Red throws")
        expect(tablet.locator(".murmel svg").first).to_be_visible()
        assert fits(tablet) and button(tablet, "Back").bounding_box()["height"] >= 44
        tablet.set_viewport_size({"width": 1024, "height": 768})
        assert fits(tablet)
        tablet.get_by_role("button", name="Save or open a game").tap()
        with tablet.expect_download() as saving:
            button(tablet, "Download").tap()
        with tablet.expect_file_chooser() as choosing:
            button(tablet, "Open a saved game").tap()
        choosing.value.set_files(saving.value.path())
        expect(tablet.get_by_label("Games and branches").locator("option")).to_have_count(2)

        tablet.get_by_role("link", name="Tally pad").tap()
        tablet.get_by_label("Nickname").fill("Foxes")
        button(tablet, "Join").tap()
        for pips in "335":
            button(tablet, pips).tap()
        tablet.get_by_text("3 throws counted").wait_for()
        tablet.reload()
        tablet.get_by_text("3 throws counted. Last: 3, 3, 5").wait_for()

        projector.goto(room.teachers_link)
        projector.get_by_text("1 group is in").wait_for()
        assert room.key not in projector.url
        assert projector.get_by_alt_text("QR code to join").evaluate("x => x.naturalWidth") > 200
        button(projector, "Guess and throw").click()
        button(tablet, "6").tap()
        projector.get_by_text("4 throws, in 1 group").wait_for()
        projector.get_by_label("Our throws").check()
        tablet.get_by_text("Most often so far: 3").wait_for()
        with projector.expect_download() as saving:
            button(projector, "Export CSV").click()
        exported = saving.value.path().read_text(encoding="utf-8-sig")
        assert exported.splitlines()[-1] == "Foxes,6,Sum of the sticks"
        button(projector, "Start a new round").dblclick()
        tablet.get_by_text("0 throws counted").wait_for()
        button(tablet, "1").tap()
        tablet.get_by_text("1 throw counted").wait_for()
        expect(button(tablet, "Open it again")).to_be_hidden()

        tablet.context.set_offline(True)
        button(tablet, "2").tap()
        tablet.get_by_text("Taps waiting to be sent: 1.").wait_for()
        room.process.kill()
        tablet.context.set_offline(False)
        button(tablet, "4").tap()
        button(tablet, "Open it again").tap()
        tablet.get_by_text("The class cannot be reached yet").wait_for()
        tablet.get_by_text("Taps waiting to be sent: 2.").wait_for()

    with served_lazily(tmp_path / "class", port=room.port):
        tablet.get_by_text("3 throws counted. Last: 1, 2, 4").wait_for()
        expect(tablet.get_by_text("Taps waiting")).to_be_hidden()
        assert (tablet.outside, projector.outside, faults) == ([], [], [])
        tablet.context.close()
        projector.context.close()


def test_the_teacher_leads_a_phone_through_the_lesson(browser, tmp_path):
    with served_lazily(tmp_path / "class") as room:
        phone = joined(browser, room, "Foxes", "tally", **PHONE)
        projector = driving.new_page(browser, room.origin)
        projector.goto(room.teachers_link)

        phone.context.set_offline(True)
        button(phone, "5").tap()
        button(projector, "Guess and throw").click()
        button(projector, "Start a new round").click()
        projector.get_by_text("The pads are empty again").wait_for()
        phone.context.set_offline(False)
        phone.get_by_text("Round 2.").wait_for()
        assert until(lambda: room.stored("SELECT round, pips FROM throws")) == [(1, 5)]

        button(projector, "Pause all screens").click()
        expect(phone.get_by_text("Paused. Look at your teacher.")).to_be_visible()
        assert phone.locator("main").evaluate("x => x.inert")
        button(projector, "Start").click()
        projector.get_by_label("Today's lesson or page").select_option(
            label="Lesson 2: Which throw comes most often?"
        )
        projector.get_by_label("Part", exact=True).select_option(label="Check yourself")
        button(projector, "Send everyone there").click()
        expect(phone.get_by_role("heading", name="Check yourself")).to_be_in_viewport()
        expect(phone.get_by_text("Paused")).to_be_hidden()

        button(projector, "Groups").click()
        projector.get_by_label("Foxes (0 throws)").uncheck()
        expect(phone.get_by_text("has left your group out")).to_be_visible()

        room.open_pages()
        for view, last in (
            ("table", ".murmel-throws td"),
            ("lesson-4", ".murmel-prose td"),
            ("lesson-14", ".murmel-two-way td"),
            ("sticks", ".murmel figure img"),
        ):
            phone.goto(f"{room.origin}/?view={view}")  # the order is not obeyed a second time
            box = phone.locator(last).last.bounding_box()
            assert box["x"] + box["width"] <= 390 and fits(phone)
            assert phone.get_by_role("navigation").bounding_box()["height"] < 60
        chart = phone.locator(".murmel figure img").first
        until(lambda: smallest_letters(chart) >= 11)
        phone.context.close()
        projector.context.close()


def test_axe_finds_nothing_serious_on_any_served_page(browser, tmp_path):
    axe, found = axe_source(tmp_path), {}

    def check(name):
        page.locator(".murmel[lang], form input:not([type=hidden])").first.wait_for()
        page.wait_for_function("!document.querySelector('.murmel:not([lang])')")
        found[name] = serious_findings(page, axe)

    with served_lazily(tmp_path / "class") as room:
        page = driving.new_page(browser, room.origin)
        page.goto(room.origin + "/")
        check("the door")
        page.get_by_label("Join code").fill(room.code)
        button(page, "Join").click()
        page.get_by_role("link", name="Tally pad").click()
        check("the nickname")
        page.get_by_label("Nickname").fill("Foxes")
        button(page, "Join").click()
        button(page, "3").click()
        page.get_by_text("1 throw counted").wait_for()
        room.open_pages()
        links = page.locator("nav a").evaluate_all("links => links.map(link => link.href)")
        for link in [*dict.fromkeys(links), room.teachers_link]:
            page.goto(link)
            check(link)
        for tab, sign in TABS.items():
            button(page, tab).click()
            page.get_by_text(sign).wait_for()
            check(tab)
        page.context.close()
    assert len(found) > 15
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_a_page_whose_widgets_never_come_tries_again(browser, tmp_path):
    with served_lazily(tmp_path / "class") as room:
        page = driving.new_page(browser, room.origin)
        # On the first visit only, the socket opens and then hears nothing. From then on, the
        # page's pulse does not wait for news, which spares us its half a minute of patience.
        page.add_init_script(
            """const ask = fetch, hurried = (url, how) => ask(`${url}`.replace("seen", "x"), how);
            if (!localStorage.visited) WebSocket.prototype.send = () => (fetch = hurried);
            localStorage.visited = Number(localStorage.visited ?? 0) + 1"""
        )
        page.goto(f"{room.origin}/?token={room.code}")
        expect(button(page, "Start the game")).to_be_visible()
        assert page.evaluate("localStorage.visited") == "2"
        page.context.close()


def test_the_browser_reaches_no_server_by_a_name_and_lists_the_attempt(browser, lab):
    page = driving.new_page(browser, lab.origin)
    by_name = lab.origin.replace("127.0.0.1", "localhost") + "/api"  # our own server
    with pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"):
        page.goto(by_name)
    assert by_name in page.outside
    page.context.close()
