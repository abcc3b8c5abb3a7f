"""`plot()`: any distributions, waits and lengths as bars, with bins where the range is wide."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from murmel.chance.distributions import Distribution
from murmel.chance.exact import Frequency, as_meant
from murmel.chance.lengths import Length
from murmel.chance.outcomes import holds_weights
from murmel.chance.vocabulary import Law, is_number
from murmel.chance.weights import lattice
from murmel.draw.charts.bars import LINES, MOST_BARS, Bars, bars_chart
from murmel.draw.charts.drawing import Drawing, tick_text
from murmel.draw.charts.figures import checked_axes, short
from murmel.draw.tables.chances import about_label, outcome_text
from murmel.text import MurmelError, _, guarded_percent, listing, number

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
    laws, inches = earlier + laws if drawn else laws, ax.get_window_extent().width / ax.figure.dpi
    chart = laws_chart(laws, "", xlabel, (inches + 0.8, 3))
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
    laws: Sequence[Law], title: str = "", xlabel: str = "", size: tuple[float, float] = (9, 3.8)
) -> Drawing:
    if len(laws) > len(LINES):
        raise MurmelError(_("plot: one chart holds at most {n}. Draw two.", n=len(LINES)))
    are_seen, about = [getattr(law, "_kind", None) is Frequency for law in laws], _about(laws)
    labels, step, rows, notes = _columns(_shares(laws), are_seen, about)
    names = _names(laws, are_seen) if len(laws) > 1 else [""]  # the axis names a single one
    seen: dict[str, list[float]] = {}
    exact: dict[str, list[float]] = {}
    for name, row, is_seen in zip(names, rows, are_seen, strict=True):
        (seen if is_seen else exact)[name] = row
    up = _("Chance") if not seen else _("Frequency") if not exact else _("Frequency and chance")
    if len(laws) == 1:
        title, up = title or laws[0]._name, _kind(laws[0]) if seen else up
    bars = Bars(short(title, 70), xlabel or about_label(about), labels, seen, exact, step=step)
    # Names that would touch their neighbours are turned. A letter is about a ninth of an inch wide.
    pairs = () if step else pairwise(map(len, labels))
    is_tight = any(len(labels) * ((a + b) / 2 + 1.5) > 8.5 * size[0] for a, b in pairs)
    turn = (30 if len(labels) <= 2.5 * size[0] else 90) * is_tight
    across = {"most": round(1.8 * size[0]), "turn": turn, "note": "\n".join(notes)}
    return bars_chart(up, bars, across=across, size=(size[0], size[1] + is_tight + len(notes) / 5))


def _columns(shares: list[Shares], are_seen: list[bool], about: str) -> Columns:
    outcomes = list(dict.fromkeys(outcome for each in shares for outcome in each))
    numbers = [{x: p for x, p in each.items() if _is_on_a_scale(x)} for each in shares]
    others = [math.fsum(p for x, p in each.items() if not _is_on_a_scale(x)) for each in shares]
    words = [outcome for outcome in outcomes if not _is_on_a_scale(outcome)]
    # A few missing values among many numbers are no reason to give up the scale.
    if all(numbers) and (not words or len(words) <= FEW < MOST_NAMES < len(outcomes)):
        rests = [_unfollowed(each.values()) for each in shares]
        if found := _binned(numbers, are_seen, rests):
            if share := _left_out(others):
                which = short(listing(outcome_text(x, about) for x in words), 40)
                found.notes.append(_("Not shown: {share} ({which}).", share=share, which=which))
            return found
    return _by_name(outcomes, shares, about)


def _as_law(given: Any) -> Law:
    if isinstance(given, Law):
        return given
    if holds_weights(given):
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


def _binned(shares: list[Shares], are_seen: list[bool], rests: list[float]) -> Columns | None:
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
    for (values, chances), rest in zip(spots, rests, strict=True):
        bins = np.floor(np.clip((values - start) / width + 1e-9, -1, count)).astype(int)
        under, *row, over = np.bincount(bins + 1, chances, count + 2)
        rows.append(row)
        below.append(under)
        above.append(over + rest)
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
    """Of several distributions, the most that any of them loses; nothing if none does."""
    lost = [share for share in shares if share]
    most = guarded_percent(max(lost), 2) if lost else ""
    return f"≤ {most}" if len(lost) > 1 and "<" not in most else most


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


def _about(laws: Sequence[Law]) -> str:
    """What all the outcomes are, as far as that is known."""
    abouts = {law._about for law in laws} - {""}
    lengths = {law._about for law in laws if isinstance(law, Length)}
    if len(lengths) > 1:
        return _("Length")
    return (lengths or abouts).pop() if lengths or len(abouts) == 1 else ""


def _kind(seen: Any) -> str:
    return _("Frequency, out of {n}", n=number(seen._out_of))


def _names(laws: Sequence[Law], are_seen: list[bool]) -> list[str]:
    """For the legend: all different, and as short as that allows."""
    names, abouts = [], {law._about for law in laws}
    for law, is_seen in zip(laws, are_seen, strict=True):
        kind = _kind(law) if is_seen else _("Exact chance")
        is_apart = are_seen.count(is_seen) > 1 and len(abouts) > 1 and law._about != ""
        own = short(law._name or about_label(law._about) * is_apart, 40)
        own = " " * own.startswith("_") + own  # or matplotlib would leave it out of the legend
        is_plain = len(set(are_seen)) == 1  # the axis then says which kind they are
        names.append(kind if not own else own if is_plain else f"{own} ({kind})")
    times = Counter(names)
    return [f"{n}. {name}" if times[name] > 1 else name for n, name in enumerate(names, 1)]
