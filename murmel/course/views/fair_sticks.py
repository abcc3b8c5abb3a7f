"""Testing a stick by its deviation, and the two ways in which that test goes wrong."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

from murmel.chance.distributions import Distribution
from murmel.chance.fit.deviations import chance_of_deviation, deviation_of, suspicious_from
from murmel.chance.fit.goodness import LEVEL, RUNS, as_far_off
from murmel.chance.results import as_bars
from murmel.chance.sampler import Case
from murmel.chance.samples import thrown
from murmel.chance.school_laws import binomial
from murmel.course.views import Place
from murmel.course.views.tally import MOST_COUNT, PIPS, STICK, LessonTally, NewTally, checked_counts
from murmel.draw.charts.drawing import Shown, tick_text
from murmel.draw.charts.fit import accused_chart, deviation_chart
from murmel.draw.tables import html_table
from murmel.text import MurmelError, _, number, percent, whole_number
from murmel.widgets.chart import ChartButtons
from murmel.widgets.panel import Text, row, set_visible

FEW, STICKS, CLASSES = 20, 100, 1_000
MOST_THROWS = 10_000
FAIR = [Fraction(1, len(PIPS))] * len(PIPS)

FOUR_SIDED = [27, 25, 28, 20]
WOLF = [3246, 3449, 2897, 2841, 3635, 3932]  # his white die
LABBY = [53222, 52118, 52465, 52338, 52244, 53285]


class _Counts(NamedTuple):
    name: str
    counts: Sequence[int]
    lowest: int  # the pips of the first face
    origin: str = ""


def _fallbacks(simulated: Mapping[str, Sequence[int]]) -> list[_Counts]:
    made_up = _("A computer made these counts. No real stick was thrown.")
    check = partial(whole_number, lowest=0, highest=MOST_COUNT, place="simulated")
    return [
        *(
            _Counts(_("Simulated stick {name}", name=name), [*map(check, counts)], 0, made_up)
            for name, counts in dict(simulated).items()
        ),
        _Counts(
            _("A real die with four faces"),
            FOUR_SIDED,
            1,
            _("Counts published at {place}.", place="github.com/weatherspud/are-dice-fair"),
        ),
        _Counts(_("Wolf's die"), WOLF, 1, _("Counts published by Rudolf Wolf.")),
        _Counts(_("Labby's dice"), LABBY, 1, _("Counts published by Zacariah Labby in 2009.")),
    ]


def _written(value: float) -> str:
    return tick_text(round(value, 2))


class DeviationTest(ChartButtons):
    """One stick's counts, and the deviations that fair sticks get in as many throws."""

    def __init__(self, place: Place, simulated: Mapping[str, Sequence[int]] | None = None) -> None:
        self._saved, self._tally = place.saved, LessonTally(place)
        self._given, self._earlier = _fallbacks(simulated or {}), list[int]()
        names = [_("Our stick"), *(given.name for given in self._given)]
        self._source = widgets.Dropdown(description=_("Counts of"), options=names)
        self._boxes = [
            widgets.IntText(description=_("Face {pips}", pips=pips), continuous_update=True)
            for pips in PIPS
        ]
        super().__init__(
            {
                _("Compare with {n} fair ones", n=number(runs)): partial(self._test, runs)
                for runs in (FEW, RUNS)
            }
        )
        self._ours = row(*self._boxes)
        tapped = Text(_("These counts follow your taps."), small=True)
        self._new = NewTally(self._wiring, self._tally, lambda: STICK)
        self._tapped = row(tapped, self._new)
        self._lay_out(row(self._source, self._ours), self._tapped, *self.children[1:])
        self._saved.follow(self._put_back)
        self._show_counts()
        self._tally.watch(self._show_counts)
        self._watch([self._source], self._choose)
        self._watch(self._boxes, self._type_in)

    def _put_back(self, kept: Any) -> None:
        if isinstance(kept, list):  # from when these counts were apart from the tally
            return self._take_over(kept[0], checked_counts(kept[1:]))
        with self._setting_controls():
            if kept["earlier"] and not self._earlier:
                self._earlier = checked_counts(kept["earlier"])
                self._given.append(_Counts(_("Counts typed earlier"), self._earlier, 0))
                self._source.options = [*self._source.options, self._given[-1].name]
            self._source.index = range(len(self._source.options))[kept["source"]]
        self._chart.clear()
        self._show_counts()

    def _take_over(self, source: int, counts: list[int]) -> None:
        """They may be the tapped throws over again, so they are never added to those."""
        if any(counts) and self._tally.counts(STICK):
            self._put_back({"source": source or -1, "earlier": counts})
        else:
            self._put_back({"source": source, "earlier": []})
            if any(counts):
                self._tally.type_in(counts)
        self._choose()

    def _choose(self) -> None:
        self._chart.clear()
        self._show_counts()
        counts = ", ".join(map(str, self._earlier))
        said = counts and _("{name}: {value}", name=self._given[-1].name, value=counts)
        self._saved.keep(said, {"source": self._source.index, "earlier": self._earlier})

    def _type_in(self) -> None:
        self._chart.clear()
        if not self._tally.tapped(STICK):  # another tablet may have tapped a moment ago
            self._tally.type_in(checked_counts([box.value for box in self._boxes]))
        self._choose()

    def _show_counts(self) -> None:
        counts, is_ours = self._tally.counts(STICK), not self._source.index
        is_tapped = bool(self._tally.tapped(STICK))
        with self._setting_controls():
            for pips, box in zip(PIPS, self._boxes, strict=True):
                box.value, box.disabled = counts[pips], is_tapped
        set_visible(self._ours, is_ours)
        set_visible(self._tapped, is_ours and is_tapped)
        self._new.reset()
        if is_ours:
            self._chart.clear()  # or the old verdict would stand under the new counts

    def _chosen(self) -> _Counts:
        if self._source.index:
            return self._given[self._source.index - 1]
        counts = checked_counts([box.value for box in self._boxes])
        if not any(counts):
            raise MurmelError(_("Type how often each face came up, or choose other counts."))
        return _Counts(self._source.value, counts, 0)

    def _test(self, runs: int) -> Shown:
        name, counts, lowest, origin = self._chosen()
        faces, throws, own = len(counts), sum(counts), deviation_of(counts)
        deviations = [deviation_of(fair) for fair in thrown([1 / faces] * faces, throws, runs)]
        far = as_far_off(np.array(deviations), own)
        found = _(
            "The deviation is {deviation}. Fair ones with at least that deviation: {far} of "
            "{runs} ({share}).",
            deviation=_written(own),
            far=number(far),
            runs=number(runs),
            share=percent(far / runs, 0 if runs == FEW else 2),
        )
        if runs == FEW:
            verdict = _("Compare with many more before you decide.")
        elif far / runs < LEVEL:
            verdict = _("Suspicious: luck rarely does that.")
        else:
            verdict = _("Not suspicious: luck can do that. But it is no proof of fairness.")
        by_face, due = dict(enumerate(counts, lowest)), throws / faces
        table = html_table(
            [_("Pips"), _("Seen"), _("Expected"), _("Distance")],
            [
                [face, number(n), _written(due), _written(abs(n - due))]
                for face, n in by_face.items()
            ],
        )
        title = _("{name}. Throws: {n}", name=name, n=number(throws))
        return (
            deviation_chart(title, by_face, own, deviations),
            f"{found} {verdict} {origin}".strip(),
            table,
        )


