"""Box plots as schools draw them: the whiskers reach the smallest and the largest value."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from murmel.chance.vocabulary import Law
from murmel.draw.charts.bars import FILLS
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named
from murmel.draw.palette import INK
from murmel.text import N_

FIVE = (N_("Smallest"), N_("Lower quartile"), N_("Median"), N_("Upper quartile"), N_("Largest"))


def five_numbers(law: Law) -> list[float]:
    return [float(law.quantile(quarters / 4)) for quarters in range(5)]


def boxes_chart(title: str, across: str, fives: Mapping[str, Sequence[float]]) -> Drawing:
    def marks(axes: Axes) -> None:
        for y, (least, low, median, high, most) in enumerate(fives.values()):
            axes.plot([least, most], [y, y], "|-", color=INK, ms=16, mew=2, zorder=1)
            axes.barh(y, high - low, 0.55, left=low, color=FILLS[y], edgecolor=INK, zorder=2)
            axes.vlines(median, y - 0.275, y + 0.275, INK, lw=4, zorder=3)

    least, most = min(five[0] for five in fives.values()), max(five[-1] for five in fives.values())
    room = (most - least) / 20 or 1
    is_whole = all(x % 1 == 0 for five in fives.values() for x in five)
    scale = Scale(
        across, (min(least - room, 0), most + room), "whole" if is_whole else "number", most=12
    )
    frame = Frame(title, scale, named("", list(fives), downward=True))
    return Drawing(marks, frame, size=(9, 1.5 + 0.8 * len(fives)))
