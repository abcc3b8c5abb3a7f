"""One widget for any chance experiment."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import ipywidgets as widgets

from murmel.chance.distributions import Law, as_whole
from murmel.chance.events import as_test, ask, check_function
from murmel.chance.exact import is_on_a_scale
from murmel.chance.one_throw import ThrowEvent, as_event, distribution
from murmel.chance.sampler import Case, Filter, Sampler, Tries, event_test
from murmel.chance.weights import Weights, holds_weights
from murmel.draw.tables.chances import about_label
from murmel.draw.tables.tries import Fallen, short_text, stages_in, tries_html
from murmel.draw.words import edition_note
from murmel.game.streams import as_seed
from murmel.game.switches import check_switch
from murmel.text import (
    N_,
    MurmelError,
    _,
    as_text,
    brief,
    ngettext,
    number,
    pick,
    whole_if_it_is,
    whole_number,
)
from murmel.widgets.chart import ChartButtons, Sizes, exact_box, sizes
from murmel.widgets.panel import Text

if TYPE_CHECKING:
    from murmel.draw.charts.drawing import Shown

MOST_SOURCES = 4
MOST_TRIES = 1_000_000
MOST_IN_A_TRY = 10_000  # draws
MOST_WORDS = 30  # outcomes that keep their bar once they have come
_MEASURES = {"sum": N_("Sum"), "max": N_("Largest"), "min": N_("Smallest")}


class _Run(NamedTuple):
    """What one press took from each source."""

    title: str
    tries: list[Tries]
    last: list[Tries]


class Experiment(ChartButtons):
    """Buttons that run a chance experiment, and a chart of what was seen beside the exact chances.

    of: what is drawn: a `Distribution` or a dict of weights, a wait, a length, a normal law, or a
        function `(rng) -> outcome`, which gets a `random.Random`. A list of up to four compares
        them. None throws the sticks for their pips.
    draws: a try is a tuple of so many independent draws. Without it, a try is one outcome.
    measure: a function that turns a try into what is charted, such as `sum`.
    where: an event on the try, which is kept only if that holds. A dict of named events gives a
        menu, and shows the kept tries beside all of them.
    tries: how many a button makes, up to a million. A list gives a button for each. So does a
        list of `draws`, if `tries` is one number.
    exact: the exact law of what is charted, or a function that gives it for a number of draws.
        None works it out if that is quick, and False never shows it.
    seed: fixes the tries of every press.
    hold_back: True hides the exact chances until their box is ticked.
    mark: an event on what is charted, or a dict of named ones. Each is counted; the first is lit.
    light: a function that gives the places of a try's draws that stand out, counted from 0.
    label: what is charted, for the axis.
    button: the words on a button, with {n} for its number.
    chart: "bars", or "boxes" for box plots.

    Every press starts afresh. `measure` and `where` must give the same answer for the same try.

    >>> import murmel
    >>> die = murmel.Distribution({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1})
    >>> best = murmel.Experiment(die, draws=3, measure=max, seed=1)
    >>> best.run(200)
    >>> best.seen.chance(6), best.exact.chance(6)
    (0.385, 91/216)
    """

    def __init__(
        self,
        of: Any = None,
        draws: Sizes | None = None,
        measure: Callable[[Any], Any] | None = None,
        where: Any = None,
        tries: Sizes = (20, 200, 20_000),
        exact: Any = None,
        seed: int | None = None,
        *,
        hold_back: bool = False,
        mark: Any = None,
        light: Callable[[Any], Any] | None = None,
        label: str = "",
        button: str = "",
        chart: str = "bars",
    ) -> None:
        self._is_list = isinstance(of, list | tuple) and 0 < len(of) <= MOST_SOURCES
        sources = of if self._is_list else [distribution() if of is None else of]
        check_function(max if measure is None else measure, "measure", "max")
        check_function(max if light is None else light, "light", "lambda draws: [0]")
        many = sizes(tries, "tries", MOST_TRIES)
        lengths = [None] if draws is None else sizes(draws, "draws", MOST_IN_A_TRY)
        if lengths[1:] and many[1:]:
            raise MurmelError(_("With a list of draws, give one number of tries: tries=1000."))
        self._samplers = {n: [Sampler(x, n, measure) for x in sources] for n in lengths}
        self._draws, self._seed, self._presses = lengths[0], as_seed(seed), 0
        self._given, self._light, self._words = exact, light, as_text(button)
        self._has_boxes = pick(chart, ("bars", "boxes"), "chart") == "boxes"
        self._name_the_results(as_text(label))
        self._set_filters(where)
        self._law, self._cases = cache(self._law_of), cache(self._counted)
        self._try_out(max(many))
        self._set_marks(mark)
        self._met: Weights = {}
        self._box = exact_box(not check_switch(hold_back, "hold_back"))
        controls = [self._menu] if self._has_menu else []
        is_known = callable(exact) or any(self._laws(self._menu.value))
        if is_known and exact is not False and not self._has_boxes:
            controls.append(self._box)
        self._fallen = widgets.HTML()
        runs = {self._title(n, k): partial(self._take, n, k) for n in many for k in lengths}
        super().__init__(runs, self._show, controls, [self._fallen])
        if edition := next(filter(None, (each.edition for each in self._in_use)), None):
            self.children += (Text(edition_note(edition), small=True),)

    def run(self, tries: int) -> None:
        """Make so many fresh tries, and show them, as a button does."""
        n = whole_number(whole_if_it_is(tries), 1, MOST_TRIES, "tries")
        self._run(partial(self._take, n, self._draws))

    @property
    def seen(self) -> Any:
        """The last run's frequencies, as a `Distribution`. None if no try has been kept."""
        found = [case.seen for case in self._cases(self._menu.value)]
        return found if self._is_list else found[0]

    @property
    def exact(self) -> Any:
        """The exact law, or None if it is not known. Several sources give a list, here too."""
        laws = self._laws(self._menu.value)
        laws = [None] * len(laws) if self._given is False else laws
        return laws if self._is_list else laws[0]

    @property
    def _in_use(self) -> list[Sampler]:
        return self._samplers[self._draws]

    def _name_the_results(self, label: str) -> None:
        laws = [each.source for each in self._in_use]
        names = [getattr(law, "_name", "")[:40] or _("Sample") for law in laws]
        if len(set(names)) < len(names):
            names = [f"{name} {n}" for n, name in enumerate(names, 1)]
        self._names = names if names[1:] or names != [_("Sample")] else [""]
        measure = self._in_use[0].measure
        abouts = {getattr(law, "_about", "") for law in laws} - {""}
        self._about = abouts.pop() if len(abouts) == 1 and not (measure or self._draws) else ""
        name = getattr(measure, "__name__", "").replace("_", " ").replace("<lambda>", "")
        name = _(_MEASURES[name]) if name in _MEASURES else name.capitalize()
        self._label = label or name or about_label(self._about)

    def _set_filters(self, where: Any) -> None:
        """Without a menu, the one event is called ""."""
        edition, listed = self._in_use[0].edition, where if isinstance(where, list) else [None]
        if edition and all(isinstance(event, str | ThrowEvent) for event in listed):
            where = {as_event(event, edition).name: event for event in where}
        self._has_menu = isinstance(where, Mapping) and bool(where)
        if self._has_menu and self._names[1:]:
            raise MurmelError(_("where: a menu of events needs a single source."))
        self._events = {as_text(x): where[x] for x in where} if self._has_menu else {"": where}
        self._menu = widgets.Dropdown(description=_("Keep only"), options=list(self._events))

    def _filter(self, sampler: Sampler, name: str | None) -> Filter | None:
        """That of a named event. None keeps every try."""
        event = None if name is None else self._events[name]
        return None if event is None else sampler.filter(event)

    def _try_out(self, most: int) -> None:
        """What can be refused is refused now, and not at a pupil's press."""
        for samplers in self._samplers.values():
            for sampler in samplers:
                sampler.check(most)
                sampler.try_out([self._filter(sampler, name) for name in self._events])
        if not callable(self._given):
            for name in self._events:
                for law in filter(None, self._laws(name)):
                    if self._has_boxes:
                        law.mean()

    def _set_marks(self, mark: Any) -> None:
        named = mark if isinstance(mark, Mapping) else {} if mark is None else {_("Marked"): mark}
        law = None if callable(self._given) else self._laws(None)[0]
        self._marks = {as_text(name)[:60]: event_test(named[name], law, "mark") for name in named}

    def _laws(self, name: str | None) -> list[Any]:
        name = name if self._has_menu else ""
        return [self._law(self._draws, n, name) for n in range(len(self._names))]

    def _law_of(self, draws: int | None, source: int, name: str | None) -> Law | None:
        sampler, given = self._samplers[draws][source], self._given
        if given is None or isinstance(given, bool) or name:
            return sampler.exact(self._filter(sampler, name))
        if callable(given):
            given = ask(given, draws, "exact")
        if self._is_list and isinstance(given, list | tuple) and len(given) == len(self._names):
            given = given[source]
        if not (isinstance(given, Law) or holds_weights(given)):
            raise MurmelError(
                _(
                    "exact: {given} is not possible. Use a Distribution, or a dict such as "
                    "{example}.",
                    given=brief(given),
                    example="{True: 0.3, False: 0.7}",
                )
            )
        return given if isinstance(given, Law) else as_whole(given, "exact")

    def _title(self, tries: int, draws: int | None) -> str:
        by_draws = len(self._samplers) > 1 and draws
        if self._words:
            words = self._words if "{n}" in self._words else self._words + " ({n})"
            return words.replace("{n}", number(by_draws or tries))
        if by_draws:
            return ngettext("{n} draw", "{n} draws", by_draws)
        return ngettext("{n} try", "{n} tries", tries)

    def _take(self, tries: int, draws: int | None) -> _Run:
        samplers, first = self._samplers[draws], self._presses * len(self._names)
        all_kept = all(event is None for event in self._events.values())
        taken = [x.take(tries, self._seed, first + n, all_kept) for n, x in enumerate(samplers)]
        self._draws, self._presses = draws, self._presses + 1
        self._cases.cache_clear()
        return _Run(self._title(tries, draws), *map(list, zip(*taken, strict=True)))

    def _counted(self, name: str | None) -> list[Case]:
        """The tries that a named event keeps, for each source. Outcomes have their law's order."""
        cases = []
        for n, (sampler, law) in enumerate(zip(self._in_use, self._laws(name), strict=True)):
            tries = self._sample.tries[n] if self._sample else Tries([], [], [])
            counts = _sorted(sampler.counted(tries, self._filter(sampler, name)))
            if isinstance(law, dict):
                counts = _in_order_of(law, counts)
            cases.append(Case(self._names[n], self._steady(counts, law), law, self._about))
        return cases

    def _show(self, run: _Run) -> "Shown | None":
        self._fallen.value = "".join(
            map(self._as_they_fell, self._names, self._in_use, run.tries, run.last)
        )

        from murmel.chance.results import as_bars, as_boxes, share_of

        chosen = self._menu.value
        cases, kept, tries = self._cases(chosen), "", sum(run.tries[0].times)
        if self._events[chosen] is not None:
            shares = "; ".join(share_of(case.total, tries) for case in cases)
            kept = _("Kept: {share}.", share=shares) + "\n"
        if self._has_menu:
            only = cases[0]._replace(name=_("Only “{event}”", event=chosen[:40]))
            cases = [self._cases(None)[0]._replace(name=_("All")), only]
        if not any(case.total for case in cases):
            self._say(_("No try was kept. Press again, or make more tries."))
            return None
        if self._has_boxes:
            chart, said, table = as_boxes(cases, run.title, self._label)
        else:
            with_exact = self._box.value and self._given is not False
            chart, said, table = as_bars(
                cases, run.title, self._label, with_exact, self._marks, self._span, self._has_menu
            )
        return chart, kept + said, table

    def _steady(self, counts: Weights, law: Law | None) -> Weights:
        """With no law to list the words, each keeps its place once it has come."""
        if law is not None or len(counts) > MOST_WORDS or all(map(is_on_a_scale, counts)):
            return counts
        truths = [False, True] if all(isinstance(x, bool) for x in counts) else []
        met = dict.fromkeys([*self._met, *counts, *truths], 0)
        self._met = _sorted(met) if len(met) <= MOST_WORDS else {}
        return self._met | counts

    @cached_property
    def _span(self) -> list[float]:
        """Buttons for several numbers of draws share one axis."""
        if len(self._samplers) == 1:
            return []
        laws = [self._law(n, 0, None if self._has_menu else "") for n in self._samplers]
        if not all(isinstance(law, dict) and all(map(is_on_a_scale, law)) for law in laws):
            return []
        return [float(law.quantile(p)) for law in laws if law for p in (0.00001, 0.99999)]

    def _as_they_fell(self, name: str, sampler: Sampler, every: Tries, last: Tries) -> str:
        keeps, tries = self._filter(sampler, self._menu.value), []
        for outcome, fell in zip(last.outcomes, last.fell, strict=True):
            is_kept, result = keeps is None or keeps(outcome, fell), ""
            if is_kept and (sampler.measure or sampler.edition and not sampler.draws):
                result = short_text(sampler.measured(outcome), self._about)
            lit = ask(self._lit, outcome, "light") if self._light and is_kept else ()
            draws = fell if isinstance(fell, tuple | list) else [fell]
            tries.append(Fallen(draws, lit, result, is_kept))
        source = sampler.source
        drawn = islice(source if isinstance(source, dict) else every.outcomes, 200)
        possible = {x for outcome in drawn for x in stages_in(outcome) if isinstance(x, int | str)}
        if isinstance(source, Law) and not isinstance(source, dict):
            possible = set()  # a wait is no die, whatever came
        heading = _("{name}: {value}", name=name or _("Latest"), value="")
        return tries_html(heading, tries, possible, getattr(source, "_about", ""))

    def _lit(self, outcome: Any) -> frozenset[int]:
        return frozenset(self._light(outcome))  # type: ignore[misc]


def _in_order_of(law: Mapping[Any, Any], counts: Weights) -> Weights:
    """A law that was given may be that of another experiment."""
    can_happen = as_test({x for x in law if law[x]}, "exact")
    for outcome in counts:
        if not can_happen(outcome):
            raise MurmelError(
                _(
                    "exact: {outcome} came, but has no chance there. Give the chances of what is "
                    "charted, or leave exact out.",
                    outcome=brief(outcome),
                )
            )
    return {x: 0 for x in law if x in counts} | counts


def _sorted(counts: Weights) -> Weights:
    try:
        return dict(sorted(counts.items()))
    except TypeError:
        return dict(sorted(counts.items(), key=lambda pair: as_text(pair[0])))
