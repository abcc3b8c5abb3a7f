"""The sticks to cut out and fold, the table for playing with dice, and the tally sheet."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Spacer

from murmel.draw.board import art
from murmel.draw.board.svg import placed, points, shapes, tag, text
from murmel.draw.palette import GREY, INK, PAPER, STICK_FILL
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.game.sticks import Face, Stick
from murmel.printing.lots import dice_table, paper_sides
from murmel.printing.nets import FLATTENED, Net, even_widths, stick_net
from murmel.printing.paper import SHADE, box, drawing, line, paragraph, table
from murmel.text import _, ngettext, number

FLAT_NAME = "C"
FLAT_FACES = DEFAULT_EDITION.stick_a  # in any edition, so that the lessons' 0 to 3 pips fit it
FLAT_COPIES = 2
# Where the dots of 0 to 6 pips lie, as on a die. A point is x + yj, with y downward.
_TWO, _FOUR = (-1 + 1j, 1 - 1j), (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)
_DOTS = ((), (0j,), _TWO, (*_TWO, 0j), _FOUR, (*_FOUR, 0j), (*_FOUR, -1 + 0j, 1 + 0j))


def named_sticks(edition: Edition) -> dict[str, Stick]:
    return {"A": edition.stick_a, "B": edition.stick_b}


def stick_sheets(edition: Edition) -> Iterator[list[Flowable]]:
    how = _(
        "Print on thin card. Cut along the solid lines, and score and fold the dashed ones, with "
        "the pictures outside. Glue the long grey tab inside the far side. Then close both ends, "
        "with their tabs glued inside. Use little glue: its weight favours one face."
    )
    sheet = [paragraph(_("The two sticks"), "title"), paragraph(how)]
    for name, stick in named_sticks(edition).items():
        faces = paper_sides(stick).faces
        heading = paragraph(_("Stick {name}", name=name), "heading")
        net = _net_drawing(name, faces, even_widths(len(faces)), STICK_FILL[name])
        sheet.append(KeepTogether([heading, *map(paragraph, stick_notes(stick)), net]))
    yield sheet

    why = _(
        "Stick C is for experiments, not for the game. Two of its sides are {wide} mm wide and "
        "two are {narrow} mm, so it is unfair on purpose. How unfair depends on your card and "
        "your table: throw it 100 times to find out. Fold it like the other sticks.",
        wide=number(max(FLATTENED)),
        narrow=number(min(FLATTENED)),
    )
    sheet = [paragraph(_("The flattened stick"), "title"), paragraph(why)]
    for _copy in range(FLAT_COPIES):
        sheet += [Spacer(0, 10 * mm), _net_drawing(FLAT_NAME, FLAT_FACES, FLATTENED, PAPER)]
    yield sheet


def stick_notes(stick: Stick) -> list[str]:
    """Where the paper stick differs from the edition's."""
    faces, exact = paper_sides(stick)
    notes = []
    if not exact:
        notes.append(
            _(
                "Paper cannot give this stick's weights: folded, its faces are about equally "
                "likely. To keep the weights, use the dice table."
            )
        )
    elif len(faces) > sum(face.weight > 0 for face in stick):
        notes.append(_("Faces are repeated, so that the stick rolls well and keeps its chances."))
    if not all(face.weight for face in stick):
        notes.append(_("Faces of weight 0 are left out."))
    if len(faces) % 2:
        notes.append(_("This stick stops with an edge on top: the face underneath counts."))
    return notes


