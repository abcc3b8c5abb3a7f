"""The teacher's tab on which the class guesses, throws and sees the answer, round by round."""

from html import escape
from typing import Any

import ipywidgets as widgets

from murmel.chance.fit.models import LABELS, sticks_are_alike
from murmel.course.cards import PosedQuestion
from murmel.course.typesetting import as_html
from murmel.course.views.questions import reply
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.serve.room import pooling
from murmel.serve.room.class_chart import ClassChart, guessed, thrown_by
from murmel.serve.room.class_file import Round, edition_name
from murmel.serve.room.downloads import sticks_mark
from murmel.serve.room.live import Menu, TabContext, bring_into_view, once
from murmel.serve.room.pooling import EXACT, GUESSES, SIMULATION, THROWS, Asked
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, listing
from murmel.widgets.class_data.results import Results, export_buttons
from murmel.widgets.panel import Text, row, set_class, set_visible

MODELS = ("sum", "both", "stick", "a", "b", "die", "dice-sum")


class OpenPages(widgets.HBox):
    """Says which pages are closed to pupils, and opens or closes them."""

    def __init__(self, page: TabContext) -> None:
        self._page, self._said = page, Text()
        self._button = page.wiring.button(_("Open them"), once(self._toggle))
        super().__init__([self._said, self._button])
        self.add_class("murmel-row")

    def update(self) -> None:
        views, closed = self._page.room.views, self._page.room.closed()
        labels = (_("the lessons") if views[x].lesson else views[x].label for x in closed)
        said = _("Closed until the exact answer: {pages}.", pages=listing(dict.fromkeys(labels)))
        self._said.show(said if closed else _("Pupils can open the pages with the exact chances."))
        self._button.description = _("Open them") if closed else _("Close them")

    def _toggle(self) -> None:
        self._page.room.open_pages(bool(self._page.room.closed()))
        self._page.look()


