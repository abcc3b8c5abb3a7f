"""Long rows of throws: what follows a gap, how samples differ, and how long gaps get."""

import math
from fractions import Fraction
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes

from murmel.chance.lengths import wand_wait
from murmel.chance.samples import after_misses, longest_gap, misses_so_far, successes, tally, wands
from murmel.course.views.experiment import Sampling, Shown, Sizes, bars_table, sizes
from murmel.draw.charts.bars import Bars, bars_chart, draw_bars, heights
from murmel.draw.charts.drawing import Drawing, Frame, Scale
from murmel.draw.palette import INK, LIT
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import share_text
from murmel.text import _, number, percent, whole_number

WAND = wand_wait().chance(1)
NEAR = (WAND - Fraction(1, 20), WAND + Fraction(1, 20))
MOST_MISSES = 7
PAIRS, STRIPS = 1_000, 4
LAST_GAP = 25  # the last bar holds this gap and all longer ones


def show_after(missed: int, hits: np.ndarray, exact: bool) -> Shown:
    found = after_misses(hits, MOST_MISSES)
    bars = Bars(
        _("The next throw, in a row of {n} throws", n=number(len(hits))),
        _("Misses in a row just before"),
        [str(n) for n in range(len(found))],
        [won / max(cases, 1) for won, cases in found],
        [WAND] * len(found) if exact else None,
        top=0.6,
        notes=[
            _("{count} of {total}", count=number(won), total=number(cases)).replace(" ", "\n", 1)
            for won, cases in found
        ],
    )
    won, cases = found[missed]
    sentence = _(
        "Throws that came after {misses} misses in a row: {cases}. Wands among them: {wands}.",
        misses=missed,
        cases=number(cases),
        wands=number(won) + (f" ({share_text(Fraction(won, cases))})" if cases else ""),
    )
    head = [bars.across, _("Throws"), _("Wands"), _("Frequency")]
    rows = [
        [n, number(cases), number(won), share_text(Fraction(won, cases)) if cases else "–"]
        for n, (won, cases) in enumerate(found)
    ]
    return bars_chart(_("Frequency of the wand"), bars), sentence, html_table(head, rows)


def show_spread(hits: np.ndarray, exact: bool) -> Shown:
    pairs, throws = hits.shape
    won = hits.sum(axis=1)
    low, high, usual = int(won.min()), int(won.max()), int(throws * WAND)
    most = max(high, throws * 6 // 10)  # one scale, however many the throws
    counts, law = tally(won, most), list(successes(throws, WAND).values())
    bars = Bars(
        _("{pairs} pairs, {throws} throws each", pairs=number(pairs), throws=throws),
        _("A pair's wands, and their frequency"),
        [f"{k}\n{percent(k / throws)}" if 20 * k % throws == 0 else "" for k in range(most + 1)],
        [n / pairs for n in counts],
        law[: most + 1] if exact else None,
    )
    sentence = _(
        "Pairs with exactly {usual} wands: {share}. With a frequency from {low} to {high}: {near}.",
        low=percent(NEAR[0]),
        high=percent(NEAR[1]),
        near=percent(sum(counts[math.ceil(throws * NEAR[0]) : int(throws * NEAR[1]) + 1]) / pairs),
        usual=usual,
        share=percent(counts[usual] / pairs),
    )
    met = slice(low, high + 1)
    listed = bars._replace(across=_("Wands"), exact=law[met] if exact else None)
    table = bars_table(listed, range(low, high + 1), counts[met], pairs)
    return bars_chart(_("Share of the pairs"), bars), sentence, table


@cache
def _gaps(throws: int) -> list[Fraction]:
    return list(longest_gap(throws, WAND).values())


def show_gaps(long: int, hits: np.ndarray, exact: bool) -> Shown:
    (pairs, throws), longest = hits.shape, misses_so_far(hits).max(axis=1)
    counts, law = (
        tally(np.minimum(longest, LAST_GAP), LAST_GAP),
        [*_gaps(throws), *[Fraction(0)] * LAST_GAP],
    )
    names = [*map(str, range(LAST_GAP)), f"{LAST_GAP}+"]
    bars = Bars(
        _("{pairs} pairs, {throws} throws each", pairs=number(pairs), throws=throws),
        _("A pair's longest gap"),
        [name if gap % 5 == 0 else "" for gap, name in enumerate(names)],
        [n / pairs for n in counts],
        [*law[:LAST_GAP], sum(law[LAST_GAP:], Fraction(0))] if exact else None,
    )
    sentence = _(
        "Pairs with a gap of {gap} or more: {share}. The record is {record} misses in a row.",
        gap=long,
        share=percent(sum(counts[long:]) / pairs),
        record=int(longest.max()),
    )
    return _with_strips(bars, hits[:STRIPS]), sentence, bars_table(bars, names, counts, pairs)


def _with_strips(bars: Bars, rows: np.ndarray) -> Drawing:
    """A few rows of throws with their longest gaps boxed, above the bars for all rows."""

    def marks(strips: Axes, axes: Axes) -> None:
        for y, hits in enumerate(rows):
            misses = misses_so_far(hits)
            gap, end = int(misses.max()), int(misses.argmax())
            strips.barh(y, gap, 0.8, left=end - gap + 0.5, color=LIT, edgecolor=INK)
            strips.text(len(hits), y, str(gap), va="center", fontweight="bold")
        for places, mark, size in ((rows, "*", 12), (~rows, ".", 5)):
            strips.plot(*np.nonzero(places.T), mark, color=INK, ms=size)
        draw_bars(axes, bars)

    scales = Scale("", (-1, rows.shape[1] + 1.5)), Scale("", (len(rows) - 0.5, -0.5))
    above = Frame(_("The first pairs' longest gaps (★ is a wand)"), *scales, 2, is_bare=True)
    below = Frame(bars.title, bars.scale(), heights(_("Share of the pairs"), bars.height), 3)
    return Drawing(marks, above, below, size=(9, 4.9), keys=bars.keys, rows=2)


def after_a_gap(missed: int = 5, throws: Sizes = (400, 4_000, 200_000)) -> Sampling:
    # In a shorter row the longest gap would have the last bar, and a gap ends in a wand.
    runs = {_("Throw {n} times", n=number(n)): partial(wands, n) for n in sizes(throws, "throws")}
    return Sampling(runs, partial(show_after, whole_number(missed, 0, MOST_MISSES, "missed")))


def spread(throws: Sizes = (40, 400)) -> Sampling:
    each = sizes(throws, "throws", 1_000)
    return Sampling(
        {_("{n} throws each", n=n): partial(wands, PAIRS, n) for n in each}, show_spread
    )


def longest(throws: int = 40, long: int = 8, pairs: Sizes = (15, 5_000)) -> Sampling:
    throws, many = whole_number(throws, 2, 100, "throws"), sizes(pairs, "pairs", 10_000)
    runs = {_("{n} pairs", n=number(n)): partial(wands, n, throws) for n in many}
    return Sampling(runs, partial(show_gaps, whole_number(long, 1, LAST_GAP, "long")))
