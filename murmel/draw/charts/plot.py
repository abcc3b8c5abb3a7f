"""`plot()`: any distributions, waits and lengths as bars, with bins where the range is wide."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from murmel.chance.distributions import Distribution
from murmel.chance.exact import Frequency, as_meant
from murmel.chance.lengths import Length
from murmel.chance.vocabulary import Law, is_number
from murmel.chance.weights import lattice
from murmel.draw.charts.bars import LINES, MOST_BARS, Bars, bars_chart
from murmel.draw.charts.drawing import Drawing, tick_text
from murmel.draw.charts.figures import checked_axes, short
from murmel.draw.tables.chances import about_label, outcome_text
from murmel.text import MurmelError, _, guarded_percent, number

TAIL = 0.001  # what may be left out at each end of exact chances
MOST_NAMES = 30
FEW = 12  # so few numbers are each given a bar, however far apart they lie

Shares = dict[Any, float]


class Columns(NamedTuple):
    labels: Any  # names, or the bars' middles
    step: float  # between those
    heights: list[list[float]]  # for each distribution
    notes: list[str]  # what the reader must be told


def plot(given: Sequence[Any], ax: Axes | None, xlabel: str) -> Figure:
    laws = list(map(_as_law, given))
    if ax is None:
        return laws_chart(laws, "", xlabel).figure()
    # A second call on the same axes would hide the first one's bars, so all are drawn anew.
    earlier, drawn = vars(checked_axes(ax)).get("_murmel", ([], []))
    drawn = [part for part in drawn if part in _parts(ax)]  # the user may have cleared them
    chart = laws_chart(laws := earlier + laws if drawn else laws, "", xlabel)
    if drawn and ax.get_title() == short(earlier[0]._name, 70):
        ax.set_title("")  # that name is in the legend now
    for part in drawn:
        if part in _parts(ax):  # a container takes its bars along
            part.remove()
    before = _parts(ax)
    figure = chart.figure(ax)
    vars(ax)["_murmel"] = laws, [part for part in _parts(ax) if part not in before]
    return figure


def _parts(ax: Axes) -> list[Any]:
    return [*ax.containers, *ax.patches, *ax.lines, *ax.collections, *ax.texts]


def laws_chart(
    laws: Sequence[Law], title: str = "", xlabel: str = "", height: float = 3.8
) -> Drawing:
    if len(laws) > len(LINES):
        raise MurmelError(_("plot: one chart holds at most {n}. Draw two.", n=len(LINES)))
    shares = _shares(laws)
    are_seen = [getattr(law, "_kind", None) is Frequency for law in laws]
    abouts = list(dict.fromkeys(law._about for law in laws if law._about))
    about = abouts[0] if len(abouts) == 1 else _shared_about(laws)
    outcomes = list(dict.fromkeys(outcome for each in shares for outcome in each))
    binned = _binned(shares, are_seen) if all(map(_is_on_a_scale, outcomes)) else None
    labels, step, rows, notes = binned or _by_name(outcomes, shares, about)
    names = _names(laws, are_seen)
    seen, exact = (
        {
            name: row
            for name, row, is_seen in zip(names, rows, are_seen, strict=True)
            if is_seen == kind
        }
        for kind in (True, False)
    )
    title = title or (laws[0]._name if len(laws) == 1 else "")
    up = _("Chance") if not seen else _("Frequency") if not exact else _("Frequency and chance")
    if len(laws) == 1:  # the axis says it all
        seen, exact = ({"": rows[0]} if each else {} for each in (seen, exact))
        up = _("Frequency, out of {n}", n=number(laws[0]._out_of)) if seen else up  # type: ignore
    is_long = not step and len(labels) * (2 + max(map(len, labels))) > 80
    bars = Bars(short(title, 70), xlabel or about_label(about), labels, seen, exact, step=step)
    turn = (30 if len(labels) <= 15 else 90) * is_long
    return bars_chart(
        up,
        bars,
        across={"turn": turn, "note": "\n".join(notes)},
        size=(9, height + is_long + 0.2 * len(notes)),
    )


def _as_law(given: Any) -> Law:
    if isinstance(given, Law):
        return given
    if isinstance(given, Mapping):
        return Distribution(given)
    if isinstance(given, str) or not hasattr(given, "__len__"):
        raise MurmelError(
            _("plot: give other distributions, or lists of values. Axes need their name: ax=ax.")
        )
    return Distribution.of(given)


def _shares(laws: Sequence[Law]) -> list[Shares]:
    """A length is followed as far as any of them needs."""
    ends = [law._running(1 - TAIL)[0][-1] for law in laws if isinstance(law, Length)]
    ends += [x for law in laws if ends and isinstance(law, dict) for x in law if _is_on_a_scale(x)]
    return [
        {x: float(p) for x, p in law.items()}
        if isinstance(law, dict)
        else {n: float(p) for n, p in enumerate(law.chances(min(int(max(ends)), 10**6))) if p}  # type: ignore
        for law in laws
    ]


def _is_on_a_scale(outcome: Any) -> bool:
    return is_number(outcome) and not isinstance(outcome, bool) and abs(outcome) < 1e300


def _binned(shares: list[Shares], are_seen: list[bool]) -> Columns | None:
    """None for a few numbers that lie far apart."""
    outcomes = sorted({outcome for each in shares for outcome in each})
    spots = [(np.array(list(each), float), np.array(list(each.values()))) for each in shares]
    step, low, high = _step(outcomes), float(outcomes[0]), float(outcomes[-1])
    if (high - low) / step >= MOST_BARS:
        if len(outcomes) <= FEW:
            return None
        tails = [0 if is_seen else TAIL for is_seen in are_seen]
        ends = [end for spot, tail in zip(spots, tails, strict=True) for end in _ends(*spot, tail)]
        low, high = min(ends), max(ends)
    width, start, half, notes = float(step), low - step / 2, step / 2, []
    if (high - low) / step >= MOST_BARS:
        # Every bar must hold as many possible outcomes as any other, or the chart would be jagged.
        unit = step * math.lcm(*(max(round(_step(sorted(each)) / step), 1) for each in shares))
        unit = unit if 8 * unit < high - low else step
        if (high - low) / step > 10**5:  # measured values, with no step between them
            unit, half = Fraction(1), Fraction(0)
        width = unit * _plain_step((high - low) / unit / (MOST_BARS - 2), whole=bool(half))
        start = math.floor(low / width) * width  # a round number
        start = low - step * math.floor((low - start) / step + 1e-9) - half if half else start
        notes.append(_("Each bar is {width} wide.", width=tick_text(width)))
    count = math.floor((high - start) / width) + 1
    rows, below, above = [], [], []
    for values, chances in spots:
        bins = np.floor(np.clip((values - start) / width + 1e-9, -1, count)).astype(int)
        under, *row, over = np.bincount(bins + 1, chances, count + 2)
        rows.append(row)
        below.append(under)
        above.append(over + _unfollowed(chances))
    if share := _left_out(below):
        notes.append(_("Not shown: {share} below {end}.", share=share, end=tick_text(start + half)))
    if share := _left_out(above):
        end = tick_text(start + count * width - half)
        notes.append(_("Not shown: {share} above {end}.", share=share, end=end))
    return Columns(start + (np.arange(count) + 0.5) * width, width, rows, notes)


def _step(outcomes: list[Any]) -> Fraction:
    """A thousand outcomes are enough to see how they are spaced."""
    some = outcomes[:: len(outcomes) // 1000 + 1] + outcomes[:50]
    return Fraction(lattice(list(map(as_meant, some)))[1])


def _left_out(shares: Iterable[float]) -> str:
    """One share for each distribution, in their order; nothing if all are 0."""
    shares = list(shares)
    return " / ".join(guarded_percent(share, 2) for share in shares) if any(shares) else ""


def _ends(values: np.ndarray, chances: np.ndarray, tail: float) -> tuple[float, float]:
    order = np.argsort(values)
    so_far = np.cumsum(chances[order])
    inside = np.searchsorted(so_far, [tail, 1 - tail] if tail else [0, 2]).clip(0, len(order) - 1)
    return tuple(values[order][inside].tolist())


def _unfollowed(chances: Any) -> float:
    """The rest of a length's tail."""
    rest = 1 - math.fsum(chances)
    return rest if rest > 1e-12 else 0


