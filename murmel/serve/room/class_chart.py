"""The one chart of a guess: what the teacher has shown of it, on the projector and the tablets."""

import time
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from murmel.chance.fit.models import Model, model_of, outcome_label
from murmel.chance.samples import thrown
from murmel.course.answers import Attempt
from murmel.course.cards import Card, PosedQuestion
from murmel.course.marks import usable
from murmel.draw.charts.bars import Bars
from murmel.draw.charts.drawing import Shown
from murmel.draw.charts.guesses import options_chart, round_chart
from murmel.draw.palette import LIT, SEEN
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import share_text
from murmel.serve.room import pooling
from murmel.serve.room.class_file import ClassFile, Round
from murmel.serve.room.live import bring_into_view
from murmel.serve.room.pooling import EXACT, GUESSES, SIMULATION, THROWS, Topic
from murmel.serve.room.room import Room
from murmel.text import _, language, listing, ngettext, number
from murmel.widgets.chart import Chart

ALIKE = "alike"
SIMULATED = 100_000  # throws
MOST_BARS = 12  # of guessed numbers; past that, neighbours share a bar
REST = 1.0  # seconds between two drawings for the tablets


class _Facts(NamedTuple):
    """Nothing that is hidden is in here, so none of it can reach a browser."""

    shown: frozenset[str]
    guesses: Counter[str]
    counts: dict[Any, int]
    groups: int


class ClassChart(Chart):
    """Empty until the teacher shows something. Only the projector's follows every change."""

    def __init__(self, room: Room, is_projected: bool = False) -> None:
        super().__init__()
        self._file, self._is_projected = room.file, is_projected
        self._layers: frozenset[str] = frozenset()

    def follow(self, topic: Topic, posed: PosedQuestion | None = None) -> bool:
        """Show what the teacher has shown. False means that it lags, and must be asked again."""
        version, shown = self._file.version(), pooling.reveal_of(self._file, topic).shown
        # A pad must stay under the finger while the class is still throwing.
        news = shown - self._layers - (set() if posed else {GUESSES, THROWS})
        self._layers = shown
        if not shown:
            self.clear()
            return True
        moment = ("version", version) if self._is_projected else time.monotonic() // REST
        card = posed.card if posed else None
        drawn_at, chart = _chart(self._file, topic, card, shown, moment, language())
        self.show(*chart)
        if news and not self._is_projected:
            bring_into_view(self)
        return drawn_at >= version


@lru_cache(maxsize=16)
def _chart(
    file: ClassFile, topic: Topic, card: Card | None, shown: frozenset[str], *_when: object
) -> tuple[int, Shown]:
    """The file's version, and its chart. All pages that ask at one moment share a drawing."""
    version = file.version()
    guesses = Counter(pooling.guesses(file, topic).values() if GUESSES in shown else ())
    facts = _Facts(shown, guesses, {}, 0)
    if isinstance(topic, Round) and THROWS in shown:
        facts = _Facts(shown, guesses, *pooling.pooled_counts(file, topic))
    return version, _of_lesson(card.own, facts) if card else _of_round(topic, facts)


def guess_options(model: Model) -> dict[str, str]:
    """What a group may guess to come most often: each option as it is stored, and in words."""
    return {x: x for x in map(outcome_label, model.chances)} | {ALIKE: _("All equally often")}


def guessed(groups: int) -> str:
    return ngettext("{n} group has guessed", "{n} groups have guessed", groups)


def thrown_by(throws: int, groups: int) -> str:
    said = ngettext("{n} throw", "{n} throws", throws)
    return f"{said}, " + ngettext("in {n} group", "in {n} groups", groups) if groups else said


