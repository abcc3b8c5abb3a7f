"""Charts, experiments, counted games and a long sum: `python -m benchmarks.exploring`.

All times are CPU time. Ours and the peer's run by turns, so that both meet the same noise.
"""

import io
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

import icepool
import matplotlib.pyplot as plt
import numpy as np

import murmel
from murmel.draw.charts import drawing
from tests.operating import control

GAMES, TRIES = 200_000, 100_000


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


def experiments() -> None:
    die, lots = murmel.Distribution.of(range(1, 7)), random.Random(1)
    plain, best = murmel.Experiment(die), murmel.Experiment(die, draws=3, measure=max)
    sticks = control(murmel.StickCharts(seed=1, throws=1000), "100 throws").click
    click = control(best, "200 tries").click
    compare("An Experiment's click, beside the stick charts'", click, sticks, 1)

    def by_hand(draws: int) -> Callable[[], object]:
        return lambda: Counter(max(lots.choices(range(6), k=draws)) for _try in range(TRIES))

    for what, widget, draws in (("a die", plain, 1), ("the best of 3", best, 3)):
        run = partial(widget.run, TRIES)
        compare(f"{TRIES:,} tries of {what}, beside a plain loop", run, by_hand(draws), 1)
    heights = partial(murmel.Experiment(murmel.normal(170, 8)).run, TRIES)
    compare(f"{TRIES:,} normal values, beside that loop for a die", heights, by_hand(1))
    runners = control(murmel.lesson(8, files=False).show("laps"), "10,000 runners").click
    compare("10,000 runners, beside running whole laps", runners, whole_laps, 0.2)


def whole_laps() -> None:
    """Run laps with NumPy until 10,000 of each kind were halfway after 3 and after 6 throws."""
    rng, pips = np.random.default_rng(1), murmel.distribution("pips").to_series()
    for used in (3, 6):
        kept = 0
        while kept < 10_000:
            runs = rng.choice(pips.index, (2000, 48), p=pips).cumsum(axis=1)
            kept += np.count_nonzero(runs[:, used - 1] == 12)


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
    experiments()
    games()
    sums()
