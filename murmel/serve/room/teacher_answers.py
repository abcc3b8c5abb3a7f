"""The parts of the teacher's view that show the class's guesses and its answers."""

from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

import ipywidgets as widgets

from murmel.chance.fit.models import model_of
from murmel.course.answers import Attempt
from murmel.course.cards import Posed
from murmel.course.marks import usable
from murmel.course.source import lesson_paths, source_of
from murmel.course.summary import Pile
from murmel.course.views.questions import as_html
from murmel.draw.charts.guesses import options_chart
from murmel.draw.tables import html_table
from murmel.game.edition import DEFAULT_EDITION
from murmel.serve.room import pooling
from murmel.serve.room.class_file import ClassFile, Round
from murmel.serve.room.live import Menu
from murmel.text import _, listing, ngettext
from murmel.widgets.chart import Chart
from murmel.widgets.panel import Text, Wiring, row

MOST_BARS = 12  # of numbers; past that, neighbours share a bar


class Spread(NamedTuple):
    question: str  # as Markdown
    counts: dict[str, int]
    right: list[str]  # empty until the reveal


class Asked(NamedTuple):
    lesson: int
    name: str


class GuessesPart(widgets.VBox):
    """The spread comes first. The result waits for the teacher's press."""

    def __init__(self, wiring: Wiring, file: ClassFile) -> None:
        self._file = file
        self._revealed: set[object] = set()
        self._drawn: object = None
        self._which = Menu(wiring, _("Guess"), self.update)
        self._reveal = wiring.button(_("Reveal the result"), self._toggle)
        self._question, self._chart = widgets.HTML(), Chart()
        super().__init__([row(self._which, self._reveal), self._question, self._chart])

    def _toggle(self) -> None:
        self._revealed ^= {self._which.value}
        self.update()

    def update(self) -> None:
        labels: dict[object, str] = {}
        for lesson, name in _answered(self._file):
            if (card := source_of(lesson).cards.get(name)) and card.is_guess:
                labels[Asked(lesson, name)] = _("Lesson") + f" {lesson} · {card.label}"
        rounds = {now: now.label for now in reversed(self._file.rounds())}
        self._which.offer(labels | rounds)
        which: Any = self._which.value
        is_revealed = which in self._revealed
        self._reveal.description = _("Hide the result") if is_revealed else _("Reveal the result")
        spread = (_of_round if isinstance(which, Round) else _of_lesson)(
            self._file, which, is_revealed
        )
        if spread != self._drawn:
            self._draw(spread)
            self._drawn = spread

    def _draw(self, spread: Spread) -> None:
        self._question.value = as_html(spread.question)
        total = sum(spread.counts.values())
        title = ngettext("{n} group has guessed", "{n} groups have guessed", total)
        summary = f"{title}."
        if spread.right:
            summary = " ".join([summary, _("The result:"), listing(spread.right)])
        table = html_table([_("Guess"), _("Groups")], [list(x) for x in spread.counts.items()])
        self._chart.show(options_chart(title, spread.counts, spread.right), summary, table)


def _of_round(file: ClassFile, now: Round, is_revealed: bool) -> Spread:
    model, guesses = model_of(now.model, DEFAULT_EDITION), pooling.round_guesses(file, now.number)
    options = pooling.guess_options(model)
    return Spread(
        _("What will the class throw most often?"),
        {label: guesses.count(key) for key, label in options.items()},
        [options[key] for key in pooling.right_guesses(model)] * is_revealed,
    )


def _of_lesson(file: ClassFile, asked: Asked, is_revealed: bool) -> Spread:
    posed = source_of(asked.lesson).cards[asked.name].own
    question = posed.question
    tries = (Attempt("", value) for value in pooling.first_answers(file, *asked))
    guesses = Counter(attempt.value for attempt in usable(question, tries))
    right = [posed.written(question.right)] if is_revealed else []
    if question.kind == "choice":
        return Spread(posed.ask, {x: guesses[key] for key, x in posed.options.items()}, right)
    bars = _number_bars(posed, guesses)
    if is_revealed:  # it gets a line of its own, in its place among the guesses
        bars = sorted([*bars, (question.right, right[0], 0)], key=lambda bar: bar[0])
    counts: dict[str, int] = {}
    for _value, label, n in bars:
        counts[label] = counts.get(label, 0) + n
    return Spread(posed.ask, counts or {"…": 0}, right)


def _number_bars(posed: Posed, guesses: Counter[str]) -> list[tuple[Fraction, str, int]]:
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


class AnswersPart(widgets.VBox):
    def __init__(self, wiring: Wiring, file: ClassFile) -> None:
        self._file = file
        self._lesson = Menu(wiring, _("Lesson"), self.update)
        self._waiting, self._tables = Text(), widgets.HTML(layout={"overflow": "auto"})
        super().__init__([self._lesson, self._waiting, self._tables])

    def update(self) -> None:
        self._lesson.offer({n: source_of(n).heading for n, _name in _answered(self._file)})
        pile = Pile()
        for paper in pooling.papers(self._file, self._lesson.value or 0):
            pile.add(paper.pupil, paper.to_bytes())
        self._waiting.show("" if pile.papers else _("No group has answered in a lesson yet."))
        self._tables.value = pile.html()


def _answered(file: ClassFile) -> list[tuple[int, str]]:
    """Without the lessons that another version of the kit had."""
    lessons = lesson_paths()
    return [(lesson, name) for lesson, name in pooling.answered(file) if lesson in lessons]
