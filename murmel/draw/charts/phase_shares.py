"""The share of games in each phase, throw by throw: chart, sentence and table."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from murmel.chance.simulation.phase_counts import WHOLE, Numbers, PhaseCounts
from murmel.draw.charts.drawing import Drawing, Frame, Scale
from murmel.draw.palette import EXACT, GREY, INK, PAPER, PHASE_FILL
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.record import THROW_LIMIT
from murmel.text import _, ngettext, number, percent

TABLE_ROWS = 15


def shares_chart(
    run: PhaseCounts,
    *,
    marked: int | None = None,
    pinned: PhaseCounts | None = None,
    exact_harvest: Numbers | None = None,
    height: float = 3.8,
) -> Drawing:
    """Bands that add up to all games. `exact_harvest` has the chance of each harvest length."""
    last = max(run.horizon(), pinned.horizon() if pinned else 0)
    last = min(math.ceil(last / 20) * 20, THROW_LIMIT)
    throws = np.arange(last + 1)

    def marks(axes: Axes) -> None:
        _bands(axes, run, throws)
        if pinned:
            borders = np.cumsum(list(pinned.in_phase().values()), axis=0)[:-1, : last + 1]
            lines = axes.plot(throws, borders.T / pinned.games, "--", color=INK, lw=1.6)
            lines[0].set_label(_("Pinned run"))
        if exact_harvest is not None:
            still = 1 - np.cumsum(exact_harvest[: last + 1])
            axes.plot(throws[: len(still)], still, color=EXACT, label=_("Harvest, exact"))
        if marked is not None:
            axes.axvline(marked, color=INK)

    title = ngettext("The phases of {n} game", "The phases of {n} games", run.games)
    across = Scale(_("Throws so far"), (0, last), "whole", most=9)
    keys = (_("Pinned run"),) * bool(pinned) + (_("Harvest, exact"),) * (exact_harvest is not None)
    frame = Frame(title, across, Scale(_("Share of the games"), (0, 1), "share"))
    return Drawing(marks, frame, size=(9, height), keys=keys)


def _bands(axes: Axes, run: PhaseCounts, throws: Numbers) -> None:
    floor, last = np.zeros(len(throws)), throws[-1]
    for phase, games in run.in_phase().items():
        share = games[throws] / run.games
        axes.fill_between(throws, floor, floor + share, fc=PHASE_FILL[phase], ec=GREY, lw=0.8)
        if share.any():
            # Each band bears its name where it is thickest, so colour is never the only sign.
            thick = throws[share >= 0.8 * share.max()]
            x = int(thick[len(thick) // 2])
            part = 0.5 if floor.any() else 0.25  # on a phone, the first two names would meet
            axes.text(
                np.clip(x, 0.05 * last, 0.9 * last),
                np.clip(floor[x] + share[x] * part, 0.06, 0.94),
                word(phase),
                ha="center",
                va="center",
                weight="bold",
                bbox={"boxstyle": "round,pad=0.2", "fc": PAPER, "ec": "none", "alpha": 0.85},
                zorder=5,
            )
        floor = floor + share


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
