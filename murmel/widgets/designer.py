"""Design an edition: change sticks, meadow, apples and lap; test it, save it and play it."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from murmel.chance.distributions import series_of
from murmel.chance.one_throw import distribution
from murmel.draw.board.picture import board_svg
from murmel.draw.charts.sticks import edition_chart
from murmel.draw.palette import INK, STICK_FILL
from murmel.draw.tables.chances import distribution_html, share_text
from murmel.draw.words import edition_note, note_given, word
from murmel.files import as_path, free_path
from murmel.game.edition import (
    LONGEST_LAP,
    Edition,
    EditionLike,
    as_edition,
    edition_toml,
    load_edition,
    parse_edition,
    plain_weight,
    save_edition,
    weight_from_text,
)
from murmel.game.names import COLOURS, LIGHTNING, MOST_APPLES, SYMBOLS
from murmel.game.record import Game
from murmel.game.setup import make_setup
from murmel.game.state import new_game
from murmel.game.sticks import MOST_FACES, MOST_PIPS, Face
from murmel.game.switches import check_switch
from murmel.text import MurmelError, _, listing, number
from murmel.widgets.bench import Bench
from murmel.widgets.chart import Chart
from murmel.widgets.meadow_editor import MeadowEditor
from murmel.widgets.panel import Panel, Text, labelled, row
from murmel.widgets.setup_form import read_switches
from murmel.widgets.stepper.stepper import Stepper

FILE_NAME = "edition.toml"
MOST_UNDONE = 100  # changes
STYLE = f"""<style>
.murmel .murmel-face-line {{ --jp-widgets-font-size: 14px; --jp-widgets-inline-height: 28px;
  gap: 0 5px; padding-left: 4px; border-left: 10px solid; }}
