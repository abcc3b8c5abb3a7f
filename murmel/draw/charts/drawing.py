"""A chart as frames that last, and marks that a click changes.

Making axes, laying them out and drawing their ticks is nine tenths of a chart's cost. So a frame
is plain data, and the figure and picture of each are kept for every widget in the process. A click
draws only its marks and titles, over that picture: five times as fast as saving the whole figure
again. Scales move in steps, so that frames come again.
"""

import io
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from murmel.draw.charts.figures import (
    PIXELS_PER_INCH,
    STYLE,
    Picture,
    checked_axes,
    new_figure,
    settings,
    short,
    styled,
)
from murmel.draw.palette import EXACT, PAPER
from murmel.text import language, number, percent

KEPT = 32  # figures, of about a megabyte each
POINTS_PER_INCH = 72
_PLAIN_SVG = {"svg.fonttype": "path", "svg.hashsalt": "murmel"}  # or ids would differ each time
_BOLD: Any = {"fontweight": "bold", "fontsize": 14}
LEGIBLE = 61  # pixels to the inch, at which our 13-point letters have 11 pixels
LETTERS, BOLD_LETTERS, LINE = 9.6, 8.2, 0.23  # letters to the inch, and the inches of a line
_COUNT = re.compile(r"[≥≤]?(-?\d+)\+?(\n.*)?")  # a tick such as "7", "≥16" or "25+"


class Scale(NamedTuple):
    """An axis. Names that would touch their neighbours are wrapped, turned or thinned out."""

    label: str
    limits: tuple[float, float]
    kind: Literal["number", "whole", "share", "log"] = "number"
    names: tuple[tuple[float, str], ...] = ()  # ticks of its own, by place
    most: int = 6  # gaps between the other ticks
    size: float | None = None  # of the ticks' letters
    note: str = ""  # under the label, where it stays if a user changes that


def named(label: str, names: Sequence[object], downward: bool = False, **look: Any) -> Scale:
    """A name at 0, 1, 2 and so on. One that is "" gets no tick."""
    ticks = tuple((place, str(name)) for place, name in enumerate(names) if name != "")
    limits = (len(names) - 0.4, -0.6) if downward else (-0.6, len(names) - 0.4)
    return Scale(label, limits, names=ticks, **look)


def rounded_up(value: float, steps: Sequence[float] = (1, 1.5, 2, 3, 4, 5, 6, 8)) -> float:
    """The next number that is one of the steps times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value)) if value > 0 else 1
    return next(n * power for n in (*steps, 10) if n * power >= value * 0.9999)


class Frame(NamedTuple):
    """One pair of axes, with nothing drawn on them."""

    title: str
    across: Scale
    up: Scale
    room: float = 1  # its part of the row, or of the column
    is_bare: bool = False  # no axes are seen
    labels: tuple[tuple[float, float, str], ...] = ()  # each above its point, and over the marks


class Layout(NamedTuple):
    """The frames of a chart, row by row, and what stands round them."""

    frames: tuple[Frame, ...]
    size: tuple[float, float] = (9, 3.8)  # inches; this fits a notebook on a 1366×768 screen
    keys: tuple[str, ...] = ()  # the labels of the marks that stand in the legend
    rows: int = 1
    is_shared: bool = False  # one pair of scales serves all frames
    heading: str = ""
    description: str = ""  # all that it shows, for those who cannot see it
    is_narrow: bool = False


class Drawing:
    """`marks` takes the axes of each frame, and adds to them. It must change nothing else."""

    def __init__(self, marks: Callable[..., object], *frames: Frame, **layout: Any) -> None:
        self.marks, self.layout = marks, Layout(frames, **layout)
        self._narrowed: dict[int, Drawing] = {}

    @property
    def title(self) -> str:
        titles = [self.layout.heading, *(frame.title for frame in self.layout.frames)]
        return ". ".join(filter(None, titles))

    def narrowed(self, pixels: int) -> "Drawing":
        """Laid out afresh, so that its letters can be read at this width."""
        inches = pixels / LEGIBLE
        if inches >= self.layout.size[0] or all(frame.is_bare for frame in self.layout.frames):
            return self  # a diagram is laid out in inches, and would be cut
        narrow = Drawing(self.marks)
        narrow.layout = _narrow_layout(self.layout, inches)
        return self._narrowed.setdefault(pixels, narrow)  # a class shares it, and so its picture

    def figure(self, ax: Axes | None = None) -> Figure:
        """A figure of its own for the user; or, for a single frame, that of the user's axes."""
        if ax is None:
            return styled(self._new_figure)()
        with settings({"text.parse_math": False}):  # all else is the user's style
            _apply(self.layout.frames[0], checked_axes(ax), self.layout.size[0])
            self.marks(ax)
            if keys := self.layout.keys:
                ax.legend(_handles([ax], keys), keys)
        return ax.figure.figure  # type: ignore[return-value]

    def _new_figure(self) -> Figure:
        figure = _framed(self.layout)
        self.marks(*figure.axes)
        _add_legend(figure, self.layout.keys)
        figure.drawing = self
        return figure

    @property
    def pixels(self) -> int:
        """How wide it is on a screen that has the room."""
        return round(self.layout.size[0] * PIXELS_PER_INCH)

    @cached_property
    def svg(self) -> str:
        """The picture for a widget: the marks and titles, over the kept picture of the frames."""
        layout = self.layout
        frames = tuple(frame._replace(title=_room_for(frame.title)) for frame in layout.frames)
        blank = layout._replace(frames=frames, heading=_room_for(layout.heading))
        with settings(STYLE | _PLAIN_SVG):
            return _background(blank, language()).with_marks(self)


