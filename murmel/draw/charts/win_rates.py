"""Win rates with their intervals, one under the other, against the share that luck gives."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from murmel.chance.simulation.tournament import Tournament, span
from murmel.draw.charts.figures import label_beside, new_figure, percent_ticks, styled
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


@styled
def rates_chart(title: str, rates: Sequence[Rate], equal: float) -> Figure:
    figure = new_figure(height=1.4 + 0.4 * len(rates))
    axes = figure.subplots()
    for y, rate in enumerate(rates):
        axes.plot(rate.interval, [y, y], "|-", color=INK, ms=12, mew=2)
        fill = SEEN if rate.stressed else PAPER
        axes.plot(rate.share, y, "o", ms=10, mfc=fill, mec=INK, clip_on=False)
        label_beside(axes, percent(rate.share, 1), rate.interval[1], y)
    axes.axvline(equal, color=EXACT, ls="--", lw=1.5, zorder=0)
    right = max(0.5, *(1.15 * rate.interval[1] for rate in rates))
    axes.set(xlim=(0, right), ylim=(len(rates) - 0.5, -0.5))  # from 0: a small lead looks small
    axes.set_yticks(range(len(rates)), [rate.label for rate in rates])
    axes.set_xlabel(_("Win rate, with its 95% interval. Dashed: luck alone."))
    axes.set_title(title)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    percent_ticks(axes.xaxis)
    return figure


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


@styled
def champion_chart(wins: Sequence[int], again: Sequence[int], games: int, equal: float) -> Figure:
    """The same players in two rounds. The best of the first is marked in both."""
    figure = new_figure(height=3.4)
    best, places = wins.index(max(wins)), range(1, len(wins) + 1)
    titles = _("First round"), _("The same players, fresh games")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, counts, title in zip(panels, (wins, again), titles, strict=True):
        axes.bar(places, counts, color=[INK if n == best + 1 else SEEN for n in places])
        axes.annotate(
            f"★ {counts[best]}",
            (best + 1, counts[best]),
            (0, 4),
            textcoords="offset points",
            ha="center",
            weight="bold",
            bbox={"fc": PAPER, "ec": "none", "pad": 0.5},
        )
        axes.axhline(equal * games, color=EXACT, ls="--", lw=1.5)
        axes.set(title=title, xlabel=_("Player number"), xticks=[1, *places[4::5]])
    panels[0].set(ylabel=_("Wins in {n} games", n=games), ylim=(0, 1.2 * max(*wins, *again)))
    return figure
