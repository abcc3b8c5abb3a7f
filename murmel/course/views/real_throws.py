"""The class data widget, with the throws kept in the lesson."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from murmel.chance.fit.models import outcome_label
from murmel.course.sheet import SavedWork
from murmel.course.views import Place
from murmel.tallies.storing import MemoryStore, Tallies, as_json, parse_tallies, throws_of
from murmel.tallies.throws import Throws
from murmel.text import _
from murmel.widgets.class_data.class_data import ClassData

LONGEST_PASTE = 100_000


class _Taps(MemoryStore):
    """A pad's throws, in the pupil's own file."""

    def __init__(self, saved: SavedWork) -> None:
        super().__init__()
        self._saved = saved

    def read(self) -> Tallies:
        self._saved.restore(self._put_back)
        return super().read()

    def _put_back(self, kept: str) -> None:
        self._tallies = parse_tallies(kept.encode(), "tally")

    @contextmanager
    def _changing(self) -> Iterator[Tallies]:
        tallies = self.read()
        yield tallies
        self._tallies = tallies
        said = (_counted(throws_of({tally: x}, tally.model)) for tally, x in tallies.items())
        self._saved.keep("\n".join(said), as_json(tallies).decode())


def _counted(throws: Throws) -> str:
    counts = ", ".join(f"{outcome_label(x)} ({n}×)" for x, n in throws.counts().items())
    return _("{name}: {value}", name=", ".join(throws.groups[:5]) or _("Throws"), value=counts)


class RealThrows(ClassData):
    """Of a file or of pasted text, the counts are kept."""

    _saved: SavedWork | None = None

    def __init__(self, place: Place, model: str | None = None, view: str | None = None) -> None:
        files, group, tallies, on_throws = place.context
        store = tallies or _Taps(place.saved.beside("taps"))
        super().__init__(model=model, view=view, files=files, group=group, store=store)
        on_throws(self._pad.refresh)
        if not tallies:
            self._attempt(self._resume)
        place.saved.restore(self._put_back)
        self._saved, text = place.saved, place.saved.beside("text")
        text.restore(lambda typed: setattr(self._pasted, "value", str(typed)))
        self._pasted.observe(lambda change: text.keep("", change.new[:LONGEST_PASTE]), "value")

    def _put_back(self, kept: dict[str, Any]) -> None:
        counts = {
            group: {tuple(x) if isinstance(x, list) else x: n for x, n in pairs}
            for group, pairs in kept["counts"].items()
        }
        self._show(Throws.from_counts(counts), kept["model"])

    def _show(self, throws: Throws, model: str | None, *more: Any) -> None:  # type: ignore[override]
        super()._show(throws, model, *more)
        if self._saved and more:  # from the pad, which has kept them already
            self._saved.keep("", None)
        elif self._saved:
            counts = {x or "": list(throws.counts(x).items()) for x in throws.groups or [None]}
            self._saved.keep(_counted(throws), {"counts": counts, "model": model})