#: A chart, a sentence on it, and its numbers from `html_table`.
Shown = tuple[Drawing, str, str]


class _Background:
    """A figure with its frames, and the picture of all that never changes on it."""

    def __init__(self, layout: Layout) -> None:
        self.figure, self._under, self._over = _framed(layout), "", ""
        self.figure.set_dpi(POINTS_PER_INCH)
        FigureCanvasSVG(self.figure)
        self._own = {part for axes in self.figure.axes for part in axes.get_children()}
        self._heading = [self.figure.suptitle(layout.heading, **_BOLD)] if layout.heading else []
        self._titles = [*self._heading, *(axes.title for axes in self.figure.axes)]

    def with_marks(self, drawing: Drawing) -> str:
        figure, layout = self.figure, drawing.layout
        try:
            drawing.marks(*figure.axes)
            if not self._under:
                self._draw_frames(layout.keys)
            titles = [layout.heading] * len(self._heading) + [f.title for f in layout.frames]
            for text, title in zip(self._titles, titles, strict=True):
                text.set_text(title)
            marks = self._svg([*sorted(self._marks(), key=Artist.get_zorder), *self._titles])[1]
        finally:
            for mark in self._marks():
                mark.remove()
            for axes in figure.axes:
                axes.containers.clear()
        return f"{self._under}{marks}{self._over}</svg>"

    def _marks(self) -> list[Artist]:
        return [
            part
            for axes in self.figure.axes
            for part in axes.get_children()
            if part not in self._own
        ]

    def _draw_frames(self, keys: Sequence[str]) -> None:
        """Draw what lies under the marks, and over them. The first marks give the legend."""
        _add_legend(self.figure, keys)
        shown = [mark for mark in self._marks() if mark.get_visible()]
        for mark in shown:  # they must not move the frames, which serve other marks too
            mark.set_visible(False)
        self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
        self.figure.set_layout_engine("none")
        for title in self._titles:
            title.set_text("")
        labels = [text for axes in self.figure.axes for text in axes.texts if text in self._own]
        for label in labels:
            label.set_visible(False)
        self._under = "".join(self._svg([self.figure]))
        for part in (*shown, *labels):
            part.set_visible(True)
        self._over = self._svg(labels)[1]

    def _svg(self, parts: Iterable[Artist]) -> tuple[str, str]:
        """The start of a picture, and what is in it."""
        text = io.StringIO()
        no_notes = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        renderer = RendererSVG(*self.figure.bbox.size, text, metadata=no_notes)
        for part in parts:
            part.draw(renderer)
        renderer.finalize()
        start, mark, rest = text.getvalue().partition("<defs>")
        return start, mark + rest.rpartition("</svg>")[0]


@lru_cache(KEPT)
def _background(layout: Layout, _language: str) -> _Background:
    return _Background(layout)


