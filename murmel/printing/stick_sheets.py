"""The sticks to cut out and fold, and the table for playing with dice."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Spacer

from murmel.draw.palette import GREY, PAPER, STICK_FILL
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.game.sticks import Face, Stick
from murmel.printing.lots import dice_table, paper_sides
from murmel.printing.nets import FLATTENED, Net, even_widths, stick_net
from murmel.printing.paper import SHADE, paragraph, table
from murmel.printing.pen import Drawing, Pen, face_picture
from murmel.text import _, ngettext, number

FLAT_NAME = "C"
FLAT_FACES = DEFAULT_EDITION.stick_a  # in any edition, so that the lessons' 0 to 3 pips fit it
FLAT_COPIES = 2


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


def _net_drawing(name: str, faces: Sequence[Face], widths: Sequence[float], fill: str) -> Drawing:
    net = stick_net(widths)
    points = [point for pieces in net for piece in pieces for point in piece]
    low = complex(min(p.real for p in points), min(p.imag for p in points))
    high = complex(max(p.real for p in points), max(p.imag for p in points))

    def draw(pen: Pen) -> None:
        with pen.at(0.5 + 0.5j - low):
            for tab in net.tabs:
                pen.polygon(tab, SHADE)
            for piece in (*net.sides, *net.caps):
                pen.polygon(piece, fill)
            for side, face in zip(net.sides, faces, strict=True):
                middle, size = (side[0] + side[2]) / 2, side[2] - side[0]
                pen.text(name, middle - size.real / 2 + 4, 3.5, ink=GREY)
                pen.face(face, middle + 2.5, size.real - 12, min(widths))
            for cap in net.caps:
                pen.text(name, sum(cap) / len(cap), 7, bold=True)
            for (start, end), shared in net_edges(net).items():
                pen.line(start, end, fold=shared > 1)

    return Drawing(high - low + 1 + 1j, draw)


def net_edges(net: Net) -> Counter[tuple[complex, ...]]:
    """How many pieces meet at each edge: two at a fold, one at a cut."""
    edges: Counter[tuple[complex, ...]] = Counter()
    for piece in (*net.sides, *net.caps, *net.tabs):
        for edge in pairwise([*piece, piece[0]]):
            ends = sorted((round(p.real, 4), round(p.imag, 4)) for p in edge)
            edges[tuple(complex(*end) for end in ends)] += 1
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
        for results, face in zip(dice.results, stick, strict=True):
            if results:
                picture = face_picture(face, STICK_FILL[name], 10 if len(stick) < 7 else 7)
                rows.append([_span(results), picture])
        if dice.spare:
            rows.append([_span(dice.spare), _("Throw again for this stick.")])
        heading = paragraph(_("Stick {name}", name=name), "heading")
        sheet.append(
            KeepTogether([heading, paragraph(" ".join(notes)), table(rows, [35 * mm, 75 * mm])])
        )
    return sheet


def _span(results: Sequence[str]) -> str:
    return results[0] if len(results) == 1 else f"{results[0]} – {results[-1]}"