def _net_drawing(name: str, faces: Sequence[Face], widths: Sequence[float], fill: str) -> Flowable:
    net = stick_net(widths)

    def polygon(corners: Sequence[complex], fill: str) -> str:
        return tag("polygon", points=points((p.real, p.imag) for p in corners), fill=fill)

    parts = [polygon(tab, SHADE) for tab in net.tabs]
    parts += [polygon(piece, fill) for piece in (*net.sides, *net.caps)]
    for side, face in zip(net.sides, faces, strict=True):
        middle, length = (side[0] + side[2]) / 2, (side[2] - side[0]).real
        parts.append(text(name, 4, middle.imag, 3.5, GREY))
        parts.append(_face(face, middle + 2.5, length - 12, min(widths)))
    for cap in net.caps:
        middle = sum(cap) / len(cap)
        parts.append(text(name, middle.real, middle.imag, 7, font_weight="bold"))
    parts += [line(*edge, is_fold=shared > 1) for edge, shared in net_edges(net).items()]

    corners = [corner for pieces in net for piece in pieces for corner in piece]
    xs, ys = [p.real for p in corners], [p.imag for p in corners]
    whole = placed("".join(parts), 0.5 - min(xs), 0.5 - min(ys), 100)
    return drawing(whole, max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def _face(face: Face, centre: complex, length: float, width: float) -> str:
    """The number, the pips if they are few enough to see at a glance, and the symbols."""
    size = min(0.74 * width, length / (2.2 + 1.15 * max(len(face.symbols), 2)))
    left = centre - length / 2 + 0.6 * size
    parts = [text(str(face.pips), left.real, left.imag, 0.85 * size, font_weight="bold")]
    if face.pips in (6, 9):  # a stick is read from both sides of the table
        under = left + 0.43j * size
        parts.append(line(under - 0.3 * size, under + 0.3 * size, width=size / 14))
    for dot in _DOTS[face.pips] if face.pips < len(_DOTS) else ():
        spot = left + size * (1.05 + 0.3 * dot)
        parts.append(tag("circle", cx=spot.real, cy=spot.imag, r=0.115 * size, fill=INK))
    for place, symbol in enumerate(reversed(face.symbols)):
        x = centre.real + length / 2 - size * (0.6 + 1.15 * place)
        parts.append(placed(shapes(art.symbol(symbol)), x, centre.imag, size))
    return "".join(parts)


def net_edges(net: Net) -> Counter[tuple[complex, complex]]:
    """How many pieces meet at each edge: two at a fold, one at a cut."""
    edges: Counter[tuple[complex, complex]] = Counter()
    for piece in (*net.sides, *net.caps, *net.tabs):
        for edge in pairwise([*piece, piece[0]]):
            start, end = sorted((round(p.real, 4), round(p.imag, 4)) for p in edge)
            edges[complex(*start), complex(*end)] += 1
    return edges


def dice_sheet(edition: Edition) -> list[Flowable]:
    how = _(
        "Throw for stick A, and then for stick B. Look up each result, and play the two faces as "
        "if the sticks had shown them. Pips, symbols and doublets come from the faces, not from "
        "the dice."
    )
    sheet = [paragraph(_("Playing with ordinary dice"), "title"), paragraph(how)]
    for name, stick in named_sticks(edition).items():
        dice = dice_table(stick)
        notes = [
            ngettext(
                "Throw {n} die.",
                "Throw a die {n} times, and read the results as one number: 3 then 5 is 35.",
                dice.dice,
            )
        ]
        if dice.error:
            notes.append(
                _(
                    "Dice cannot give these weights exactly: a face's chance is off by up to "
                    "{gap} percentage points.",
                    gap=number(math.ceil(10_000 * dice.error) / 100, 2),
                )
            )
        rows: list[list[object]] = [[ngettext("{n} die", "{n} dice", dice.dice), _("Face")]]
        height = 10 if len(stick) < 7 else 7
        for results, face in zip(dice.results, stick, strict=True):
            if results:
                picture = box(20, height / 2, 40, height, STICK_FILL[name], rx=1)
                picture += _face(face, complex(20, height / 2), 37, height)
                rows.append([_span(results), drawing(picture, 40, height)])
        if dice.spare:
            rows.append([_span(dice.spare), _("Throw again for this stick.")])
        heading = paragraph(_("Stick {name}", name=name), "heading")
        sheet.append(
            KeepTogether([heading, paragraph(" ".join(notes)), table(rows, [35 * mm, 75 * mm])])
        )
    return sheet


def _span(results: Sequence[str]) -> str:
    return results[0] if len(results) == 1 else f"{results[0]} – {results[-1]}"


# The tally sheet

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
