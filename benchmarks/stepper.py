"""The stepper's speed and memory, and the readable engine's speed. Needs chromium."""

import gc
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

from ipywidgets.widgets.widget import _instances
from playwright.sync_api import Page

import murmel
from tests.browser.driving import chromium, jupyterlab, run_all
from tests.operating import control

PEER = """
import ipywidgets, matplotlib.pyplot as plt, networkx as nx
graph = nx.cycle_graph(36)
output, button = ipywidgets.Output(), ipywidgets.Button(description="Next")
clicks = 0
def redraw(_button):
    global clicks
    clicks += 1
    with output:
        output.clear_output(wait=True)
        colours = ["red" if n == clicks % 36 else "grey" for n in range(36)]
        nx.draw_circular(graph, node_color=colours, with_labels=True)
        plt.show()
button.on_click(redraw)
ipywidgets.VBox([button, output]).add_class("peer")
"""
# The time from the last of some clicks until the last change that they cause has been painted.
CLICKS = """async ([place, clicks, gap, quiet]) => {
    const next = [...document.querySelectorAll("button")].find(b => b.textContent === "Next");
    const sleep = (ms) => new Promise(done => setTimeout(done, ms));
    let painted = 0, clicked;
    next.focus();
    const watcher = new MutationObserver(async () => {
        await document.querySelector(place + " img")?.decode().catch(() => {});
        requestAnimationFrame(() => setTimeout(() => painted = performance.now()));
    });
    const changes = {childList: true, subtree: true, attributeFilter: ["transform"]};
    watcher.observe(document.querySelector(place), changes);
    for (let n = 0; n < clicks; n++) {
        await sleep(gap);
        clicked = performance.now();
        next.click();
    }
    while (painted < clicked || performance.now() - painted < quiet) await sleep(50);
    watcher.disconnect();
    return painted - clicked;
}"""


def report(what: str, target: str, met: bool) -> None:
    print(f"{what} (target: {target}) {'met' if met else 'MISSED'}")


def ready(page: Page) -> Page:
    run_all(page)
    page.get_by_role("button", name="Next", exact=True).scroll_into_view_if_needed()
    page.wait_for_timeout(3000)
    return page


def repaint() -> None:
    """Ours and the peer are clicked by turns, so that both meet the same load."""
    cells = {".murmel": "import murmel; murmel.Stepper(3)", ".peer": PEER}
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "notebooks")).mkdir()
        with jupyterlab(folder) as lab, chromium() as browser:
            pages = {
                place: ready(lab.open(browser, lab.write(f"{place[1:]}.ipynb", cell)))
                for place, cell in cells.items()
            }

            def click(times: int, gap: int, quiet: int) -> list[float]:
                return [
                    page.evaluate(CLICKS, [at, times, gap, quiet]) for at, page in pages.items()
                ]

            singles = [click(1, 0, 1000) for _click in range(45)][4:]
            last, peers_last = click(20, 100, 2000)
    one, peer = map(statistics.median, zip(*singles, strict=True))
    what = f"Click to repaint: {one:.0f} ms; nx.draw_circular {peer:.0f} ms; {peer / one:.1f} times"
    report(what, "3 times faster", peer / one >= 3)
    report(
        f"After 20 quick clicks: {last:.0f} ms behind, nx.draw_circular {peers_last:.0f} ms",
        "under twice one click",
        last < 2 * one,
    )


def growth() -> None:
    stepper = murmel.Stepper(3)
    next_button, slider = control(stepper, "Next"), control(stepper, "Step")

    def steps(count: int) -> int:
        for _step in range(count):
            if slider.value == slider.max:
                slider.value = 0
            next_button.click()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    before, widgets = steps(slider.max), len(_instances)
    grown, more = steps(1000) - before, len(_instances) - widgets
    tracemalloc.stop()
    report(
        f"Over 1,000 steps: {more} more widgets, {grown / 1000:+.0f} kB",
        "none, under 100 kB",
        more == 0 and grown < 100_000,
    )


def engine() -> None:
    start = time.process_time()
    for number in range(2000):
        murmel.Game(0, number=number).play()
    rate = 2000 / (time.process_time() - start)
    report(f"The readable engine: {rate:.0f} games per CPU second", "300", rate >= 300)


if __name__ == "__main__":
    murmel.set_language("en")
    engine()
    growth()
    repaint()
