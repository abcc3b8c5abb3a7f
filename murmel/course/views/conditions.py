"""One chance under several conditions: after a gap, with more tries, and in the race."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from operator import methodcaller
from statistics import fmean
from typing import Any

import numpy as np

from murmel.chance.chains.examples import lap_chain
from murmel.chance.chains.race import race_chances
from murmel.chance.lengths import Length, wand_wait
from murmel.chance.limits import most_games
from murmel.chance.results import as_bars, share_of
from murmel.chance.sampler import Case
from murmel.chance.samples import after_misses, throws_left, wands
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.drawing import Shown
from murmel.draw.palette import GREY, INK
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import share_text
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import COLOURS, GREEN, MOST_APPLES, RED
from murmel.game.record import Game
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.text import _, number, percent, whole_number
from murmel.widgets.chart import ChartButtons, Sizes, exact_box, sizes

WAIT, HALFWAY = wand_wait(), DEFAULT_EDITION.lap // 2
MOST_MISSES, HEAD_STARTS = 7, range(6)

Found = Mapping[int, tuple[int, int]]  # for each condition: the successes, and out of how many


def _shown(bars: Bars, up: str, found: Found, said: str, **more: Any) -> Shown:
    """A bar for each condition. `more` goes to the chart."""
    bars = bars._replace(labels=list(found), seen=[won / max(n, 1) for won, n in found.values()])
    columns = [list(found), [share_of(*pair) for pair in found.values()]]
    columns += [[share_text(Fraction(p)) for p in exact] for exact in bars.laws.values()]
    table = html_table([bars.across, up, *bars.laws], zip(*columns, strict=True), bars.title)
    return bars_chart(up, bars, **more), said, table


def show_after(missed: int, hits: np.ndarray, exact: bool) -> Shown:
    found = dict(enumerate(after_misses(hits, MOST_MISSES)))
    title = _("The next throw, in a row of {n} throws", n=number(len(hits)))
    notes = [_("{count} of {total}", count=number(a), total=number(b)) for a, b in found.values()]
    chances = [WAIT.chance(1)] * len(found) if exact else None
    bars = Bars(title, _("Misses in a row just before"), (), (), chances, top=0.6)
    bars = bars._replace(notes=[note.replace(" ", "\n", 1) for note in notes])
    said = _("Wands after {n} misses in a row: {share}.", n=missed, share=share_of(*found[missed]))
    return _shown(bars, _("Frequency of the wand"), found, said)


def after_a_gap(missed: int = 5, throws: Sizes = (400, 4_000, 200_000)) -> ChartButtons:
    # In a shorter row the longest gap would have the last bar, and a gap ends in a wand.
    runs = {_("Throw {n} times", n=number(n)): partial(wands, n) for n in sizes(throws, "throws")}
    missed, box = whole_number(missed, 0, MOST_MISSES, "missed"), exact_box()
    return ChartButtons(runs, lambda hits: show_after(missed, hits, box.value), [box])


def show_more(hits: np.ndarray, exact: bool) -> Shown:
    turns, won = len(hits), np.maximum.accumulate(hits, axis=1).sum(axis=0).tolist()
    found = {tries: (n, turns) for tries, n in enumerate(won, 1)}
    chances = list(map(WAIT.at_most, found)) if exact else None
    bars = Bars(_("{n} turns", n=number(turns)), _("Tries allowed"), (), (), chances, top=1.3)
    said = _(
        "Turns with no wand even after {tries} tries: {left} of {turns}.",
        tries=len(won),
        left=number(turns - won[-1]),
        turns=number(turns),
    )
    added = _("If chances added up")

    def adding(axes: Any) -> None:
        axes.plot([float(n * WAIT.chance(1)) for n in found], "o--", c=INK, lw=1.5, label=added)
        axes.axhline(1, color=GREY, linewidth=1)

    return _shown(bars, _("Turns with a wand"), found, said, more=adding, keys=[added])


def more_tries(tries: int = 20, turns: Sizes = (100, 10_000)) -> ChartButtons:
    tries, many, box = (
        whole_number(tries, 2, 25, "tries"),
        sizes(turns, "turns", 40_000),
        exact_box(),
    )
    runs = {_("{n} turns", n=number(n)): partial(wands, n, tries) for n in many}
    return ChartButtons(runs, lambda hits: show_more(hits, box.value), [box])


def _race(head_start: int) -> dict[str, Any]:
    """The set-up in which both have stored their apples, and Green throws next."""
    position = {
        "phase": "race",
        "turn": GREEN,
        "tree": dict.fromkeys(COLOURS, 0),
        "stored": dict.fromkeys(COLOURS, MOST_APPLES),
        "at": dict.fromkeys(COLOURS) | {RED: head_start, GREEN: 0},
        "stacks": {colour: [] for colour in COLOURS},
        "ground": {},
    }
    return {"marmots": (RED, GREEN), "position": position}


def _races(races: int) -> Shown:
    def won(start: int) -> int:
        play = partial(Game, as_seed(None), **_race(start))
        return sum(play(number=n).play().state.winner is GREEN for n in range(races))

    found = {start: (won(start), races) for start in HEAD_STARTS}
    exact = [race_chances(new_game(**_race(start)))[GREEN] for start in HEAD_STARTS]
    title = _("Green throws first. Races for each head start: {n}", n=number(races))
    said = _(
        "With no head start, Green won {seen} of the races. The exact chance is {exact}.",
        seen=percent(found[0][0] / races),
        exact=percent(exact[0], 1),
    )
    bars = Bars(title, _("Red's head start, in squares"), (), (), exact)
    even = methodcaller("axhline", 0.5, color=INK, ls="--", lw=1.3, label=percent(0.5))
    return _shown(bars, _("Green's share of the wins"), found, said, more=even, keys=[percent(0.5)])


def races(times: Sizes = (20, 500)) -> ChartButtons:
    most = max(most_games() // len(HEAD_STARTS), 1)
    many = (min(n, most) for n in sizes(times, "times", 2_000))
    return ChartButtons(
        {_("Races for each bar: {n}", n=number(n)): partial(_races, n) for n in many}
    )


@cache
def _half_lap() -> Length:
    return lap_chain().starting_at(HALFWAY).length()


def _laps(starts: Sequence[int], runners: int) -> Shown:
    left = [throws_left(used, HALFWAY, runners) for used in starts]
    names = [_("Got there in {n} throws", n=used) for used in starts]
    cases = [Case(name, Counter(own), _half_lap()) for name, own in zip(names, left, strict=True)]
    title = _(
        "Home from square {square}: {n} runners of each kind", square=HALFWAY, n=number(runners)
    )
    said = _(
        "On average, the fast ones needed {fast} more throws, and the slow ones {slow}.",
        fast=number(fmean(left[0]), 1),
        slow=number(fmean(left[1]), 1),
    )
    chart, _said, table = as_bars(cases, title, _("Throws still needed"))
    return chart, said, table


def laps(fast: int = 3, slow: int = 6, runners: Sizes = (20, 500, 10_000)) -> ChartButtons:
    """An Experiment would ask `where` of 30 runners for each that it keeps, one by one."""
    run = partial(_laps, (whole_number(fast, 3, 4, "fast"), whole_number(slow, 5, 7, "slow")))
    many = sizes(runners, "runners", 20_000)
    return ChartButtons({_("{n} runners", n=number(n)): partial(run, n) for n in many})
