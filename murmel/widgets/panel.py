"""The frame of every widget: errors show in it, and its controls share one look."""

import html
import io
import math
import re
import secrets
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

import ipywidgets as widgets

from murmel.chance.compiled import saying_in
from murmel.draw.board.svg import tag
from murmel.draw.words import is_note_given, note_given
from murmel.text import MurmelError, _, language, number
from murmel.widgets.browser import SCREEN, WIDTHS, Markup, assets
from murmel.widgets.still import keep_stills

LARGEST_UPLOAD = 50_000_000  # bytes, of all files that are chosen at once


class _Frame(widgets.Box):
    """Brings the style sheet, and shows a notice and a link to a file. None needs the script."""

    def __init__(self) -> None:
        self.text, self.link, self._shown = "", "", Markup()
        self._notice = self._remark = ""  # as HTML
        late = _("This has not arrived yet. It is sent as soon as it can be: just wait.")
        told = {"data_late": late, "data_most": LARGEST_UPLOAD, "data_widths": str(list(WIDTHS))}
        own = assets("panel", language(), "outbox", **told)
        super().__init__([own, SCREEN.get().ruler, self._shown])
        self.add_class("murmel-frame")

    def say(self, text: str, is_error: bool = False) -> None:
        self.text = text
        kind = "murmel-notice murmel-error" if is_error else "murmel-notice"
        self._notice = text and tag("div", html.escape(text), class_=kind)
        self._shown.value = self._remark + self._notice + self.link

    def remark(self, text: str) -> None:
        """A word on this computer, which outlasts the notices."""
        self._remark = text and tag("div", html.escape(text), class_="murmel-notice")
        self._shown.value = self._remark + self._notice + self.link

    def offer(self, name: str, content: bytes) -> None:
        """The script clicks on the link, once for each `data-file`."""
        address = "data:application/octet-stream;base64," + b64encode(content).decode("ascii")
        label = html.escape(_("If your browser did not save {name}, click here.", name=name))
        self.link = tag("a", label, download=name, href=address, data_file=secrets.token_hex(8))
        self.say(self.text)

    def clear(self) -> None:
        self.link = ""
        self.say("")


class Wiring(NamedTuple):
    """What a panel hands to its parts, so that their errors and notices show in the panel."""

    button: Callable[..., widgets.Button]
    watch: Callable[[Iterable[widgets.Widget], Callable[[], object]], None]
    setting_controls: Callable[[], AbstractContextManager[None]]
    attempt: Callable[..., None]
    say: Callable[[str], None]
    download: Callable[[str, bytes], None]


class Panel(widgets.VBox):
    """A widget of the kit, which shows `parts` under its notice, and perhaps an `error` at once.

    A subclass makes its controls with `_button` and `_watch`, and then calls `_lay_out`.
    """

    #: Tests set this, or a fault in a callback would pass unseen.
    _raise_faults = False
    _is_setting = False

    def __init__(self, *parts: widgets.Widget, error: str = "") -> None:
        self._is_note_given = is_note_given()
        self._frame = _Frame()
        self._frame.say(error, is_error=True)
        self._wiring = Wiring(
            self._button,
            self._watch,
            self._setting_controls,
            self._attempt,
            self._say,
            self._download,
        )
        super().__init__([self._frame, *parts])
        self.add_class("murmel")
        keep_stills()

    @property
    def notice(self) -> str:
        """The message or error that the widget shows, if any."""
        return self._frame.text

    def _lay_out(self, *parts: widgets.Widget) -> None:
        self.children = (self._frame, *parts)

    def _say(self, text: str, is_error: bool = False) -> None:
        self._frame.say(text, is_error)

    def _as_built(self) -> AbstractContextManager[None]:
        """What is drawn in this block has the edition's note only if the panel began with it."""
        return note_given(self._is_note_given)

    def _attempt(self, action: Callable[[], object], clear: bool = True) -> None:
        """Run a callback. Jupyter would hide its error, so show it here.

        Work that goes on by itself does not `clear` the notice, which may answer a later click.
        """
        if clear:
            self._frame.clear()
        try:
            with self._as_built(), saying_in(self._frame.remark):
                action()
        except MurmelError as error:
            self._say(str(error), is_error=True)
        except KeyboardInterrupt:
            self._say(_("Stopped."))
        except ModuleNotFoundError as error:
            missing = _("This needs {name}, which is not installed here.", name=error.name)
            self._say(missing, is_error=True)
        except Exception as error:
            if self._raise_faults and not isinstance(error, OSError):
                raise
            self._say(SCREEN.get().explain(error), is_error=True)

    def _button(
        self, label: str, action: Callable[[], object], primary: bool = False
    ) -> widgets.Button:
        button = widgets.Button(description=label, button_style="primary" if primary else "")
        button.on_click(lambda _button: self._attempt(action))
        return button

    def _watch(self, controls: Iterable[widgets.Widget], action: Callable[[], object]) -> None:
        """Run the action whenever the user changes the value of one of the controls."""
        for control in controls:
            control.observe(lambda _c: None if self._is_setting else self._attempt(action), "value")

    @contextmanager
    def _setting_controls(self) -> Iterator[None]:
        """What the widget itself changes in this block starts no action."""
        before, self._is_setting = self._is_setting, True
        try:
            yield
        finally:
            self._is_setting = before

    def _upload(
        self,
        label: str,
        accept: str,
        action: Callable[[dict[str, bytes]], object],
        many: bool = False,
    ) -> widgets.FileUpload:
        """A button that gives the action the chosen files' contents, by name."""
        upload = widgets.FileUpload(description=label, accept=accept, multiple=many)
        pieces = bytearray()

        def receive(_change: object) -> None:
            """ipywidgets' own way, in a notebook program that outbox.js does not know."""
            if files := {file["name"]: bytes(file["content"]) for file in upload.value}:
                upload.value = ()  # or the same file could not be chosen twice
                self._attempt(lambda: action(files))

        def receive_piece(_upload: object, message: dict[str, Any], buffers: list[bytes]) -> None:
            if "sizes" in message:
                self._attempt(lambda: action(_files(message["sizes"], pieces)))
                pieces.clear()
            elif message["start"] < LARGEST_UPLOAD:
                pieces[message["start"] :] = buffers[0]

        upload.observe(receive, "value")
        upload.on_msg(receive_piece)
        return upload

    def _download(self, name: str, content: bytes) -> None:
        """Have the browser save a file. This also works where the kernel is another machine."""
        self._frame.offer(name, content)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"  # stable, so that notebooks can be checked