def _narrow_layout(layout: Layout, inches: float) -> Layout:
    """What stood side by side is stacked, words are wrapped, and the height is what that needs."""
    frames, heading = layout.frames, layout.heading
    if len(frames) == 1 and not heading:  # a heading has the whole width
        frames, heading = (frames[0]._replace(title=""),), frames[0].title
    is_grid = layout.is_shared and len(frames) > (1 if frames[0].up.names else 3)
    # Names get less than half of the width. A grid has too many lines to wrap them.
    fit, letters = short if is_grid else _wrapped, int(0.44 * inches * LETTERS)
    names = [tuple((at, fit(name, letters)) for at, name in frame.up.names) for frame in frames]
    beside = max([0.9, *(longest_line(name) / LETTERS + 0.2 for _at, name in names[0])])
    columns = math.ceil(len(frames) / layout.rows)
    if is_grid:
        columns = min(columns, max(n for n in (1, 2, 4, 8) if n <= inches - beside))
    elif inches < 8:
        columns = 1
    rows = math.ceil(len(frames) / columns)
    frames = tuple(
        _narrow_frame(frame, own, (inches - beside) / columns)._replace(
            room=frame.room if rows == layout.rows else 1
        )
        for frame, own in zip(frames, names, strict=True)
    )
    heading = _wrapped(heading, inches * BOLD_LETTERS)
    keys, abreast = _legend(layout.keys, inches)
    lines = _lines(heading) + math.ceil(1.3 * _lines(*keys) / abreast)
    return layout._replace(
        frames=frames,
        size=(inches, LINE * lines + sum(map(_height, frames)) * rows / len(frames)),
        rows=rows,
        is_shared=layout.is_shared and (is_grid or rows == layout.rows),
        heading=heading,
        is_narrow=True,
    )


def _narrow_frame(frame: Frame, names: tuple[tuple[float, str], ...], inches: float) -> Frame:
    """With no small letters, and fewer numbers. `inches` is the width between its axes."""
    across, letters = frame.across, inches * LETTERS
    label = "\n".join(_wrapped(words, letters) for words in (across.label, across.note) if words)
    most = min(across.most, max(int(inches * 1.4) - 1, 1))
    return frame._replace(
        title=_wrapped(frame.title, inches * BOLD_LETTERS),
        across=across._replace(label=label, note="", most=most, size=None),
        up=frame.up._replace(names=names, size=None),
        labels=frame.labels if have_room([words for *_at, words in frame.labels], inches) else (),
    )


def _height(frame: Frame) -> float:
    """The inches that a narrow frame needs, with the words above and under it."""
    across, up = frame.across, frame.up
    lines = max((_lines(name) for _at, name in up.names), default=0) * len(up.names)
    inside = max(1.1 * LINE * lines, 1.4 if lines else 2.1, len(up.label) / LETTERS)
    return inside + 0.5 + LINE * _lines(frame.title, across.label)


def have_room(notes: Sequence[str], inches: float) -> bool:
    """Whether they can stand side by side, one above each bar."""
    return len(notes) * max(map(longest_line, notes), default=0) <= inches * LETTERS


def _wrapped(text: str, letters: float) -> str:
    lines = textwrap.wrap(text, max(int(letters), 1), break_long_words=False)
    return "\n".join(lines) or text


def _lines(*texts: str) -> int:
    return sum(len(text.splitlines()) for text in texts)


def longest_line(text: str) -> int:
    return max(map(len, text.split("\n")))


def _fitted(scale: Scale, inches: float) -> tuple[Scale, int]:
    """The axis under a frame of this width, and by how many degrees its names are turned.

    If they would touch, a steady count is thinned out. Other names get a second line, or else are
    turned, and are thinned only if that is not enough.
    """
    names = [name for _at, name in scale.names]
    letters = max(inches - 0.8, 0.5) * 110 / (scale.size or STYLE["font.size"])
    closest = max(map(sum, pairwise(map(longest_line, names))), default=0) / 2
    every, turn = math.ceil(len(names) * (0.9 * closest + 1.1) / letters), 0
    if every <= 1:
        return scale, turn
    counts = [int(found[1]) for name in names if (found := _COUNT.fullmatch(name))]
    if len(counts) < len(names) or len({b - a for a, b in pairwise(counts)}) > 1:
        room = max(int(letters / len(names)) - 1, 1)
        lines = {at: textwrap.wrap(name, room, break_long_words=False) for at, name in scale.names}
        if all(len(two) <= 2 and max(map(len, two), default=0) <= room for two in lines.values()):
            return scale._replace(names=tuple((at, "\n".join(lines[at])) for at in lines)), turn
        every, turn = math.ceil(1.6 * len(names) / letters), 35 if room >= 2 else 90
        scale = scale._replace(names=tuple((at, " ".join(lines[at])) for at in lines))
    # Counted from the last, which may stand for all above it.
    return scale._replace(names=scale.names[::-every][::-1]), turn


def _room_for(title: str) -> str:
    """A stand-in that is as tall as any title of so many lines."""
    return "\n".join("Ég" for _line in title.splitlines())