class RevealTab(widgets.VBox):
    def __init__(self, page: TabContext) -> None:
        self._page, self._file, wiring = page, page.room.file, page.wiring
        self._followed: object = None
        self._posed: dict[Asked, PosedQuestion] = {}
        self._topic = Menu(wiring, _("Show"), self.update)
        labels = _("Guesses"), _("Our throws"), _("Simulation"), _("Exact answer")
        self._layers = {
            layer: widgets.Checkbox(description=label, indent=False)
            for layer, label in zip((GUESSES, THROWS, SIMULATION, EXACT), labels, strict=True)
        }
        are_alike = sticks_are_alike(page.room.edition)  # or "one stick" would not say which
        self._next = widgets.Dropdown(
            description=_("In the next round we throw"),
            options=[(_(LABELS[key]), key) for key in MODELS if are_alike or key != "stick"],
            value=self._file.round().model,
        )
        self._question, self._state = widgets.HTML(), Text().add_class("murmel-state")
        self._question.add_class("murmel-question")
        self._chart, self._test = ClassChart(page.room, is_projected=True), _Test(page)
        self._of_throws = row(
            wiring.button(_("Test the throws"), self._test_throws),
            *export_buttons(wiring, self._export),
        )
        start = wiring.button(_("Start a new round"), once(self._start_round))
        layers = row(Text(_("Reveal, here and on the tablets:")), *self._layers.values())
        self._open = OpenPages(page).add_class("murmel-gap")
        super().__init__(
            [
                row(self._topic, self._next.add_class("murmel-gap"), start),
                layers.add_class("murmel-layers"),
                self._question,
                self._state,
                self._chart,
                row(self._of_throws, self._open),
                self._test,
            ]
        )
        wiring.watch(self._layers.values(), self._reveal)

    def update(self) -> None:
        pools = pooling.pools(self._file)
        self._offer(pools)
        topic, said = self._topic.value, []
        posed, reveal = self._posed.get(topic), pooling.reveal_of(self._file, topic)
        with self._page.wiring.setting_controls():
            for layer, box in self._layers.items():
                box.value = layer in reveal.shown
                set_visible(box, not posed or layer in (GUESSES, EXACT))
        set_visible(self._of_throws, not posed)
        ask = as_html(posed.ask) if posed else escape(_("What will the class throw most often?"))
        self._question.value = ask if posed or not reveal.shown else ""
        set_class(self, "murmel-asking", not reveal.shown)
        if GUESSES not in reveal.shown:
            said.append(guessed(len(pooling.guesses(self._file, topic))) + ".")
        if not posed and THROWS not in reveal.shown:
            counts, groups = pooling.pooled_counts(self._file, topic)
            said.append(thrown_by(sum(counts.values()), groups) + ".")
        if not reveal.takes_guesses:
            said.append(_("New guesses do not count."))
        if others := [x for x in pools if not posed and x.number == topic.number and x != topic]:
            kinds = listing(_(LABELS[other.model]) for other in others)
            said.append(_("Also in this round, under “Show”: {kinds}.", kinds=kinds))
        if (edition := DEFAULT_EDITION if posed else topic.edition) != self._page.room.edition:
            usual = _("This is for the usual board and sticks, and not for your class's edition.")
            earlier = _("This round had an earlier edition: {name}.", name=edition_name(edition))
            said.append(usual if edition == DEFAULT_EDITION else earlier)
        self._state.show(" ".join(said))
        self._chart.follow(topic, posed)
        self._test.follow(topic)
        self._open.update()

    def _offer(self, pools: list[Round]) -> None:
        """The menu turns to a new round, or to what the lesson throws. No pupil turns it."""
        room, now, chosen = self._page.room, pools[0], self._topic.value
        thrown = room.order and room.views[room.order.view].thrown()
        live = now._replace(model=thrown, edition=DEFAULT_EDITION) if thrown else now
        same_round = [pool for pool in pools if pool.number == now.number]
        labels: dict[Any, str] = {pool: pool.label for pool in (live, *same_round)}
        shown = chosen.lesson if isinstance(chosen, Asked) else None
        lessons = [x.lesson for x in room.views.values() if x.lesson and x.lesson.id == shown]
        self._posed = {}
        for source in filter(None, [self._page.lesson(), *lessons]):
            for card in source.cards.values():
                if card.is_guess:
                    self._posed[asked := Asked.of(source, card)] = card.own
                    lesson = _("Lesson") + f" {source.id}" if source.is_ours else source.title[:30]
                    labels[asked] = f"{lesson} · {card.label}"
        labels |= {pool: pool.label for pool in (*pools, chosen) if isinstance(pool, Round)}
        self._topic.offer(labels, live if live != self._followed else None)
        self._followed = live

    def _reveal(self) -> None:
        topic = self._topic.value
        shown = {layer for layer, box in self._layers.items() if box.value}
        is_answered = EXACT in shown - pooling.reveal_of(self._file, topic).shown
        pooling.reveal(self._file, topic, shown)
        if is_answered and topic == self._file.round():
            self._page.room.open_pages(True)
        self._page.look()

    def _start_round(self) -> None:
        self._file.start_round(self._next.value)
        self._page.look()
        self._page.wiring.say(_("The pads are empty again. Earlier rounds are kept, under “Show”."))

    def _test_throws(self) -> None:
        self._test.show(self._topic.value)
        bring_into_view(self._test)

    def _export(self) -> tuple[str, Throws]:
        pool = self._topic.value
        name = "-".join(filter(None, [f"round-{pool.number}", pool.day, pool.model]))
        name += sticks_mark(pool.model, pool.edition)
        return name, _some(pooling.pooled_throws(self._file, pool))


class _Test(widgets.VBox):
    """A change of groups tests afresh. New throws only mark it, or it could never be read."""

    def __init__(self, page: TabContext) -> None:
        self._page, self._file = page, page.room.file
        self._pool: Round | None = None
        self._results = dict[Edition, Results]()
        self._stale = widgets.HTML().add_class("murmel-text")
        super().__init__([self._stale], layout={"display": "none"})

    def _groups(self) -> object:
        return self._file.groups(), self._page.names()

    def show(self, pool: Round) -> None:
        self.follow(None)
        self._tested = self._groups()
        throws = _some(pooling.pooled_throws(self._file, pool, self._page.names()))
        if pool.edition not in self._results:
            self._results[pool.edition] = Results(self._page.wiring, pool.edition, exports=False)
            set_visible(self._results[pool.edition].note, False)  # the whole page has one
        self._results[pool.edition].show(throws, pool.model)
        self.children = (self._stale, self._results[pool.edition])
        self._pool, self._counts = pool, (throws.counts(), len(throws.groups))
        self.follow(pool)

    def follow(self, topic: object) -> None:
        counts = self._pool and pooling.pooled_counts(self._file, self._pool)
        if not (self._pool and counts and counts[1] and topic == self._pool):
            self._pool = None
        elif self._groups() != self._tested:
            return self.show(self._pool)
        else:
            stale = _("The throws have changed since this test. Press “Test the throws” again.")
            is_stale = counts != self._counts
            self._stale.value = reply(escape(stale), "murmel-not-yet") if is_stale else ""
            set_class(self._results[self._pool.edition], "murmel-stale", is_stale)
        set_visible(self, self._pool is not None)


def _some(throws: Throws) -> Throws:
    if not throws:
        raise MurmelError(_("No throws yet. Pupils tap them in on “Tally pad”."))
    return throws
