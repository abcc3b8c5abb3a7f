"""Views of any distributions: samples of them beside their exact chances, and their box plots."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from murmel.chance.distributions import Distribution
from murmel.chance.one_throw import distribution
from murmel.chance.vocabulary import Law, is_number
from murmel.course.views.experiment import Experiment, Sampling, Shown, Sizes, sizes
from murmel.draw.charts.boxes import FIVE, boxes_chart, five_numbers
from murmel.draw.charts.drawing import tick_text
from murmel.draw.charts.plot import laws_chart
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import outcome_text
from murmel.text import MurmelError, _, brief, number, percent

MOST_LAWS, MOST_ROWS = 4, 40


def _laws(given: Any) -> dict[str, Law]:
    """By name."""
    listed = given if isinstance(given, list | tuple) else [given]
    if not 0 < len(listed) <= MOST_LAWS or not all(isinstance(x, Law | Mapping) for x in listed):
        raise MurmelError(
            _(
                "of: {given} is not possible. Use a Distribution, or a list of up to {n}.",
                given=brief(given),
                n=MOST_LAWS,
            )
        )
    laws = [x if isinstance(x, Law) else Distribution(x) for x in listed]
    names = [getattr(law, "_name", "") for law in laws]
    return {
        name if names.count(name) == 1 else f"{name} {n}".strip(): law
        for n, (name, law) in enumerate(zip(names, laws, strict=True), 1)
    }


def _drawn(laws: dict[str, Law], n: int) -> dict[str, list[Any]]:
    return {name: law.sample(n) for name, law in laws.items()}


def _show(laws: dict[str, Law], label: str, drawn: dict[str, list[Any]], exact: bool) -> Shown:
    seen = {name or _("Seen"): Distribution.of(values) for name, values in drawn.items()}
    shown: dict[str, Law] = {name: law.named(name) for name, law in seen.items()}
    for name, law in laws.items() if exact else ():
        name = _("{name}, exact", name=name) if name else _("Exact chance")
        shown[name] = law.named(name)
    tries = len(next(iter(drawn.values())))
    title = _("Tries: {n}", n=number(tries))
    said = []
    for name, found in seen.items():
        figures = _("The commonest result is {mode}.", mode=outcome_text(found.mode(), ""))
        if all(is_number(x) and not isinstance(x, bool) for x in found):
            mean, low, high = number(found.mean(), 2), tick_text(min(found)), tick_text(max(found))
            figures = _("mean {mean}, from {low} to {high}.", mean=mean, low=low, high=high)
        said.append(_("{name}: {value}", name=name, value=figures))
    outcomes = Distribution.of([x for found in seen.values() for x in found])
    rows = [
        [
            outcome_text(x, ""),
            *(
                percent(law.get(x, 0) if isinstance(law, dict) else law.chance(x), 1)
                for law in shown.values()
            ),
        ]
        for x in list(outcomes)[:MOST_ROWS]
    ]
    table = html_table([label, *shown], rows)
    return laws_chart(list(shown.values()), title, label), " ".join(said), table


def sample(of: Any = None, tries: Sizes = (20, 200, 20_000), label: str = "") -> Sampling:
    laws = _laws(distribution().named("") if of is None else of)
    label = label or _("Pips") * (of is None)
    runs = {
        _("Try {n} times", n=number(n)): partial(_drawn, laws, n) for n in sizes(tries, "tries")
    }
    return Sampling(runs, partial(_show, laws, label))


def _boxes(laws: dict[str, Law], label: str, tries: int) -> Shown:
    seen = {name: Distribution.of(values) for name, values in _drawn(laws, tries).items()}
    fives = {name: five_numbers(found) for name, found in seen.items()}
    said = (
        _(
            "{name}: median {median}, and the middle half runs from {low} to {high}.",
            name=name or _("Seen"),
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
    return boxes_chart(_("Tries: {n}", n=number(tries)), label, fives), " ".join(said), table


def box_plots(of: Any, tries: Sizes = (20, 2_000), label: str = "") -> Experiment:
    laws = _laws(of)
    for law in laws.values():
        law.mean()  # it refuses outcomes that are no numbers
    return Experiment(
        {
            _("Try {n} times", n=number(n)): partial(_boxes, laws, label, n)
            for n in sizes(tries, "tries")
        }
    )