def _plain_step(least: float, whole: bool) -> float:
    power = 10.0 ** math.floor(math.log10(max(least, whole)))
    return next(n * power for n in (1, 2, 5, 10) if n * power >= least)


def _by_name(outcomes: list[Any], shares: list[Shares], about: str) -> Columns:
    notes = []
    if all(map(_is_on_a_scale, outcomes)):
        outcomes, notes = sorted(outcomes), [_("The bars are not spaced to scale.")]
    likeliest = sorted(outcomes, key=lambda x: -max(each.get(x, 0) for each in shares))
    shown = outcomes if len(outcomes) <= MOST_NAMES else likeliest[:MOST_NAMES]
    rows = [[each.get(outcome, 0) for outcome in shown] for each in shares]
    if share := _left_out(map(_unfollowed, rows)):
        notes.append(_("Not shown: {share} in other outcomes.", share=share))
    return Columns([short(outcome_text(x, about), 24) or "“”" for x in shown], 0, rows, notes)


def _shared_about(laws: Sequence[Law]) -> str:
    """Lengths of different things are still all counted in throws."""
    lengths = [law for law in laws if isinstance(law, Length)]
    return "" if not lengths else lengths[0]._about if len(lengths) == 1 else _("Length")


def _names(laws: Sequence[Law], are_seen: list[bool]) -> list[str]:
    """For the legend: all different, and as short as that allows."""
    names, abouts = [], {law._about for law in laws}
    for law, is_seen in zip(laws, are_seen, strict=True):
        kind = _("Seen, out of {n}", n=number(law._out_of)) if is_seen else _("Exact chance")  # type: ignore
        is_apart = are_seen.count(is_seen) > 1 and len(abouts) > 1 and law._about != ""
        own = short(law._name or about_label(law._about) * is_apart, 40)
        is_plain = len(set(are_seen)) == 1  # the axis then says which kind they are
        names.append(kind if not own else own if is_plain else f"{own} ({kind})")
    times = Counter(names)
    return [f"{n}. {name}" if times[name] > 1 else name for n, name in enumerate(names, 1)]
