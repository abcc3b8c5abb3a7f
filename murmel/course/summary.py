"""What a class answered, from the files that were handed in."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from murmel.course.answers import LARGEST_FILE, Attempt, Paper, read_paper
from murmel.course.copies import heading
from murmel.course.questions import RIGHT, Question
from murmel.course.source import Source, source_of
from murmel.files import PathLike, as_path, check_size, read_bytes
from murmel.text import MurmelError, _

_FRACTION = re.compile(r"-?[0-9]{1,99}(/[1-9][0-9]{0,99})?")


class Table(NamedTuple):
    caption: str
    head: list[str]
    rows: list[list[str]]


def usable(question: Question, tries: Iterable[Attempt]) -> list[Attempt]:
    """The attempts that fit the question, which may have changed since they were made."""
    return [a for a in tries if question.kind in ("choice", "open") or _FRACTION.fullmatch(a.value)]


class Pile:
    """The papers of a class, and a note on each file that is not counted."""

    def __init__(self) -> None:
        self.papers: list[Paper] = []
        self.notes: list[str] = []

    def add_folder(self, given: PathLike) -> None:
        folder = as_path(given)
        if not os.path.isdir(folder):  # unlike Path's own test, it never raises
            raise MurmelError(
                _("There is no folder {path}. Check its name.", path=folder.absolute())
            )
        for path in sorted(folder.rglob("*.[jJ][sS][oO][nN]")):
            name = path.relative_to(folder)
            if not any(part.startswith(".") for part in name.parts):
                try:
                    self.add(str(name), read_bytes(path, LARGEST_FILE))
                except MurmelError as error:
                    self.notes.append(str(error))

    def add(self, name: str, content: bytes) -> None:
        try:
            check_size(len(content), LARGEST_FILE, name)
            paper = read_paper(content, name)
        except MurmelError as error:
            self.notes.append(str(error))
            return
        try:
            questions = source_of(paper.lesson).plan.questions
        except MurmelError as error:
            self.notes.append(f"{name}: {error}")
            return
        if not paper.pupil:
            self.notes.append(_("{name} was not handed in, so it is not counted.", name=name))
            return
        answers = {q: usable(questions[q], t) for q, t in paper.answers.items() if q in questions}
        if answers != paper.answers:
            self.notes.append(_("{name} has answers that fit no question here.", name=name))
        paper = paper._replace(answers={q: tries for q, tries in answers.items() if tries})
        for place, other in enumerate(self.papers):
            if _continues(paper, other) or _continues(other, paper):
                self.papers[place] = paper if _continues(paper, other) else other
                twice = _("{pupil} handed in twice; the later file counts.", pupil=paper.pupil)
                self.notes.append(twice)
                return
        self.papers.append(paper)

    def tables(self) -> Iterator[Table]:
        for lesson in sorted({paper.lesson for paper in self.papers}):
            papers = [paper for paper in self.papers if paper.lesson == lesson]
            papers.sort(key=lambda paper: paper.pupil.casefold())
            source = source_of(lesson)
            yield _by_question(source, papers)
            yield _by_pupil(source, papers)
            for name, wording in source.wordings.items():
                rows = [[p.pupil, p.answers[name][-1].typed] for p in papers if name in p.answers]
                if rows and source.plan.questions[name].kind == "open":
                    yield Table(f"{wording.label}. {wording.ask}", [_("Name"), _("Answer")], rows)


def _continues(later: Paper, earlier: Paper) -> bool:
    """Two pupils may share a name; one pupil's second file begins like the first."""
    same = (later.lesson, later.pupil.casefold()) == (earlier.lesson, earlier.pupil.casefold())
    return same and all(
        later.answers.get(name, [])[: len(tries)] == tries
        for name, tries in earlier.answers.items()
    )


def commonest(source: Source, name: str, values: Iterable[str], most: int = 3) -> str:
    is_choice = source.plan.questions[name].kind == "choice"
    counts = Counter(source.written(name, v if is_choice else Fraction(v)) for v in values)
    return "; ".join(f"{answer} ({n}×)" for answer, n in counts.most_common(most))


def _mistakes(question: Question, tries: list[Attempt]) -> list[str]:
    """One pupil's wrong values, each once, with 0.14 and 1/7 as the same mistake."""
    verdicts = [(question.judge(attempt.value), attempt.value) for attempt in tries]
    values = (
        str(Fraction(question.mistakes[verdict])) if verdict in question.mistakes else value
        for verdict, value in verdicts
        if verdict != RIGHT
    )
    return list(dict.fromkeys(values))


def _by_question(source: Source, papers: list[Paper]) -> Table:
    rows = []
    for name, wording in source.wordings.items():
        question = source.plan.questions[name]
        given = [paper.answers[name] for paper in papers if name in paper.answers]
        marks = ["", "", ""]
        if question.is_prediction:
            marks[2] = commonest(source, name, (tries[0].value for tries in given))
        elif question.is_exercise:
            right = [[question.judge(a.value) == RIGHT for a in tries] for tries in given]
            wrong = (value for tries in given for value in _mistakes(question, tries))
            first, ever = sum(r[0] for r in right), sum(map(any, right))
            marks = [str(first), str(ever), commonest(source, name, wrong)]
        label = wording.label
        if wording.is_extra:
            label = _("{question} (extra)", question=label)
        rows.append([label, str(len(given)), *marks])
    head = ["", _("Answered"), _("Right at once"), _("Right in the end")]
    return Table(heading(source), [*head, _("Commonest mistakes or guesses")], rows)


def _by_pupil(source: Source, papers: list[Paper]) -> Table:
    """Extra questions are counted apart, so that nobody seems to have failed them."""
    questions = source.plan.questions
    exercises = [name for name, question in questions.items() if question.is_exercise]
    extra = [name for name in exercises if source.wordings[name].is_extra]
    main = [name for name in exercises if name not in extra]

    def marks(paper: Paper, names: list[str]) -> list[list[bool]]:
        return [
            [questions[name].judge(a.value) == RIGHT for a in paper.answers[name]]
            for name in names
            if name in paper.answers
        ]

    rows = []
    for paper in papers:
        right = marks(paper, main)
        counts = (len(right), sum(r[0] for r in right), sum(map(any, right)))
        bonus = sum(map(any, marks(paper, extra)))
        rows.append([paper.pupil, *(f"{n}/{len(main)}" for n in counts), str(bonus)])
    head = [_("Name"), _("Answered"), _("Right at once"), _("Right in the end")]
    return Table(_("Exercises, pupil by pupil"), [*head, _("Extra questions right")], rows)
