"""The stepper in a real JupyterLab."""

import math
import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

import murmel
from murmel.draw.board.layout import centre
from murmel.widgets.stepper.stage import Stage
from tests.browser.driving import PATIENCE, button, command, run_all
from tests.operating import control, parts, press

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def notebook(browser, lab):
    page = lab.open(browser, lab.write("stepper.ipynb", "import murmel\nmurmel.Stepper(3)"))
    yield page
    page.context.close()


@pytest.fixture
def page(notebook):
    """The notebook with a new stepper."""
    command(notebook, "notebook:clear-all-cell-outputs")
    expect(narration(notebook)).to_have_count(0)
    run_all(notebook)
    expect(narration(notebook)).to_contain_text("Red starts.")
    yield notebook
    assert notebook.outside == []


def narration(page):
    return page.locator(".murmel-narration")


def test_a_game_is_played_to_its_end(page):
    events = murmel.Game(3).play().events
    here = murmel.Stepper(3)
    for _phase in ("trade", "race"):
        button(page, "Next phase").click()
        press(here, "Next phase")
    left = len(events) - control(here, "Step").value  # quick clicks, of which none may get lost
    button(page, "Next").evaluate("(next, n) => { while (n--) next.click() }", left)
    control(here, "Step").value = len(events)
    expect(narration(page)).to_have_text(here.narration)
    expect(page.locator("[data-lit]")).to_have_attribute("data-lit", "over")
    back = button(page, "Back").element_handle()
    for _step in range(25):  # the script changes the board piece by piece, and must lose none
        back.dispatch_event("click")
        press(here, "Back")
        drawn = re.findall(
            r'transform="([^"]*)" data-piece="(.*?)"', next(parts(here, Stage)).value
        )
        page.wait_for_function(
            """drawn => String(drawn) === String([...document.querySelectorAll("[data-piece]")].map(
                (piece) => [piece.getAttribute("transform"), piece.dataset.piece]))""",
            arg=[list(piece) for piece in drawn],
        )
    expect(narration(page)).to_have_text(here.narration)


def test_board_controls_and_phases_fit_a_small_screen(page):
    page.locator(".murmel").evaluate("panel => panel.scrollIntoView()")
    for part in (page.locator(".murmel-board svg"), page.locator(".murmel-strip svg").first):
        expect(part).to_be_in_viewport(ratio=0.99)
    board, control = (
        page.locator(".murmel-board").bounding_box(),
        button(page, "Next").bounding_box(),
    )
    assert control["x"] >= board["x"] + board["width"] > 500


def test_a_click_on_a_square_slides_the_marmot_there(page):
    page.evaluate(
        """() => { const animate = Element.prototype.animate; window.slid = [];
        Element.prototype.animate = function (...given) {
            slid.push(this.dataset.piece); return animate.apply(this, given) } }"""
    )
    button(page, "Next").click()
    page.locator(".murmel-board [data-choice='1']").click()
    expect(page.locator("[data-piece=marmot-red]")).to_have_attribute("data-area", "meadow-1")
    assert page.evaluate("slid") == ["marmot-red"]
    expect(page.locator("[data-backdrop] #murmel-marmot-red")).to_have_count(1)
    expect(page.locator("[data-choice]")).to_have_count(0)


