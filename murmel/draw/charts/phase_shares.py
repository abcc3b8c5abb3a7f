"""The share of games in each phase, throw by throw: chart, sentence and table."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from murmel.chance.simulation.phase_counts import WHOLE, Numbers, PhaseCounts
from murmel.draw.charts.figures import new_figure, number_ticks, percent_ticks, styled
from murmel.draw.palette import EXACT, GREY, INK, PAPER, PHASE_FILL
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.record import THROW_LIMIT
from murmel.text import _, ngettext, number, percent

TABLE_ROWS = 15


@styled
def shares_chart(
    run: PhaseCounts,
    *,
    marked: int | None = None,
    pinned: PhaseCounts | None = None,
    exact_harvest: Numbers | None = None,
    height: float = 3.8,
) -> Figure:
    """Bands that add up to all games. `exact_harvest` has the chance of each harvest length."""
    figure = new_figure(height=height)
    axes = figure.subplots()
    last = max(run.horizon(), pinned.horizon() if pinned else 0)
    throws, floor = np.arange(last + 1), np.zeros(last + 1)
    for phase, games in run.in_phase().items():
        share = games[: last + 1] / run.games
        axes.fill_between(throws, floor, floor + share, fc=PHASE_FILL[phase], ec=GREY, lw=0.8)
        if share.any():
            # Each band bears its name where it is thickest, so colour is never the only sign.
            thick = throws[share >= 0.8 * share.max()]
            x = int(thick[len(thick) // 2])
            axes.text(
                np.clip(x, 0.05 * last, 0.9 * last),
                np.clip(floor[x] + share[x] / 2, 0.06, 0.94),
                word(phase),
                ha="center",
                va="center",
                weight="bold",
                bbox={"boxstyle": "round,pad=0.2", "fc": PAPER, "ec": "none", "alpha": 0.85},
                zorder=5,
            )
        floor = floor + share
    if pinned:
        borders = np.cumsum(list(pinned.in_phase().values()), axis=0)[:-1, : last + 1]
        lines = axes.plot(throws, borders.T / pinned.games, "--", color=INK, lw=1.6)
        lines[0].set_label(_("Pinned run"))
    if exact_harvest is not None:
        still = 1 - np.cumsum(exact_harvest[: last + 1])
        axes.plot(throws[: len(still)], still, color=EXACT, label=_("Harvest, exact"))
    if pinned or exact_harvest is not None:
        axes.legend(loc="upper right", frameon=True, fontsize=11)
    if marked is not None:
        axes.axvline(marked, color=INK)
    axes.set(xlim=(0, last), ylim=(0, 1), xlabel=_("Throws so far"), ylabel=_("Share of the games"))
    axes.set_title(
        ngettext("The phases of {n} game", "The phases of {n} games", run.games), y=1, pad=8
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    number_ticks(axes.xaxis)
    percent_ticks(axes.yaxis)
    return figure


def shares_sentence(run: PhaseCounts) -> str:
    whole = run.lengths[WHOLE]
    if not whole.games:
        return _("No game came to an end.")
    half = int(np.searchsorted(whole.counts.cumsum(), run.games / 2))
    ends = _(
        "The shortest game took {fewest} throws and the longest {most}.",
        fewest=number(whole.seen[0]),
        most=number(whole.seen[-1]),
    )
    if half > THROW_LIMIT:
        return ends
    return _("Half of the games are over after {n} throws.", n=number(half)) + " " + ends


def moment_sentence(run: PhaseCounts, throw: int) -> str:
    """How many games are in each phase after this throw."""
    counts = " · ".join(
        _("{name}: {value}", name=word(phase), value=number(int(games[throw])))
        for phase, games in run.in_phase().items()
    )
    return _("Games after throw {n} — {counts}", n=number(throw), counts=counts)


def unfinished_sentence(run: PhaseCounts) -> str:
    if not run.unfinished:
        return ""
    return ngettext(
        "{n} game of {games} was stopped unfinished after {limit} throws.",
        "{n} games of {games} were stopped unfinished after {limit} throws.",
        run.unfinished,
        games=number(run.games),
        limit=number(THROW_LIMIT),
    )


def shares_table(run: PhaseCounts, caption: str = "") -> str:
    in_phase = run.in_phase()
    ticks = MaxNLocator(TABLE_ROWS, integer=True, steps=[1, 2, 5, 10]).tick_values(0, run.horizon())
    rows = [
        [number(throw), *(percent(games[throw] / run.games, 1) for games in in_phase.values())]
        for throw in map(int, ticks)
        if throw <= THROW_LIMIT
    ]
    return html_table([_("Throws so far"), *map(word, in_phase)], rows, caption)
