"""What a class answered, as tables for its teacher."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from babel.dates import format_date

from murmel.course.answers import Attempt
from murmel.course.cards import Card
from murmel.course.fields import shown
from murmel.course.marks import Marked, MarkedPaper, with_drafts
from murmel.course.pile import Pile
from murmel.course.sheet import CODE, NAME, SET_ASIDE
from murmel.course.source import Source
from murmel.course.typesetting import as_label
from murmel.draw.tables import html_table
from murmel.text import _, language

_SIGNS = {"right": " ✓", "wrong": " ✗"}


class ResultTable(NamedTuple):
    caption: str
    head: list[str]
    rows: list[list[str]]
    is_prose: bool = False

    def html(self) -> str:
        return html_table(self.head, self.rows, self.caption, self.is_prose) if self.rows else ""


def tables(pile: Pile) -> Iterator[ResultTable]:
    """Some may have no rows."""
    for source, papers in pile.by_lesson():
        yield _by_question(source, papers)
        yield _by_pupil(source, papers)
        for card in source.cards.values():
            if card.own.question.kind in ("open", "program"):
                yield written(card, papers, f"{card.label}. {as_label(card.own.ask)}")
        yield earlier_answers(papers)
        yield other_work(papers)


def written(card: Card, papers: list[MarkedPaper], caption: str = "") -> ResultTable:
    given = ((x.paper.pupil, x.at(card)) for x in papers)
    rows = [
        [name, found.tries[-1].typed] for name, found in given if found and not found.is_earlier
    ]
    return ResultTable(caption, [_("Name"), _("Answer")], rows, True)


def earlier_answers(papers: list[MarkedPaper]) -> ResultTable:
    """Those at a question that has been changed or taken out, in the words that it had."""
    rows = []
    for source, paper, marks in papers:
        answers = with_drafts(source, paper.answers, paper.work)
        now = {x for found in marks if not found.is_earlier for x in found.tries}
        by_words: dict[str, list[Attempt]] = {}
        for attempt in (x for tries in answers.values() for x in tries):
            if attempt.asked and attempt not in now:
                by_words.setdefault(attempt.asked, []).append(attempt)
        for words, tries in by_words.items():
            given = "\n".join(x.typed + _SIGNS.get(x.verdict, "") for x in tries)
            rows.append([paper.pupil, words, given, _day(tries[-1].moment)])
    head = [_("Name"), _("The question as it was"), _("Answer"), _("Date")]
    return ResultTable("† " + _("Answered before the question was changed"), head, rows, True)


def other_work(papers: list[MarkedPaper]) -> ResultTable:
    rows = [
        [paper.pupil, where, entry.typed]
        for source, paper, _marks in papers
        for name, entry in paper.work.items()
        if entry.typed and name != NAME and (where := _place_of(source, name))
    ]
    return ResultTable(_("Other work"), [_("Name"), _("Where"), _("Entered")], rows, True)


def _place_of(source: Source, name: str) -> str:
    """In the lesson's own words. What is written under an open question is among the answers."""
    first = name.removeprefix(CODE).partition(".")[0]
    if card := source.cards.get(first):
        if card.own.question.kind == "open" and SET_ASIDE not in name:
            return ""
        where = _("{question}, not sent", question=card.label)
    else:
        where = _heading_over(source, first)
    if name.startswith(CODE):
        where = _("{place}, code", place=where)
    return _("{place}, earlier", place=where) if SET_ASIDE in name else where


def _heading_over(source: Source, name: str) -> str:
    """The one above the cell that has this id, or that shows this view."""
    heading = source.title
    for cell in source.cells:
        if cell.is_code and (name in (cell.id, cell.name) or f'show("{name}"' in cell.text):
            return heading
        if cell.kind == "text" and "teacher" not in cell.only:
            lines = (line for line in cell.text.splitlines() if line.startswith("##"))
            heading = [heading, *(as_label(line.strip("# ")) for line in lines)][-1]
    return source.title


def _day(when: date | None) -> str:
    return format_date(when, "long", language()) if when else ""


