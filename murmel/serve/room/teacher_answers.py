"""The teacher's tab of answers: a lesson's grid of groups by questions, or one group's lessons."""

from html import escape

import ipywidgets as widgets

from murmel.course import summary
from murmel.course.cards import Card
from murmel.course.gradebook import gradebook
from murmel.course.marks import Marked, MarkedPaper
from murmel.course.pile import Pile
from murmel.course.source import PICTURE, Source
from murmel.course.typesetting import as_html
from murmel.draw.board.svg import tag
from murmel.serve.room.class_file import Group, today
from murmel.serve.room.live import Menu, TabContext
from murmel.serve.room.pooling import GroupAnswers, add_class
from murmel.text import _, listing
from murmel.widgets.panel import Text, folded, row, set_visible


class AnswersTab(widgets.VBox):
    def __init__(self, page: TabContext) -> None:
        self._page, self._file = page, page.room.file
        self._lessons = [view.lesson for view in page.room.views.values() if view.lesson]
        self._followed: object = None
        self._papers: dict[tuple[Source, int], tuple[object, MarkedPaper]] = {}
        self._lesson = Menu(page.wiring, _("Lesson"), self.update)
        self._who = Menu(page.wiring, _("Answers of"), self.update)
        self._grid, self._questions, self._open, self._work, self._term = (
            widgets.HTML() for _n in range(5)
        )
        key = _(
            "✓ right at once · ✓3 right at the third try · ✗2 wrong twice, and not right yet · "
            "● guessed or written · * extra question"
        )
        key += " · † " + _("changed since")
        both = widgets.HBox([self._grid, self._questions]).add_class("murmel-answers")
        self._class = widgets.VBox([both, self._open, folded(_("Other work"), self._work)])
        save = page.wiring.button(_("Save all points (CSV)"), self._save)
        top = row(self._who, self._lesson, save)
        super().__init__([top, Text(key, small=True), self._class, self._term])

    def update(self) -> None:
        now, names = self._page.lesson(), self._page.names()
        self._lesson.offer(
            {x: x.heading for x in self._lessons}, now if now is not self._followed else None
        )
        self._followed, source = now, self._lesson.value
        self._who.offer({0: _("The whole class")} | names)
        one = self._file.group(self._who.value)
        for part in (self._lesson, self._class):
            set_visible(part, one is None)
        self._term.value = self._term_of(one, names[one.id]) if one else ""
        if one:
            return
        papers = {
            number: self._paper(source, group, name)
            for number, name in names.items()
            if (group := self._file.group(number)) and not group.left_out
        }
        each = list(papers.values())
        self._grid.value = _grid(source, papers, self._page.room.present()[0])
        self._questions.value = _questions(source, each)
        written = "".join(_written(card, each) for card in source.cards.values())
        self._open.value = written
        others = summary.other_work(each)._replace(caption=""), summary.earlier_answers(each)
        self._work.value = "".join(table.html() for table in others)

    def _paper(self, source: Source, group: Group, name: str) -> MarkedPaper:
        """Read afresh only if that group has done something."""
        place, version = (source, group.id), (name, self._file.version(group.members))
        if place not in self._papers or self._papers[place][0] != version:
            paper = GroupAnswers(self._file, group).paper(source.id, name)
            self._papers[place] = version, MarkedPaper.of(source, paper)
        return self._papers[place][1]

    def _term_of(self, group: Group, name: str) -> str:
        papers = [self._paper(source, group, name) for source in self._lessons]
        table = summary.one_pupil([x for x in papers if x.paper.answers or x.paper.work])
        begun = GroupAnswers(self._file, group).lessons()
        if absent := set(begun) - {source.id for source in self._lessons}:
            way_out = _(
                "It has also worked in {lessons}. To see that, serve the class with --lesson FILE.",
                lessons=listing(sorted(map(str, absent))),
            )
            return table.html() + tag("p", escape(way_out))
        return table.html() or escape(_("This group has not begun any lesson."))

    def _save(self) -> None:
        """With the true nicknames, even while the projector hides them."""
        pile = Pile(self._lessons)
        add_class(pile, self._file)
        name = f"{self._file.path.parent.name}-{today()}.csv"
        self._page.wiring.download(name, gradebook(pile))
        if pile.notes:
            self._page.wiring.say(_("Some work is not in the file. “murmel answers” says which."))


def _cell(found: Marked | None) -> str:
    if found is None:
        return "<td></td>"
    kind = "murmel-done" if any(found.rights) else "murmel-stuck"
    kind = kind if found.posed.question.is_exercise else "murmel-given"
    return tag("td", summary.sign(found), class_=kind)


def _grid(source: Source, papers: dict[int, MarkedPaper], present: dict[int, str]) -> str:
    if not papers:
        return escape(_("No group has joined yet."))
    cards, rows = source.cards.values(), []
    head = [tag("th", escape(_("Group")), scope="col")]
    head += [
        tag("th", escape(summary.short_label(card)), scope="col", title=card.label)
        for card in cards
    ]
    totals = [_("Practice right")]
    totals += [_("Points at once"), _("Points in the end")] if source.has_points else []
    head += [tag("th", escape(total), scope="col", class_="murmel-total") for total in totals]
    for group, paper in papers.items():
        cells = "".join(_cell(paper.at(card)) for card in cards)
        sums = [summary.practice(paper), *(summary.points(paper) if source.has_points else [])]
        cells += "".join(tag("td", total) for total in sums)
        place = 0
        if not (paper.paper.answers or paper.paper.work):
            place = 1 if group in present else 2
            why = _("no answer yet") if group in present else _("no answer yet, and is not in")
            cells = tag("td", escape(why), colspan=len(head) - 1, class_="murmel-not-started")
        rows.append((place, tag("tr", tag("th", escape(paper.paper.pupil), scope="row") + cells)))
    body = "".join(row for _place, row in sorted(rows, key=lambda entry: entry[0]))
    inside = tag("thead", tag("tr", "".join(head))) + tag("tbody", body)
    return tag("table", inside, class_="murmel-grid")


def _wording(card: Card) -> str:
    """The first part brings what all parts share."""
    shared = card.stem.own.ask if card.stem.parts[:1] == [card] else ""
    return as_html(PICTURE.sub("", f"{shared}\n\n{card.own.ask}"))


def _questions(source: Source, papers: list[MarkedPaper]) -> str:
    entries = []
    for card in source.cards.values():
        given = [found for paper in papers if (found := paper.at(card))]
        said = [(_("Answered"), f"{len(given)}/{len(papers)}")]
        if card.own.question.is_exercise and given:
            said.append((_("Right at once"), str(sum(found.rights[0] for found in given))))
            said.append((_("Right in the end"), str(sum(any(found.rights) for found in given))))
            mistakes = (x for found in given for x in summary.mistakes(found))
            said.append((_("Commonest mistakes"), summary.commonest(mistakes)))
        counts = " · ".join(_("{name}: {value}", name=x, value=value) for x, value in said if value)
        entries.append(tag("dt", escape(summary.short_label(card))))
        entries.append(tag("dd", _wording(card) + tag("small", escape(counts))))
    return tag("dl", "".join(entries), class_="murmel-questions")


def _written(card: Card, papers: list[MarkedPaper]) -> str:
    table = summary.written(card, papers).html() if card.own.question.kind == "open" else ""
    return table and tag("h2", escape(card.label)) + _wording(card) + table
