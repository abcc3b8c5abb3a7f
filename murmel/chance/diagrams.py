"""Trees, two-way tables and Venn diagrams. All three show the paths of one experiment."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, wraps
from importlib.util import find_spec
from itertools import product
from string import ascii_lowercase
from typing import Any, ParamSpec

from murmel.chance.paths import Labels, Paths, check_tree, paths_of, paths_of_tries
from murmel.draw.tables.chances import (
    DECIMALS,
    LONGEST_DENOMINATOR,
    TwoWayTable,
    count_text,
    equally_likely,
    fraction_text,
)
from murmel.draw.tree import Branch, Tree, draw_tree
from murmel.draw.venn import draw_venn
from murmel.draw.words import shared
from murmel.game.edition import EditionLike
from murmel.game.switches import check_switch
from murmel.text import MurmelError, _, as_text, brief, listing, number, whole_number

MOST_LINES = 13  # rows or columns of a table: the ranks of a pack of cards
MOST_PRODUCTS = 9  # in a tree with more paths, only their results are written
END, TOTAL = "end", "total"  # in the place of a blank

P = ParamSpec("P")
#: The diagrams by name, each as a `Sketch`: a lesson shows them without matplotlib.
SKETCHES: dict[str, Callable[..., Any]] = {}


def _as_figure(sketch: Callable[P, Any]) -> Callable[P, Any]:
    SKETCHES[sketch.__name__] = sketch

    @wraps(sketch)
    def figure(*arguments: P.args, **named: P.kwargs) -> Any:
        drawn = sketch(*arguments, **named)
        return drawn.figure() if find_spec("matplotlib") else drawn  # a browser may lack it

    return figure


@_as_figure
def tree_diagram(
    first: Any,
    second: Any = None,
    edition: EditionLike = None,
    *,
    tries: int | None = None,
    stop: bool = True,
    out_of: int | None = None,
    title: str | None = None,
    backwards: bool = False,
    mark: Any = None,
    blanks: Any = None,
    ends: bool | None = None,
    stages: Sequence[str] | None = None,
) -> Any:
    """A tree of chances as a matplotlib Figure, with at most 6 levels and 36 paths.

    first: an experiment in stages; or an event on a throw, such as "claw"; or branches of your
        own, where each label maps to a chance, or to a chance and the branches that follow.
    second: another event on the same throw. After a distribution: a dict of named events, each of
        which becomes a level.
    edition: an `Edition` or the path of its file. None is that of the events.
    tries: in place of `second`, the number of throws at the first event.
    stop: False goes on with the tries after a success.
    out_of: ends each path with how many of so many cases take it, in place of its chance.
    title: in place of ours.
    backwards: True begins with the last stage.
    mark: an event, whose paths stand out and are added up. One label marks every path with it.
    blanks: the numbers to replace by letters, as a list, a dict by letter, or True for all. Name a
        branch by the path up to it in the picture, and a product as in ("red", "blue", "end").
    ends: whether the products are shown. By default they are not if a branch is blank.
    stages: a name for each level, in the order drawn.

    >>> import murmel
    >>> murmel.tree_diagram("wand", tries=3)
    At most 3 throws, stopping at: wand
    >>> bag = murmel.urn({"red": 4, "blue": 6}, draws=2, replace=False)
    >>> murmel.tree_diagram(bag, mark="red", blanks=["blue", ("red", "red")], title="Two draws")
    Two draws
    >>> ill = (0.01, {"positive": 0.9, "negative": 0.1})
    >>> murmel.tree_diagram({"ill": ill, "well": 0.99}, out_of=1000, title="A medical test")
    A medical test
    """
    if tries is None:
        paths = paths_of(first, _given(second), edition, stages, mark)
    elif second is None and not isinstance(first, Mapping):
        paths = paths_of_tries(first, tries, check_switch(stop, "stop"), edition, stages, mark)
    else:
        raise MurmelError(
            _("Give two events, or one event with tries=. For a distribution, use its repeat().")
        )
    if check_switch(backwards, "backwards"):
        paths = paths.backwards()
    paths = paths.possible()
    check_tree(len(paths.chances), paths.levels)
    cases = None if out_of is None else whole_number(out_of, 1, 10**9, "out_of")
    branches = list(dict.fromkeys(way for path in paths.chances for way in _ways_to(path)))
    letters = _letters(blanks, [*branches, *((*path, END) for path in paths.chances)], paths)
    has_ends = not letters.keys() & set(branches) if ends is None else check_switch(ends, "ends")

    @cache
    def on_branch(way: Labels) -> str:
        chance = paths.chance(way) / paths.chance(way[:-1])
        return letters.get(way) or fraction_text(chance, paths.written_over(way[:-1]))

    def at_end(chance: Fraction, *summed: Labels) -> str:
        if cases:
            return _("{count} of {total}", count=count_text(chance * cases), total=number(cases))
        forks = {paths.written_over(way[:-1]) for path in summed for way in _ways_to(path)}
        return fraction_text(chance, DECIMALS if forks == {DECIMALS} else 1)

    def ending(path: Labels) -> str:
        if (*path, END) in letters or not has_ends:
            return letters.get((*path, END), "")
        factors, result = list(map(on_branch, _ways_to(path))), at_end(paths.chances[path], path)
        has_room = 1 < len(path) <= 3 and len(paths.chances) <= MOST_PRODUCTS
        if cases or not has_room or any(factor[0] in "≈<>" for factor in factors):
            return result
        times = _("×")  # German schools write a dot
        return f" {times} ".join(factors) + ("\n" if result[0] in "≈<>" else "\n= ") + result

    def fork(way: Labels) -> Tree:
        return tuple(
            Branch(
                each[-1],
                on_branch(each),
                fork(each),
                ending(each) if each in paths.chances else "",
                any(path[: len(each)] == each for path in paths.marked),
            )
            for each in branches
            if each[:-1] == way
        )

    together = ""
    if paths.marked and has_ends and not any((*path, END) in letters for path in paths.marked):
        chance = at_end(sum(map(paths.chance, paths.marked), Fraction(0)), *paths.marked)
        together = _("Marked paths together: {chance}", chance=chance)
    heads = paths.stages if stages is not None or backwards else ()
    heading = paths.title if title is None else as_text(title)
    blank = frozenset(letters.values())
    return shared(draw_tree, fork(()), heading, heads, together, blank, paths.note)


def two_way_table(
    rows: Any,
    columns: Any = None,
    edition: EditionLike = None,
    *,
    fractions: bool = False,
    out_of: int | None = None,
    blanks: Any = None,
    stages: Sequence[str] | None = None,
) -> TwoWayTable:
    """How often two things come together, with the totals: up to 13 rows and 13 columns.

    rows, columns: two events on a throw, such as "claw" and 3. Or an experiment in two stages,
        alone. Or any distribution, and a dict of two named events.
    edition: an `Edition` or the path of its file. None is that of the events.
    fractions: True shows chances in place of counts.
    out_of: the number of cases to expect the counts in. By default it is one that makes every
        count whole, or 1,000 if that passes 10,000.
    blanks: the numbers to replace by letters, as a list, a dict by letter, or True for all. Name
        each by its row and column, as in ("red", "blue") or ("red", "total").
    stages: a name for each of the two stages.

    The result has `counts`, `chances` and `out_of`.

    >>> import murmel
    >>> murmel.two_way_table("claw", "doublet")
    Of the 16 equally likely throws
              doublet  not doublet  Total
    claw            2            2      4
    not claw        1           11     12
    Total           3           13     16
    >>> bag = murmel.urn({"red": 4, "blue": 6}, draws=2, replace=False)
    >>> murmel.two_way_table(bag, blanks=[("red", "blue")])
    Out of 90
                 Second: red  Second: blue  Total
    First: red            12             a     36
    First: blue           24            30     54
    Total                 36            54     90
    """
    paths = paths_of(rows, _given(columns), edition, stages)
    sides = paths.sides()
    if len(sides) != 2 or max(map(len, sides)) > MOST_LINES:
        raise MurmelError(
            _(
                "A two-way table needs two stages with at most {n} outcomes each, or two events, "
                "as in {example}.",
                n=MOST_LINES,
                example='two_way_table(die, {"even": {2, 4, 6}, "high": {5, 6}})',
            )
        )
    cases, places = _cases(paths, out_of), list(product(*((*side, TOTAL) for side in sides)))
    letters = _letters(blanks, places, paths)
    if fractions := check_switch(fractions, "fractions"):
        caption = _("Chances on one throw") if paths.edition else _("Chances")
    elif (TOTAL, TOTAL) in letters:
        caption = ""
    elif not paths.edition:
        caption = _("Out of {n}", n=number(cases))
    elif equally_likely(paths.edition) and cases == len(paths.edition.throws):
        caption = _("Of the {n} equally likely throws", n=number(cases))
    else:
        caption = _("Expected in {n} throws", n=number(cases))
    left, top = (tuple(paths.named(n, label) for label in sides[n]) for n in range(2))
    chances = tuple(tuple(paths.chance((a, b)) for b in sides[1]) for a in sides[0])
    blank = tuple(letters.get(place, "") for place in places)
    return TwoWayTable(
        left, top, chances, cases, fractions, caption, paths.note, blank, paths.in_decimals
    )


@_as_figure
def venn_diagram(
    first: Any,
    second: Any = None,
    third: Any = None,
    *,
    edition: EditionLike = None,
    fractions: bool = False,
    out_of: int | None = None,
    title: str | None = None,
    blanks: Any = None,
    stages: Sequence[str] | None = None,
) -> Any:
    """One to three events as circles, with a number in each region, as a matplotlib Figure.

    first, second, third: events on a throw, such as "claw" and "doublet". Or any distribution, and
        a dict of named events. Or an experiment alone, if each of its stages has two outcomes: a
        circle then stands for the first of them.
    edition, fractions, out_of, stages: as for `two_way_table`.
    title: in place of ours.
    blanks: the numbers to replace by letters, as a list, a dict by letter, or True for all. Name
        a region as in ("even", "not high"), and the number of all cases "total".

    >>> import murmel
    >>> die = murmel.Distribution({1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 6: 1})
    >>> murmel.venn_diagram(die, {"even": {2, 4, 6}, "high": lambda x: x > 4}, title="One die")
    One die
    """
    paths = paths_of(first, _given(second, third), edition, stages)
    sides = paths.sides()
    if not 1 <= len(sides) <= 3 or any(len(side) != 2 for side in sides):
        raise MurmelError(
            _(
                "A Venn diagram needs one to three events, as in {example}.",
                example='venn_diagram(die, {"even": {2, 4, 6}, "high": {5, 6}})',
            )
        )
    cases, regions = _cases(paths, out_of), list(product(*sides))
    letters = _letters(blanks, [*regions, (TOTAL,)], paths)
    fractions = check_switch(fractions, "fractions")

    def written(place: Labels, chance: Fraction) -> str:
        exact = fraction_text(chance, DECIMALS if paths.in_decimals else cases)
        return letters.get(place) or (exact if fractions else count_text(chance * cases))

    return draw_venn(
        [[paths.named(n, label) for label in side] for n, side in enumerate(sides)],
        tuple(written(region, paths.chance(region)) for region in regions),
        written((TOTAL,), Fraction(1)),
        paths.title if title is None else as_text(title),
        frozenset(letters.values()),
        paths.note,
    )


def _given(*events: Any) -> list[Any]:
    return [event for event in events if event is not None]


def _ways_to(path: Labels) -> Iterable[Labels]:
    return (path[:n] for n in range(1, len(path) + 1))


def _cases(paths: Paths, out_of: int | None) -> int:
    most = LONGEST_DENOMINATOR if paths.edition or paths.forks or paths.in_decimals else 10**9
    usual = paths.out_of if paths.out_of <= most else 1000
    first = paths.forks.get((), 0)  # a class, say, which the next stage splits up
    if first > 1 and all((chance * first).denominator == 1 for chance in paths.chances.values()):
        usual = first
    return usual if out_of is None else whole_number(out_of, 1, 10**9, "out_of")


def _letters(blanks: Any, places: Sequence[Labels], paths: Paths) -> dict[Labels, str]:
    """The letter at each place that is blank."""
    if blanks is None or isinstance(blanks, bool):
        blanks = list(places) if blanks else []
    if not isinstance(blanks, Mapping):
        listed = blanks if isinstance(blanks, list) else [blanks]
        blanks = {ascii_lowercase[n % 26] + str(n // 26 or ""): x for n, x in enumerate(listed)}
    letters = {}
    for letter, given in blanks.items():
        if (place := paths.labels(given)) not in places or place in letters:
            some = dict.fromkeys([places[0], places[len(places) // 3], places[-1]])
            raise MurmelError(
                _(
                    "blanks: {given} is no place here, or is given twice. Use one such as "
                    "{examples}.",
                    given=brief(given),
                    examples=listing((brief(x if x[1:] else x[0]) for x in some), "or"),
                )
            )
        letters[place] = as_text(letter).strip()[:12] or "?"
    return letters
