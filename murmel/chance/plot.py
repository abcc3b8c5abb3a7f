"""What `plot()` draws: which bars there are, what goes into bins, and what is left out."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from murmel.chance.exact import as_meant, is_on_a_scale
from murmel.chance.weights import lattice
from murmel.draw.charts.bars import LINES, MOST_BARS, Bars, bars_chart
from murmel.draw.charts.drawing import Drawing, rounded_up, tick_text
from murmel.draw.charts.figures import checked_axes, short
from murmel.draw.tables.chances import TAIL, Series, about_label, outcome_text, stage_text
from murmel.text import MurmelError, _, guarded_percent, listing, number

MOST_NAMES = 36  # two dice
FEW = 12  # so few numbers are each given a bar, however far apart they lie

Shares = dict[Any, float]


class Columns(NamedTuple):
    """Several series, on one axis."""

    labels: Any  # names, or the bars' middles
    step: float  # between those middles
    heights: list[list[float]]  # for each series
    notes: list[str]  # what the reader must be told
    row_of: Callable[[Shares], list[float]]  # any other shares, in the same bars


def plot(
    laws: list[Any], series_of: Callable[[list[Any]], list[Series]], ax: Axes | None, xlabel: str
) -> Figure:
    """On a user's axes, all that was plotted there is drawn anew, or these bars would hide it."""
    if ax is None:
        return series_chart(series_of(laws), xlabel).figure()
    earlier, drawn = vars(checked_axes(ax)).get("_murmel", ([], []))
    if any(part in _parts(ax) for part in drawn):  # the user may have cleared them
        laws = earlier + laws
    series, inches = series_of(laws), ax.get_window_extent().width / ax.figure.dpi
    chart = series_chart(series, xlabel, (inches + 0.8, 3))
    if drawn and ax.get_title() == short(series[0].name, 70):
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


def series_chart(
    series: Sequence[Series], xlabel: str, size: tuple[float, float] = (9, 3.8)
) -> Drawing:
    """All the series in one frame."""
    if len(series) > len(LINES):
        raise MurmelError(_("plot: one chart holds at most {n}. Draw two.", n=len(LINES)))
    labels, step, rows, notes, _row_of = columns_of(series)
    names = _names(series) if len(series) > 1 else [""]  # the axis names a single one
    seen: dict[str, list[float]] = {}
    exact: dict[str, list[float]] = {}
    for name, row, each in zip(names, rows, series, strict=True):
        (seen if each.is_seen else exact)[name] = row
    up = _("Chance") if not seen else _("Frequency") if not exact else _("Frequency and chance")
    title = ""
    if len(series) == 1:
        title, up = series[0].name, _kind(series[0]) if seen else up
    xlabel = xlabel or about_label(about_all(series))
    bars = Bars(short(title, 70), xlabel, labels, seen, exact, step=step)
    across = {"most": round(1.8 * size[0]), "note": "\n".join(notes)}
    return bars_chart(up, bars, across=across, size=(size[0], size[1] + len(notes) / 5))


def columns_of(series: Sequence[Series]) -> Columns:
    """Numbers stand on a scale, in bins if they are many. Other outcomes stand by name."""
    shares, about = [{x: float(p) for x, p in s.chances.items()} for s in series], about_all(series)
    outcomes = list(dict.fromkeys(outcome for each in shares for outcome in each))
    numbers = [{x: p for x, p in each.items() if is_on_a_scale(x)} for each in shares]
    others = [math.fsum(p for x, p in each.items() if not is_on_a_scale(x)) for each in shares]
    words = [outcome for outcome in outcomes if not is_on_a_scale(outcome)]
    # A few missing values among many numbers are no reason to give up the scale.
    have_numbers = all(own or each.bell for own, each in zip(numbers, series, strict=True))
    has_scale = have_numbers and (not words or len(words) <= FEW < MOST_NAMES < len(outcomes))
    rests = [_missing(each.values()) for each in shares]
    if has_scale and (found := _binned(series, numbers, rests)):
        if share := _left_out(others):
            which = short(listing(outcome_text(x, about) for x in words), 40)
            found.notes.append(_("Not shown: {share} ({which}).", share=share, which=which))
        return found
    if any(each.bell for each in series):
        raise MurmelError(_("A normal law shares a chart with numbers only. Draw two charts."))
    laws = [own for own, each in zip(shares, series, strict=True) if not each.is_seen]
    return _by_name(outcomes, shares, laws or shares, about)


