"""The board, drawn from the edition's graph. A long track gets sheets of its own."""

from collections.abc import Iterator
from functools import partial

import networkx as nx
from reportlab.platypus import Flowable

from murmel.draw.board import art
from murmel.draw.palette import FILL, GREY, ON_FILL, PAPER
from murmel.draw.words import letter, word
from murmel.game.edition import Edition
from murmel.game.names import APPLES
from murmel.printing.paper import SHADE, paragraph
from murmel.printing.pen import Drawing, Pen
from murmel.printing.pieces_sheet import APPLE_TILE
from murmel.text import _

HALF = 92.0  # millimetres from the middle of the board to its edge
SHELF = 23.0  # above and below the board, for stored apples
SQUARE, ROUND = 16.5, 15.0  # a track square's side; the radius of a meadow square
LONGEST_ON_BOARD = 32  # the squares of a longer lap would be smaller than the pieces
COLUMNS, ROWS = 8, 10  # on a track sheet
STEP = 23.0 + 21j
GRASS, CROWN, EARTH = "#f0f8ea", "#dcefd0", "#f3e7d3"


def board_sheets(edition: Edition) -> Iterator[list[Flowable]]:
    size = complex(2 * HALF, 2 * (HALF + SHELF))
    yield [paragraph(_("The board"), "title"), Drawing(size, partial(_board, edition, size / 2))]
    if edition.lap <= LONGEST_ON_BOARD:
        return
    for first in range(0, edition.lap, COLUMNS * ROWS):
        squares = range(first, min(first + COLUMNS * ROWS, edition.lap))
        title = _("The track: squares {first} to {last}", first=first, last=squares[-1])
        after = _(
            "Follow the arrows. After square {last} comes square {next}.",
            last=squares[-1],
            next=squares.stop % edition.lap,
        )
        size = complex(COLUMNS * STEP.real, ROWS * STEP.imag)
        drawing = Drawing(size, partial(_track_sheet, edition.graph, squares))
        yield [paragraph(title, "title"), paragraph(after), drawing]


def _board(edition: Edition, centre: complex, pen: Pen) -> None:
    graph = edition.graph
    place = {node: centre + HALF * complex(*pos) for node, pos in graph.nodes(data="pos")}
    pen.box(centre, 1.6 * HALF * (1 + 1j), GRASS, None, radius=8)
    for start, end in graph.edges:
        if start[0] == "meadow":
            pen.line(place[start], place[end], ink=GREY, width=1.6)
        elif start[0] == "burrow":
            along = (place[end] - place[start]) / abs(place[end] - place[start])
            pen.arrow(place[start], place[end] - (ROUND + 0.5) * along, 3.5)
        elif edition.lap <= LONGEST_ON_BOARD:
            _track_step(pen, place[start], place[end])
    for node, about in graph.nodes(data=True):
        if node[0] == "meadow":
            pen.circle(place[node], ROUND, PAPER, width=0.6)
            pen.flower(about["flower"], place[node], 19)
        elif node[0] == "burrow":
            _burrow(pen, about["owner"], place[node])
            _shelf(pen, about["owner"], centre, place[node] - centre)
        elif edition.lap <= LONGEST_ON_BOARD:
            _track_square(pen, node[1], about["owner"], place[node])
    if edition.lap > LONGEST_ON_BOARD:
        note = _("A lap of {n} squares does not fit here: use the track sheets.", n=edition.lap)
        pen.text(note, centre - 0.9j * HALF, 4, widest=1.9 * HALF)
    _tree(pen, centre)


def _tree(pen: Pen, centre: complex) -> None:
    """A crown with room for the apples, in four rows."""
    pen.box(centre - 31j, 9 + 14j, art.FUR, radius=2)
    lobes = [centre + 2j + 22 * 1j ** (n / 2) for n in range(8)]
    for lobe in lobes:
        pen.circle(lobe, 12.5, CROWN, width=1)
    for lobe in lobes:
        pen.circle(lobe, 12.5, CROWN, None)
    pen.circle(centre + 2j, 24, CROWN, None)
    pen.text(_("Apple tree"), centre + 2j, 6, bold=True, widest=50)


def _burrow(pen: Pen, colour: str, centre: complex) -> None:
    pen.circle(centre, ROUND, FILL[colour], width=0.6)
    pen.circle(centre, ROUND - 3, EARTH)
    pen.text(letter(colour), centre + 3j, 10, bold=True)
    pen.text(_("Burrow"), centre - 4.5j, 3.6, widest=19)


def _shelf(pen: Pen, colour: str, centre: complex, toward: complex) -> None:
    """Four places for stored apples, in the burrow's corner of the sheet."""
    x, y = (1 if part > 0 else -1 for part in (toward.real, toward.imag))
    middle = centre + complex(x * (HALF / 2 + 1), y * (HALF + SHELF / 2 + 1))
    pen.box(middle, complex(HALF - 3, SHELF - 3), None, FILL[colour], 1, 2)
    pen.text(word(colour), middle - 34.5 + 2.5j, 4, bold=True, widest=16)
    pen.text(_("stored"), middle - 34.5 - 2.5j, 3.2, widest=16)
    for apple in range(APPLES):
        spot = middle - 17 + apple * (APPLE_TILE + 1.3)
        pen.box(spot, APPLE_TILE * (1 + 1j), None, GREY, 0.2, 1)
        pen.text(letter(colour), spot, 5, ink=GREY)


def _track_step(pen: Pen, start: complex, end: complex) -> None:
    edge = (end - start) / abs(end - start) * SQUARE / 2
    pen.arrow(start + edge, end - edge)


def _track_square(pen: Pen, square: int, owner: str | None, centre: complex) -> None:
    pen.box(centre, SQUARE * (1 + 1j), FILL[owner] if owner else SHADE, width=0.5, radius=2)
    if owner:
        pen.text(letter(owner), centre + 2j, 9, True, ON_FILL[owner])
        pen.text(str(square), centre - 5j, 3.5, ink=ON_FILL[owner])
    else:
        pen.text(str(square), centre, 4.5, ink=GREY)


def _track_sheet(graph: nx.DiGraph, squares: range, pen: Pen) -> None:
    """The squares wind down the sheet, to the right and back."""
    place = {}
    for square in squares:
        line, column = divmod(square - squares.start, COLUMNS)
        column = COLUMNS - 1 - column if line % 2 else column
        place["track", square] = complex(
            (column + 0.5) * STEP.real, (ROWS - line - 0.5) * STEP.imag
        )
    for start, end in graph.subgraph(place).edges:
        if end[1]:  # the way back to square 0 is told in words
            _track_step(pen, place[start], place[end])
    for node, centre in place.items():
        _track_square(pen, node[1], graph.nodes[node]["owner"], centre)
