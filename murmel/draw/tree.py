"""Tree diagrams, with a chance on every branch and the product at the end of every path.

A tree is drawn narrow enough for a phone, and enlarged where there is room.
"""

import textwrap
from collections.abc import Sequence, Set
from itertools import accumulate, zip_longest
from typing import NamedTuple

from murmel.draw.palette import EXACT, GREY, INK, LIT, PAPER
from murmel.draw.shapes import Box, Shape, Stroke
from murmel.draw.sketch import LINE, Sketch, across, blank, lines
from murmel.draw.words import marble_colours
from murmel.text import _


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


def draw_tree(
    tree: Tree, title: str, heads: Sequence[str], together: str, blanks: Set[str], note: str
) -> Sketch:
    """`heads` name the levels, `together` stands under the ends, and `blanks` are letters."""
    ways = paths(tree)
    levels = [list(filter(None, level)) for level in zip_longest(*ways)]
    letters = 10 if len(levels) <= 2 else 5
    labels = {branch.label: _wrapped(branch.label, letters) for way in ways for branch in way}
    # In a fan of many branches, a chance stands on a level stretch after the slope.
    fans = [any(x.then[2:] for x in level) for level in [[Branch("", "", tree)], *levels[:-1]]]
    chances = [max(across(branch.chance) for branch in level) for level in levels]
    slack = 48 if len(levels) <= 2 else 31
    limbs = [wide + slack + (24 if fan else 0) for wide, fan in zip(chances, fans, strict=True)]
    boxes = [max(across(labels[x.label]) for x in level) + 13 for level in levels]
    lefts = [0, *accumulate(map(sum, zip(limbs, boxes, strict=True)))]
    ends = [way[-1].ending.replace(" × ", "\u200a×\u200a") for way in ways]
    right = lefts[-1] + 14
    width = max(right + max(map(across, ends)), across(together), 250) + 10
    tallest = max(map(_height, (*labels.values(), *ends)))
    row = tallest + (48 if blanks or len(ways) <= 6 and tallest == LINE else 15)
    names = [_wrapped(head, 9) for head in heads]
    top = row / 2 + max((_height(name) + 6 for name in names), default=0)
    bottom = (0.5 - len(ways)) * row - (1.5 * LINE if together else 0)
    strokes: list[Stroke] = []
    words: list[Shape] = []  # they cover the strokes

    def fork(branches: Tree, level: int, first: int) -> complex:
        """Draw the branches whose paths fill the rows from `first` on. Gives where they meet."""
        heights = []
        for branch in branches:
            heights.append(
                fork(branch.then, level + 1, first).imag if branch.then else -first * row
            )
            first += len(paths((branch,)))
        start, box = complex(lefts[level], (heights[0] + heights[-1]) / 2), boxes[level]
        for branch, y in zip(branches, heights, strict=True):
            tip = complex(start.real + limbs[level], y)
            bend = tip - (chances[level] + 19 if fans[level] else 0)
            pen = Stroke(EXACT, 5.3) if branch.is_marked else Stroke(INK, 1.7)
            end = tip + (box if branch.then else box / 2)
            strokes.append(pen._replace(points=(start, bend, end)))
            at = (bend + tip) / 2 if fans[level] else start + 0.53 * (tip - start)
            is_blank = branch.chance in blanks
            words.extend(blank(at, branch.chance) if is_blank else _on(PAPER, at, branch.chance, 2))
            words.extend(_node(tip + box / 2, labels[branch.label], branch.label))
        return start

    words.append(Box(fork(tree, 0, 0), 9, 9, INK))
    for name, left, limb, box in zip(names, lefts, limbs, boxes, strict=False):
        words += lines(
            complex(left + limb + box / 2, top - _height(name) / 2), name, 17, is_bold=True
        )
    if together:
        words += _on(LIT, complex(width - 6 - across(together) / 2, bottom + 16), together, 6)
    for n, (way, end) in enumerate(zip(ways, ends, strict=True)):
        at = complex(right, -n * row)
        if end:
            dots = complex(lefts[len(way)] - 10, at.imag), at - 5
            strokes.append(Stroke(GREY, 1.3, (1, 1.7), points=dots))
            words += blank(at + across(end) / 2, end) if end in blanks else _ending(at, end, way)

    strokes.sort(key=lambda stroke: stroke.width)  # a marked path lies on top
    said = [_("Tree diagram"), title, " → ".join(heads), *map(_in_words, ways), together]
    return Sketch([*strokes, *words], complex(-5, bottom), complex(width, top), title, said, note)


def _height(text: str) -> int:
    return LINE * (text.count("\n") + 1)


def _on(ground: str, at: complex, text: str, spare: float) -> list[Shape]:
    return [Box(at, across(text) + spare, LINE - 4 + spare, ground, corner=2), *lines(at, text)]


def _node(at: complex, text: str, label: str) -> list[Shape]:
    """A marble has its own colour."""
    fill, ink = marble_colours(label) or (PAPER, INK)
    frame = Box(at, across(text) + 11, _height(text) + 6, fill, INK, 1.3, corner=5)
    return [frame, *lines(at, text, colour=ink)]


def _ending(left: complex, text: str, way: Tree) -> list[Shape]:
    if not way[-1].is_marked:
        return lines(left, text, colour=EXACT, anchor="start")
    ground = Box(left + across(text) / 2, across(text) + 6, _height(text) + 4, LIT, corner=2)
    return [ground, *lines(left, text, anchor="start")]


def _wrapped(label: str, letters: int) -> str:
    letters = min(max(letters, len(label) // 4, *map(len, label.split())), 16)
    return textwrap.fill(label, letters, max_lines=5, placeholder="…")


def _in_words(way: Tree) -> str:
    steps = " → ".join(f"{branch.label} ({branch.chance})" for branch in way)
    ending = way[-1].ending.replace("\n", " ")
    said = _("{name}: {value}", name=steps, value=ending) if ending else steps
    return _("Marked: {path}", path=said) if way[-1].is_marked else said