def _framed(layout: Layout) -> Picture:
    figure, frames = new_figure(*layout.size), layout.frames
    figure.is_narrow = layout.is_narrow
    columns, rooms = math.ceil(len(frames) / layout.rows), [frame.room for frame in frames]
    ratios: Any = {"width_ratios": rooms[:columns], "height_ratios": rooms[::columns]}
    grid = figure.add_gridspec(layout.rows, columns, **ratios)
    for place, frame in enumerate(frames):
        axes = figure.add_subplot(grid[place])
        inches = layout.size[0] * rooms[place % columns] / sum(rooms[:columns])
        _apply(frame, axes, inches)
        is_long = any(longest_line(name) > 9 for _at, name in frame.across.names)
        if is_long and _fitted(frame.across, inches)[1]:  # turned names would squash the marks
            figure.set_figheight(layout.size[1] + 1)
        if layout.is_shared:
            axes.label_outer()
            if layout.is_narrow and frame.up.names:  # the last row may be screens away
                axes.tick_params(labelbottom=True)
    figure.align_ylabels()  # or a long one runs into the ticks of the frame below
    if layout.heading:
        figure.suptitle(layout.heading, **_BOLD)
    return figure


def _apply(frame: Frame, axes: Axes, inches: float) -> None:
    """Give the axes a frame's title, scales and labels."""
    if frame.title:
        axes.set_title(frame.title, y=1, pad=8, parse_math=False)
    if frame.across.kind == "log":
        axes.set_xscale("log")
    axes.set(xlim=frame.across.limits, ylim=frame.up.limits)
    for x, y, words in frame.labels:
        clear = {"boxstyle": "round,pad=0.1", "fc": PAPER, "ec": "none", "alpha": 0.8}
        above: Any = {"textcoords": "offset points", "ha": "center", "zorder": 5}
        axes.annotate(words, (x, y), (0, 7), color=EXACT, bbox=clear, **above)
    if frame.is_bare:
        axes.set_axis_off()
        return
    if frame.across.note:
        under: Any = {"textcoords": "offset points", "ha": "center", "va": "top", "size": "small"}
        axes.annotate(frame.across.note, (0.5, 0), (0, -3), xycoords=axes.xaxis.label, **under)
    sides = (axes.xaxis, *_fitted(frame.across, inches)), (axes.yaxis, frame.up, 0)
    for axis, scale, turn in sides:
        axis.set_label_text(scale.label, parse_math=False)
        axis.set_minor_locator(NullLocator())
        if scale.size:
            axis.set_tick_params(labelsize=scale.size)
        if scale.names:
            slanted: Any = {"ha": "right", "rotation_mode": "anchor"} if 0 < turn < 90 else {}
            places, names = zip(*scale.names, strict=True)
            axis.set_ticks(places, names, rotation=turn, parse_math=False, **slanted)
        else:
            steps = [1, 2, 5, 10] if scale.most > 1 else [1, 2, 3, 4, 5, 10]  # for one gap only
            axis.set_major_locator(
                MaxNLocator(scale.most, steps=steps, integer=scale.kind == "whole")
            )
            axis.set_major_formatter(FuncFormatter(_share if scale.kind == "share" else tick_text))


def tick_text(value: float, _place: object = None) -> str:
    """A number with the decimals that it needs, up to four."""
    if value and not 1e-4 <= abs(value) < 1e9 and abs(value) > 1e-15:
        return f"{value:.4g}"
    return number(value, _decimals(value))


def _share(value: float, _place: object) -> str:
    return percent(value, _decimals(100 * value)) if value < 1.01 else ""


def _decimals(value: float) -> int:
    return next((n for n in range(4) if abs(round(value, n) - value) < 1e-9), 4)


def _handles(row: Sequence[Axes], keys: Sequence[str]) -> list[Any]:
    parts: Any = [part for axes in row for part in (*axes.get_children(), *axes.containers)]
    return [next(part for part in parts if part.get_label() == key) for key in keys]


def _legend(keys: Sequence[str], inches: float) -> tuple[list[str], int]:
    """Its words, and how many keys stand side by side."""
    letters = 11 * inches  # a key's sign and gaps take the room of 10
    fits = sum(len(key) + 10 for key in keys) <= letters
    columns = len(keys) if fits else int(letters / (max(map(len, keys)) + 10))
    return [_wrapped(key, letters - 12) for key in keys], max(columns, 1)


def _add_legend(figure: Figure, keys: Sequence[str]) -> None:
    if keys:
        words, columns = _legend(keys, figure.get_figwidth())
        figure.legend(_handles(figure.axes, keys), words, loc="outside lower center", ncols=columns)
