"""A pad for tapping in real throws, saved at every tap."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from murmel.chance.fit.models import (
    LABELS,
    OF_PAIRS,
    Model,
    model_of,
    outcome_label,
    sticks_are_alike,
)
from murmel.draw.board.svg import tag
from murmel.draw.words import edition_note
from murmel.files import PathLike
from murmel.game.edition import EditionLike, as_edition
from murmel.game.switches import is_wanted
from murmel.tallies import storing
from murmel.tallies.exporting import to_csv
from murmel.tallies.storing import MemoryStore, Store, Tally, TallyFile, throws_of
from murmel.tallies.throws import Outcome, Throws
from murmel.text import MurmelError, _, as_text, brief, can, ngettext, number, pick, some
from murmel.widgets.browser import Mailbox, Markup, assets
from murmel.widgets.panel import Panel, Text, row, set_visible

if TYPE_CHECKING:
    from murmel.widgets.class_data.results import Results

LAST_SHOWN = 8


class TallyPad(Panel):
    """Tap or type real throws. Each shows only once it is stored.

    path: the file, of up to 20,000 throws. A new pad goes on with the tally that changed last.
        Pads on one computer can share it. A synced folder has no locks, so there they cannot.
    group: a name of up to 60 characters, which then cannot be changed on screen. A first name
        that is typed there keeps the throws so far. A later one may be another group's, so the pad
        offers to keep them.
    model: what is thrown, as for `ClassData`, which then cannot be changed on screen.
    edition: an `Edition`, the path of its file, or None for our reconstruction.
    store: replaces the file. `add(tally, throw)` stores a number or a pair; `undo(tally)` removes
        and returns the last throw, or None; `read()` gives a new dict {tally: [throws]}, the last
        changed last. A tally is a named tuple (group, model). Each may raise `MurmelError`.
    files: with False and no store, the tally lasts as long as the widget.
    test: False leaves out the button that tests the throws, and with it all large libraries. A
        function is called in place of our test, with the throws, the model, the throws of the
        other stick or None, and the group.
    on_change: a function that is called whenever the pad shows its tally afresh.

    >>> import murmel
    >>> len(murmel.TallyPad("owls.json", group="Owls", model="both").throws)
    0
    """

    def __init__(
        self,
        path: PathLike = "tally.json",
        *,
        group: str | None = None,
        model: str | None = None,
        edition: EditionLike = None,
        store: Store | None = None,
        files: bool = True,
        test: bool | Callable[[Throws, str, Throws | None, str], object] = True,
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__()
        self._edition = as_edition(edition)
        if not callable(on_change):
            raise MurmelError(_("on_change: give a function that takes no arguments."))
        if store is not None and not can(store, "add", "read"):
            raise MurmelError(
                _(
                    "store: {given} is not possible. Use an object with the methods add, undo and "
                    "read, or leave it out. A file is named by its own argument.",
                    given=brief(store),
                )
            )
        files, test = is_wanted(files, "files"), is_wanted(test, "test") and test
        self._store = store if store is not None else TallyFile(path) if files else MemoryStore()
        self._results: Results | None = None
        self._show_test = test if callable(test) else self._test_below
        self._on_change, self._missed = on_change, 0
        self._made: dict[str, list[widgets.Button]] = {}
        offered = ["stick"] if sticks_are_alike(self._edition) else []
        offered += ["a", "b", "both", "sum", "die"]
        fixed = Tally(
            "" if group is None else _group_name(group),
            "" if model is None else pick(model, LABELS, "model"),
        )
        try:
            stored = list(self._store.read())
        except MurmelError:  # `_start` shows it
            stored = []
        first = _last_used(stored, fixed, offered)

        self._group = widgets.Combobox(
            first.group, description=_("Group"), continuous_update=False, disabled=bool(fixed.group)
        )
        self._kind = widgets.Dropdown(
            description=_("We throw"),
            options=[(_(LABELS[key]), key) for key in ([fixed.model] if model else offered)],
            value=first.model,
            disabled=bool(model),
        )
        self._buttons = widgets.GridBox().add_class("murmel-pad-buttons")
        self._order = Text(_("Stick A comes first, then stick B."), small=True)
        self._keys = Markup()
        self._status, self._bars, self._notes = Text(), widgets.HTML(), Text(small=True)
        self._below = widgets.VBox()
        self._named, self._former = first.group, ""  # the group's name, and the one before it
        self._is_nameless = all(x.group != first.group for x in stored)  # the pad made it up
        self._same_group = self._button("", self._rename)
        actions = row(
            self._button(_("Undo"), self._undo).add_class("murmel-pad-undo"),
            *([self._button(_("Test the throws"), self.test, primary=True)] if test else []),
            self._button(_("Download CSV"), self._export),
            *self._more_actions(),
        )
        pad = [
            row(self._group, self._kind),
            row(widgets.VBox([self._order, self._buttons]), self._bars).add_class(
                "murmel-pad-main"
            ),
            actions.add_class("murmel-pad-actions"),
            self._status,
            self._frame,  # down here, so that a notice moves no button from under a finger
            row(self._same_group),
            self._keys,
            self._notes,
            Mailbox(lambda message: self._attempt(lambda: self._key(message["typed"]))),
            assets("class_data/tally_pad"),
        ]
        self.children = (widgets.VBox(pad).add_class("murmel-pad"), self._below)
        self._watch([self._group], self._name)
        self._watch([self._kind], self._start)
        self._attempt(self._start)

    @property
    def throws(self) -> Throws:
        """What every group has tapped in for the model on screen."""
        return throws_of(self._store.read(), self._kind.value)

    @property
    def is_of_sticks(self) -> bool:
        """Whether sticks are thrown, and not dice."""
        return self._model.is_of_sticks

    def _more_actions(self) -> list[widgets.Widget]:
        return []

    def _tally(self) -> Tally:
        return Tally(_group_name(self._group.value), self._kind.value)

    def _name(self) -> None:
        before, self._named = self._named, self._tally().group
        groups = {tally.group for tally in self._store.read()}
        if before in groups and isinstance(self._store, MemoryStore):
            self._former = before
        if self._named in groups:  # a group comes back to its own throws
            self._former = ""
        elif self._is_nameless:
            self._rename()
        self._is_nameless = False
        self._start()

    def _rename(self) -> None:
        if self._former and isinstance(self._store, MemoryStore):
            self._store.rename(self._former, self._tally().group)
        self._former = ""
        self.refresh()

    def _start(self) -> None:
        self._model = model = model_of(self._kind.value, self._edition)
        is_pair = model.key in OF_PAIRS
        pips = [x for pair in model.chances for x in pair] if is_pair else list(model.chances)
        across = len({b for _a, b in model.chances}) if is_pair else min(len(pips), 4)
        across = 3 if len(pips) == 6 and not is_pair else across
        if model.key not in self._made:  # never replaced: a tap on one may be on its way
            self._made[model.key] = [
                self._button(outcome_label(x), partial(self._add, x, model)) for x in model.chances
            ]
        self._buttons.children = self._made[model.key]
        least = 70 if is_pair else 44  # pixels
        self._buttons.layout.grid_template_columns = f"repeat({across}, minmax({least}px, 104px))"
        self._width = len(str(max(pips)))
        hint = [_("Keyboard: click here, then type the pips. Backspace undoes.")]
        set_visible(self._order, model.key == "both")
        if self._width > 1:
            hint.append(_("Type two digits for each number, such as 03."))
        self._keys.value = tag(
            "div",
            escape(" ".join(hint)),
            class_="murmel-pad-keys",
            tabindex=0,
            role="group",
            aria_label=" ".join(hint),
            data_model=model.key,
            data_width=self._width,
            data_digits=2 * self._width if is_pair else self._width,  # that make one throw
        )
        self._missed, self._bars.value = 0, ""
        self._status.show("")
        self.refresh()

    def _key(self, typed: str) -> None:
        first, second = typed[: self._width], typed[self._width :]
        self._add((int(first), int(second)) if second else int(first), self._model)

    def _add(self, throw: Outcome, model: Model) -> None:
        try:
            if throw not in model.chances:
                raise MurmelError(
                    _(
                        "{throw} was not counted: no button has it. Check what you throw.",
                        throw=outcome_label(throw),
                    )
                )
            self._store.add(self._tally()._replace(model=model.key), throw)
        except Exception:
            # The next tap clears the notice, but this line stays.
            self._missed += 1
            self._status.show(self._missed_line())
            raise
        self.refresh()

    def _undo(self) -> None:
        throw = self._store.undo(self._tally())
        self.refresh()
        if throw is None:
            return self._say(_("There is no throw to take back."))
        self._say(_("Taken back: {throw}.", throw=outcome_label(throw)))

    def _missed_line(self) -> str:
        return ngettext("{n} tap was not counted.", "{n} taps were not counted.", self._missed)

    def refresh(self) -> None:
        """Show what the store holds now. Call this when something else has changed it."""
        set_visible(self._below, False)  # its test is out of date
        self._on_change()
        stored, tally = self._store.read(), self._tally()
        throws = stored.pop(tally, [])
        counts = self._counts(throws)
        status = [ngettext("{n} throw counted.", "{n} throws counted.", counts.total())]
        if throws:
            last = [outcome_label(throw) for throw in throws[-LAST_SHOWN:]]
            if len(throws) > LAST_SHOWN:
                last.insert(0, "…")
            status.append(_("Last: {throws}", throws=", ".join(last)))
        if self._missed:
            status.insert(0, self._missed_line())
        self._status.show(" ".join(status))
        parts = ["a", "b"] if self._model.key == "both" else [self._model.key]
        self._bars.value = "".join(_bars(model_of(p, self._edition), counts) for p in parts)
        self._group.options = sorted({other.group for other in stored})
        self._same_group.description = _("We are “{name}”: keep its throws", name=self._former)
        set_visible(self._same_group, bool(self._former))

        notes = [self._whereabouts()]
        if others := [f"{t.group} ({_(LABELS[t.model])}, {len(x)})" for t, x in stored.items()]:
            notes.append(_("Other tallies: {tallies}.", tallies=some(others[::-1], 4)))
        with self._as_built():
            if self.is_of_sticks:
                notes.append(edition_note(self._edition))
        self._notes.show(" ".join(notes).strip())

    def _counts(self, throws: list[Outcome]) -> Counter[Outcome]:
        return Counter(throws)

    def _whereabouts(self) -> str:
        if isinstance(self._store, TallyFile):
            return _("Every tap is saved in {name}.", name=self._store.path.name)
        if isinstance(self._store, MemoryStore):
            return _("This tally is not saved: download it before you leave.")
        return ""

    def _some_throws(self) -> Throws:
        if not (throws := self.throws):
            raise MurmelError(_("There are no throws to test yet. Throw some first."))
        return throws

    def _export(self) -> None:
        self._download("throws.csv", to_csv(self._some_throws()))

    def test(self) -> None:
        """Test the throws, as the button does."""
        # Sticks A and B may have been thrown one after the other.
        other = {"a": "b", "b": "a"}.get(self._kind.value)
        other_stick = throws_of(self._store.read(), other) if other else None
        with self._as_built():
            self._show_test(self._some_throws(), self._kind.value, other_stick, self._tally().group)

    def _test_below(self, *tested: Any) -> None:
        from murmel.widgets.class_data.results import Results  # only now: it brings matplotlib

        if self._results is None:
            self._results = Results(self._wiring, self._edition)
            self._below.children = [self._results]
        set_visible(self._below, True)
        set_visible(self._results.note, not self.is_of_sticks)
        self._results.show(*tested)


def _last_used(stored: list[Tally], fixed: Tally, offered: list[str]) -> Tally:
    models = [fixed.model] if fixed.model else offered
    for tally in reversed(stored):
        if fixed.group in ("", tally.group) and tally.model in models:
            return tally
    return Tally(fixed.group or _("Group {n}", n=1), models[0])


def _group_name(given: object) -> str:
    name = " ".join(as_text(given).split())
    if not 0 < len(name) <= storing.LONGEST_GROUP or not name.replace("\u200d", "").isprintable():
        raise MurmelError(
            _("Give the group a name of 1 to {n} characters.", n=storing.LONGEST_GROUP)
        )
    return name


def _bars(model: Model, seen: Counter[Outcome]) -> str:
    counts = dict.fromkeys(model.chances, 0) | model.count(seen)
    most = max(*counts.values(), 10)
    rows = "".join(
        f'<tr><th scope="row">{outcome_label(outcome)}</th><td>{number(n)} ×</td>'
        f'<td aria-hidden="true"><div style="width: {n / most:.1%}"></div></td></tr>'
        for outcome, n in counts.items()
    )
    return f'<table class="murmel-pad-bars"><caption>{escape(model.label)}</caption>{rows}</table>'