def test_the_keyboard_alone_chooses_and_goes_on(page):
    button(page, "Next").focus()
    page.keyboard.press("Enter")
    expect(button(page, "Square 0")).to_be_visible()
    for _control in ("Play", "Next turn", "Next phase", "Square 0"):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(narration(page)).to_contain_text("to square 0")
    expect(button(page, "Next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(narration(page)).to_contain_text("takes a yellow apple")
    page.get_by_role("slider", name="Step").press("ArrowLeft")
    expect(narration(page)).to_contain_text("to square 0")


def test_play_goes_on_by_itself_and_a_downloaded_game_opens_again(page, tmp_path):
    page.get_by_label("Speed of Play").select_option("fast")
    button(page, "Play").click()
    button(page, "Square 1").click()
    expect(page.locator("[data-piece=marmot-yellow]")).not_to_have_attribute(
        "data-area", "burrow-yellow"
    )
    button(page, "Pause").click()
    button(page, "Save or open a game").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    download.value.save_as(tmp_path / "mine.json")
    assert murmel.load_game(tmp_path / "mine.json").moves[:2] == ((0, 1), ("move", 1))
    for game in ("Game 2: mine.json", "Game 3: mine.json"):
        with page.expect_file_chooser() as chooser:
            button(page, "Open a saved game").click()
        chooser.value.set_files(tmp_path / "mine.json")
        expect(page.get_by_label("Games and branches")).to_have_value(game)
        button(page, "Save or open a game").click()


def test_the_result_of_each_control_is_in_sight(page):
    table = page.locator(".murmel-board svg")
    page.get_by_label("Show me this rule").select_option(index=1)
    expect(page.get_by_text("Press Next to see the rule")).to_be_in_viewport(ratio=0.99)
    expect(table).to_be_in_viewport(ratio=0.99)
    button(page, "Set up a game").click()
    page.get_by_label("Red is played by").select_option(index=4)
    button(page, "Start a new game").click()
    for part in (page.get_by_text("Red does not play"), page.get_by_label("Who starts")):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.get_by_label("Who starts").select_option("Blue")
    button(page, "Start a new game").click()
    expect(narration(page)).to_contain_text("Blue starts.")
    expect(table).to_be_in_viewport(ratio=0.99)
    button(page, "Save or open a game").click()
    button(page, "Save").click()
    expect(page.get_by_text("Saved as")).to_be_in_viewport(ratio=0.99)
    page.get_by_label("Show the chances to win").check()
    expect(page.get_by_role("img", name="Chances to win")).to_be_in_viewport(ratio=0.99)


def test_a_longer_game_opens_at_its_own_step(page, tmp_path):
    game = max((murmel.Game(seed).play() for seed in range(9)), key=lambda g: len(g.events))
    assert len(game.events) > len(murmel.Game(3).play().events)
    game.save(tmp_path / "long.json")
    button(page, "Save or open a game").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Open a saved game").click()
    chooser.value.set_files(tmp_path / "long.json")
    expect(page.locator(".murmel-throws")).not_to_have_text("0 throws")
    button(page, "Back").click()
    expect(page.locator(".widget-readout")).to_have_text(str(len(game.events) - 1))

    for rule, told in [("T2 · Swapping", "swaps stacks"), ("R1 · Lining up", "race begins")]:
        page.get_by_label("Show me this rule").select_option(rule)
        expect(page.get_by_text(f"to see the rule {rule}")).to_be_visible()
        button(page, "Next").click()
        expect(narration(page)).to_contain_text(told)


def test_the_keys_load_no_rule_until_one_is_chosen(page):
    button(page, "Next").click()

    def browse(entries, last_key):
        page.get_by_label("Show me this rule").focus()
        for key in [*["ArrowDown"] * (1 + entries), last_key]:  # the first opens the list
            page.keyboard.press(key)
            page.wait_for_timeout(200)

    browse(1, "Escape")
    button(page, "Square 1").click()
    expect(narration(page)).to_contain_text("to square 1")
    browse(2, "Enter")
    expect(page.get_by_text("Press Next to see the rule S5")).to_be_visible()
    button(page, "Back to our game").click()
    expect(narration(page)).to_contain_text("to square 1")


def test_a_real_game_fits_a_small_laptop_and_comes_back_after_a_reload(browser, lab):
    name = lab.write("real.ipynb", "import murmel\nmurmel.Stepper()")
    page = lab.open(browser, name, viewport={"width": 1366, "height": 635})
    page.on("dialog", lambda dialog: dialog.accept())
    command(page, "application:toggle-left-area")  # a wider board would be higher too
    run_all(page)
    board = page.locator(".murmel-board svg")
    expect(board).to_be_in_viewport(ratio=0.99)
    page.get_by_label("We throw real sticks").check()
    for part in (button(page, "Enter this throw"), button(page, "Next"), board):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.get_by_label("Stick A").select_option(index=3)
    button(page, "Enter this throw").click()
    for part in (button(page, "Square 6"), button(page, "Next"), board):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.reload()
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    run_all(page)
    expect(button(page, "Start afresh")).to_be_visible()
    expect(narration(page)).to_contain_text("Red throws 3 pips.")
    page.context.close()


def test_a_marmot_walks_over_a_short_cut_and_round_to_its_own_square(browser, lab):
    meadow = [*murmel.Edition().paths, (0, 4)]
    five, none = [murmel.Face(5)] * 2, [murmel.Face(0)] * 2
    edition = murmel.Edition(meadow=meadow, stick_a=five, stick_b=none)
    game = murmel.Game(1, edition=edition, marmots=["red", "yellow"])
    for square in (1, 7, 1):
        game.throw()
        game.choose(next(x for x in game.state.choices() if x == ("move", square)))
    game.save(lab.folder / "walks.json")
    code = "import murmel\nmurmel.Stepper(game=murmel.load_game('walks.json'))"
    page = lab.open(browser, lab.write("walks.ipynb", code))
    run_all(page)
    expect(narration(page)).to_contain_text("Red starts.")
    page.evaluate(
        """() => { window.walks = []; Element.prototype.animate = function (frames) {
            if (this.dataset.piece === "marmot-red") walks.push(frames.map((x) => x.transform))
        } }"""
    )
    for step, _event in enumerate(game.events, 1):
        button(page, "Next").click()
        expect(page.locator(".murmel-steps .widget-readout")).to_have_text(str(step))
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 100)))")
    places = {centre(edition, ("meadow", square)): square for square in range(8)}
    walks = [
        [n for stop in halts for at, n in places.items() if math.dist(at, point(stop)) < 10]
        for halts in ([x for x, _same in groupby(stops)] for stops in page.evaluate("walks"))
    ]
    assert walks[0] == [0, 4, 3, 2, 1]  # out of the burrow
    assert walks[1] in ([1, 0, 4, 3, 2, 1], [1, 2, 3, 4, 0, 1]) and len(walks) == 2
    page.context.close()


def point(transform):
    return tuple(map(float, re.findall(r"[\d.]+(?=px)", transform)))
