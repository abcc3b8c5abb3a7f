"""The teacher's tab with a lesson's grid of groups by questions, and what the groups wrote."""

from html import escape
from typing import NamedTuple

import ipywidgets as widgets

from murmel.course.answers import Paper
from murmel.course.cards import Card
from murmel.course.marks import Marked, marked, with_drafts
from murmel.course.source import PICTURE, Source
from murmel.course.summary import attempts_at, commonest, mistakes, other_work, points, practice
from murmel.course.typesetting import as_html
from murmel.draw.board.svg import tag
from murmel.draw.tables import html_table
from murmel.serve.room.live import Menu, TabContext
from murmel.serve.room.pooling import GroupAnswers
from murmel.text import _
from murmel.widgets.panel import Text, folded


class _Line(NamedTuple):
    paper: Paper
    found: dict[str, Marked]  # by question
    totals: list[str]  # its practice, and its points if the lesson gives any


class AnswersTab(widgets.VBox):
    def __init__(self, page: TabContext) -> None:
        self._page, self._file = page, page.room.file
        self._followed: object = None
        self._lines: dict[int, tuple[object, _Line]] = {}
        self._lesson = Menu(page.wiring, _("Lesson"), self.update)
        self._grid, self._questions, self._open, self._work = (widgets.HTML() for _n in range(4))
        key = _(
            "✓ right at once · ✓3 right at the third try · ✗2 wrong twice, and not right yet · "
            "● guessed or written · * extra question"
        )
        both = widgets.HBox([self._grid, self._questions]).add_class("murmel-answers")
        parts = [both, self._open, folded(_("Other work"), self._work)]
        super().__init__([self._lesson, Text(key, small=True), *parts])

    def update(self) -> None:
        views, today = self._page.room.views.values(), self._page.lesson()
        lessons = {view.lesson: view.label for view in views if view.lesson}
        self._lesson.offer(lessons, today if today is not self._followed else None)
        self._followed, source = today, self._lesson.value
        lines = {
            group: self._line(source, group, name)
            for group, name in self._page.names().items()
            if (found := self._file.group(group)) and not found.left_out
        }
        self._grid.value = _grid(source, lines, self._page.room.present()[0])
        self._questions.value = _questions(source, list(lines.values()))
        self._open.value = "".join(_written(x, list(lines.values())) for x in source.cards.values())
        work = [row for line in lines.values() for row in other_work(source, line.paper)]
        self._work.value = html_table([_("Group"), _("Where"), _("Entered")], work, "", True)

    def _line(self, source: Source, number: int, name: str) -> _Line:
        """Marked afresh only if that group has done something."""
        group = self._file.group(number)
        assert group
        version = (source, name, self._file.version(group.members))
        if number not in self._lines or self._lines[number][0] != version:
            store = GroupAnswers(self._file, group)
            paper = Paper(source.id, name, store.load(source.id), store.load_work(source.id))
            sheet = list(marked(source, with_drafts(source, paper.answers, paper.work)))
            found = {x: at for x, card in source.cards.items() if (at := attempts_at(card, sheet))}
            totals = [practice(sheet), *(points(source, sheet) if source.has_points else [])]
            self._lines[number] = version, _Line(paper, found, totals)
        return self._lines[number][1]


def _short(card: Card) -> str:
    """The letter or number that its label ends with."""
    return card.label.split()[-1] + ("*" if card.is_extra else "")


def _cell(card: Card, found: Marked | None) -> str:
    """A guess is not shown here: that waits for its reveal."""
    if found is None:
        return "<td></td>"
    if not card.own.question.is_exercise:
        return tag("td", "●", class_="murmel-given")
    if not any(found.rights):
        return tag("td", f"✗{len(found.rights)}", class_="murmel-stuck")
    tries = found.rights.index(True) + 1
    return tag("td", "✓" if tries == 1 else f"✓{tries}", class_="murmel-done")


def _grid(source: Source, lines: dict[int, _Line], present: dict[int, str]) -> str:
    if not lines:
        return escape(_("No group has joined yet."))
    cards, rows = source.cards.values(), []
    head = [tag("th", escape(_("Group")), scope="col")]
    head += [tag("th", escape(_short(card)), scope="col", title=card.label) for card in cards]
    totals = [_("Practice right")]
    totals += [_("Points at once"), _("Points in the end")] if source.has_points else []
    head += [tag("th", escape(total), scope="col", class_="murmel-total") for total in totals]
    for group, line in lines.items():
        cells = "".join(_cell(card, line.found.get(card.name)) for card in cards)
        cells += "".join(tag("td", total) for total in line.totals)
        place = 0
        if not (line.paper.answers or line.paper.work):
            place = 1 if group in present else 2
            why = _("has not started") if group in present else _("has not started, and is not in")
            cells = tag("td", escape(why), colspan=len(head) - 1, class_="murmel-not-started")
        rows.append((place, tag("tr", tag("th", escape(line.paper.pupil), scope="row") + cells)))
    body = "".join(row for _place, row in sorted(rows, key=lambda entry: entry[0]))
    inside = tag("thead", tag("tr", "".join(head))) + tag("tbody", body)
    return tag("table", inside, class_="murmel-grid")


def _wording(card: Card) -> str:
    """The first part brings what all parts share."""
    shared = card.stem.own.ask if card.stem.parts[:1] == [card] else ""
    return as_html(PICTURE.sub("", f"{shared}\n\n{card.own.ask}"))


def _questions(source: Source, lines: list[_Line]) -> str:
    entries = []
    for card in source.cards.values():
        given = [line.found[card.name] for line in lines if card.name in line.found]
        said = [(_("Answered"), f"{len(given)}/{len(lines)}")]
        if card.own.question.is_exercise and given:
            said.append((_("Right at once"), str(sum(found.rights[0] for found in given))))
            said.append((_("Right in the end"), str(sum(any(found.rights) for found in given))))
            said.append((_("Commonest mistakes"), commonest(x for y in given for x in mistakes(y))))
        counts = " · ".join(_("{name}: {value}", name=x, value=value) for x, value in said if value)
        entries.append(tag("dt", escape(_short(card))))
        entries.append(tag("dd", _wording(card) + tag("small", escape(counts))))
    return tag("dl", "".join(entries), class_="murmel-questions")


def _written(card: Card, lines: list[_Line]) -> str:
    rows = [
        [line.paper.pupil, line.found[card.name].tries[-1].typed]
        for line in lines
        if card.own.question.kind == "open" and card.name in line.found
    ]
    table = html_table([_("Group"), _("Answer")], rows, "", True)
    return tag("h2", escape(card.label)) + _wording(card) + table if rows else ""
