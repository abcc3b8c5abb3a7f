"""A child plays in Chromium: at home, and in a served class."""

import json
from functools import cache
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import murmel
from murmel.game.record import game_json, parse_saved
from murmel.widgets.play.play import PACE, QUICK
from tests.browser import driving
from tests.browser.fetching import axe_source, serious_findings
from tests.browser.test_served_class import PHONE, TABLET, button, fits
from tests.serve.room.serving import played, served_lazily, until

expect.set_options(timeout=driving.PATIENCE * 1000)

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 635}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
LYING = PHONE | {"viewport": {"width": 740, "height": 360}}
# The game's pauses are cut short, and taps have no time, so that no two make a double tap.
HURRY = f"""Object.defineProperty(Event.prototype, "timeStamp", {{value: NaN}});
    const wait = setTimeout, paces = [{PACE}, {QUICK}];
    setTimeout = (act, ms, ...rest) => wait(act, paces.includes(+ms) ? 5 : ms, ...rest)"""
# Where to tap, once the screen has asked anew since that moment.
NEXT_TAP = """(last) => {
    const find = (selector) => document.querySelector(selector);
    if (find(".murmel-ended .murmel-play-board")) return "ended";
    const sent = find("template[data-moment]"), moment = Number(sent.dataset.moment);
    if (moment <= last || sent.dataset.pace !== "0") return;
    if (!find(".murmel-play-task.murmel-play-said")) return;
    const target = find("g[data-choice] > circle") ?? find("button[data-choice]");
    const {x, y, width, height} = target.getBoundingClientRect();
    return {x: x + width / 2, y: y + height / 2, moment};
}"""
OPENED = ".murmel-play[lang] :is(.murmel-play-board, .murmel-error)"
PLAYERS = {"red": "person", "yellow": "random", "green": "greedy", "blue": "random"}


@pytest.fixture(scope="module")
def home(browser, tmp_path_factory):
    with played(tmp_path_factory.mktemp("play") / "home") as running:
        yield running


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    return axe_source(tmp_path_factory.mktemp("axe"))


@pytest.fixture
def visit(browser):
    pages, faults = [], []

    def visit(server, device=LAPTOP, hurry=False, game=None, players=PLAYERS):
        """A new device. At home it can come with a kept game, which saves a page load."""
        if game:
            kept = {"name": "murmel-game-", "value": kept_text(game, players)}
            storage = {"origins": [{"origin": server.origin, "localStorage": [kept]}]}
            device = device | {"storage_state": storage}
        if hurry:
            device = device | {"reduced_motion": "reduce"}  # or the game would wait for each walk
        pages.append(page := driving.new_page(browser, server.origin, **device))
        page.on("pageerror", lambda error: faults.append(error))
        if hurry:
            page.add_init_script(HURRY)
        page.goto(server.link)
        (page.locator(OPENED) if game else button(page, "Start the game")).wait_for()
        return page

    yield visit
    for page in pages:
        page.context.close()
        assert page.outside == []
    assert faults == []


def kept_text(game, players):
    return game if isinstance(game, str) else game_json(game, players).decode()


def put(page, game, players=PLAYERS):
    """Open the page on this game, as if it had been played here."""
    text = kept_text(game, players)
    name = "murmel-game-" + page.locator("[data-class]").get_attribute("data-class")
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, text])
    page.reload()
    page.locator(OPENED).wait_for()


def game_of(page):
    kept = page.evaluate("({...localStorage})")
    (text,) = (kept[name] for name in kept if "game" in name and "before" not in name)
    return parse_saved(text.encode(), "").game


@cache
def asked(kind, variant="classic"):
    """Of some games, the moment at which Red has the most choices of this kind."""
    games = [murmel.Game(seed, variant=variant).play() for seed in range(20)]
    moments = [
        (len(state.choices()), game, n)
        for game in games
        for n, state in enumerate(game.states)
        if state.turn == "red" and state.choices() and state.choices()[0].kind == kind
    ]
    _most, game, n = max(moments, key=lambda moment: moment[0])
    return game.branch(n)


