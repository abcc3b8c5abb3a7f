"""What a class answered, from the files that were handed in."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from murmel.course.answers import LARGEST_FILE, LessonId, Paper, read_paper
from murmel.course.cards import Card
from murmel.course.fields import shown
from murmel.course.marks import Marked, marked, with_drafts
from murmel.course.questions import RIGHT, UNCLEAR
from murmel.course.sheet import NAME, SET_ASIDE
from murmel.course.source import Source, source_of
from murmel.course.typesetting import as_label
from murmel.draw.tables import html_table
from murmel.files import PathLike, as_path, check_size, read_bytes
from murmel.text import MurmelError, _, brief


class ResultTable(NamedTuple):
    caption: str
    head: list[str]
    rows: list[list[str]]
    is_prose: bool = False


class Pile:
    """The papers of a class, and a note on each file that is not counted.

    A paper can belong to one of our lessons, or to one of `own`. It never opens a notebook.
    """

    def __init__(self, own: Iterable[Source] = ()) -> None:
        self._own = {source.id: source for source in own}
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

    def _source(self, lesson: LessonId) -> Source:
        if isinstance(lesson, str) and lesson not in self._own:
            raise MurmelError(
                _(
                    "It belongs to the lesson {name}. Name that lesson's notebook with --lesson, "
                    "or open its teacher's copy.",
                    name=brief(lesson),
                )
            )
        return self._own.get(lesson) or source_of(int(lesson))

    def add(self, name: str, content: bytes) -> None:
        try:
            check_size(len(content), LARGEST_FILE, name)
            paper = read_paper(content, name)
        except MurmelError as error:
            return self.notes.append(str(error))
        if not paper.pupil:
            return self.notes.append(
                _("{name} was not handed in, so it is not counted.", name=name)
            )
        try:
            fitting = sum(
                len(one.tries) for one in marked(self._source(paper.lesson), paper.answers)
            )
        except MurmelError as error:
            return self.notes.append(f"{name}: {error}")
        if fitting != sum(map(len, paper.answers.values())):
            self.notes.append(_("{name} has answers that fit no question here.", name=name))
        for place, other in enumerate(self.papers):
            if _continues(paper, other) or _continues(other, paper):
                is_later = _continues(paper, other) and (
                    paper.answers != other.answers or _time(paper) >= _time(other)
                )
                self.papers[place] = paper if is_later else other
                twice = _("{pupil} handed in twice; the later file counts.", pupil=paper.pupil)
                return self.notes.append(twice)
        self.papers.append(paper)

    def tables(self) -> Iterator[ResultTable]:
        for lesson in sorted({paper.lesson for paper in self.papers}, key=lambda x: f"{x:0>2}"):
            papers = [paper for paper in self.papers if paper.lesson == lesson]
            papers.sort(key=lambda paper: paper.pupil.casefold())
            source = self._source(lesson)
            sheets = [list(marked(source, with_drafts(source, p.answers, p.work))) for p in papers]
            yield _by_question(source, sheets)
            yield _by_pupil(source, papers, sheets)
            for card in source.cards.values():
                rows = [
                    [paper.pupil, found.tries[-1].typed]
                    for paper, sheet in zip(papers, sheets, strict=True)
                    if card.own.question.kind in ("open", "program")
                    and (found := attempts_at(card, sheet))
                ]
                if rows:
                    caption = f"{card.label}. {as_label(card.own.ask)}"
                    yield ResultTable(caption, [_("Name"), _("Answer")], rows, True)
            if rows := [row for paper in papers for row in other_work(source, paper)]:
                yield ResultTable(
                    _("Other work"), [_("Name"), _("Where"), _("Entered")], rows, True
                )

    def html(self) -> str:
        return "".join(html_table(t.head, t.rows, t.caption, t.is_prose) for t in self.tables())


def _time(paper: Paper) -> str:
    """When it was handed in."""
    return paper.work[NAME].value if NAME in paper.work else ""


def _continues(later: Paper, earlier: Paper) -> bool:
    """Two pupils may share a name; one pupil's second file begins like the first."""
    same = (later.lesson, later.pupil.casefold()) == (earlier.lesson, earlier.pupil.casefold())
    return same and all(
        later.answers.get(name, [])[: len(tries)] == tries
        for name, tries in earlier.answers.items()
    )


