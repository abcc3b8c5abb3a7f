"""A sheet for counting throws by hand."""

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether

from murmel.game.edition import Edition
from murmel.printing.paper import paragraph, table
from murmel.printing.stick_sheets import FLAT_FACES, FLAT_NAME, named_sticks
from murmel.text import _

WIDTH = 184 * mm
TALLEST = 180 * mm  # so that each table stays on one page
FIRST, COUNT = 21 * mm, 19 * mm  # the columns of the pips and of a count


def tally_sheet(edition: Edition) -> list[Flowable]:
    sticks = named_sticks(edition) | {FLAT_NAME: FLAT_FACES}
    shown = {name: {f.pips for f in stick if f.weight} for name, stick in sticks.items()}
    pips = sorted(set().union(*shown.values()))
    sums = sorted({throw.pips for throw in edition.throws if throw.chance})

    head = [_("Pips")]
    for name in sticks:
        head += [_("Stick {name}", name=name), _("Count")]
    rows = [
        [n, *(c for has in shown.values() for c in ["" if n in has else "—"] * 2)] for n in pips
    ]
    marks = (WIDTH - FIRST) / len(sticks) - COUNT
    singly = table(
        [head, *rows, [_("Total")] + [""] * (len(head) - 1)],
        [FIRST, *[marks, COUNT] * len(sticks)],
        [None, *[min(15 * mm, TALLEST / len(pips))] * len(pips), 9 * mm],
    )
    together = table(
        [[_("Sum"), _("Tally marks"), _("Count")], *([n, "", ""] for n in [*sums, _("Total")])],
        [FIRST, WIDTH - FIRST - COUNT, COUNT],
        [None, *[min(12 * mm, 1.15 * TALLEST / len(sums))] * len(sums), 9 * mm],
    )
    how = _(
        "Roll the sticks along the table, and make one mark for each throw. If a stick stands on "
        "its end or leans on something, throw again."
    )
    return [
        paragraph(_("Tally sheet"), "title"),
        paragraph(_("Group: {line}    Date: {short}", line="_" * 45, short="_" * 20), "heading"),
        paragraph(how),
        KeepTogether([paragraph(_("One stick at a time"), "heading"), singly]),
        KeepTogether([paragraph(_("Sticks A and B together"), "heading"), together]),
    ]
