import json

from playwright.sync_api import expect

from tests.browser.driving import PATIENCE, command, run_all


def test_fast_taps_and_keys_are_all_stored_and_outlive_the_kernel(browser, lab):
    notebook = lab.write("pad.ipynb", "import murmel\nmurmel.TallyPad(model='both')")
    page = lab.open(browser, notebook, has_touch=True)
    run_all(page)
    pad = page.locator(".murmel-pad")

    def shows(text):
        expect(pad).to_contain_text(text, timeout=PATIENCE * 1000)

    shows("Keyboard")
    pad.get_by_label("Group").fill("Owls")
    button = pad.get_by_role("button", name="2 + 1")
    button.tap()  # straight from the name, with no Enter
    button.evaluate("button => { for (let n = 0; n < 49; n++) button.click() }")
    # Twice 0 is also JupyterLab's shortcut for restarting the kernel.
    page.keyboard.type("0013" * 10 + "33")
    page.keyboard.press("Backspace")  # takes back 3 + 3
    page.keyboard.type("2")
    page.keyboard.press("Backspace")  # forgets half a throw
    page.keyboard.type("12")
    shows("71 throws counted. Last: …, 1 + 3, 0 + 0, 1 + 3, 0 + 0, 1 + 3, 0 + 0, 1 + 3, 1 + 2")
    thrown = [(2, 1)] * 50 + [(0, 0), (1, 3)] * 10 + [(1, 2)]
    stored = json.loads((lab.folder / "tally.json").read_bytes())["tallies"]
    assert stored == [{"group": "Owls", "model": "both", "throws": list(map(list, thrown))}]

    command(page, "notebook:clear-all-cell-outputs")
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    run_all(page)
    shows("71 throws counted")
    with page.expect_download() as download:
        pad.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").count("Owls,") == 71
    pad.get_by_role("button", name="Test the throws").click()
    chart = page.locator(".murmel-chart img")
    expect(chart).to_be_in_viewport(ratio=0.9, timeout=PATIENCE * 1000)
    assert page.outside == []
