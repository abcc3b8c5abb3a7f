"""Tree diagrams, with a chance on every branch and the product at the end of every path."""

import textwrap
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from murmel.chance import trees
from murmel.chance.throw_events import EventLike, as_event, shared_edition
from murmel.chance.trees import Branch, Tree, path_chance, paths
from murmel.draw.charts.drawing import KEPT, Drawing, Frame, Scale
from murmel.draw.palette import EXACT, GREY, INK, LIT, PAPER
from murmel.draw.tables.chances import fraction_text
from murmel.draw.words import edition_note
from murmel.game.edition import EditionLike
from murmel.game.switches import check_switch
from murmel.text import MurmelError, _, language, ngettext, number, whole_number

LETTER = 0.115  # inches, as is every length here
LIMB = 1.0


def tree_diagram(
    first: EventLike | Mapping[Any, Any],
    second: EventLike | None = None,
    edition: EditionLike = None,
    *,
    tries: int | None = None,
    stop: bool = True,
    out_of: int | None = None,
    title: str | None = None,
) -> Figure:
    """A tree of chances as a matplotlib Figure, with at most 6 levels and 32 paths.

    first: an event, such as "claw". Or branches of your own: each label maps to a chance, or to a
        chance and the branches that follow. The chances at each fork must add up to 1.
    second: another event on the same throw.
    edition: an `Edition` or the path of its file. None is that of the events.
    tries: in place of `second`, the number of throws at the first event.
    stop: False goes on with the tries after a success.
    out_of: ends each path with how many of so many cases take it, in place of its chance.
    title: in place of ours.

    >>> import murmel
    >>> murmel.tree_diagram("claw", "doublet")
    One throw
    >>> murmel.tree_diagram("wand", tries=3)
    At most 3 throws, stopping at: wand
    >>> ill = (0.01, {"positive": 0.9, "negative": 0.1})
    >>> murmel.tree_diagram({"ill": ill, "well": 0.99}, out_of=1000, title="A medical test")
    A medical test
    """
    return tree_chart(first, second, edition, tries, stop, out_of, title).figure()


def tree_chart(
    first: EventLike | Mapping[Any, Any],
    second: EventLike | None = None,
    edition: EditionLike = None,
    tries: int | None = None,
    stop: bool = True,
    out_of: int | None = None,
    title: str | None = None,
    with_note: bool = True,
) -> Drawing:
    title = "" if title is None else str(title)
    if out_of is not None:
        out_of = whole_number(out_of, 1, 10**9, "out_of")
    if isinstance(first, Mapping) + (second is not None) + (tries is not None) > 1:
        raise MurmelError(
            _("Give two events, or one event with tries=, or branches of your own alone.")
        )
    if isinstance(first, Mapping):
        return _draw(trees.own_tree(first), title, "", out_of, language())
    edition = shared_edition(edition, first, second)
    one, note = as_event(first, edition), edition_note(edition) if with_note else ""
    if tries is None:
        tree = trees.events_tree(one, None if second is None else as_event(second, edition))
        return _draw(tree, title or _("One throw"), note, out_of, language())
    tries = whole_number(tries, 1, trees.MOST_LEVELS, "tries")
    tree = trees.tries_tree(one, tries, check_switch(stop, "stop"))
    heading = ngettext("{n} throw", "{n} throws", tries)
    if stop:
        heading = _("At most {throws}, stopping at: {event}", throws=heading, event=one.name)
    return _draw(tree, title or heading, note, out_of, language())


@lru_cache(KEPT)  # a tree is all marks, and a whole class begins with the same one
def _draw(tree: Tree, title: str, note: str, out_of: int | None, _speaking: str) -> Drawing:
    ways = list(paths(tree))
    if len(ways) > trees.MOST_PATHS:
        raise trees.too_large()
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
        top += len(list(paths((branch,))))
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
    chance = path_chance(way)
    if out_of is not None:
        count = chance * out_of
        shown = number(count) if count.denominator == 1 else f"≈ {number(count, 1)}"
        return _("{count} of {total}", count=shown, total=number(out_of))
    product = _chance(chance, any(branch.as_decimal for branch in way))
    if not 1 < len(way) <= 3:
        return product
    factors = " × ".join(_chance(branch.chance, branch.as_decimal) for branch in way)
    return f"{factors} {product}" if product[0] in "≈<>" else f"{factors} = {product}"
