"""A class's real throws, from wherever they are, tested against a model."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import ipywidgets as widgets

from murmel.chance.fit.models import LABELS, model_of
from murmel.files import PathLike, as_path
from murmel.game.edition import Edition, EditionLike, as_edition
from murmel.tallies.opening import stored_throws
from murmel.tallies.storing import Store
from murmel.tallies.throws import Throws
from murmel.text import MurmelError, _, pick
from murmel.widgets.class_data.file_reading import FileReading
from murmel.widgets.class_data.results import VIEWS, Results
from murmel.widgets.class_data.tally_pad import TallyPad
from murmel.widgets.panel import Panel, Text, row, set_class, set_visible

ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.json"


class ClassData(Panel):
    r"""Tap, upload, paste or open throws, test them against a model, and play with such sticks.

    throws: what `read_throws` takes or gives, or a pad's file. With None, those in `tally` show.
    columns: as for `read_throws`.
    model: "stick" (if A and B are alike), "a", "b", "both", "sum", or for ordinary dice "die",
        "dice" or "dice-sum"; for words, "symbol" or "coin" (also as 0 and 1). With None it goes by
        the file's own words, or else asks.
    edition: an `Edition`, the path of its file, or None. Its weights, if any, are the model.
    view: what shows first: "counts", "misfit", "groups" (up to 30, with 24 outcomes), "verdicts"
        (of up to 200 groups) or "game".
    tally: the pad's file.
    files: with False, it opens no path that is typed in, and the pad writes no file.
    group, store: as for `TallyPad`.

    Uploads are limited to 50 MB in all. The game view weights each face
    by its count, and plays 5,000 seeded games with those sticks and with fair ones.

    >>> import murmel
    >>> murmel.ClassData("Pips,Count\n0,35\n1,15\n2,35\n3,15", model="a").throws.counts()
    {0: 35, 1: 15, 2: 35, 3: 15}
    """

    _pad_class = TallyPad

    def __init__(
        self,
        throws: Any = None,
        *,
        columns: Sequence[str] | None = None,
        model: str | None = None,
        edition: EditionLike = None,
        view: str | None = None,
        tally: PathLike = "tally.json",
        files: bool = True,
        group: str | None = None,
        store: Store | None = None,
    ) -> None:
        super().__init__()
        self._edition = as_edition(edition)
        self._model = None if model is None else model_of(model, self._edition).key
        self._throws: Throws | None = None
        self._is_from_pad = False
        self._view = None if view is None else pick(view, VIEWS, "view")
        self._report = Text(small=True)
        self._ways: dict[widgets.ToggleButton, widgets.Box] = {}
        self._pad = self._pad_class(
            tally,
            group=group,
            model=self._model if self._model in LABELS else None,
            edition=self._edition,
            store=store,
            files=files,
            test=self._show_pad,
            on_change=self._drop_pad,
        )
        self._pasted = widgets.Textarea(description=_("Throws"), rows=5, layout={"width": "520px"})
        self._path = widgets.Text(description=_("File or folder"), layout={"width": "520px"})
        ways = {
            _("Tap throws in"): self._pad,
            _("Paste throws"): row(self._pasted, self._button(_("Read the text"), self._paste)),
        }
        if files:
            ways[_("Open a path")] = row(self._path, self._button(_("Open"), self._open))
        self._ways = {widgets.ToggleButton(description=name): way for name, way in ways.items()}
        for toggle in self._ways:
            toggle.observe(self._unfold, "value")
        self._hint = Text(_("No throws yet. Tap them in, paste them, or upload a file."))
        self._unfold()
        upload = self._upload(_("Upload files"), ACCEPTED, self._receive, many=True)
        self._above, self._below = widgets.VBox(), widgets.VBox([self._report])
        ways_in = row(*self._ways, upload), *self._ways.values()
        self.children = (*ways_in, self._hint, self._frame, self._above, self._below)
        if throws is not None:
            self._attempt(lambda: self._read(throws, columns))
        elif store is None:
            self._attempt(self._resume)
        else:  # a lesson gives no verdict before it is asked for one
            self._attempt(self._open_pad)

    @property
    def throws(self) -> Throws | None:
        """The throws on screen."""
        return self._throws

    @property
    def measured_edition(self) -> Edition | None:
        """The edition that "Play with these sticks" made from them."""
        return self._results.game.edition if self._throws else None

    # These two are half of the widget, so they are made only when throws come.
    @cached_property
    def _reading(self) -> FileReading:
        self._above.children = [reading := FileReading(self._wiring, self._mark_stale, self._take)]
        return reading

    @cached_property
    def _results(self) -> Results:
        self._below.children += (results := Results(self._wiring, self._edition, self._view),)
        return results

    def _resume(self) -> None:
        if self._pad.throws:
            self._pad.test()

    def _open_pad(self) -> None:
        """Throws that were tallied elsewhere come into sight, unless something else is on show."""
        if self._ways and not (self._throws or any(toggle.value for toggle in self._ways)):
            next(iter(self._ways)).value = bool(self._pad.throws)

    def _unfold(self, change: Any = None) -> None:
        """One way of bringing throws in is open at a time."""
        for toggle, way in self._ways.items():
            if change and change.new and toggle is not change.owner:
                toggle.value = False
            set_visible(way, toggle.value)
        set_visible(self._hint, not (change or self._throws))
        self._place_note()

    def _place_note(self) -> None:
        """The results give the edition's note, unless the open pad above them does."""
        is_pad_open = any(toggle.value and way is self._pad for toggle, way in self._ways.items())
        if self._throws:
            set_visible(self._results.note, not (is_pad_open and self._pad.is_of_sticks))

    def _receive(self, files: dict[str, bytes]) -> None:
        if files:
            self._read(files)

    def _paste(self) -> None:
        if not self._pasted.value.strip():
            raise MurmelError(_("Paste or type the throws into the box first."))
        # As an upload, so that pasted text is never taken for a path.
        self._read({_("pasted text"): self._pasted.value.encode("utf-8", "replace")})

    def _open(self) -> None:
        self._read(as_path(self._path.value.strip().strip('"')))  # Windows copies it in quotes

    def _read(self, source: Any, columns: Sequence[str] | None = None) -> None:
        if (stored := stored_throws(source, self._model)) is not None:
            return self._show(stored, self._model or stored.thrown)
        self._reading.read(source, columns)

    def _mark_stale(self) -> None:
        set_visible(self._hint, False)
        set_visible(self._above, True)
        if self._throws:
            self._report.show(_("The results below are still those of the throws before."))
            set_class(self._results, "murmel-stale", True)

    def _take(self, throws: Throws) -> None:
        self._show(throws, self._model)
        set_visible(self._above, True)

    def _show(
        self,
        throws: Throws,
        model: str | None,
        other_stick: Throws | None = None,
        group: str | None = None,
    ) -> None:
        if not throws:
            raise MurmelError(_("There are no throws to test yet. Throw some first."))
        self._throws, self._is_from_pad = throws, False
        set_visible(self._above, False)
        set_class(self._results, "murmel-stale", False)
        self._report.show(" ".join(throws.report))
        set_visible(self._hint, False)
        for toggle in self._ways:
            toggle.value = False
        set_visible(self._results, True)
        self._place_note()
        self._results.show(throws, model, other_stick, group)

    def _show_pad(self, *tested: Any) -> None:
        self._say("")
        self._show(*tested)
        self._report.show(_("These throws come from the pad."))
        self._is_from_pad = True

    def _drop_pad(self) -> None:
        """The pad has changed, so its results are out of date."""
        self._place_note()
        if self._is_from_pad:
            self._throws, self._is_from_pad = None, False
            self._report.show("")
            self._results.game.clear()
            set_visible(self._results, False)
        self._open_pad()
