"""What was seen beside what is exact: as bars or as box plots, with a sentence and the numbers."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from textwrap import fill
from typing import Any

import numpy as np

from murmel.chance.distributions import Distribution, Law, series_of
from murmel.chance.exact import as_meant, is_on_a_scale, too_large
from murmel.chance.lengths import Length
from murmel.chance.plot import Columns, columns_of
from murmel.chance.sampler import Case
from murmel.chance.weights import Weights
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.boxes import FIVE, boxes_chart
from murmel.draw.charts.drawing import Shown, tick_text
from murmel.draw.charts.figures import short
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import Series, chance_text, share_text, stage_text
from murmel.draw.words import marble_colours
from murmel.text import _, guarded_percent, listing, number

THIN = 0.995  # a tail beyond this quantile may share one bar
MOST_BEFORE = 30  # bars before that one
MOST_NOTES = 10  # named bars that each have their share written above them
MOST_MODES = 4

Marks = Mapping[str, Callable[[Any], bool]]  # events, by name


def as_bars(
    cases: Sequence[Case],
    title: str,
    label: str,
    with_exact: bool = True,
    marks: Marks | None = None,
    span: Sequence[float] = (),
    in_a_row: bool = False,
) -> Shown:
    """One frame for cases that have the same law, and otherwise one each, on the same scale.

    The first of the `marks` is lit. With a `span`, the axis has these ends, unless more was seen.
    """
    marks, last = marks or {}, None if span else _last_bar(cases)
    columns = _columns(cases, last)
    labels, step, laws = columns.labels, columns.step, iter(columns.heights)
    names = list(map(tick_text, labels)) if step else labels
    if last is not None:
        labels, step = (names := [*names[:-1], f"≥{names[-1]}"]), 0
    looks = [marble_colours(name) for name in names]
    colours = [look[0] for look in looks if look] if all(looks) else []  # no red bar is blue
    frames, tables = [], ""
    for case in cases:
        shares, exact = case.shares, None if case.exact is None else next(laws)
        seen = columns.row_of(_gathered(shares, last))
        name = _("{name}: {value}", name=case.name, value=title) if case.name else title
        bars = Bars(
            fill(case.name, 28) if in_a_row else name, label, labels, seen, step=step, span=span
        )
        bars = bars._replace(exact=exact if with_exact else None, top=1.05 * max(exact or [0]))
        if marks and not colours:
            mark, holds = next(iter(marks.items()))
            lit = {x: share for x, share in shares.items() if share and holds(x)}
            bars = bars._replace(lit=(mark, columns.row_of(_gathered(lit, last))))
        if not columns.step and len(labels) <= MOST_NOTES:
            bars = bars._replace(notes=[guarded_percent(share, 1) for share in seen])
        frames.append(bars._replace(seen={"": seen}, colours=colours) if colours else bars)
        tables += _table(bars, names, case.total)
    if (
        cases[1:]
        and not (marks or in_a_row or colours)
        and _are_alike([case.exact for case in cases])
    ):
        samples: Any = {case.name: bars.seen for case, bars in zip(cases, frames, strict=True)}
        frames = [frames[0]._replace(title=title, seen=samples, notes=())]
    up = _("Frequency") if cases[1:] else _("Frequency, out of {n}", n=number(cases[0].total))
    rows, notes = 1 if in_a_row else len(frames), [] if span else columns.notes
    size = 9, max(3.6, 1.4 + 1.6 * rows) + len(notes) / 5
    chart = bars_chart(up, *frames, across={"note": "\n".join(notes)}, rows=rows, size=size)
    said = [_in_words(case, marks, with_exact, is_one_of_many=bool(cases[1:])) for case in cases]
    return chart, "\n".join(filter(None, [*said, " ".join(notes)])), tables


def _columns(cases: Sequence[Case], last: int | None) -> Columns:
    """The laws come first. Hidden ones have their say too, so that showing them moves no bar."""
    laws, about = [case.exact for case in cases if case.exact is not None], cases[0].about
    series = [
        each._replace(chances=_gathered(each.chances, last, law), about=about)
        for each, law in zip(series_of(laws), laws, strict=True)
    ]
    seen = (_gathered(case.shares, last) for case in cases if case.total)
    return columns_of([*series, *(Series(own, about=about, is_seen=True) for own in seen)])


def as_boxes(cases: Sequence[Case], title: str, label: str) -> Shown:
    fives, said, rows = {}, [], []
    for name, seen in ((case.name or _("Sample"), case.seen) for case in cases):
        if seen is None:
            continue
        five = [seen.median() if n == 2 else seen.quantile(n / 4) for n in range(5)]
        if max(map(abs, five)) >= 1e100:
            raise too_large()
        fives[name] = list(map(float, five))
        _least, low, median, high, _most = texts = list(map(tick_text, fives[name]))
        said.append(
            _(
                "{name}: median {median}, and the middle half runs from {low} to {high}.",
                name=name,
                median=median,
                low=low,
                high=high,
            )
        )
        rows.append([name, *texts, number(seen.mean(), 2), number(seen.std(), 2)])
    table = html_table(["", *map(_, FIVE), _("Mean"), _("Standard deviation")], rows)
    return boxes_chart(title, label, fives), "\n".join(said), table


def _are_alike(laws: Sequence[Law | None]) -> bool:
    return laws[0] is not None and all(law == laws[0] for law in laws)


def _last_bar(cases: Sequence[Case]) -> int | None:
    """Where a long, thin tail of whole numbers begins. It would squeeze the other bars."""
    ends = []
    for case in cases:
        law: Any = case.exact
        is_whole = isinstance(law, Distribution) and all(type(x) is int for x in law)
        is_dense = is_whole and max(law) - min(law) < len(law) + 2 < 1_000
        if not (is_dense or isinstance(law, Length)) or any(
            type(x) is not int for x in case.counts
        ):
            return None
        ends.append((law.quantile(0), law.quantile(THIN), max(law) if is_dense else np.inf))
    (lowest, *_rest), last, highest = (sorted(each) for each in zip(*ends, strict=True))
    before, beyond = last[-1] - lowest, highest[-1] - last[-1]
    is_near = all(x >= lowest for case in cases for x in case.counts)
    return last[-1] if is_near and 3 <= before <= MOST_BEFORE and 2 * beyond > before else None


def _gathered(shares: Mapping[Any, Any], last: int | None, law: Any = None) -> dict[Any, Any]:
    if last is None:
        return dict(shares)
    rest = sum(p for x, p in shares.items() if x >= last) if law is None else law.at_least(last)
    return {x: p for x, p in shares.items() if x < last} | {last: rest}


def _table(bars: Any, names: Sequence[str], total: int) -> str:
    counts = [round(share * total) for share in bars.seen]
    head = [bars.across, _("Times seen"), _("Frequency")]
    shares = [share_text(Fraction(n, total)) if total else "–" for n in counts]
    cells = [names, list(map(number, counts)), shares]
    for name, exact in bars.laws.items():
        head.append(name)
        cells.append([share_text(as_meant(chance)) for chance in exact])
    return html_table(head, zip(*cells, strict=True), bars.title)


def _in_words(case: Case, marks: Marks, with_exact: bool, is_one_of_many: bool) -> str:
    counts, total = {x: n for x, n in case.counts.items() if n}, case.total
    exact: Any = case.exact if with_exact else None
    if not total:
        return ""
    if not marks and all(isinstance(x, bool) for x in counts):
        marks = {stage_text(True, case.about): bool}
    said = []
    for name, holds in marks.items():
        found = sum(n for x, n in counts.items() if holds(x))
        said.append(_("{name}: {value}", name=name, value=share_of(found, total)) + ".")
        if isinstance(exact, Distribution | Length):
            chance = chance_text(as_meant(exact.chance(holds))).removeprefix("= ")
            said.append(_("The exact chance is {chance}.", chance=chance))
    most = max(counts.values())
    modes = [x for x, n in counts.items() if n == most]
    if all(
        map(is_on_a_scale, {*case.counts, *(case.exact if isinstance(case.exact, dict) else ())})
    ):
        said.append(_figures(counts, modes, bool(marks), is_one_of_many))
    elif not marks:
        texts = (stage_text(x, case.about) for x in modes[:30])
        outcomes = short(listing(f"({x})" if ", " in x else x for x in texts), 100)
        said.append(_("Most often: {outcomes}.", outcomes=outcomes))
    return (f"{case.name} – " if case.name else "") + " ".join(said)


def share_of(count: int, total: int) -> str:
    """Such as "3 of 8 (37.5%)"."""
    part = _("{count} of {total}", count=number(count), total=number(total))
    return f"{part} ({share_text(Fraction(count, total))})" if total else part


def _figures(counts: Weights, modes: Sequence[Any], ends_only: bool, is_short: bool) -> str:
    values = np.repeat(np.array(list(counts), float), list(counts.values()))
    low, high = float(values.min()), float(values.max())
    places = 2 if high - low >= 1 else 6

    def written(value: Any) -> str:
        return tick_text(round(float(value), places))

    figures = {_("Lowest"): written(low), _("Highest"): written(high)}
    if not ends_only and len(modes) <= MOST_MODES:
        figures[_("Mode")] = listing(map(written, sorted(modes)))
    if not (ends_only or is_short):
        figures[_("Median")] = written(np.median(values))
    if not ends_only:
        figures[_("Mean")] = written(values.mean())
    return " ".join(_("{name}: {value}", name=x, value=figures[x]) + "." for x in figures)
