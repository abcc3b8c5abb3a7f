"""The class data widget, with the throws kept in the lesson."""

from typing import Any

from murmel.course.sheet import SavedWork
from murmel.course.views import Place
from murmel.course.views.tally import LessonPad, LessonTally, counts_in_words
from murmel.tallies.throws import Throws
from murmel.widgets.class_data.class_data import ClassData

LONGEST_PASTE = 100_000


class RealThrows(ClassData):
    """Its pad has the lesson's tally. Of a file or of pasted text, the counts are kept."""

    _pad_class = LessonPad
    _saved: SavedWork | None = None

    def __init__(self, place: Place, model: str | None = None, view: str | None = None) -> None:
        tally, files = LessonTally(place), place.context.files
        super().__init__(model=model, view=view, files=files, group=tally.group, store=tally)
        place.saved.restore(self._put_back)
        self._saved, text = place.saved, place.saved.beside("text")
        text.restore(lambda typed: setattr(self._pasted, "value", str(typed)))
        self._pasted.observe(lambda change: text.keep("", change.new[:LONGEST_PASTE]), "value")

    def _put_back(self, kept: dict[str, Any]) -> None:
        counts = {
            group: {tuple(x) if isinstance(x, list) else x: n for x, n in pairs}
            for group, pairs in kept["counts"].items()
        }
        thrown = kept.get("thrown", [None])
        self._show(Throws(counts, (), None, *thrown), kept["model"])

    def _show(self, throws: Throws, model: str | None, *more: Any) -> None:  # type: ignore[override]
        if not (more or throws.has_pairs):  # a file knows better than the lesson what was thrown
            model = throws.thrown or model
        super()._show(throws, model, *more)
        if self._saved and more:  # from the pad, which has kept them already
            self._saved.keep("", None)
        elif self._saved:
            counts = {x or "": list(throws.counts(x).items()) for x in throws.groups or [None]}
            kept = {"counts": counts, "model": model, "thrown": [throws.thrown, throws.sides]}
            self._saved.keep(counts_in_words(throws), kept)