def _of_round(now: Any, facts: _Facts) -> Shown:
    model, shown = model_of(now.model, now.edition), facts.shown
    options, chances = guess_options(model), list(model.chances.values())
    labels, throws = list(options)[:-1], sum(facts.counts.values())
    # A growing histogram is easiest to read in counts, but a simulation is far too large for that.
    in_counts = THROWS in shown and SIMULATION not in shown and (throws > 0 or EXACT not in shown)
    said, columns, seen, exact = [], {}, {}, {}
    guesses = None
    if GUESSES in shown:
        names = [*(label.replace(" ", "") for label in labels), _("all\nalike")]
        guesses = dict(zip(names, (facts.guesses[key] for key in options), strict=True))
        columns[_("Guesses")] = list(map(number, guesses.values()))
        said.append(guessed(facts.guesses.total()) + ".")
    if THROWS in shown:
        counts = [facts.counts.get(outcome, 0) for outcome in model.chances]
        seen[_("Our throws")] = counts if in_counts else [n / max(throws, 1) for n in counts]
        columns[_("Our throws")] = list(map(number, counts))
        leaders = listing(x for x, n in zip(labels, counts, strict=True) if n == max(counts))
        so_far = _(
            "{throws}. Most often so far: {leaders}.",
            throws=thrown_by(throws, facts.groups),
            leaders=leaders,
        )
        said.append(so_far if throws else _("No throws yet."))
    if SIMULATION in shown:
        name = _("The computer's {n} throws", n=number(SIMULATED))
        (counts,) = thrown(chances, SIMULATED, 1, seed=now.number)
        seen[name], columns[name] = [n / SIMULATED for n in counts], list(map(number, counts))
    if EXACT in shown:
        name = _("Expected from the exact chances") if in_counts else _("Exact chance")
        exact[name] = [float(chance) * (throws if in_counts else 1) for chance in chances]
        columns[_("Exact chance")] = [f"{x} ({share_text(x)})" for x in chances]
        best = [x for x, chance in zip(labels, chances, strict=True) if chance == max(chances)]
        said += [_("The result:"), (options[ALIKE] if best == labels else listing(best)) + "."]
    bars = Bars("", "", [x.replace(" ", "") for x in labels], seen, exact or None)
    bars = bars._replace(top=10 if in_counts else 0, fill=SEEN if THROWS in shown else LIT)
    rows = [
        [label, *(cells[n] if n < len(cells) else "" for cells in columns.values())]
        for n, label in enumerate(options.values() if guesses else labels)
    ]
    title = _("What will the class throw most often?")
    chart = round_chart(title, guesses, bars if seen or exact else None, in_counts)
    return chart, " ".join(said), html_table([_("Pips"), *columns], rows)


def _of_lesson(posed: PosedQuestion, facts: _Facts) -> Shown:
    question = posed.question
    tries = usable(question, (Attempt("", value) for value in facts.guesses.elements()))
    guesses = Counter(attempt.value for attempt in tries)
    right = [posed.written(question.right)] if EXACT in facts.shown else []
    counts: Counter[str] = Counter()
    if question.kind == "choice":
        counts.update({posed.written(key): guesses[key] for key in posed.options})
    else:  # the answer gets a line of its own, in its place among the guesses
        bars = [*_number_bars(posed, guesses), *((question.right, x, 0) for x in right)]
        for _value, label, n in sorted(bars, key=lambda bar: bar[0]):
            counts[label] += n
    title = guessed(guesses.total()) if GUESSES in facts.shown else posed.card.label
    summary = " ".join([f"{title}.", _("The result:"), *right]) if right else f"{title}."
    table = html_table([_("Guess"), _("Groups")], counts.items())
    return options_chart(title, counts or {"…": 0}, right), summary, table


def _number_bars(posed: PosedQuestion, guesses: Counter[str]) -> list[tuple[Fraction, str, int]]:
    """The guesses in order. The closest neighbours are joined until the bars are few enough."""
    runs = [[value] for value in sorted(guesses, key=Fraction)]
    while len(runs) > MOST_BARS:
        at = min(
            range(len(runs) - 1), key=lambda i: Fraction(runs[i + 1][-1]) - Fraction(runs[i][0])
        )
        runs[at : at + 2] = [runs[at] + runs[at + 1]]
    bars = []
    for run in runs:
        ends = dict.fromkeys(posed.written(x) for x in (run[0], run[-1]))
        bars.append((Fraction(run[0]), " – ".join(ends), sum(guesses[x] for x in run)))
    return bars