.murmel .murmel-face-line .widget-label {{ margin-right: 4px; }}
.murmel .murmel-face-line .widget-checkbox input {{ margin: 0 3px 0 0; }}
.murmel .murmel-face-line .widget-text input {{ width: 4.2em; flex: none; padding: 0 4px; }}
.murmel .murmel-line-A {{ border-color: {STICK_FILL["A"]}; }}
.murmel .murmel-line-B {{ border-color: {STICK_FILL["B"]}; }}
.murmel-designer-board svg {{ width: 100%; height: auto; margin-top: 8px; color: {INK}; }}
</style>"""

Draft = dict[str, Any]  # what all the controls hold, mistakes too, as JSON can keep it


class Designer(Panel):
    """Change sticks, paths, flowers, apples and lap, then test, save or play the edition.

    edition: the one to start from, the path of its file, or None for our reconstruction.
    files: with False, it offers uploads and downloads, and no paths. Save never overwrites a file.

    A weight is typed as 2, 0.35, 0,35 or 1/3. While the controls hold an edition that cannot be
    played, the designer says why, and neither saves nor plays it. Undo and Redo go through the
    last 100 changes, one at a time. A test plays 20,000 games, or 1,000 without numba, and sets
    their lengths and each marmot's wins beside those of the usual game.

    >>> import murmel
    >>> murmel.Designer(murmel.Edition(lap=32)).edition.lap
    32
    """

    _rules: Mapping[str, widgets.Checkbox] = {}  # a lesson's design has these too

    def __init__(self, edition: EditionLike = None, *, files: bool = True) -> None:
        super().__init__()
        self._edition = as_edition(edition)
        self._files = check_switch(files, "files")
        self._stepper: Stepper | None = None
        self._name = widgets.Text(description=_("Name"), continuous_update=False)
        self._lap = widgets.Dropdown(description=_("Lap"), options=range(4, LONGEST_LAP + 1, 4))
        self._apples = widgets.Dropdown(
            description=_("Apples of each colour"), options=range(1, MOST_APPLES + 1)
        )
        self._meadow = MeadowEditor(self._wiring, self._edit)
        self._sticks = [StickEditor(stick, self._watch_edits) for stick in "AB"]
        self._fill(self._edition)
        self._bench = self._new_bench()
        self._watch_edits([self._name, self._lap, self._apples, *self._rules.values()])
        self._path = widgets.Text(_newest() if files else FILE_NAME, description=_("File"))
        self._board = widgets.HTML(layout={"flex": "1 1 300px", "max_width": "480px"})
        self._board.add_class("murmel-designer-board")
        self._chart, self._note, self._table = Chart(), Text(small=True), widgets.VBox()
        self._undo = self._button(_("Undo"), lambda: self._step(-1))
        self._redo = self._button(_("Redo"), lambda: self._step(1))
        undoing = row(self._undo, self._redo)
        on_disk = [
            self._path,
            self._button(_("Save"), self._save),
            self._button(_("Open"), lambda: self._open(load_edition(self._file()))),
        ]
        meadow = widgets.VBox(  # at the top, or a notice would push its buttons away
            [row(self._apples, self._meadow.squares), self._meadow, self._frame],
            layout={"flex": "1 1 300px", "align_self": "flex-start", "margin": "8px 0"},
        )
        self.children = (
            widgets.HTML(STYLE, layout={"display": "none"}),
            row(
                *(on_disk if files else []),
                self._button(_("Download"), self._hand_over),
                self._upload(_("Upload"), ".toml,.txt", self._receive),
            ),
            row(self._name, self._lap, *(stick.faces for stick in self._sticks), undoing),
            widgets.VBox(self._sticks),
            row(self._board, meadow),
            self._bench,
            self._chart,
            row(self._button(_("Play this edition"), self._play, primary=True), self._note),
            self._table,
        )
        self._history, self._now = [self._draft()], 0
        self._draw()

    @property
    def edition(self) -> Edition:
        """The edition on screen; while the controls hold a mistake, the last good one."""
        return self._edition

    def _new_bench(self) -> Bench:
        """It reads the controls, so it refuses a mistake in them as Save and Play do."""
        return Bench(self._read, self._rules)

    def _watch_edits(self, controls: list[widgets.Widget]) -> None:
        self._watch(controls, self._edit)

    def _read(self) -> Edition:
        meadow = self._meadow.draft()
        flowers, paths = meadow["flowers"], meadow["paths"]
        if missing := [word(colour) for colour in COLOURS if colour not in flowers]:
            raise MurmelError(
                _(
                    "There is no flower for {colours}, so the tree could never be bare. Use every "
                    "colour at least once.",
                    colours=listing(missing, "or"),
                )
            )
        stick_a, stick_b = (stick.read() for stick in self._sticks)
        with labelled(
            name=self._name.description,
            lap=self._lap.description,
            stick_a=_("Stick {stick}", stick="A"),
            stick_b=_("Stick {stick}", stick="B"),
        ):
            name, lap, apples = self._name.value, self._lap.value, self._apples.value
            return Edition(name, lap, flowers, stick_a, stick_b, paths, apples)

    def _draft(self) -> Draft:
        return {
            "name": self._name.value,
            "lap": self._lap.value,
            "apples": self._apples.value,
            **self._meadow.draft(),
            "sticks": [stick.draft() for stick in self._sticks],
            "rules": {name: box.value for name, box in self._rules.items()},
        }

    def _show(self, draft: Draft) -> None:
        with self._setting_controls():
            self._name.value, self._lap.value = draft["name"], draft["lap"]
            self._apples.value = draft["apples"]
            self._meadow.show(draft)
            for stick, faces in zip(self._sticks, draft["sticks"], strict=True):
                stick.show(faces)
            for name, box in self._rules.items():
                box.value = draft["rules"][name]

    def _fill(self, edition: Edition) -> None:
        sticks = [list(map(_line_of, stick)) for stick in (edition.stick_a, edition.stick_b)]
        parts = {x: getattr(edition, x) for x in ("name", "lap", "apples", "flowers", "paths")}
        self._show(self._draft() | parts | {"sticks": sticks})

    def _edit(self) -> None:
        if (draft := self._draft()) != self._history[self._now]:
            self._history = [*self._history[: self._now + 1][-MOST_UNDONE:], draft]
            self._now = len(self._history) - 1
        self._follow()

    def _step(self, by: int) -> None:
        if 0 <= self._now + by < len(self._history):  # a double click can go one too far
            self._now += by
            self._show(self._history[self._now])
        self._follow()

    def _open(self, edition: Edition) -> None:
        self._fill(edition)
        self._edit()
        self._say(_("The edition is open. Undo brings back the one before."))

    def _follow(self) -> None:
        """Draw what the controls hold, or say why that cannot be played."""
        try:
            self._edition = self._read()
        except MurmelError as error:
            still = _("The board and the charts still show the last edition that can be played.")
            raise MurmelError(f"{error} {still}") from None
        finally:
            self._draw()
            self._bench.follow()

    def _draw(self) -> None:
        edition = self.edition
        self._undo.disabled = self._now == 0
        self._redo.disabled = self._now == len(self._history) - 1
        with note_given():  # in `_note`, where it is large enough to read
            self._board.value = board_svg(new_game(edition=edition).position)
        self._note.show(edition_note(edition))
        kinds = ("pips", "action", "doublet")
        own, default = ({x: distribution(x, sticks) for x in kinds} for sticks in (edition, None))
        tables = "".join(map(distribution_html, series_of([*own.values()])))  # with no note
        self._chart.show(edition_chart(own, default), _summary(edition), tables)

    def _file(self) -> str:
        if not (typed := self._path.value.strip().strip('"')):
            raise MurmelError(_("Type the name of a file, such as {name}.", name=FILE_NAME))
        return typed if as_path(typed).suffix else f"{typed}.toml"

    def _save(self) -> None:
        edition, path = self._read(), _next_file(as_path(self._file()))
        save_edition(edition, path)
        self._path.value = str(path)  # so that Open brings back what was saved
        self._say(_("Saved as {path}.", path=path.absolute()) + self._not_in_the_file())

    def _hand_over(self) -> None:
        self._download(FILE_NAME, edition_toml(self._read()).encode("utf-8", errors="replace"))
        self._say(self._not_in_the_file().strip())

    def _not_in_the_file(self) -> str:
        if not make_setup(**read_switches(self._rules)).changed_switches:
            return ""
        return " " + _("The file has no tick boxes: write down which rules you changed.")

    def _receive(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            self._open(parse_edition(content, name))

    def _play(self) -> None:
        game = Game(edition=self._read(), **read_switches(self._rules))
        if self._stepper is None:
            with note_given():
                self._stepper = Stepper(game=game, files=self._files)
            self._table.children = [self._stepper]
        else:
            self._stepper.show_game(game)


def _next_file(wanted: Path) -> Path:
    """A name that is free. After edition-2.toml comes edition-3.toml, not edition-2-2.toml."""
    first = wanted.with_stem(re.sub(r"(?<=.)-\d+$", "", wanted.stem))
    return free_path(first if os.path.exists(first) and os.path.exists(wanted) else wanted)


def _newest() -> str:
    """The file that Save wrote last under its usual names, perhaps on another day."""
    usual = re.compile(r"edition(-\d+)?\.toml")
    saved = [path for path in Path().glob("*.toml") if usual.fullmatch(path.name) and path.exists()]
    return str(max(saved, key=os.path.getmtime, default=FILE_NAME))


def _summary(edition: Edition) -> str:
    wand, doublet = distribution("action", edition)["wand"], distribution("doublet", edition)[True]
    sentences = [
        _(
            "Mean pips: {mean}. Wand: {wand}. Doublet: {doublet}.",
            mean=number(distribution("pips", edition).mean(), 2),
            wand=share_text(wand),
            doublet=share_text(doublet),
        )
    ]
    if not wand:
        sentences.append(_("Without a wand, the magic apple can never start."))
    if not any(throw.chance and LIGHTNING in throw.actions for throw in edition.throws):
        sentences.append(_("Without lightning, the classic game may never end."))
    if doublet == 1:
        sentences.append(_("Every throw is a doublet, so the turn never passes on."))
    return " ".join(sentences)


class FaceLine(widgets.HBox):
    def __init__(self, stick: str, index: int) -> None:
        self.name = f"{stick}{index}"
        self.pips = widgets.Dropdown(
            description=_("{face} pips", face=self.name), options=range(MOST_PIPS + 1)
        )
        self.symbols = {
            symbol: widgets.Checkbox(
                description=word(symbol), tooltip=f"{self.name} {word(symbol)}"
            )
            for symbol in SYMBOLS
        }
        self.weight = widgets.Text(
            description=_("{face} weight", face=self.name), continuous_update=False
        )
        super().__init__([self.pips, *self.symbols.values(), self.weight])
        for name in ("murmel-row", "murmel-face-line", f"murmel-line-{stick}"):
            self.add_class(name)
        self.add_class(f"murmel-of-{self.name}")  # panel.js names the boxes after it

    def draft(self) -> list[Any]:
        symbols = [str(symbol) for symbol, box in self.symbols.items() if box.value]
        return [self.pips.value, symbols, self.weight.value]

    def show(self, line: list[Any]) -> None:
        self.pips.value, symbols, self.weight.value = line
        for symbol, box in self.symbols.items():
            box.value = symbol in symbols

    def read(self) -> Face:
        pips, symbols, weight = self.draft()
        with labelled(weight=self.weight.description):
            return Face(pips, symbols, weight_from_text(weight))


class StickEditor(widgets.VBox):
    """`watch` is given every control, so that the designer hears of each change."""

    def __init__(self, stick: str, watch: Callable[[list[widgets.Widget]], None]) -> None:
        super().__init__()
        self._stick, self._watch = stick, watch
        self._lines: list[FaceLine] = []  # hidden ones too: a face that comes back is as it was
        self.faces = widgets.Dropdown(
            description=_("Faces of stick {stick}", stick=stick), options=range(2, MOST_FACES + 1)
        )
        self.faces.observe(lambda _change: self._fit(), "value")
        self._fit()
        watch([self.faces])

    def draft(self) -> list[list[Any]]:
        return [line.draft() for line in self.children]

    def show(self, stick: list[list[Any]]) -> None:
        self.faces.value = len(stick)
        for line, face in zip(self._lines, stick, strict=False):
            line.show(face)

    def read(self) -> list[Face]:
        return [line.read() for line in self._lines[: self.faces.value]]

    def _fit(self) -> None:
        for index in range(len(self._lines), self.faces.value):
            line = FaceLine(self._stick, index)
            line.show(_line_of(Face(index)))
            self._watch(list(line.children))
            self._lines.append(line)
        self.children = self._lines[: self.faces.value]


def _line_of(face: Face) -> list[Any]:
    text = str(plain_weight(face.weight))
    weight = str(face.weight) if "e" in text else text  # 1e-05 is not for typing
    return [face.pips, list(face.symbols), weight]