def scrolls(page):
    return page.locator(".murmel-play").evaluate("x => x.scrollHeight > x.clientHeight")


def place(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_whole_game_takes_one_tap_for_each_of_the_childs_throws_and_choices(home, visit):
    page = visit(home, TABLET, hurry=True, game=murmel.Game(3))
    button(page, "Throw").tap(trial=True)  # it waits until the page stands still
    taps, moment = 0, 0
    while (asking := page.wait_for_function(NEXT_TAP, arg=moment).json_value()) != "ended":
        page.touchscreen.tap(asking["x"], asking["y"])
        taps, moment = taps + 1, asking["moment"]
    game = game_of(page)
    assert game.state.is_over and taps == sum(x.turn == "red" for x in game.states[:-1])
    page.get_by_text(" wins").wait_for()
    button(page, "Play again").tap()
    page.get_by_text("Your turn, Red!").wait_for()
    assert game_of(page).moves == ()
    button(page, "New game").tap()
    page.get_by_label("Magic apple").check()
    button(page, "Start the game").tap()
    until(lambda: game_of(page).state.setup.variant == "magic_apple")


@pytest.mark.parametrize("kind", ["symbol", "claw"])
@pytest.mark.parametrize(
    "devices", [[PROJECTOR, SMALL_LAPTOP], [TABLET, PHONE, LYING]], ids=["mouse", "touch"]
)
def test_the_board_fills_the_window_and_the_buttons_are_in_sight(home, visit, devices, kind):
    page = visit(home, devices[0], game=(game := asked(kind)))
    choices = page.locator(".murmel-play-choices button")
    for device in devices:
        page.set_viewport_size(window := device["viewport"])
        expect(button(page, "Throw")).to_be_in_viewport(ratio=1)
        board = page.locator(".murmel-play-board > svg > rect").first.bounding_box()
        assert max(board[side] / window[side] for side in window) > 0.8
        for choice in choices.all():
            expect(choice).to_be_in_viewport(ratio=0.95)
        assert fits(page) and not scrolls(page)
        choices.last.click(trial=device is not devices[-1])
    until(lambda: game.state.choices()[-1] in game_of(page).moves[len(game.moves) :])


def test_a_double_tap_acts_once_and_a_tap_beside_an_apple_counts(home, visit):
    everyone = dict.fromkeys(PLAYERS, "person")
    page = visit(home, PHONE, game=murmel.Game(3), players=everyone)
    page.mouse.dblclick(*place(button(page, "Throw")), delay=40)
    page.locator(".murmel-play-task.murmel-play-said").wait_for()
    assert len(game_of(page).moves) == 1

    # The second tap falls on a button that acts at once, as a new one under the finger would.
    page.evaluate(
        """() => {
            const faster = document.querySelector(".murmel-play-tools .widget-toggle-button");
            faster.addEventListener("click", () => (window.heard = (window.heard ?? 0) + 1));
            const taps = [1, 1].map(detail => new MouseEvent("click", {bubbles: true, detail}));
            taps.forEach(tap => faster.dispatchEvent(tap));
        }"""
    )
    assert page.evaluate("heard") == 1

    put(page, game := asked("apple", "magic_apple"), everyone)
    x, y = place(page.locator("g[data-choice='0'] > circle").first)
    page.mouse.click(x, y + 19)
    until(lambda: len(game_of(page).moves) > len(game.moves))


def test_the_keyboard_throws_and_chooses_and_axe_finds_nothing_serious(home, visit, axe):
    page = visit(home)
    assert serious_findings(page, axe) == []
    put(page, murmel.Game(3))
    assert serious_findings(page, axe) == []
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_text("Where do you go?").wait_for()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    until(lambda: len(game_of(page).moves) > 1)
    expect(button(page, "Throw")).to_be_focused()
    put(page, asked("symbol"))
    assert serious_findings(page, axe) == []


def test_the_game_outlasts_a_reload_a_lost_line_a_second_tab_and_a_restart(visit, tmp_path):
    def is_asked(page):
        page.get_by_text("Where do you go?").wait_for()
        return game_of(page).moves == game.moves

    game = murmel.Game(3)
    game.throw()
    with played(tmp_path / "home") as home:
        page = visit(home, hurry=True, game=game_json(game, PLAYERS).decode()[:-9])
        page.get_by_text("The game that was kept here is damaged.").wait_for()
        button(page, "Start the game").click()
        button(page, "Throw").wait_for()
        put(page, murmel.Game(3))
        button(page, "Throw").click()
        assert is_asked(page)
        page.reload()
        assert is_asked(page)

        # The line breaks, and a tap is lost however often it is sent.
        page.evaluate(
            """() => {
                const socket = WebSocket.prototype;
                socket.send = function () { socket.send = () => {}; this.close(4000); };
            }"""
        )
        with page.expect_navigation():
            page.locator(".murmel-play-choices button").first.click()
        assert is_asked(page)

        second = page.context.new_page()
        second.goto(home.origin)
        assert is_asked(second)
        page.get_by_text("The game is not connected here just now.").wait_for()
        second.locator(".murmel-play-choices button").first.click()
        until(lambda: len(game_of(second).moves) > 2)
        second.close()
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.get_by_text("Your turn, Red!").wait_for()  # the computer has played on
        game = game_of(page)
        assert len(game.moves) > 4

    with played(tmp_path / "home", port=home.port) as again:
        page.get_by_text("Open the newest link").wait_for()
        page.goto(again.link)
        page.get_by_text("Your turn, Red!").wait_for()
        assert game_of(page).moves == game.moves


def test_a_restart_between_two_pulses_is_noticed(home, visit):
    """To the page, that is a door which suddenly does not know it."""
    page = visit(home)
    page.goto(home.origin)  # without the key, which would let it in again
    button(page, "Start the game").wait_for()
    page.context.clear_cookies()
    page.get_by_text("Open the newest link").wait_for()


def test_in_a_class_each_device_has_its_own_game_and_the_steps_are_one_tap_away(visit, tmp_path):
    with served_lazily(tmp_path / "class") as room:
        phone, laptop = visit(room, PHONE), visit(room)
        put(phone, game := asked("move"))
        expect(button(phone, "Throw")).to_be_in_viewport(ratio=1)
        assert not scrolls(phone)
        laptop.reload()
        button(laptop, "Start the game").wait_for()
        phone.locator("main").get_by_role("link", name="Step by step").tap()
        button(phone, "Next").wait_for()
        phone.go_back()
        phone.get_by_text("Where do you go?").wait_for()
        room.process.kill()
        phone.get_by_text("has lost touch").wait_for()

    with served_lazily(tmp_path / "class", port=room.port):
        expect(phone.get_by_text("has lost touch")).to_be_hidden()
        phone.locator(".murmel-play-choices button").first.tap()
        until(lambda: len(game_of(phone).moves) > len(game.moves))
        phone.goto("about:blank")  # or it would reload by itself when the next class starts

    with served_lazily(tmp_path / "next class", port=room.port) as other:
        phone.goto(other.link)
        button(phone, "Start the game").wait_for()


def test_a_look_back_brings_the_board_into_sight_on_a_phone(home, visit, axe):
    phone = PHONE | {"viewport": {"width": 390, "height": 600}}
    page = visit(home, phone, game=murmel.Game(3).play())
    assert serious_findings(page, axe) == []
    expect(button(page, "Was it luck?")).to_be_in_viewport(ratio=1)
    button(page, "Was it luck?").tap()
    page.locator(".murmel-review figure").scroll_into_view_if_needed()
    button(page, "Luckiest throw").tap()
    expect(page.get_by_text("Looking back")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".murmel-play-past")).to_be_in_viewport(ratio=0.9)
    assert fits(page) and serious_findings(page, axe) == []
    expect(page.locator(".murmel-play-point")).to_be_in_viewport(ratio=1)

    # A slow double tap finds nothing under the finger.
    x, y = place(button(page, "Back to the end"))
    page.touchscreen.tap(x, y)
    page.get_by_text("Yellow wins this time.").wait_for()
    assert (
        page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button')", [x, y])
        is None
    )


