"""A class's points as a spreadsheet, with a row for each pupil or group."""

from collections.abc import Iterator
from fractions import Fraction

from murmel.course.cards import Card
from murmel.course.marks import MarkedPaper
from murmel.course.pile import Pile, plain_name
from murmel.course.source import Source
from murmel.files import csv_bytes, kept_as_text
from murmel.text import _, harmless, language, listing, natural_order


def gradebook(pile: Pile) -> bytes:
    """Each lesson's sums come first, and then its questions."""
    lessons = [source for source, _papers in pile.by_lesson()]
    asked = [(x, card) for x in lessons for card in x.cards.values() if not card.is_guess]
    head = [_("Name"), *(title for source in lessons for title in _lesson_titles(source))]
    head += [title for source, card in asked for title in _question_titles(source, card)]
    rows = [[*map(_as_text, head), _("Answered before the question was changed")]]
    for name, papers in _pupils(pile):
        row = [_as_text(name)]
        row += [cell for source in lessons for cell in _lesson_cells(papers.get(source))]
        row += [
            cell for source, card in asked for cell in _question_cells(papers.get(source), card)
        ]
        changed = [
            f"{_short(source)} · {card.label}"
            for source, card in asked
            if source in papers and (found := papers[source].at(card)) and found.is_earlier
        ]
        rows.append([*row, _as_text(listing(changed))])
    return csv_bytes(rows)


def _pupils(pile: Pile) -> list[tuple[str, dict[Source, MarkedPaper]]]:
    """Papers of one name share a row, unless two are of one lesson.

    Then two pupils may have that name, and nothing says whose its other papers are.
    """
    by_name: dict[str, list[MarkedPaper]] = {}
    for paper in pile.papers:
        by_name.setdefault(plain_name(paper.paper.pupil), []).append(paper)
    rows: list[tuple[str, dict[Source, MarkedPaper]]]
    rows = [(name, {}) for name in pile.names if plain_name(name) not in by_name]
    for papers in by_name.values():
        if len(by_lesson := {x.source: x for x in papers}) == len(papers):
            rows.append((papers[0].paper.pupil, by_lesson))
        else:
            rows += [(f"{x.paper.pupil} ({n})", {x.source: x}) for n, x in enumerate(papers, 1)]
    return sorted(rows, key=lambda row: natural_order(row[0]))


def _short(source: Source) -> str:
    return _("Lesson") + f" {source.id}" if source.is_ours else source.title


def _lesson_titles(source: Source) -> Iterator[str]:
    most = _number(source.most_points)
    yield f"{_short(source)} · " + _("Points in the end") + f" (/{most})"
    yield f"{_short(source)} · " + _("Points at once") + f" (/{most})"
    yield f"{_short(source)} · " + _("Date")


def _lesson_cells(paper: MarkedPaper | None) -> list[str]:
    if paper is None:
        return ["", "", ""]
    at_once, in_the_end = paper.points
    return [_number(in_the_end), _number(at_once), str(paper.day or "")]


def _question_titles(source: Source, card: Card) -> Iterator[str]:
    label = _("{question} (extra)", question=card.label) if card.is_extra else card.label
    for what in (_("Points") + f" (/{_number(card.points)})", _("Tries"), _("Date")):
        yield f"{_short(source)} · {label} · {what}"


def _question_cells(paper: MarkedPaper | None, card: Card) -> list[str]:
    """The points of an open question are the teacher's to give."""
    if not (found := paper and paper.at(card)):
        return ["", "", ""]
    if not card.own.question.is_exercise:
        return ["", "", str(found.day or "")]
    earned = card.points if any(found.rights) else Fraction(0)
    return [_number(earned), str(found.needed), str(found.day or "")]


def _number(value: Fraction) -> str:
    """With no sign between thousands, which a spreadsheet may not know."""
    return f"{float(value):g}".replace(".", "." if language() == "en" else ",")


def _as_text(text: str) -> str:
    return kept_as_text(harmless(text).strip())
