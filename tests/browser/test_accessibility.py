"""Every widget, for a pupil with no mouse, in both of JupyterLab's themes."""

import re
import shutil
from pathlib import Path

import ipywidgets
import pytest
from playwright.sync_api import expect

import murmel
from tests.browser.driving import PATIENCE, command
from tests.browser.fetching import axe_source
from tests.browser.keyboard import NOTEBOOK, Pupil
from tests.places import DATA

expect.set_options(timeout=PATIENCE * 1000)

LESSON = "murmel.lesson(1).show"
THEMES = ["JupyterLab Light", "JupyterLab Dark"]


@pytest.fixture(scope="module")
def page(browser, lab, tmp_path_factory):
    axe = axe_source(tmp_path_factory.mktemp("npm"))
    shutil.copy(DATA / "class-data" / "tally-row-per-group.csv", lab.folder / "groups.csv")
    notebook = lab.write("access.ipynb", "import murmel, ipywidgets", "'next'")
    # Axe skips the contrast of text that is out of view, or outside Lab's body of no height.
    page = lab.open(browser, notebook, viewport={"width": 1366, "height": 2400})
    page.add_style_tag(content="body { height: 100vh }")
    command(page, "notebook:run-cell")
    page.evaluate(axe)
    # Changing the theme takes seconds, so keep both sets of colours and swap them.
    for theme in reversed(THEMES):
        command(page, "apputils:change-theme", theme=theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        page.evaluate(
            """theme => {
                const {sheet} = document.querySelector("link[href*='/themes/']");
                (window.themes ??= {})[theme] = [...sheet.cssRules].map(r => r.cssText).join("");
            }""",
            theme,
        )
    yield page
    assert page.outside == []
    page.context.close()


@pytest.fixture
def pupil(page):
    return Pupil(page)


def findings(page):
    """Axe's serious and critical findings in the widgets, as (theme, rule, markup)."""
    return page.evaluate(
        """async () => {
            const found = [], style = document.body.appendChild(document.createElement("style"));
            for (const [theme, colours] of Object.entries(themes)) {
                style.textContent = colours + "* { transition: none !important }";
                // Only contrast depends on the theme.
                const only = theme.includes("Dark") ? {runOnly: ["color-contrast"]} : {};
                const report = await axe.run(".murmel", {resultTypes: ["violations"], ...only});
                if (report.inapplicable.some(rule => rule.id === "color-contrast"))
                    throw new Error("axe saw no text");
                for (const {id, nodes} of report.violations)
                    for (const {impact, html} of nodes)
                        if (["serious", "critical"].includes(impact)) found.push([theme, id, html]);
            }
            style.remove();
            return found;
        }"""
    )


def check(pupil):
    """Axe finds nothing, and Tab passes every control, each with a ring, and then leaves."""
    assert findings(pupil.page) == []
    assert pupil.walks_through() == []


def open_the_numbers(pupil):
    pupil.tabs_to(pupil.panel.locator("summary:visible").first)
    pupil.keys.press("Enter")
    expect(pupil.panel.locator("details[open] table").first).to_be_visible()


def place_of(control):
    """Where a control is within its cell, however the notebook has scrolled."""
    return control.evaluate(
        "it => it.getBoundingClientRect().y - it.closest('.jp-Cell').getBoundingClientRect().y"
    )


def test_the_checks_report_planted_faults(pupil):
    pupil.meets("murmel.ChainExplorer()")
    pupil.panel.evaluate(
        """panel => panel.insertAdjacentHTML("beforeend", `
            <button id="nameless" style="outline: none !important"></button>
            <p id="pale" style="color: #ddd">Too pale for the light theme</p>
            <p id="dim" style="color: #333">Too dim for the dark theme</p>`)"""
    )
    found = {(t, rule, re.search(r'id="(\w+)"', html)[1]) for t, rule, html in findings(pupil.page)}
    light, dark = THEMES
    assert found == {
        (light, "button-name", "nameless"),
        (light, "color-contrast", "pale"),
        (dark, "color-contrast", "dim"),
    }
    (ringless,) = pupil.walks_through()
    assert "nameless" in ringless


@pytest.mark.parametrize("change", ["disabled = true", "style.display = 'none'"])
def test_the_focus_stays_even_where_the_browser_drops_it_at_once(pupil, change):
    pupil.meets("murmel.ChainExplorer()")
    pupil.goes_to("Next step").evaluate(f"button => {{ button.{change}; button.blur() }}")
    assert pupil.is_in_the_widget()


def test_stepper(pupil):
    pupil.meets("murmel.Stepper(3)")
    pupil.presses("Next")
    pupil.hears("Red throws")
    pupil.presses("Square 0", "Space")
    pupil.hears("to square 0")
    pupil.presses("Step", "ArrowLeft", "slider")
    pupil.hears("Red throws")
    pupil.presses("Show the chances to win", "Space", "checkbox")
    expect(pupil.panel.get_by_role("img", name="Chances to win")).to_be_visible()
    for fold in ("Save or open a game", "Set up a game", "Readings and seed"):
        pupil.presses(fold)
    pupil.picks("Red is played by", "Nobody")
    pupil.presses("Start a new game")
    pupil.hears("Red does not play, and so cannot start")
    expect(pupil.panel.get_by_role("button", name="Square 0")).to_be_enabled()
    check(pupil)


def test_the_childs_game(pupil):
    pupil.meets("murmel.GameScreen()")
    pupil.presses("We throw real sticks", "Space", "checkbox")
    check(pupil)
    pupil.presses("Start the game")
    for stick, keys in (("A", ["Space"]), ("B", ["ArrowDown", "ArrowDown"])):
        sides = pupil.panel.get_by_role("radiogroup", name=f"Stick {stick}")
        pupil.tabs_to(sides.get_by_role("radio").first)
        for key in keys:
            pupil.keys.press(key)
    check(pupil)
    pupil.presses("Done")
    pupil.hears("An apple falls from the tree!")


def test_stepper_with_real_sticks_and_the_magic_apple(pupil):
    pupil.meets("murmel.Stepper(3, variant='magic_apple', marmots=['red', 'green'])")
    pupil.presses("We throw real sticks", "Space", "checkbox")
    pupil.hears("What does Red throw?")
    check(pupil)
    pupil.picks("Stick B", "2")
    pupil.presses("Enter this throw")
    pupil.hears("Red throws 2 pips. The wand is up!")
    expect(pupil.panel.get_by_role("button", name="Next", exact=True)).to_be_focused()


@pytest.mark.parametrize("motion, slides", [("reduce", 0), ("no-preference", 1)])
def test_pieces_slide_only_for_those_who_do_not_mind(pupil, page, motion, slides):
    page.emulate_media(reduced_motion=motion)
    pupil.meets("murmel.Stepper(3)")
    page.evaluate(
        """() => { window.slides = 0;
        SVGElement.prototype.animate = () => { window.slides++ } }"""
    )
    pupil.presses("Next")
    pupil.presses("Square 1")
    expect(page.locator("[data-piece=marmot-red]")).to_have_attribute("data-area", "meadow-1")
    assert page.evaluate("slides") == slides


def test_throw_table(pupil):
    pupil.meets("murmel.ThrowTable(second=3, combine='given')")
    pupil.picks("Event", "wand")
    pupil.hears("1 of 4 throws is lit.")
    open_the_numbers(pupil)
    check(pupil)


def test_stick_charts(pupil):
    pupil.meets("murmel.StickCharts(seed=1)")
    open_the_numbers(pupil)
    pupil.presses("100 throws")
    pupil.hears("in 100 throws")
    expect(pupil.panel.locator("details[open]")).to_contain_text("Frequency so far")
    check(pupil)


def test_experiment(pupil):
    bag = "murmel.urn({'red': 3, 'yellow': 2, 'goal': 1}, 2, replace=False)"
    source = f"murmel.Distribution.of(range(1, 7)).then({bag})"
    pupil.meets(f"murmel.Experiment([{source}], where=lambda x: x[0] > 2, light=lambda x: [0])")
    pupil.presses("200 tries")
    expect(pupil.panel.locator(".murmel-tries li").first).to_be_visible()
    open_the_numbers(pupil)
    check(pupil)


def test_phase_shares(pupil):
    pupil.meets("murmel.PhaseShares(10, seed=1)")
    pupil.presses("After throw", "ArrowRight", "slider")
    pupil.hears("throw 21")
    open_the_numbers(pupil)
    check(pupil)


def test_phase_explorer(pupil):
    pupil.meets("murmel.PhaseExplorer(20, seed=1, view='wins')")
    expect(pupil.panel.locator(".murmel-chart")).to_be_visible()
    pin = pupil.goes_to("Pin this run")
    before = place_of(pin)
    pupil.keys.press("Enter")
    pupil.hears("Pinned. Now change something")
    assert place_of(pin) == before
    assert findings(pupil.page) == []
    pupil.presses("Remove the pin")
    expect(pupil.panel.get_by_role("button", name="Remove the pin")).to_be_hidden()
    assert pupil.is_in_the_widget()
    pupil.picks("Show", "Paths")
    pupil.hears("are won without one")
    for opener, game in [("Open the shortest", "Red starts."), ("Open the longest", "Game 2")]:
        pupil.presses(opener)
        expect(pupil.panel).to_contain_text(game)
    pupil.presses("Close the game")
    pupil.presses("Marmots, strategies, lap and readings")
    pupil.picks("Red", "does")
    pupil.hears("Red does not play, and so cannot start")
    check(pupil)


def test_chain_explorer(pupil):
    pupil.meets("murmel.ChainExplorer()")
    pupil.presses("Next step")
    pupil.hears("Likeliest after 1 step: Green")
    pupil.presses("All states and the transition matrix")
    pupil.picks("Chain", "One")
    pupil.hears("Mean number of steps to the end")
    check(pupil)


def test_designer(pupil):
    pupil.meets("murmel.Designer()")
    pupil.types("A0 weight", "heavy\n")
    pupil.hears("The board and the charts still show")
    pupil.presses("Flowers")
    expect(pupil.panel.get_by_label("Square 0")).to_be_visible()
    check(pupil)
    pupil.presses("Undo")
    expect(pupil.panel.get_by_role("button", name="Undo")).to_be_disabled()
    assert pupil.is_in_the_widget()
    pupil.presses("A0 Fiff", "Space", "checkbox")
    pupil.presses("A0 Lightning", "Space", "checkbox")
    pupil.presses("A0 Wand", "Space", "checkbox")
    pupil.hears("Wand: 43.75%")  # 7 of 16 throws


def test_tally_pad(pupil):
    pupil.meets("murmel.TallyPad(model='both', files=False)")
    pupil.presses("2 + 1")
    pupil.keys.type("0013")
    pupil.hears("3 throws counted. Last: 2 + 1, 0 + 0, 1 + 3")
    pupil.presses("Test the throws")
    pupil.hears("3 throws. ")
    open_the_numbers(pupil)
    check(pupil)


def test_class_data(pupil):
    pupil.meets("murmel.ClassData('groups.csv', model='sum')")
    pupil.hears("30 throws. ")
    assert findings(pupil.page) == []
    pupil.picks("Show", "Verdict")
    expect(pupil.panel.locator(".murmel-chart")).to_have_count(0)
    pupil.presses("Change how it is read")
    check(pupil)
    pupil.presses("Yes, read it so")
    pupil.presses("Paste throws")
    pupil.presses("Read the text")
    pupil.hears("Paste or type the throws into the box first.")
    check(pupil)
    pupil.types("Throws", "0 1 2 3 4 5 6 3")
    pupil.presses("Read the text")
    pupil.hears(re.compile("8 throws|What was thrown"))
    assert pupil.is_in_the_widget()


def test_a_guess_and_its_result(pupil):
    pupil.meets(f"ipywidgets.VBox([{LESSON}('phase'), {LESSON}('phase.result')])")
    expect(pupil.panel.get_by_role("radiogroup", name="Your guess")).to_be_visible()
    assert findings(pupil.page) == []
    pupil.presses("The harvest", "ArrowDown", "radio")
    pupil.presses("Lock in my guess")
    pupil.hears("The trade — Your guess is locked in.")
    assert pupil.is_in_the_widget()
    pupil.presses("Guess A: show the result")
    pupil.hears("The result: The trade")
    assert findings(pupil.page) == []


def test_an_exercise(pupil):
    pupil.meets(f"{LESSON}('most')")
    button = pupil.goes_to("Check")
    before = place_of(button)
    pupil.keys.press("Enter")
    pupil.hears("Give your answer first.")
    assert place_of(button) == before
    pupil.types("Your answer", "3\n")
    pupil.hears("✗ “3” is not right yet.")
    check(pupil)
    pupil.types("Your answer", "6\n")
    pupil.hears("✓ Right!")


def test_an_open_answer_is_handed_in_and_reaches_the_class_table(pupil, page, tmp_path):
    pupil.meets(f"{LESSON}('exit')")
    pupil.types("Your answer", "Luck")
    pupil.keys.press("Shift+Enter")  # here, a new line
    pupil.keys.type("and apples")
    pupil.presses("Keep my answer")
    pupil.hears("Your answer is kept.")
    check(pupil)

    pupil.meets(f"{LESSON}('hand-in')")
    pupil.types("Your name", "Owls")
    with page.expect_download() as download:
        pupil.presses("Hand in")
    pupil.hears("to your teacher. Look in your downloads.")
    download.value.save_as(tmp_path / "owls.json")
    pupil.presses("Next pupil or next class")
    expect(pupil.panel.get_by_role("button", name="Start afresh")).to_be_visible()
    check(pupil)

    pupil.meets(f"{LESSON}('class')")
    with page.expect_file_chooser() as chooser:
        pupil.presses("Choose the pupils' files")
    chooser.value.set_files(tmp_path / "owls.json")
    expect(pupil.panel).to_contain_text(re.compile(r"Luck\sand apples"))
    check(pupil)


def test_the_notebooks_keys_inside_a_widget(pupil, page, lab):
    pupil.meets("murmel.ChainExplorer()  # to be saved")
    pupil.presses("Next step")
    pupil.hears("after 1 step:")
    pupil.keys.type("dda")  # outside a widget, this deletes a cell and adds one
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        pupil.keys.press("ControlOrMeta+s")
    assert "to be saved" in (lab.folder / "access.ipynb").read_text(encoding="utf-8")

    cells = page.locator(".jp-Cell")
    pupil.keys.press("Escape")
    expect(cells.first).to_be_focused()
    pupil.presses("Next step", "Shift+Enter")
    expect(cells.nth(1)).to_be_focused()
    pupil.keys.press("ControlOrMeta+Enter")
    expect(cells.nth(1).locator(".jp-OutputArea")).to_contain_text("'next'")
    pupil.hears("after 1 step:")  # neither pressed again nor run again
    assert page.evaluate(f"{NOTEBOOK}.widgets.length") == 2


def test_every_widget_of_the_kit_has_its_test_here():
    offered = [name for name in murmel.__all__ if isinstance(getattr(murmel, name), type)]
    panels = [name for name in offered if issubclass(getattr(murmel, name), ipywidgets.Widget)]
    source = Path(__file__).read_text(encoding="utf-8")
    assert panels and [name for name in panels if f"murmel.{name}(" not in source] == []
