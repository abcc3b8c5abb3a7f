from playwright.sync_api import expect

import murmel
from tests.browser.driving import PATIENCE, run_all

WAIT = PATIENCE * 1000


def test_an_edition_is_typed_saved_and_played(browser, lab):
    page = lab.open(browser, lab.write("designer.ipynb", "import murmel; murmel.Designer()"))
    run_all(page)
    # No Enter: the click on Save must take the typed weight along.
    page.get_by_label("B2 weight").fill("3")
    page.get_by_role("button", name="Save", exact=True).last.click()
    expect(page.get_by_text("Saved as")).to_be_visible(timeout=WAIT)
    assert murmel.load_edition(lab.folder / "edition.toml").stick_b[2].weight == 3
    expect(page.get_by_text("Wand: 50%")).to_be_visible(timeout=WAIT)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert murmel.load_edition(download.value.path()).stick_b[2].weight == 3
    page.get_by_role("button", name="Play this edition").click()
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_visible(timeout=WAIT)
    assert not page.outside


def test_quick_clicks_end_on_a_picture_of_all_throws(browser, lab):
    page = lab.open(browser, lab.write("sticks.ipynb", "import murmel; murmel.StickCharts()"))
    run_all(page)
    for _click in range(12):
        page.get_by_role("button", name="10 throws", exact=True).click()
    picture = page.get_by_alt_text("Seen in 120 throws")
    expect(picture).to_have_js_property("naturalWidth", 922, timeout=WAIT)  # the browser read it