def test_a_finger_that_goes_on_tapping_cannot_end_a_game(home, visit):
    page = visit(home, game=(game := murmel.Game(3).play()))
    button(page, "Play again").wait_for()
    heard = page.evaluate(
        """() => {
            const again = document.querySelector(".murmel-again"), heard = [];
            again.addEventListener("click", (tap) => heard.push(tap.timeStamp));
            for (const time of [0, 900, 1800, 2700, 6000]) {
                const tap = new MouseEvent("click", {bubbles: true, detail: 1});
                Object.defineProperty(tap, "timeStamp", {value: time});
                (time ? again : document.querySelector(".murmel-play-board")).dispatchEvent(tap);
            }
            return heard;
        }"""
    )
    assert heard == [6000]
    page.get_by_text("Your turn, Red!").wait_for()
    page.reload()
    button(page, "New game").click()
    button(page, "Open the game before").click()
    page.get_by_text("Yellow wins this time.").wait_for()
    assert game_of(page).moves == game.moves


def test_real_throws_are_entered_by_their_pictures(home, visit, axe):
    page = visit(home, PHONE, game=game_json(murmel.Game(3), PLAYERS, real_sticks=True).decode())
    for stick, face in (("A", "3 pips"), ("B", "2 pips")):
        page.get_by_role("radiogroup", name=f"Stick {stick}").get_by_label(face).tap()
    assert not scrolls(page) and serious_findings(page, axe) == []
    button(page, "Done").tap()
    until(lambda: game_of(page).moves == ((3, 2),))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_marmot_halts_on_each_square_and_its_apple_flies_unless_motion_is_reduced(
    home, visit, motion
):
    game = murmel.Game(3)
    game.throw(3, 0)
    page = visit(home, LAPTOP | {"reduced_motion": motion}, game=game)
    page.evaluate(
        """() => {
            window.moves = [];
            addEventListener("murmel-scene", () => moves.push(...document.getAnimations().map(
                ({effect: e}) => [e.target.dataset.piece, e.getKeyframes().map(x => x.transform)]
            )));
        }"""
    )
    page.locator("g[data-choice='0'] > circle").first.click(force=True)
    page.get_by_text("Yellow throws").first.wait_for()
    moves = page.evaluate("moves")
    if motion == "reduce":
        assert moves == []
        return
    (_marmot, walk), (apple, _flight), *_later = (move for move in moves if move[0])
    assert sum(a == b for a, b in pairwise(walk)) == 3 and apple.startswith("apple")


