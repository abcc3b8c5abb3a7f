"""The table of throws in plain words, for a worksheet."""

from matplotlib.figure import Figure

from murmel.chance.one_throw import outcome_of
from murmel.draw.charts.figures import new_figure, styled
from murmel.draw.palette import INK, STICK_FILL
from murmel.draw.tables.chances import outcome_label
from murmel.game.edition import Edition
from murmel.text import _, ngettext


@styled
def throw_grid(edition: Edition) -> Figure:
    """Each cell has its action and its sum."""
    figure = new_figure(8, 2.5)
    axes = figure.add_subplot()
    axes.set_axis_off()
    cells = [
        [
            outcome_label(outcome_of(throw, "action"))
            + "\n"
            + ngettext("{n} pip", "{n} pips", throw.pips)
            for throw in row
        ]
        for row in edition.table
    ]
    down, along = (
        [_("{stick} shows", stick=name) + f" {face.pips}" for face in stick]
        for name, stick in (("A", edition.stick_a), ("B", edition.stick_b))
    )
    rows = [["", *along], *([name, *row] for name, row in zip(down, cells, strict=True))]
    table = axes.table(rows, cellLoc="center", bbox=axes.viewLim)
    table.auto_set_font_size(False)
    for (row, column), cell in table.get_celld().items():
        cell.set_edgecolor(INK)
        cell.set_fontsize(12)
        if bool(row) != bool(column):
            cell.set_facecolor(STICK_FILL["A" if row else "B"])
    return figure
