"""The teacher's live charts: the class's throws as they come in, and its guesses."""

import textwrap
from collections.abc import Collection, Mapping, Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from murmel.draw.charts.figures import new_figure, number_ticks, styled
from murmel.draw.palette import EXACT, INK, LIT, SEEN
from murmel.text import _


@styled
def pool_chart(title: str, counts: Mapping[str, int], expected: Sequence[float] | None) -> Figure:
    """A bar for each outcome, and a mark where its exact chance would put it."""
    figure = new_figure(9.4, 3.9)
    axes = figure.subplots()
    places = range(len(counts))
    marks: list = [axes.bar(places, list(counts.values()), 0.7, color=SEEN, label=_("Seen"))]
    if expected is not None:
        lefts, rights = [x - 0.45 for x in places], [x + 0.45 for x in places]
        label = _("Expected from the exact chances")
        marks.append(axes.hlines(expected, lefts, rights, EXACT, linewidth=3.5, label=label))
    axes.set_xticks(places, [outcome.replace(" ", "") for outcome in counts])
    # The scale moves in steps, so that the bars are seen to grow.
    top = 10
    while top < 1.04 * max(*counts.values(), *(expected or [0])):
        top = top * 3 // 2
    axes.set(title=title, xlabel=_("Pips"), ylabel=_("Throws"), ylim=(0, top))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5]))
    number_ticks(axes.yaxis)
    figure.legend(handles=marks, loc="outside lower center", ncols=2)
    return figure


@styled
def options_chart(title: str, counts: Mapping[str, int], right: Collection[str] = ()) -> Figure:
    """How many groups chose each option. The right ones, once given, carry a star."""
    figure = new_figure(9.4, max(3.6, 0.26 * len(counts)))
    axes = figure.subplots()
    fills = [LIT if option in right else SEEN for option in counts]
    bars = axes.barh(range(len(counts)), list(counts.values()), color=fills, ec=INK)
    stars = [(f"{n}" if n else "") + "  ★" * (option in right) for option, n in counts.items()]
    axes.bar_label(bars, stars, padding=4)
    axes.set_yticks(range(len(counts)), [textwrap.fill(x, 40, max_lines=3) for x in counts])
    axes.set(title=title, xlabel=_("Groups"), xlim=(0, 1.15 * max(*counts.values(), 4)))
    axes.invert_yaxis()
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure
