"""Charts are drawn for the width of their place, whatever makes it narrow."""

from tests.browser.driving import button, command, run_all, smallest_letters
from tests.serve.room.serving import until

CLASS = """
rows = [f"Group {group},{pips},{9 + pips}" for group in range(15) for pips in range(4)]
murmel.ClassData("\\n".join(["Group,Pips,Count", *rows]), model="a", view="groups", files=False)
"""


def test_charts_can_be_read_on_a_phone_and_in_a_narrow_panel(browser, lab):
    notebook = lab.write("narrow.ipynb", "import murmel; murmel.StickCharts()", CLASS)
    page = lab.open(browser, notebook, viewport={"width": 390, "height": 3000})
    page.evaluate("window.jupyterapp.shell.collapseLeft()")  # the files would leave no room
    run_all(page)
    charts = page.locator(".murmel-chart img")
    sticks, groups = charts.nth(0), charts.nth(1)
    until(lambda: min(map(smallest_letters, (sticks, groups))) >= 11)
    button(page, "100 throws").click()
    assert smallest_letters(page.get_by_alt_text("Seen in 100 throws")) >= 11  # at once
    assert groups.evaluate("x => x.getBoundingClientRect().right") < 390

    # The kernel outlives the page, and must hear that the next one is wide.
    command(page, "docmanager:save")
    page.context.close()
    page = lab.open(browser, notebook, viewport={"width": 1366, "height": 3000})
    sticks = page.get_by_alt_text("Seen in 100 throws")
    until(lambda: sticks.evaluate("x => x.naturalWidth > 2 * x.naturalHeight"))  # side by side

    page.add_style_tag(content=".jp-Notebook { max-width: 500px }")
    until(lambda: sticks.evaluate("x => x.naturalWidth < x.naturalHeight"))
    assert smallest_letters(sticks) >= 11
    page.context.close()