_limit = cache(partial(suspicious_from, len(PIPS)))


def _sticks(title: str, chances: Sequence[Fraction], throws: int, sticks: int) -> Shown:
    counts, limit = thrown(chances, throws, sticks), _limit(throws)
    deviations = [deviation_of(stick) for stick in counts]
    sentence = _(
        "Sticks accused: {accused} of {sticks}. In {throws} throws, a deviation of {limit} or "
        "more is suspicious. These sticks are simulated.",
        accused=sum(deviation >= limit for deviation in deviations),
        sticks=sticks,
        throws=number(throws),
        limit=limit,
    )
    table = html_table(
        [_("Stick number"), *(_("Face {pips}", pips=pips) for pips in PIPS), _("Deviation")],
        [
            [n, *map(number, stick), number(deviation_of(stick))]
            for n, stick in enumerate(counts, 1)
        ],
    )
    return accused_chart(title, deviations, limit), sentence, table


def _classes(sticks: int, throws: int) -> Shown:
    limit = _limit(throws)
    alarm = chance_of_deviation(FAIR, throws, limit)
    are_accused = [deviation_of(stick) >= limit for stick in thrown(FAIR, throws, CLASSES * sticks)]
    seen = Counter(sum(are_accused[first::CLASSES]) for first in range(CLASSES))
    title = _("{n} classes, each with {sticks} fair sticks", n=number(CLASSES), sticks=sticks)
    marks = {_("Classes that accuse a fair stick"): bool}
    case = Case("", seen, binomial(sticks, alarm))
    return as_bars([case], title, _("Fair sticks accused"), marks=marks)


def _throws(given: int, name: str) -> int:
    if whole_number(given, 20, MOST_THROWS, name) % len(PIPS):
        raise MurmelError(_("{place}: use a multiple of 4.", place=name))
    return given


def false_alarms(sticks: int = 15, throws: int = 100) -> ChartButtons:
    sticks, throws = whole_number(sticks, 1, STICKS, "sticks"), _throws(throws, "throws")
    title = _("One class: all {n} sticks are fair", n=sticks)
    return ChartButtons(
        {
            _("Test one class"): partial(_sticks, title, FAIR, throws, sticks),
            _("Test {n} classes", n=number(CLASSES)): partial(_classes, sticks, throws),
        }
    )


def unfair_sticks(
    very: Sequence[Any] = (35, 15, 35, 15),
    slightly: Sequence[Any] = (28, 24, 24, 24),
    throws: int = 100,
    many: int = 4_000,
) -> ChartButtons:
    """Each stick is the weights of its four faces."""
    if {len(very), len(slightly)} != {len(PIPS)}:
        raise MurmelError(_("Give each stick the weights of its four faces."))
    flat, slight = (list(Distribution(dict(enumerate(x))).values()) for x in (very, slightly))
    runs = {
        _("Very unfair, {n} throws", n=number(_throws(throws, "throws"))): (flat, throws),
        _("Slightly unfair, {n} throws", n=number(throws)): (slight, throws),
        _("Slightly unfair, {n} throws", n=number(_throws(many, "many"))): (slight, many),
    }
    return ChartButtons({name: partial(_sticks, name, *run, STICKS) for name, run in runs.items()})
