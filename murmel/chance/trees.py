"""Trees of chances: from events, from repeated tries, or from branches of your own."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure

from murmel.chance.exact import Exact, as_meant, is_number, plain
from murmel.chance.one_throw import EventLike, ThrowEvent, as_event, shared_edition
from murmel.draw.charts.drawing import Drawing
from murmel.draw.charts.tree import Branch, Tree, paths, tree_drawing
from murmel.draw.words import edition_note
from murmel.game.edition import EditionLike
from murmel.game.switches import check_switch
from murmel.text import MurmelError, _, as_text, brief, ngettext, whole_number

MOST_LEVELS = 6
MOST_PATHS = 32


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
    title = "" if title is None else as_text(title)
    if out_of is not None:
        out_of = whole_number(out_of, 1, 10**9, "out_of")
    if [isinstance(first, Mapping), second is not None, tries is not None].count(True) > 1:
        raise MurmelError(
            _("Give two events, or one event with tries=, or branches of your own alone.")
        )
    if isinstance(first, Mapping):
        return tree_drawing(_own_tree(first), title, out_of).figure()
    edition = shared_edition(edition, first, second)
    one = as_event(first, edition)
    if tries is None:
        other = None if second is None else as_event(second, edition)
        return events_chart(one, other, title, out_of).figure()
    tries, stop = whole_number(tries, 1, MOST_LEVELS, "tries"), check_switch(stop, "stop")
    _check_size(tries + 1 if stop else 2**tries)
    return tries_chart(one, tries, stop, title, out_of).figure()


def events_chart(
    first: ThrowEvent, second: ThrowEvent | None, title: str = "", out_of: int | None = None
) -> Drawing:
    """One throw: first or not, then second or not. Nothing follows what cannot happen."""

    def after(known: ThrowEvent) -> Tree:
        if second is None or not known.chance():
            return ()
        return tuple(Branch(side.name, side.given(known)) for side in (second, ~second))

    tree = tuple(Branch(side.name, side.chance(), after(side)) for side in (first, ~first))
    return tree_drawing(tree, title or _("One throw"), out_of, edition_note(first.edition))


def tries_chart(
    success: ThrowEvent, tries: int, stop: bool = True, title: str = "", out_of: int | None = None
) -> Drawing:
    """Several throws; with `stop`, none follows a success."""
    tree: Tree = ()
    for _try in range(tries):  # from the last to the first
        hit = Branch(success.name, success.chance(), () if stop else tree)
        tree = hit, Branch((~success).name, 1 - hit.chance, tree)
    heading = ngettext("{n} throw", "{n} throws", tries)
    if stop:
        heading = _("At most {throws}, stopping at: {event}", throws=heading, event=success.name)
    return tree_drawing(tree, title or heading, out_of, edition_note(success.edition))


def _own_tree(given: Mapping[Any, Any], way: Sequence[str] = ()) -> Tree:
    """From {label: chance} or {label: (chance, {the branches that follow})}."""
    _check_size(len(given), len(way) + 1)
    tree: Tree = ()
    for label, chance in given.items():
        here = [*way, as_text(label)]
        then: Tree = ()
        if isinstance(chance, tuple | list) and len(chance) == 2 and isinstance(chance[1], Mapping):
            chance, then = chance[0], _own_tree(chance[1], here)
        if not is_number(chance) or isinstance(chance, bool) or not 0 <= chance <= 1:
            raise MurmelError(
                _(
                    "{place}: {given} is not possible. Use a chance from 0 to 1, or a pair of a "
                    "chance and the branches that follow.",
                    place=" → ".join(here),
                    given=brief(chance),
                )
            )
        tree += (Branch(here[-1], as_meant(plain(chance)), then, isinstance(chance, float)),)
        _check_size(len(paths(tree)))
    total = Exact(sum(branch.chance for branch in tree))
    if abs(total - 1) > 1e-12:
        raise MurmelError(
            _(
                "{place}: the branches add up to {total}. Make them add up to 1.",
                place=" → ".join(way) or _("Start"),
                total=float(total) if any(branch.as_decimal for branch in tree) else total,
            )
        )
    return tree


def _check_size(ends: int, levels: int = 1) -> None:
    if ends > MOST_PATHS or levels > MOST_LEVELS:
        raise MurmelError(
            _(
                "This tree is too large to read. Use at most {levels} levels and {paths} paths.",
                levels=MOST_LEVELS,
                paths=MOST_PATHS,
            )
        )