# A browser without a screen has no voices. These stand in, and speak until they are told to stop.
VOICES = """window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    Object.assign(speechSynthesis, {
        getVoices: () => VOICES, cancel() {}, speak(x) { x.text && spoken.push(x); }
    })"""
FAR, FOREIGN = (
    {"lang": "en-GB", "localService": False, "default": True},
    {"lang": "de-DE", "localService": True},
)
OWN = {"lang": "en-US", "localService": True}


def test_only_a_voice_of_this_device_reads_aloud_and_the_game_waits_for_it(home, visit):
    page = visit(home, hurry=True, game=murmel.Game(3))
    page.evaluate(f"window.VOICES = {json.dumps([FAR, FOREIGN])}; {VOICES}; 0")
    changed = "speechSynthesis.dispatchEvent(new Event('voiceschanged'))"
    page.evaluate(changed)
    expect(button(page, "Read aloud")).to_be_hidden()
    page.evaluate(f"VOICES.push({json.dumps(OWN)}); {changed}")
    button(page, "Read aloud").click()
    expect(button(page, "Read aloud")).to_have_attribute("aria-pressed", "true")
    button(page, "Throw").click()
    page.wait_for_function("spoken.length === 2")
    page.wait_for_timeout(300)
    pips = murmel.Game(3).throw().last_throw.pips
    assert page.evaluate("spoken.map(x => x.text)") == ["Your turn, Red!", f"Red throws a {pips}."]
    page.evaluate("spoken[1].onend()")
    page.wait_for_function("spoken.length === 3")
    assert page.evaluate("spoken.map(x => x.voice)") == [OWN] * 3
