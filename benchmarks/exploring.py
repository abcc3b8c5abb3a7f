"""A click on a chart, counted games and a long sum: `python -m benchmarks.exploring`.

All times are CPU time. Ours and the peer's run by turns, so that both meet the same noise.
"""

import io
import statistics
import time
from collections.abc import Callable

import icepool
import matplotlib.pyplot as plt

import murmel
from murmel.draw.charts import drawing
from tests.operating import control

GAMES = 200_000


def seconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return time.process_time() - began


def compare(
    what: str, ours: Callable[[], object], peer: Callable[[], object], most: float | None = None
) -> None:
    ours(), peer()
    pairs = [(seconds(ours), seconds(peer)) for _round in range(21)]
    own, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    verdict = "" if most is None else f"; at most {most:g}: {'met' if ratio <= most else 'MISSED'}"
    print(f"{what:54} {own:6.1f} ms, the peer {theirs:6.1f} ms: {ratio:.2f} times{verdict}")


def fresh_figure(panels: int) -> None:
    """As a notebook would redraw it. With two panels, it has what the stick charts have."""
    figure = plt.figure(figsize=(9.6, 3.9), layout="constrained")
    plt.subplot(1, panels, 1, title="Seen", xlabel="Sum of the pips", ylabel="Frequency")
    shares = [n / 16 for n in (1, 2, 3, 4, 3, 2, 1)]
    plt.bar(range(7), shares, label="Seen")
    if panels > 1:
        plt.hlines(shares, [x - 0.4 for x in range(7)], [x + 0.4 for x in range(7)], label="Exact")
        for x, share in enumerate(shares):
            plt.annotate(f"{16 * share:.0f}/16", (x, share))
        figure.legend(loc="outside lower center", ncols=2)
        plt.subplot(1, panels, 2, title="Frequency so far", xlabel="Throws")
        plt.plot(range(1, 301), [0.25 + (-1) ** n / n for n in range(1, 301)])
    figure.savefig(io.BytesIO(), format="png", dpi=144)
    plt.close(figure)


def clicks() -> None:
    plt.switch_backend("agg")
    click = control(murmel.StickCharts(seed=1, throws=1000), "100 throws").click
    compare("A click, beside the same chart afresh", click, lambda: fresh_figure(2), 0.12)
    compare("A click, beside a bare plt.bar", click, lambda: fresh_figure(1))

    def first_click() -> None:
        drawing._background.cache_clear()
        click()

    compare(
        "The first click on a scale, beside the chart afresh", first_click, lambda: fresh_figure(2)
    )


def games() -> None:
    def play(count: bool) -> Callable[[], object]:
        return lambda: murmel.simulate(GAMES, count=count, cores=1, progress=False)

    compare(f"{GAMES:,} games with count=True, beside plain ones", play(True), play(False), 1.2)


def sums() -> None:
    sides = dict.fromkeys(range(1, 7), 1)  # a new die each time: Icepool's remembers its sums
    assert murmel.Distribution(sides).sum_of(100)[350] == (100 @ icepool.d6).probability(350)
    compare(
        "The sum of 100 dice, beside Icepool",
        lambda: murmel.Distribution(sides).sum_of(100),
        lambda: 100 @ icepool.Die(sides),
        1,
    )


if __name__ == "__main__":
    clicks()
    games()
    sums()
