"""Tree diagrams, with a chance on every branch and the product at the end of every path.

A tree is drawn narrow enough for a phone, and enlarged where there is room.
"""

import textwrap
from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from murmel.draw.charts.drawing import KEPT, Drawing, diagram
from murmel.draw.charts.figures import BLANK, inches_across
from murmel.draw.palette import EXACT, GREY, INK, LIT, PAPER
from murmel.draw.words import marble_colours
from murmel.text import _, language

LINE = 0.22  # of text, in inches, as is every length here
_LEVEL: Any = {"va": "center", "in_layout": False}
_CENTRED = _LEVEL | {"ha": "center"}


class Branch(NamedTuple):
    label: str
    chance: str  # given the branches that lead to it
    then: tuple["Branch", ...] = ()
    ending: str = ""
    is_marked: bool = False


Tree = tuple[Branch, ...]


def paths(tree: Tree) -> list[Tree]:
    """Every way from the root to an end."""
    return [(branch, *rest) for branch in tree for rest in paths(branch.then) or [()]]


def tree_drawing(
    tree: Tree, title: str, heads: Sequence[str], together: str, blanks: Set[str], note: str
) -> Drawing:
    """`heads` name the levels, `together` stands under the ends, and `blanks` are letters."""
    return _drawing(tree, title, heads, together, blanks, note, language())


@lru_cache(KEPT)  # a tree is all marks, and a whole class begins with the same one
def _drawing(
    tree: Tree,
    title: str,
    heads: Sequence[str],
    together: str,
    blanks: Set[str],
    note: str,
    _language: str,
) -> Drawing:
    ways = paths(tree)
    levels = [list(filter(None, level)) for level in zip_longest(*ways)]
    letters = 10 if len(levels) <= 2 else 5
    labels = {branch.label: _wrapped(branch.label, letters) for way in ways for branch in way}
    # In a fan of many branches, a chance stands on a level stretch after the slope.
    fans = [any(x.then[2:] for x in level) for level in [[Branch("", "", tree)], *levels[:-1]]]
    chances = [max(inches_across(branch.chance) for branch in level) for level in levels]
    slack = 0.5 if len(levels) <= 2 else 0.32
    limbs = [
        wide + slack + (0.25 if is_fan else 0) for wide, is_fan in zip(chances, fans, strict=True)
    ]
    boxes = [max(inches_across(labels[x.label]) for x in level) + 0.14 for level in levels]
    lefts = [0, *accumulate(map(sum, zip(limbs, boxes, strict=True)))]
    ends = [way[-1].ending.replace(" × ", "\u200a×\u200a") for way in ways]
    right = lefts[-1] + 0.15
    width = max(right + max(map(inches_across, ends)), inches_across(together), 2.6) + 0.08
    lines = max(text.count("\n") + 1 for text in (*labels.values(), *ends))
    row = lines * LINE + (0.5 if blanks or len(ways) <= 6 and lines == 1 else 0.16)
    names = [_wrapped(head, 9) for head in heads]
    top = -row / 2 - LINE * max((name.count("\n") + 1.3 for name in names), default=0)
    bottom = (len(ways) - 0.5) * row + (1.5 * LINE if together else 0)

    def fork(axes: Axes, branches: Tree, level: int, first: int) -> float:
        """Draw the branches whose paths fill the rows from `first` on. Gives where they meet."""
        heights = []
        for branch in branches:
            heights.append(
                fork(axes, branch.then, level + 1, first) if branch.then else first * row
            )
            first += len(paths((branch,)))
        x, limb, box = lefts[level], limbs[level], boxes[level]
        middle = (heights[0] + heights[-1]) / 2
        for branch, y in zip(branches, heights, strict=True):
            end = x + limb + (box if branch.then else box / 2)
            line: Any = {"color": EXACT, "lw": 4} if branch.is_marked else {"color": INK, "lw": 1.3}
            bend = x + limb - (chances[level] + 0.2 if fans[level] else 0)
            axes.plot([x, bend, end], [middle, y, y], zorder=3 if branch.is_marked else 2, **line)
            clear = {"boxstyle": "round,pad=0.05", "fc": PAPER, "ec": "none"}
            look = BLANK if branch.chance in blanks else {"bbox": clear}
            up = y if fans[level] else middle + 0.55 * (y - middle)
            axes.text(
                ((bend if fans[level] else x) + x + limb) / 2,
                up,
                branch.chance,
                zorder=4,
                **look,
                **_CENTRED,
            )
            fill, ink = marble_colours(branch.label) or (PAPER, INK)
            frame = {"boxstyle": "round,pad=0.25", "fc": fill, "ec": INK}
            look = {"bbox": frame, "color": ink, "zorder": 4}
            axes.text(x + limb + box / 2, y, labels[branch.label], **look, **_CENTRED)
        return middle

    def marks(axes: Axes) -> None:
        axes.plot(0, fork(axes, tree, 0, 0), "o", color=INK, zorder=4)
        for name, left, limb, box in zip(names, lefts, limbs, boxes, strict=False):
            over: Any = _CENTRED | {"va": "top", "weight": "bold", "size": 11.5}
            axes.text(left + limb + box / 2, top + 0.03, name, **over)
        lit: Any = {"color": INK, "bbox": {"boxstyle": "square,pad=0.15", "fc": LIT, "ec": "none"}}
        if together:
            axes.text(width - 0.05, bottom - 0.15, together, ha="right", **lit, **_LEVEL)
        for n, (way, end) in enumerate(zip(ways, ends, strict=True)):
            if end:
                axes.plot([lefts[len(way)] - 0.1, right - 0.05], [n * row] * 2, ":", c=GREY, lw=1)
                look = BLANK if end in blanks else lit if way[-1].is_marked else {"color": EXACT}
                axes.text(right, n * row, end, **look, **_LEVEL)

    said = [_("Tree diagram"), title, " → ".join(heads), *map(_in_words, ways), together]
    return diagram(marks, (-0.08, width), (bottom, top), title, said, note)


def _wrapped(label: str, letters: int) -> str:
    letters = min(max(letters, len(label) // 4, *map(len, label.split())), 16)
    return textwrap.fill(label, letters, max_lines=5, placeholder="…")


def _in_words(way: Tree) -> str:
    steps = " → ".join(f"{branch.label} ({branch.chance})" for branch in way)
    ending = way[-1].ending.replace("\n", " ")
    said = _("{name}: {value}", name=steps, value=ending) if ending else steps
    return _("Marked: {path}", path=said) if way[-1].is_marked else said
