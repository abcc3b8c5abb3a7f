"""How often each sum came in a few throws, for several groups side by side."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from murmel.draw.charts.figures import new_figure, styled
from murmel.draw.palette import INK, LIT, SEEN
from murmel.text import _


@styled
def sum_bars(title: str, sums: Sequence[int], groups: Sequence[Sequence[int]]) -> Figure:
    """A small chart for each group, in two rows. Its leading sums carry a star."""
    figure = new_figure(9, 4.4)
    figure.suptitle(title, fontweight="bold")
    panels = figure.subplots(2, len(groups) // 2, sharey=True).flat
    for place, (axes, counts) in enumerate(zip(panels, groups, strict=True), 1):
        leads = [n == max(counts) for n in counts]
        bars = axes.bar(sums, counts, color=[LIT if lead else SEEN for lead in leads], ec=INK)
        axes.bar_label(bars, ["★" if lead else "" for lead in leads])
        axes.set_title(_("Try {n}", n=place), fontweight="normal", fontsize=12)
        axes.set_xticks(sums)
        axes.set_ylim(0, 1.25 * max(map(max, groups)))
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    figure.supxlabel(_("Pips"), fontsize=13)
    figure.supylabel(_("Throws"), fontsize=13)
    return figure
