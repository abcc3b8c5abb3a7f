"""A table that a notebook shows, as a picture for a report. Its cells are read from its HTML."""

import textwrap
from collections import defaultdict
from itertools import accumulate, product
from typing import Any

from bs4 import BeautifulSoup

from murmel.draw.palette import INK, MIST, PALE
from murmel.draw.shapes import Box, Shape, Stroke
from murmel.draw.sketch import LINE, Sketch, across, blank, lines
from murmel.text import MurmelError, _, number

MOST_CELLS = 1500  # more than pandas shows, unless it is told to
LONGEST_LINE = 40  # letters, in a cell
GAP, LEAST_WIDTH = 14, 480  # pixels


def draw_table(html: str) -> Sketch | None:
    """The caption becomes the title, and any text round the table the note. None if it has none."""
    page = BeautifulSoup(html, "html.parser")
    if not (table := page.table):
        return None
    if (count := html.count("</td>") + html.count("</th>")) > MOST_CELLS:
        raise MurmelError(
            _(
                "thing: this table has {n} cells, and a picture has room for {most}. Choose some "
                "of its rows and columns.",
                n=number(count),
                most=number(MOST_CELLS),
            )
        )
    cells = _places(table.extract())
    texts = {place: _wrapped(cell.get_text()) for place, cell in cells.items()}
    widths, heights = defaultdict[int, float](float), defaultdict[int, float](float)
    for (row, column), text in texts.items():
        widths[column] = max(widths[column], 1.1 * across(text) + 2 * GAP)
        heights[row] = max(heights[row], LINE * (text.count("\n") + 1) + GAP)
    if not texts:
        return None
    lefts = [0, *accumulate(widths[column] for column in range(max(widths) + 1))]
    tops = [0, *accumulate(-heights[row] for row in range(max(heights) + 1))]

    head = tops[len(table.select("thead tr"))]
    shapes: list[Shape] = [Box(complex(lefts[-1], head) / 2, lefts[-1], -head, MIST, corner=0)]
    for y in tops:
        colour = INK if y in (0, head, tops[-1]) else PALE
        shapes.append(Stroke(colour, 1.2, points=(complex(0, y), complex(lefts[-1], y))))
    # As on screen, words go to the left and numbers to the right.
    wordy = {0} | {n for (_row, n), cell in cells.items() if "left" in cell.get("style", "")}
    for (row, column), cell in cells.items():
        text, y = texts[row, column], (tops[row] + tops[row + 1]) / 2
        is_left = column in wordy
        at = complex(lefts[column] + GAP if is_left else lefts[column + 1] - GAP, y)
        if cell.var:
            shapes += blank(at - across(text) / 2, text)
        else:
            shapes += lines(
                at, text, is_bold=cell.name == "th", anchor="start" if is_left else "end"
            )

    spare = max(0, LEAST_WIDTH - lefts[-1]) / 2  # room for the title and the note
    low, high = complex(-spare, tops[-1] - GAP), complex(lefts[-1] + spare, 2)
    title = table.caption.get_text() if table.caption else ""
    said = [_("Table"), *texts.values()]
    return Sketch(shapes, low, high, title, said, page.get_text(" ", strip=True))


def _places(table: Any) -> dict[tuple[int, int], Any]:
    """Each cell by row and column. One that spans several stands in the first of them."""
    cells, taken = {}, set[tuple[int, int]]()
    for row, line in enumerate(table.find_all("tr")):
        column = 0
        for cell in line.find_all(["th", "td"]):
            while (row, column) in taken:
                column += 1
            cells[row, column] = cell
            down, along = int(cell.get("rowspan", 1)), int(cell.get("colspan", 1))
            taken.update(product(range(row, row + down), range(column, column + along)))
    return cells


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, LONGEST_LINE) for line in text.strip().splitlines())
