"""The one tally of a pupil or group in a lesson. Every pad and every test of it reads this."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from murmel.chance.fit.models import outcome_label
from murmel.course.answers import AnswerStore
from murmel.course.sheet import AnswerSheet, SavedWork
from murmel.course.views import Place
from murmel.tallies.storing import MemoryStore, Tallies, Tally, as_json, parse_tallies, throws_of
from murmel.tallies.throws import Outcome, Throws
from murmel.text import _, ngettext, whole_number
from murmel.widgets.class_data.tally_pad import TallyPad
from murmel.widgets.panel import Wiring, set_visible

STICK, PIPS = "stick", range(4)  # only the counts of one stick can be typed
MOST_COUNT = 1_000_000


def counts_in_words(throws: Throws) -> str:
    counts = ", ".join(f"{outcome_label(x)} ({n}×)" for x, n in throws.pooled().items())
    return _("{name}: {value}", name=", ".join(throws.groups[:5]) or _("Throws"), value=counts)


def checked_counts(counts: Sequence[Any]) -> list[int]:
    return [
        whole_number(count, 0, MOST_COUNT, _("Face {pips}", pips=pips))
        for pips, count in zip(PIPS, counts, strict=True)
    ]


class _SavedTaps(MemoryStore):
    """Tapped throws, in the pupil's own work."""

    def __init__(self, sheet: AnswerSheet) -> None:
        super().__init__()
        self._saved, self.group = SavedWork(sheet, "tally.tapped"), _("Our throws")
        self.read()
        for name, entry in list(sheet.work.items()):
            if name.endswith(".taps") and entry.value:
                self._take_over(SavedWork(sheet, name), name.removesuffix(".taps"))

    def _take_over(self, old: SavedWork, view: str) -> None:
        """Each pad once kept its own tallies. The last one used goes on, and the others stay."""
        found: Tallies = {}
        old.restore(lambda kept: found.update(parse_tallies(kept.encode(), "tally")))
        with self._changing() as tallies:
            for tally, throws in found.items():
                self.group = (
                    f"{tally.group[:40]} ({view[:17]})" if tally in tallies else tally.group
                )
                tallies[tally._replace(group=self.group)] = throws
        old.keep("", None)

    def read(self) -> Tallies:
        self._saved.restore(self._put_back)
        return super().read()

    def _put_back(self, kept: dict[str, str]) -> None:
        self._tallies, self.group = parse_tallies(kept["tallies"].encode(), "tally"), kept["group"]

    def clear(self, tally: Tally) -> None:
        with self._changing() as tallies:
            tallies.pop(tally, None)

    @contextmanager
    def _changing(self) -> Iterator[Tallies]:
        tallies = self.read()
        yield tallies
        self._tallies = tallies
        said = (counts_in_words(throws_of({t: x}, t.model)) for t, x in tallies.items())
        kept = {"group": self.group, "tallies": as_json(tallies).decode()}
        self._saved.keep("\n".join(said), kept)


class LessonTally:
    """Counts that were typed, and then throws that were tapped. It is a pad's store.

    In a served class the taps are the group's throws in the present round.
    """

    def __init__(self, place: Place) -> None:
        self._sheet, context = place.sheet, place.context
        self._on_throws = context.on_throws
        self._typed = SavedWork(place.sheet, "tally.typed")
        self._taps = context.tallies or _SavedTaps(place.sheet)
        self.group = self._taps.group if isinstance(self._taps, _SavedTaps) else str(context.group)
        self.add, self.undo, self.read = self._taps.add, self._taps.undo, self._taps.read

    def tapped(self, model: str) -> list[Outcome]:
        return self.read().get(Tally(self.group, model), [])

    def typed(self, model: str) -> Counter[Outcome]:
        counts: list[int] = []
        if model == STICK:
            self._typed.restore(lambda kept: counts.extend(checked_counts(kept)))
        return Counter({pips: count for pips, count in enumerate(counts) if count})

    def counts(self, model: str) -> Counter[Outcome]:
        return self.typed(model) + Counter(self.tapped(model))

    def type_in(self, counts: Sequence[int]) -> None:
        said = _("{name}: {value}", name=_("Our stick"), value=", ".join(map(str, counts)))
        self._typed.keep(*((said, counts) if any(counts) else ("", None)))

    def clear(self, model: str) -> None:
        tally = Tally(self.group, model)
        if isinstance(self._taps, _SavedTaps):
            self._taps.clear(tally)
        else:
            for _throw in self.tapped(model):
                self.undo(tally)
        if model == STICK:
            self.type_in([])

    def whereabouts(self) -> str:
        if self._sheet.trouble:
            return self._sheet.trouble
        if not isinstance(self._taps, _SavedTaps):
            return _("Every tap is saved on your teacher's computer, with this round's throws.")
        if type(self._sheet.store) is AnswerStore:
            return _("This tally is not saved: download it before you leave.")
        return _("Every tap is saved with your answers.")

    def watch(self, action: Callable[[], object], is_pad: bool = False) -> None:
        """Run the action whenever the tally changes, in whichever view and on whichever screen."""

        def state() -> object:
            return self.read(), self.typed(STICK), self._sheet.trouble

        seen = state()

        def look() -> None:
            nonlocal seen
            if (now := state()) != seen:
                seen = now
                action()

        self._sheet.listeners.append(look)
        if is_pad:  # a served class shows its chart under each
            self._on_throws(look)


class NewTally(widgets.HBox):
    """A button that empties the tally, for the next stick. It asks first."""

    def __init__(self, wiring: Wiring, tally: LessonTally, model: Callable[[], str]) -> None:
        self._tally, self._model = tally, model
        self._start = wiring.button(_("Start a new tally"), self._ask)
        # The way back takes the place of that button, so a double click deletes nothing.
        self._keep = wiring.button(_("No, keep this tally"), self.reset)
        self._delete = wiring.button("", lambda: tally.clear(model()))
        super().__init__([self._start, self._keep, self._delete])
        self.add_class("murmel-row").reset()

    def reset(self) -> None:
        self._show(self._start)
        self._start.disabled = not self._tally.counts(self._model())

    def _ask(self) -> None:
        throws = self._tally.counts(self._model()).total()
        self._delete.description = ngettext("Delete {n} throw", "Delete {n} throws", throws)
        self._show(self._keep, self._delete)

    def _show(self, *shown: widgets.Button) -> None:
        for button in self.children:
            set_visible(button, button in shown)


class LessonPad(TallyPad):
    """It asks for no group's name: the lesson knows whose work it is."""

    _store: LessonTally  # type: ignore[assignment]

    def _more_actions(self) -> list[widgets.Widget]:
        set_visible(self._group, False)
        self._store.watch(lambda: self._attempt(self.refresh, clear=False), is_pad=True)
        self._new = NewTally(self._wiring, self._store, lambda: self._kind.value)
        return [self._new]

    @property
    def throws(self) -> Throws:
        tapped, model = super().throws, self._kind.value
        if not self._store.typed(model):
            return tapped
        counts = {group: tapped.counts(group) for group in tapped.groups}
        return Throws(counts | {self._store.group: self._store.counts(model)}, thrown=model)

    def _counts(self, throws: list[Outcome]) -> Counter[Outcome]:
        return self._store.typed(self._kind.value) + Counter(throws)

    def _whereabouts(self) -> str:
        return self._store.whereabouts()

    def refresh(self) -> None:
        super().refresh()
        self._new.reset()


def tally(place: Place, model: str = STICK) -> LessonPad:
    store = LessonTally(place)
    return LessonPad(group=store.group, model=model, store=store, test=False)
