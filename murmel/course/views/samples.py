"""Views of any distributions: samples of them beside their exact chances, and their box plots."""

from collections.abc import Callable
from functools import partial
from typing import Any

from murmel.chance.distributions import Distribution, Law, series_of
from murmel.chance.exact import is_on_a_scale, too_large
from murmel.chance.one_throw import distribution
from murmel.chance.plot import about_all, columns_of
from murmel.chance.weights import holds_weights
from murmel.course.views.experiment import Experiment, Sampling, Shown, Sizes, share_table, sizes
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.boxes import FIVE, boxes_chart
from murmel.draw.charts.drawing import tick_text
from murmel.draw.charts.figures import short
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import about_label, outcome_text
from murmel.text import MurmelError, _, as_text, brief, listing, ngettext, number

MOST_LAWS = 4

Laws = dict[str, Law]  # by name
Samples = dict[str, Distribution]  # of each of those


def _laws(given: Any) -> Laws:
    given = distribution() if given is None else given
    listed = given if isinstance(given, list | tuple) else [given]
    are_laws = all(isinstance(x, Law) or holds_weights(x) for x in listed)
    if not (are_laws and 0 < len(listed) <= MOST_LAWS):
        raise MurmelError(
            _(
                "of: {given} is not possible. Use a Distribution, or a list of up to {n}.",
                given=brief(given),
                n=MOST_LAWS,
            )
        )
    laws = [x if isinstance(x, Law) else Distribution(x) for x in listed]
    names = [short(each.name or _("Sample"), 40) for each in series_of(laws)]
    if len(set(names)) < len(names):
        names = [f"{name} {n}" for n, name in enumerate(names, 1)]
    return dict(zip(names, laws, strict=True))


def _tries(n: int) -> str:
    return ngettext("{n} try", "{n} tries", n)


def _buttons(tries: Sizes, run: Callable[[int], Any]) -> dict[str, Callable[[], Any]]:
    return {_tries(n): partial(run, n) for n in sizes(tries, "tries")}


def _take(laws: Laws, n: int) -> tuple[int, Samples]:
    return n, {name: Distribution.of(law.sample(n)) for name, law in laws.items()}


def _in_words(name: str, seen: Distribution, about: str) -> str:
    if all(map(is_on_a_scale, seen)):
        return _(
            "{name}: from {low} to {high}, with the mean {mean}.",
            name=name,
            low=tick_text(float(min(seen))),
            high=tick_text(float(max(seen))),
            mean=number(seen.mean(), 2),
        )
    most = seen[seen.mode()]
    modes = listing(outcome_text(x, about) for x in seen if seen[x] == most)
    return _("{name}: {outcomes} came most often.", name=name, outcomes=short(modes, 100))


def _bars(laws: Laws, label: str, taken: tuple[int, Samples], exact: bool) -> Shown:
    """A row for each law, all on one scale."""
    (tries, seen), n = taken, len(laws)
    # Hidden chances have their say in the scale too, so that showing them moves no bar.
    series = series_of([*laws.values(), *seen.values()])
    (labels, step, heights, notes), about = columns_of(series), about_all(series)
    label, rows = label or about_label(about), []
    columns: dict[str, Any] = {}
    for name, found, chances in zip(laws, heights[n:], heights[:n], strict=True):
        title = _("{name}: {value}", name=name, value=_tries(tries))
        shown = chances if exact else None
        rows.append(Bars(title, label, labels, found, shown, 1.05 * max(chances), step=step))
        columns |= {name: found} | ({_("{name}, exact", name=name): chances} if exact else {})
    names = list(map(tick_text, labels)) if step else labels
    across, size = {"note": "\n".join(notes)}, (9, max(3.8, 1.4 + 1.6 * n))
    return (
        bars_chart(_("Frequency"), *rows, across=across, rows=n, size=size),
        " ".join([*(_in_words(name, seen[name], about) for name in laws), *notes]),
        share_table(Bars("", label, names, columns)),
    )


def sample(of: Any = None, tries: Sizes = (20, 200, 20_000), label: str = "") -> Sampling:
    laws = _laws(of)
    return Sampling(_buttons(tries, partial(_take, laws)), partial(_bars, laws, as_text(label)))


def _boxes(laws: Laws, label: str, n: int) -> Shown:
    tries, seen = _take(laws, n)
    fives = {name: [float(seen[name].quantile(n / 4)) for n in range(5)] for name in seen}
    said = (
        _(
            "{name}: median {median}, and the middle half runs from {low} to {high}.",
            name=name,
            median=tick_text(median),
            low=tick_text(low),
            high=tick_text(high),
        )
        for name, (_least, low, median, high, _most) in fives.items()
    )
    rows = [
        [name, *map(tick_text, fives[name]), number(found.mean(), 2), number(found.std(), 2)]
        for name, found in seen.items()
    ]
    table = html_table(["", *map(_, FIVE), _("Mean"), _("Standard deviation")], rows)
    return boxes_chart(_tries(tries), label, fives), " ".join(said), table


def box_plots(of: Any = None, tries: Sizes = (20, 2_000), label: str = "") -> Experiment:
    laws = _laws(of)
    for law in laws.values():
        law.mean()  # outcomes that are no numbers are refused now, and not at a pupil's click
    series = series_of([*laws.values()])
    if not all(abs(x) < 1e100 for each in series for x in each.chances):
        raise too_large()
    label = as_text(label) or about_label(about_all(series))
    return Experiment(_buttons(tries, partial(_boxes, laws, label)))