def _binned(series: Sequence[Series], shares: list[Shares], rests: list[float]) -> Columns | None:
    """The numbers on a scale, or None if they are few and far apart, or too close for floats.

    Of a wide range, exact chances may lose a tail at both ends. A `rest` lies above them all.
    """
    outcomes = sorted({outcome for each in shares for outcome in each})
    bells = [each.bell.inv_cdf(p) for each in series if each.bell for p in (TAIL, 1 - TAIL)]
    step = _step(outcomes) if outcomes else Fraction(1e-200)
    ends = [*map(float, outcomes[:1] + outcomes[-1:]), *bells]
    low, high = min(ends), max(ends)
    finest = max(1e-12 * abs(low), 1e-12 * abs(high), 1e-200)
    if high - low < finest and step < finest:
        return None
    step = max(step, Fraction(finest))
    if (high - low) / step >= MOST_BARS:
        if len(outcomes) <= FEW and not bells:
            return None
        ends = list(bells)
        for each, own in zip(series, shares, strict=True):
            ends += _ends(*_spots(own), 0 if each.is_seen else TAIL) if own else ()
        low, high = min(ends), max(ends)
    if bells and outcomes:  # each outcome stays in the middle of its bar
        low = float(outcomes[0] + step * round((low - outcomes[0]) / step))
    width, start, half, notes = float(step), low - step / 2, step / 2, []
    if (high - low) / step >= MOST_BARS:
        # Every bar must hold as many possible outcomes as any other, or the chart would be jagged.
        steps = (max(round(_step(sorted(each)) / step), 1) for each in shares if each)
        unit = step * math.lcm(*steps)
        unit = unit if 8 * unit < high - low else step
        if (high - low) / step > 10**5:  # measured values, with no step between them
            unit, half = Fraction(1), Fraction(0)
        units = (high - low) / unit / (MOST_BARS - 2)
        width = unit * rounded_up(max(units, 1) if half else units, (1, 2, 5))
        start = math.floor(low / width) * width  # a round number
        start = low - step * math.floor((low - start) / step + 1e-9) - half if half else start
        notes.append(_("Each bar is {width} wide.", width=tick_text(width)))
    count = math.floor((high - start) / width) + 1

    def counted(own: Shares) -> list[float]:
        """What lies below the bars, in each of them, and above them."""
        values, chances = _spots(own)
        bins = np.floor(np.clip((values - start) / width + 1e-9, -1, count)).astype(int)
        return np.bincount(bins + 1, chances, count + 2).tolist()

    rows, below, above = [], [], []
    for each, own, rest in zip(series, shares, rests, strict=True):
        if each.bell:
            edges = [each.bell.cdf(float(start + n * width)) for n in range(count + 1)]
            under, *row, over = np.diff([0, *edges, 1]).tolist()
        else:
            under, *row, over = counted(own)
        rows.append(row)
        below.append(under)
        above.append(over if each.bell else over + rest)
    if share := _left_out(below):
        notes.append(_("Not shown: {share} below {end}.", share=share, end=tick_text(start + half)))
    if share := _left_out(above):
        end = tick_text(start + count * width - half)
        notes.append(_("Not shown: {share} above {end}.", share=share, end=end))
    middles = start + (np.arange(count) + 0.5) * width
    return Columns(middles, width, rows, notes, lambda own: counted(own)[1:-1])


def _spots(shares: Shares) -> tuple[np.ndarray, np.ndarray]:
    numbers = {x: share for x, share in shares.items() if is_on_a_scale(x)}
    return np.array(list(numbers), float), np.array(list(numbers.values()), float)


def _step(outcomes: list[Any]) -> Fraction:
    """A thousand outcomes are enough to see how they are spaced."""
    some = outcomes[:: len(outcomes) // 1000 + 1] + outcomes[:50]
    return Fraction(lattice(list(map(as_meant, some)))[1])


def _left_out(shares: Iterable[float]) -> str:
    """Of several distributions, the most that any of them loses; nothing if none does."""
    lost = [share for share in shares if share]
    most = guarded_percent(max(lost), 2) if lost else ""
    return f"≤ {most}" if len(lost) > 1 and "<" not in most else most


def _ends(values: np.ndarray, chances: np.ndarray, tail: float) -> tuple[float, float]:
    """The lowest and highest value, once that much is cut off at each end."""
    order = np.argsort(values)
    so_far = np.cumsum(chances[order])
    inside = np.searchsorted(so_far, [tail, 1 - tail] if tail else [0, 2]).clip(0, len(order) - 1)
    return tuple(values[order][inside].tolist())


def _missing(chances: Iterable[float]) -> float:
    """What these chances lack to make 1, such as the rest of a length's tail."""
    rest = 1 - math.fsum(chances)
    return rest if rest > 1e-12 else 0


def _by_name(outcomes: list[Any], shares: list[Shares], laws: list[Shares], about: str) -> Columns:
    """A bar for each outcome, or for the likeliest of too many. Luck has no say if `laws` do."""
    notes = []
    if all(map(is_on_a_scale, outcomes)):
        outcomes, notes = sorted(outcomes), [_("The bars are not spaced to scale.")]
    likeliest = sorted(outcomes, key=lambda x: -max(each.get(x, 0) for each in laws))
    shown = outcomes if len(outcomes) <= MOST_NAMES else likeliest[:MOST_NAMES]

    def row_of(own: Shares) -> list[float]:
        return [own.get(outcome, 0) for outcome in shown]

    rows = list(map(row_of, shares))
    if share := _left_out(map(_missing, rows)):
        notes.append(_("Not shown: {share} in other outcomes.", share=share))
    labels = [short(stage_text(x, about), 24) or "“”" for x in shown]
    return Columns(labels, 0, rows, notes, row_of)


def about_all(series: Sequence[Series]) -> str:
    """What all the outcomes are, as far as that is known."""
    lengths = {each.about for each in series if each.is_length}
    abouts = lengths or {each.about for each in series} - {""}
    if len(abouts) == 1:
        return abouts.pop()
    return _("Length") if lengths else ""


def _kind(series: Series) -> str:
    if series.is_seen:
        return _("Frequency, out of {n}", n=number(series.out_of))
    return _("Exact chance")


def _names(series: Sequence[Series]) -> list[str]:
    """For the legend: all different, and as short as that allows."""
    names, kinds = [], Counter(each.is_seen for each in series)
    abouts_differ = len({each.about for each in series}) > 1
    for each in series:
        name = each.name
        if not name and each.about and abouts_differ and kinds[each.is_seen] > 1:
            name = about_label(each.about)
        name = short(name, 40)
        if name.startswith("_"):  # matplotlib would leave it out of the legend
            name = f" {name}"
        if name and len(kinds) > 1:  # otherwise the axis says which kind they are
            name = f"{name} ({_kind(each)})"
        names.append(name or _kind(each))
    times = Counter(names)
    return [f"{n}. {name}" if times[name] > 1 else name for n, name in enumerate(names, 1)]
