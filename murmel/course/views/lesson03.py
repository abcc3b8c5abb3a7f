"""The views of lesson 3."""

from fractions import Fraction
from functools import partial

import numpy as np

import murmel
from murmel.chance.repeated_tries import successes
from murmel.chance.samples import after_misses, misses_so_far, tally, wands
from murmel.course.lessons.lesson03 import FEW, LONG_GAP, MANY, MISSED, NEAR, WAND, gaps
from murmel.course.views.experiment import Sampling, Shown, bars_table
from murmel.draw.charts.share_bars import Bars, bars_chart, gaps_chart
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import share_text
from murmel.text import _, number, percent

MOST_MISSES = 7
PAIRS, STRIPS = 1_000, 4
LAST_GAP = 25  # the last bar holds this gap and all longer ones


def show_after(hits: np.ndarray, exact: bool) -> Shown:
    found = after_misses(hits, MOST_MISSES)
    bars = Bars(
        _("The next throw, in a row of {n} throws", n=number(len(hits))),
        _("Misses in a row just before"),
        [str(n) for n in range(len(found))],
        [won / max(cases, 1) for won, cases in found],
        [WAND] * len(found) if exact else None,
        top=0.6,
        notes=[_("{count} of {total}", count=number(w), total=number(c)) for w, c in found],
    )
    won, cases = found[len(MISSED)]
    sentence = _(
        "Throws that came after {misses} misses in a row: {cases}. Wands among them: {wands}.",
        misses=len(MISSED),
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
        near=percent(sum(counts[int(throws * NEAR[0]) : int(throws * NEAR[1]) + 1]) / pairs),
        usual=usual,
        share=percent(counts[usual] / pairs),
    )
    met = slice(low, high + 1)
    listed = bars._replace(across=_("Wands"), exact=law[met] if exact else None)
    table = bars_table(listed, range(low, high + 1), counts[met], pairs)
    return bars_chart(_("Share of the pairs"), bars), sentence, table


def show_gaps(hits: np.ndarray, exact: bool) -> Shown:
    pairs, longest = len(hits), misses_so_far(hits).max(axis=1)
    counts, law = tally(np.minimum(longest, LAST_GAP), LAST_GAP), list(gaps().values())
    names = [*map(str, range(LAST_GAP)), f"{LAST_GAP}+"]
    bars = Bars(
        _("{pairs} pairs, {throws} throws each", pairs=number(pairs), throws=FEW),
        _("A pair's longest gap"),
        [name if gap % 5 == 0 else "" for gap, name in enumerate(names)],
        [n / pairs for n in counts],
        [*law[:LAST_GAP], sum(law[LAST_GAP:], Fraction(0))] if exact else None,
    )
    sentence = _(
        "Pairs with a gap of {gap} or more: {share}. The record is {record} misses in a row.",
        gap=LONG_GAP,
        share=percent(sum(counts[LONG_GAP:]) / pairs),
        record=int(longest.max()),
    )
    chart = gaps_chart(_("Share of the pairs"), bars, hits[:STRIPS])
    return chart, sentence, bars_table(bars, names, counts, pairs)


def after() -> Sampling:
    # In a shorter row the longest gap would have the last bar, and a gap ends in a wand.
    sizes = (MANY, 4_000, 200_000)
    return Sampling(
        {_("Throw {n} times", n=number(n)): partial(wands, n) for n in sizes}, show_after
    )


def spread() -> Sampling:
    runs = {_("{n} throws each", n=n): partial(wands, PAIRS, n) for n in (FEW, MANY)}
    return Sampling(runs, show_spread)


def longest() -> Sampling:
    runs = {_("{n} pairs", n=number(n)): partial(wands, n, FEW) for n in (15, 5_000)}
    return Sampling(runs, show_gaps)


VIEWS = {
    "after": after,
    "spread": spread,
    "longest": longest,
    "sticks": lambda: murmel.StickCharts(show="action", follow="wand"),
}
