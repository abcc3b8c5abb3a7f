"""Win rates with their intervals, one under the other, against the share that luck gives."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes

from murmel.chance.simulation.tournament import Tournament, span
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named
from murmel.draw.charts.figures import label_beside
from murmel.draw.palette import EXACT, INK, PAPER, SEEN
from murmel.draw.tables import html_table
from murmel.text import _, number, percent


class Rate(NamedTuple):
    label: str
    wins: int
    games: int
    interval: tuple[float, float]
    stressed: bool = True

    @property
    def share(self) -> float:
        return self.wins / self.games


def rate_in(result: Tournament, name: str, label: str, stressed: bool = True) -> Rate:
    return Rate(label, result.wins[name], result.games, result.intervals[name], stressed)


def rates_chart(title: str, rates: Sequence[Rate], equal: float) -> Drawing:
    def marks(axes: Axes) -> None:
        for y, rate in enumerate(rates):
            axes.plot(rate.interval, [y, y], "|-", color=INK, ms=12, mew=2)
            fill = SEEN if rate.stressed else PAPER
            axes.plot(rate.share, y, "o", ms=10, mfc=fill, mec=INK, clip_on=False)
            label_beside(axes, percent(rate.share, 1), rate.interval[1], y)
        axes.axvline(equal, color=EXACT, ls="--", lw=1.5, zorder=0)

    right = math.ceil(max(5, *(11.5 * rate.interval[1] for rate in rates))) / 10
    label = _("Win rate, with its 95% interval. Dashed: luck alone.")
    across = Scale(label, (0, right), "share")  # from 0: a small lead looks small
    up = named("", [rate.label for rate in rates], downward=True)
    return Drawing(marks, Frame(title, across, up), size=(9, 1.4 + 0.4 * len(rates)))


def rates_table(rates: Sequence[Rate]) -> str:
    rows = [
        [r.label, number(r.games), number(r.wins), percent(r.share, 1), span(r.interval)]
        for r in rates
    ]
    return html_table(["", _("Games"), _("Wins"), _("Win rate"), _("95% interval")], rows)


def rate_sentence(rate: Rate, equal: float) -> str:
    """What the interval allows one to say, and no more."""
    low, high = rate.interval
    seen = _(
        "Wins: {wins} of {games}. The 95% interval is {span}.",
        wins=number(rate.wins),
        games=number(rate.games),
        span=span(rate.interval),
    )
    if low > equal:
        return f"{seen} " + _("It lies wholly above {equal}.", equal=percent(equal))
    if high < equal:
        return f"{seen} " + _("It lies wholly below {equal}.", equal=percent(equal))
    return f"{seen} " + _("It includes {equal}: luck could explain this.", equal=percent(equal))
