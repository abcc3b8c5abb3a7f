"""The views of lesson 2."""

from collections.abc import Sequence
from functools import partial

import murmel
from murmel.course.lessons.lesson02 import FEW, MANY, PIPS, TOP, leaders, samples
from murmel.course.views.experiment import Experiment, Shown
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.tables import html_table
from murmel.text import _, number

TRIES = 6


def _throw(throws: int) -> Shown:
    groups = samples(throws, TRIES)
    wins = sum(leaders(counts) == [TOP] for counts in groups)
    title = _("{tries} tries of {throws} throws each", tries=TRIES, throws=number(throws))
    sentence = _(
        "A star marks the leader. The sum {pips} leads alone in {wins} of the {tries} tries.",
        pips=TOP,
        wins=wins,
        tries=TRIES,
    )
    rows = [[_("Try {n}", n=place), *counts] for place, counts in enumerate(groups, 1)]
    panels = map(_try, range(1, TRIES + 1), groups)
    chart = bars_chart(_("Throws"), *panels, counts=True, size=(9, 4.4), rows=2, heading=title)
    return chart, sentence, html_table([_("Pips"), *PIPS], rows)


def _try(place: int, counts: Sequence[int]) -> Bars:
    leads = [n * (n == max(counts)) for n in counts]
    stars, name = ["★" if lead else "" for lead in leads], _("Try {n}", n=place)
    return Bars(name, _("Pips"), list(PIPS), {"": counts}, notes=stars, lit=("", leads))


def tries() -> Experiment:
    return Experiment({_("Throw {n} times", n=number(n)): partial(_throw, n) for n in (FEW, MANY)})


VIEWS = {
    "tries": tries,
    "table": lambda: murmel.ThrowTable(),
    "sticks": lambda: murmel.StickCharts(exact=False),
}
