"""What all charts share: one look, large enough for a projector, and no pyplot state."""

import io
import threading
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubplotParams

from murmel.draw.palette import INK, PAPER
from murmel.text import MurmelError, _

PIXELS_PER_INCH = 96  # on screen; pictures are made finer, for sharp text
STYLE: Any = {
    "font.size": 13,
    "axes.titlesize": 14,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.labelcolor": INK,
    "text.color": INK,
    "text.parse_math": False,  # a group called "$x$" stays text
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "hatch.linewidth": 0.5,
    "axes.facecolor": PAPER,
    "figure.facecolor": PAPER,
}
_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def settings(changed: Any) -> Iterator[None]:
    """matplotlib's settings and fonts belong to the whole process, so its threads take turns."""
    with _ONE_AT_A_TIME, matplotlib.rc_context(changed):
        yield


#: A decorator that gives a function our look, and leaves the user's own settings alone.
styled = settings(STYLE)


class Picture(Figure):
    """A figure that shows itself in a notebook, where pyplot was never imported."""

    drawing: Any = None  # the `Drawing` or `Sketch` that it was made from, if any
    description = ""  # of a diagram: all that it shows, for those who cannot see it
    zoom: float = 1  # on screen
    is_narrow = False  # laid out for a phone

    @styled  # ticks are made as it is drawn, by whoever draws it
    def draw(self, renderer: Any) -> None:
        super().draw(renderer)

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        width = round(self.get_figwidth() * PIXELS_PER_INCH * self.zoom)
        return to_png(self, self.zoom), {"width": width, "alt": _title_of(self)}

    def _repr_html_(self) -> str | None:
        """JupyterLab drops the text alternative of a PNG, and a diagram cannot do without."""
        if not self.description:
            return None
        png, look = self._repr_png_()
        source = f"data:image/png;base64,{b64encode(png).decode('ascii')}"
        return f'<img src="{source}" width="{look["width"]}" alt="{escape(self.description)}">'

    def __repr__(self) -> str:
        return _title_of(self)


def _title_of(figure: Picture) -> str:
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
    labels = [axes.get_xlabel() for axes in figure.axes[:1]]
    kind = figure.description.partition(".")[0] or _("Chart")
    title = ". ".join(filter(None, titles)) or ": ".join(filter(None, [kind, *labels]))
    return title.replace("\n", " ")


def new_figure(width: float, height: float) -> Picture:
    """A figure, in inches."""
    return Picture(figsize=(width, height), layout="constrained")


@styled
def to_png(figure: Figure, zoom: float = 1) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=1.5 * zoom * PIXELS_PER_INCH)
    return picture.getvalue()


def checked_axes(given: object) -> Axes:
    if not isinstance(given, Axes):
        raise MurmelError(
            _("ax: give one of matplotlib's axes, as from {example}.", example="plt.subplots()")
        )
    return given


def make_room(figure: Figure) -> None:
    """Keep the words of a user's subplots apart, unless the user has spaced them out."""
    grids = [axes.get_gridspec() for axes in figure.axes]
    is_plain = all(
        grid and grid is grids[0] and not grid.locally_modified_subplot_params() for grid in grids
    )  # type: ignore[attr-defined]
    is_untouched = vars(figure.subplotpars) == vars(SubplotParams())
    if is_plain and is_untouched and not figure.get_layout_engine():
        figure.set_layout_engine("tight")


def shown_once(figure: Figure) -> Figure:
    """A notebook shows what a cell ends on, and then pyplot's open figures, which it closes.

    So a figure of pyplot's that is asked to show itself there is closed at once.
    """
    if figure.canvas.manager and "inline" in matplotlib.get_backend():
        from matplotlib import pyplot

        vars(figure)["_repr_html_"] = partial(pyplot.close, figure)
    return figure


def is_narrow(axes: Axes) -> bool:
    """Whether marks must make do with a phone's width."""
    return isinstance(axes.figure, Picture) and axes.figure.is_narrow


def label_beside(axes: Axes, words: str, ends: Sequence[float], y: float) -> None:
    """Words to the right of a stretch, on a clear ground. On a phone they take the freer side."""
    is_left = is_narrow(axes) and sum(ends) > sum(axes.get_xlim())
    x, gap, side = (ends[0], -9, "right") if is_left else (ends[1], 9, "left")
    clear = {"fc": PAPER, "ec": "none", "pad": 0.5}
    axes.annotate(
        words, (x, y), (gap, 0), textcoords="offset points", ha=side, va="center", bbox=clear
    )


def short(text: str, most: int) -> str:
    """One line of at most so many letters. Its end is kept: that often tells two names apart."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 9]}…{text[-8:]}"
