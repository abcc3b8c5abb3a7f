"""Tree diagrams, with a chance on every branch and the product at the end of every path."""

import math
import textwrap
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from murmel.draw.charts.drawing import KEPT, Drawing, Frame, Scale
from murmel.draw.palette import EXACT, GREY, INK, LIT, PAPER
from murmel.draw.tables.chances import count_text, fraction_text
from murmel.text import _, language, number

LETTER = 0.115  # inches, as is every length here
LIMB = 1.0


class Branch(NamedTuple):
    label: str
    chance: Fraction  # given the branches that lead to it
    then: tuple["Branch", ...] = ()
    as_decimal: bool = False  # it was typed so, and is shown so


Tree = tuple[Branch, ...]


def paths(tree: Tree) -> list[Tree]:
    """Every way from the root to an end."""
    return [(branch, *rest) for branch in tree for rest in paths(branch.then) or [()]]


def tree_drawing(tree: Tree, title: str, out_of: int | None = None, note: str = "") -> Drawing:
    """Each path ends in its chance, or in how many of `out_of` cases take it."""
    return _drawing(tree, title, out_of, note, language())


@lru_cache(KEPT)  # a tree is all marks, and a whole class begins with the same one
def _drawing(tree: Tree, title: str, out_of: int | None, note: str, _language: str) -> Drawing:
    ways = paths(tree)
    ends = [_ending(way, out_of) for way in ways]
    labels = [_label(branch).split("\n") for way in ways for branch in way]
    box = LETTER * max(len(line) for label in labels for line in label) + 0.15
    row = 0.25 * max(map(len, labels)) + (0.5 if len(ways) <= 6 else 0.3)
    right = max(map(len, ways)) * (LIMB + box) + 0.25
    width = max(right + LETTER * max(map(len, ends)), 6.5)

    def marks(axes: Axes) -> None:
        axes.plot(0, _fork(axes, tree, 0, 0, box), "o", color=INK)
        for y, (way, end) in enumerate(zip(ways, ends, strict=True)):
            lead = [len(way) * (LIMB + box) - box / 2, right - 0.1]
            axes.plot(lead, [y, y], ":", color=GREY, lw=1)
            axes.text(right, y, end, va="center", color=EXACT, in_layout=False)

    title = textwrap.fill(title[:200], int(width / 0.13))
    frame = Frame(title, Scale("", (-0.1, width)), Scale("", (len(ways) - 0.5, -0.5)), is_bare=True)
    note = textwrap.shorten(note, 110, placeholder="…")
    return Drawing(marks, frame, size=(width + 0.2, len(ways) * row + 0.8), note=note)


def _fork(axes: Axes, tree: Tree, x: float, top: int, box: float) -> float:
    """Draw the branches whose paths fill the rows from `top` on. Gives the row where they meet."""
    rows = []
    for branch in tree:
        rows.append(_fork(axes, branch.then, x + LIMB + box, top, box) if branch.then else top)
        top += len(paths((branch,)))
    middle = (rows[0] + rows[-1]) / 2
    centred: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
    for branch, y in zip(tree, rows, strict=True):
        end = x + LIMB + (box if branch.then else box / 2)
        axes.plot([x, x + LIMB, end], [middle, y, y], color=INK, linewidth=1.5)
        chance = _chance(branch.chance, branch.as_decimal)
        clear = {"boxstyle": "round,pad=0.1", "facecolor": PAPER, "edgecolor": "none"}
        axes.text(x + 0.55 * LIMB, middle + 0.55 * (y - middle), chance, bbox=clear, **centred)
        fill = LIT if branch is tree[0] else PAPER
        frame = {"boxstyle": "round,pad=0.3", "facecolor": fill, "edgecolor": INK}
        axes.text(x + LIMB + box / 2, y, _label(branch), bbox=frame, **centred)
    return middle


def _label(branch: Branch) -> str:
    return textwrap.fill(
        branch.label[:200],
        13,
        max_lines=5,
        break_long_words=len(branch.label) > 40,
        placeholder="…",
    )


def _chance(chance: Fraction, as_decimal: bool) -> str:
    if as_decimal:
        for decimals in range(9):
            if (chance * 10**decimals).denominator == 1:
                return number(chance, decimals)
    return fraction_text(chance)


def _ending(way: Tree, out_of: int | None) -> str:
    chance = math.prod((branch.chance for branch in way), start=Fraction(1))
    if out_of is not None:
        return _("{count} of {total}", count=count_text(chance * out_of), total=number(out_of))
    product = _chance(chance, any(branch.as_decimal for branch in way))
    if not 1 < len(way) <= 3:
        return product
    factors = " × ".join(_chance(branch.chance, branch.as_decimal) for branch in way)
    return f"{factors} {product}" if product[0] in "≈<>" else f"{factors} = {product}"