def _files(sizes: list[tuple[str, int]], pieces: bytearray) -> dict[str, bytes]:
    """An upload's files, which have come one behind the other."""
    total = sum(size for _name, size in sizes)
    if total > LARGEST_UPLOAD:
        raise MurmelError(
            _(
                "An upload can have {most} MB, and this has {size} MB. "
                "Choose fewer or smaller files.",
                most=number(LARGEST_UPLOAD // 10**6),
                size=number(math.ceil(total / 10**6)),
            )
        )
    if not sizes or total != len(pieces):
        raise MurmelError(_("Your browser could not read that. Check the file, and try again."))
    stream = io.BytesIO(pieces)
    return {name: stream.read(size) for name, size in sizes}


class Text(widgets.HTML):
    """A paragraph of plain text. Screen readers read out its changes."""

    def __init__(self, text: str = "", small: bool = False) -> None:
        super().__init__()
        self.add_class("murmel-small" if small else "murmel-text")
        self.show(text)

    def show(self, text: str) -> None:
        self.text = text
        self.value = html.escape(text).replace("\n", "<br>")


def row(*parts: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.HBox(parts).add_class("murmel-row")


def folded(title: str, *parts: widgets.Widget) -> widgets.VBox:
    """Parts that stay out of sight until their title is pressed, by mouse or keyboard."""
    body = widgets.VBox(parts, layout={"display": "none"}).add_class("murmel-fold-body")
    toggle = widgets.ToggleButton(description=title).add_class("murmel-fold")

    def fold(change: Any) -> None:
        body.layout.display = None if change.new else "none"

    toggle.observe(fold, "value")
    return widgets.VBox([toggle, body])


def set_visible(widget: widgets.DOMWidget, visible: bool) -> None:
    if not visible or widget.trait_has_value("layout"):  # on a served page, asking would make one
        widget.layout.display = None if visible else "none"


def set_range(control: widgets.IntSlider | widgets.IntProgress, value: int, most: int) -> None:
    """Send the limit first, and alone.

    The browser takes the parts of one message in any order. It would cut the value down to the old
    limit, and send that back as if the user had chosen it.
    """
    control.max = max(most, control.min + 1)  # a slider needs some length
    control.value = value


def set_class(widget: widgets.DOMWidget, name: str, is_on: bool) -> None:
    (widget.add_class if is_on else widget.remove_class)(name)


@contextmanager
def labelled(**labels: str) -> Iterator[None]:
    """In this block, an error about one of these arguments names its label instead.

    An error begins with an argument's name, but whoever fills in a form knows only the labels.
    """
    try:
        yield
    except MurmelError as error:
        raise MurmelError(with_labels(str(error), **labels)) from None


def with_labels(message: str, **labels: str) -> str:
    """Names stand before a colon, as in "seed: …", "a.ods: sheets: …" or "stick_a, stick_b: …"."""
    names = rf"(?:^|(?<=[:,] ))({'|'.join(labels)})(?=(, \w+)?\s?:)"
    return re.sub(names, lambda name: _("“{label}”", label=labels[name[1]]), message)
