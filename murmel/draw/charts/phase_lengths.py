"""How long a phase, or the whole game, lasts: chart, sentence and table."""

import math

import numpy as np
from matplotlib.axes import Axes

from murmel.chance.simulation.phase_counts import WHOLE, Lengths, Numbers
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.drawing import Drawing, rounded_up
from murmel.draw.palette import INK, PHASE_FILL, SEEN
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.record import THROW_LIMIT
from murmel.text import _, listing, ngettext, number, percent

MOST_MODES = 3
MOST_ROWS = 40
FEWEST_FOR_INTERVAL = 100  # with fewer games, the normal curve is too rough a guide


def part_name(part: str) -> str:
    return _("Whole game") if part == WHOLE else word(part)


def lengths_chart(
    part: str,
    lengths: Lengths,
    *,
    pinned: Lengths | None = None,
    exact: Numbers | None = None,
    height: float = 3.8,
) -> Drawing:
    """Every length that occurred, with mode, median and mean marked."""
    seen = lengths.seen + (pinned.seen if pinned else [])
    # Room on the right keeps the legend off the bars.
    end = min(math.ceil(rounded_up(max(seen) + 0.2 * (max(seen) - min(seen)) + 3)), THROW_LIMIT)
    throws = np.arange(max(min(seen) - 2, 0) // 10 * 10, end + 1)
    runs = {_("This run") if pinned or exact is not None else "": lengths}
    runs |= {_("Pinned run"): pinned} if pinned else {}
    title = ngettext(
        "{part}: the length in {n} game",
        "{part}: the length in {n} games",
        lengths.games,
        part=part_name(part),
    )
    bars = Bars(
        title,
        _("Length in throws"),
        throws.tolist(),
        {name: run.shares[throws] for name, run in runs.items()},
        None if exact is None else exact[throws],
        step=1,
        fill=PHASE_FILL.get(part, SEEN),
    )

    def averages(axes: Axes) -> None:
        modes = lengths.modes
        marks = [
            *axes.plot(modes, lengths.shares[modes], "v", color=INK, ms=11, clip_on=False),
            axes.axvline(lengths.median, color=INK, ls="--", lw=1.8),
            axes.axvline(lengths.mean, color=INK, lw=1.8),
        ]
        names = [_("{name}: {value}", name=name, value=x) for name, x in _averages(lengths)]
        axes.legend(marks, names, loc="upper right")

    return bars_chart(_("Share of the games"), bars, more=averages, size=(9, height))


def lengths_sentence(
    lengths: Lengths, pinned: Lengths | None = None, exact_mean: float | None = None
) -> str:
    said = [
        _(
            "From {fewest} to {most} throws. The mean is {mean}.",
            fewest=number(lengths.seen[0]),
            most=number(lengths.seen[-1]),
            mean=_mean(lengths),
        )
    ]
    if exact_mean is not None:
        said.append(_("The exact mean is {mean}.", mean=number(exact_mean, 3)))
    if pinned:
        said.append(_("The pinned run's mean is {mean}.", mean=_mean(pinned)))
    if lengths.counts[0]:
        none = percent(lengths.shares[0], 1)
        said.append(_("{share} of the games skip this phase, and count as 0.", share=none))
    return " ".join(said)


def lengths_table(
    lengths: Lengths, pinned: Lengths | None = None, exact: Numbers | None = None
) -> str:
    runs = {_("This run"): lengths} | ({_("Pinned run"): pinned} if pinned else {})
    averages = [dict(_averages(run)) for run in runs.values()]
    summary = [[name, *(each[name] for each in averages)] for name in averages[0]]

    shares = {name: run.shares for name, run in runs.items()}
    if exact is not None:
        shares[_("Exact")] = exact
    seen = [length for run in runs.values() for length in run.seen]
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100, 500) if max(seen) - min(seen) < n * MOST_ROWS)
    rows = [
        [
            number(low) if step == 1 else f"{number(low)}–{number(low + step - 1)}",
            *(percent(column[low : low + step].sum(), 2) for column in shares.values()),
        ]
        for low in range(min(seen) // step * step, max(seen) + 1, step)
    ]
    return html_table(["", *runs], summary) + html_table([_("Length in throws"), *shares], rows)


def _averages(lengths: Lengths) -> list[tuple[str, str]]:
    modes = lengths.modes
    mode = listing(map(number, modes)) if len(modes) <= MOST_MODES else _("many ties")
    return [
        (_("Mode"), mode),
        (_("Median"), number(lengths.median, 1 if lengths.median % 1 else 0)),
        (_("Mean"), number(lengths.mean, 1)),
    ]


def _mean(lengths: Lengths) -> str:
    if lengths.games < FEWEST_FOR_INTERVAL:
        return number(lengths.mean, 1)
    mean, margin = number(lengths.mean, 2), number(lengths.mean_margin, 2)
    return _("{mean} ± {margin} (95% interval)", mean=mean, margin=margin)
