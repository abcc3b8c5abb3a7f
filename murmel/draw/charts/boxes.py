"""Box plots as schools draw them: the whiskers reach the smallest and the largest value."""

import math
from collections.abc import Mapping, Sequence
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from murmel.draw.charts.bars import FILLS
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named, tick_text
from murmel.draw.palette import GREY, INK
from murmel.text import N_

FIVE = (N_("Minimum"), N_("Lower quartile"), N_("Median"), N_("Upper quartile"), N_("Maximum"))
LETTERS_ACROSS = 72  # fit under the boxes


def boxes_chart(title: str, across: str, fives: Mapping[str, Sequence[float]]) -> Drawing:
    """A box for each name, from the numbers that `FIVE` names."""
    scale = _ruler(across, [x for five in fives.values() for x in five])

    def marks(axes: Axes) -> None:
        axes.vlines([x for x, _text in scale.names], -1, len(fives), GREY, lw=0.5, alpha=0.4)
        for y, (least, low, median, high, most) in enumerate(fives.values()):
            axes.plot([least, most], [y, y], "|-", color=INK, ms=16, mew=2, zorder=3)
            box = Rectangle((low, y - 0.25), high - low, 0.5, fc=FILLS[y], ec=INK, lw=1.5, zorder=4)
            axes.add_artist(box)
            # It juts out, so that it still shows when it falls on a quartile.
            axes.vlines(median, y - 0.33, y + 0.33, INK, lw=4, zorder=5)

    frame = Frame(title, scale, named("", [fill(name, 16) for name in fives], downward=True))
    return Drawing(marks, frame, size=(9, 1.4 + 0.9 * len(fives)))


def _ruler(label: str, values: Sequence[float]) -> Scale:
    """As many ticks as fit, since pupils read the five numbers off them."""
    low, high = min(values), max(values)
    low, high = (low, high) if low < high else (low - 1, high + 1)
    is_whole = all(x % 1 == 0 for x in values)
    decimals = 0 if is_whole else max(2 - math.floor(math.log10(high - low)), 0)
    letters = max(len(tick_text(round(x, decimals))) for x in (low, high, (high - low) / 3))
    locator = MaxNLocator(LETTERS_ACROSS // (letters + 2), steps=[1, 2, 5, 10], integer=is_whole)
    ticks = [float(x) for x in locator.tick_values(low, high)]
    room = (ticks[1] - ticks[0]) / 2
    names = tuple((x, tick_text(x)) for x in ticks)
    return Scale(label, (ticks[0] - room, ticks[-1] + room), names=names)