def other_work(source: Source, paper: Paper) -> Iterator[list[str]]:
    for name, entry in paper.work.items():
        where = name.partition(".")[0]
        is_open = where in source.cards and source.cards[where].own.question.kind == "open"
        if is_open and SET_ASIDE not in name:
            continue  # it stands among the answers
        if where in source.cards:
            where = _("{question}, not sent", question=source.cards[where].label)
        elif where in source.views:
            where = source.call(where)[0]
        if SET_ASIDE in name:
            where = _("{place}, earlier", place=where)
        if entry.typed and name != NAME:
            yield [paper.pupil, where, entry.typed]


def attempts_at(card: Card, sheet: list[Marked]) -> Marked | None:
    """A pupil's attempts at the question itself: the latest, if its numbers were changed."""
    return next((m for m in reversed(sheet) if m.posed.card is card and not m.is_practice), None)


def commonest(answers: Iterable[str], most: int = 3) -> str:
    return "; ".join(f"{answer} ({n}×)" for answer, n in Counter(answers).most_common(most))


def mistakes(found: Marked) -> Iterable[str]:
    """One pupil's wrong values, each once, with 0.14 and 1/7 as the same mistake."""
    question = found.posed.question
    written: dict[str, None] = {}
    for attempt in found.tries:
        verdict = question.judge(attempt)
        if verdict not in (RIGHT, UNCLEAR) and question.kind != "program":
            written[found.posed.written(question.mistakes.get(verdict, attempt.value))] = None
    return written


def practice(sheet: list[Marked]) -> str:
    rights = [any(x.rights) for x in sheet if x.is_practice and x.posed.question.is_exercise]
    return f"{sum(rights)}/{len(rights)}" if rights else ""


def points(source: Source, sheet: list[Marked]) -> list[str]:
    """Earned at the first try, and in the end. Open and extra questions are not among them."""
    cards = [x for x in source.cards.values() if x.own.question.is_exercise and not x.is_extra]
    given = [(x.points, found.rights) for x in cards if (found := attempts_at(x, sheet))]
    earned = (
        sum(n for n, rights in given if rights[0]),
        sum(n for n, rights in given if any(rights)),
    )
    return [f"{shown(n, '.')}/{shown(sum(card.points for card in cards), '.')}" for n in earned]


def _by_question(source: Source, sheets: list[list[Marked]]) -> ResultTable:
    rows = []
    for card in source.cards.values():
        given = [found for sheet in sheets if (found := attempts_at(card, sheet))]
        marks = ["", "", ""]
        if card.is_guess:
            marks[2] = commonest(found.posed.written(found.tries[0].value) for found in given)
        elif card.own.question.is_exercise:
            first, ever = sum(g.rights[0] for g in given), sum(any(g.rights) for g in given)
            marks = [str(first), str(ever), commonest(x for g in given for x in mistakes(g))]
        label = _("{question} (extra)", question=card.label) if card.is_extra else card.label
        rows.append([label, str(len(given)), *marks])
    head = ["", _("Answered"), _("Right at once"), _("Right in the end")]
    return ResultTable(source.heading, [*head, _("Commonest mistakes or guesses")], rows)


def _by_pupil(source: Source, papers: list[Paper], sheets: list[list[Marked]]) -> ResultTable:
    """Extra questions and practice are counted apart, so that nobody seems to have failed them."""
    exercises = [card for card in source.cards.values() if card.own.question.is_exercise]
    total, rows = sum(not card.is_extra for card in exercises), []
    for paper, sheet in zip(papers, sheets, strict=True):
        given = [found for card in exercises if (found := attempts_at(card, sheet))]
        right = [found.rights for found in given if not found.posed.card.is_extra]
        counts = (len(right), sum(r[0] for r in right), sum(map(any, right)))
        bonus = sum(any(found.rights) for found in given if found.posed.card.is_extra)
        row = [paper.pupil, *(f"{n}/{total}" for n in counts), str(bonus), practice(sheet)]
        rows.append(row + (points(source, sheet) if source.has_points else []))
    head = [_("Name"), _("Answered"), _("Right at once"), _("Right in the end")]
    head += [_("Extra questions right"), _("Practice right")]
    head += [_("Points at once"), _("Points in the end")] if source.has_points else []
    return ResultTable(_("Exercises, pupil by pupil"), head, rows)
