"""The views of lesson 8."""

from functools import partial
from statistics import fmean

import ipywidgets as widgets

import murmel
from murmel.chance.chains.examples import BURROW
from murmel.chance.limits import most_games
from murmel.course.lessons import lesson08
from murmel.course.lessons.lesson08 import FAST, HALFWAY, HEAD_STARTS, SLOW, WALK
from murmel.course.views.experiment import Experiment, Shown, share_table
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.palette import INK
from murmel.game.names import MEADOW
from murmel.text import _, number, percent
from murmel.widgets.panel import Panel, folded

FIRST_BAR, LAST_BAR = 2, 8  # no half lap is shorter; the last bar holds all longer ones too
MARMOTS = 10_000


class Folded(Panel):
    """A view that stays shut at first, because it gives away a guess."""

    def __init__(self, title: str, view: widgets.Widget) -> None:
        super().__init__(folded(title, view))


def _laps(runners: int) -> Shown:
    fast, slow = (lesson08.throws_left(used, runners) for used in (FAST, SLOW))
    length, bars = lesson08.rest_of_lap().length(), range(FIRST_BAR, LAST_BAR + 1)
    title = _(
        "Home from square {square}: {n} runners of each kind", square=HALFWAY, n=number(runners)
    )
    shares = Bars(
        title,
        _("Throws still needed"),
        [*bars[:-1], f"≥{LAST_BAR}"],
        {
            _("Got there in {n} throws", n=used): [
                sum(min(throws, LAST_BAR) == bar for throws in left) / runners for bar in bars
            ]
            for used, left in ((FAST, fast), (SLOW, slow))
        },
        [*length.chances(LAST_BAR - 1)[FIRST_BAR:], length.tail(LAST_BAR - 1)],
    )
    sentence = _(
        "On average, the fast ones needed {fast} more throws, and the slow ones {slow}.",
        fast=number(fmean(fast), 1),
        slow=number(fmean(slow), 1),
    )
    return bars_chart(_("Share of the runners"), shares), sentence, share_table(shares)


def _walks(throws: int) -> Shown:
    ends, exact = lesson08.walk_ends(throws, MARMOTS), WALK.after(throws)
    seen = [ends.count(place) / MARMOTS for place in (None, *range(MEADOW))]
    title = _("{n} marmots after throw {throw}", n=number(MARMOTS), throw=throws)
    shares = Bars(
        title,
        _("Meadow square"),
        [_("Burrow"), *range(MEADOW)],
        {_("Simulated"): seen},
        [exact.get(place, 0) for place in (BURROW, *range(MEADOW))],
    )
    sentence = _(
        "The emptiest square holds {least} of the marmots, and the fullest holds {most}.",
        least=percent(min(seen[1:]), 1),
        most=percent(max(seen[1:]), 1),
    )
    return bars_chart(_("Share of the marmots"), shares), sentence, share_table(shares)


def _races(races: int) -> Shown:
    seen = [lesson08.won_by_green(head_start, races) for head_start in HEAD_STARTS]
    exact = [lesson08.green_wins(head_start) for head_start in HEAD_STARTS]
    title = _("Green throws first. Races for each head start: {n}", n=number(races))
    shares = Bars(
        title, _("Red's head start, in squares"), HEAD_STARTS, {_("Simulated"): seen}, exact
    )
    sentence = _(
        "With no head start, Green won {seen} of the races. The exact chance is {exact}.",
        seen=percent(seen[0]),
        exact=percent(exact[0], 1),
    )
    chart = bars_chart(
        _("Green's share of the wins"),
        shares,
        more=lambda axes: axes.axhline(0.5, color=INK, ls="--", lw=1.3, label=percent(0.5)),
        keys=[percent(0.5)],
    )
    return chart, sentence, share_table(shares)


def laps() -> Experiment:
    sizes = (20, 500, 10_000)
    return Experiment({_("{n} runners", n=number(n)): partial(_laps, n) for n in sizes})


def walks() -> Experiment:
    return Experiment({_("After throw {n}", n=n): partial(_walks, n) for n in (1, 2, 3, 4, 10)})


def races() -> Experiment:
    most = max(most_games() // len(HEAD_STARTS), 1)
    sizes = (min(n, most) for n in (20, 500))
    return Experiment(
        {_("Races for each bar: {n}", n=number(n)): partial(_races, n) for n in sizes}
    )


VIEWS = {
    "laps": laps,
    "turns": lambda: murmel.ChainExplorer("turns"),
    "walks": walks,
    "meadow": lambda: Folded(_("Open the meadow's graph"), murmel.ChainExplorer("meadow")),
    "races": races,
}