def sign(found: Marked) -> str:
    """As in a grid. A guess is not told: that waits for its reveal."""
    said = "●"
    if found.posed.question.is_exercise:
        said = f"✓{found.needed}" if any(found.rights) else f"✗{found.needed}"
    return ("✓" if said == "✓1" else said) + ("†" if found.is_earlier else "")


def one_pupil(papers: list[MarkedPaper]) -> ResultTable:
    """All the lessons that one pupil or group has begun."""
    rows = []
    for paper in papers:
        found = [x for card in paper.source.cards.values() if (x := paper.at(card))]
        signs = "   ".join(f"{short_label(x.posed.card)}\u00a0{sign(x)}" for x in found)
        rows.append([paper.source.heading, signs, *points(paper), practice(paper), _day(paper.day)])
    head = [_("Lesson"), _("Answers"), _("Points at once"), _("Points in the end")]
    return ResultTable("", [*head, _("Practice right"), _("Date")], rows, True)


def short_label(card: Card) -> str:
    """The letter or number that its label ends with."""
    return card.label.split()[-1] + ("*" if card.is_extra else "")


def commonest(answers: Iterable[str], most: int = 3) -> str:
    return "; ".join(f"{answer} ({n}×)" for answer, n in Counter(answers).most_common(most))


def mistakes(found: Marked) -> Iterable[str]:
    """One pupil's wrong values, each once, with 0.14 and 1/7 as the same mistake."""
    question = found.posed.question
    if found.is_earlier or question.kind == "program":
        return []
    wrong = (x for x in found.tries if x.verdict == "wrong")
    values = (question.mistakes.get(question.judge(x), x.value) for x in wrong)
    return dict.fromkeys(map(found.posed.written, values))


def practice(paper: MarkedPaper) -> str:
    rights = [any(x.rights) for x in paper.marks if x.is_practice and x.posed.question.is_exercise]
    return f"{sum(rights)}/{len(rights)}" if rights else ""


def points(paper: MarkedPaper) -> list[str]:
    most = paper.source.most_points
    return [f"{shown(n, '.')}/{shown(most, '.')}" for n in paper.points]


def _by_question(source: Source, papers: list[MarkedPaper]) -> ResultTable:
    rows = []
    for card in source.cards.values():
        given = [found for paper in papers if (found := paper.at(card))]
        marks = ["", "", ""]
        if card.is_guess:
            guesses = (x for x in given if not x.is_earlier)
            marks[2] = commonest(x.posed.written(x.tries[0].value) for x in guesses)
        elif card.own.question.is_exercise:
            first, ever = sum(g.rights[0] for g in given), sum(any(g.rights) for g in given)
            marks = [str(first), str(ever), commonest(x for g in given for x in mistakes(g))]
        label = _("{question} (extra)", question=card.label) if card.is_extra else card.label
        label += " †" if any(found.is_earlier for found in given) else ""
        rows.append([label, str(len(given)), *marks])
    head = ["", _("Answered"), _("Right at once"), _("Right in the end")]
    return ResultTable(source.heading, [*head, _("Commonest mistakes or guesses")], rows)


def _by_pupil(source: Source, papers: list[MarkedPaper]) -> ResultTable:
    """Extra questions and practice are counted apart, so that nobody seems to have failed them."""
    extras = [x for x in source.cards.values() if x.is_extra and x.own.question.is_exercise]
    total, rows = len(source.counted), []
    for paper in papers:
        right = [found.rights for card in source.counted if (found := paper.at(card))]
        counts = (len(right), sum(r[0] for r in right), sum(map(any, right)))
        bonus = sum(any(found.rights) for card in extras if (found := paper.at(card)))
        row = [paper.paper.pupil, *(f"{n}/{total}" for n in counts), str(bonus), practice(paper)]
        rows.append(row + (points(paper) if source.has_points else []))
    head = [_("Name"), _("Answered"), _("Right at once"), _("Right in the end")]
    head += [_("Extra questions right"), _("Practice right")]
    head += [_("Points at once"), _("Points in the end")] if source.has_points else []
    return ResultTable(_("Exercises, pupil by pupil"), head, rows)
