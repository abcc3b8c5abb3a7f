"""The harvest's probability, followed throw by throw over all positions at once (H1 to H4).

This is a copy of those rules: see docs/architecture.md.

Stacks do not matter, so a position is the tree, the turn and each marmot's place: 16 million for
four marmots on the usual board. But a throw changes only the tree and the thrower's place. So the
positions are a table, with a row for each (tree, thrower's place) and a column for each way to
place the others, and a throw is one small sparse matrix times that table. If all marmots see the
same meadow from their burrows, one table does; otherwise each turn has its own.

Trees that hold next to no probability are followed no further and stay in the tail, which
therefore ends below 2e-15 and not at 0.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, product, repeat, starmap
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from scipy.sparse import coo_array

from murmel.chance.lengths import Length, Step
from murmel.chance.one_throw import TurnChances, turn_chances
from murmel.game.board import Board, board_of
from murmel.game.edition import DEFAULT_EDITION, EditionLike
from murmel.game.names import COLOURS, Colour
from murmel.game.setup import make_setup
from murmel.text import MurmelError, _

NEGLIGIBLE = 1e-16  # less than a float can add to 1
MOST_WORK = 15 * 10**8  # positions, summed over the throws
THROW_WORK = 100_000  # what a throw costs, however few positions are left


Trees = list[tuple[int, ...]]  # the apples left of each colour, from the full tree to the bare one


class View(NamedTuple):
    """The meadow as one marmot sees it: squares and colours are numbered from its own burrow."""

    flowers: tuple[int, ...]
    ends: tuple[tuple[tuple[int, ...], ...], ...]  # by place and kind of throw: where it may go
    next_colours: tuple[int, ...]  # the colours, in the order in which the next marmot sees them


def harvest_length(
    marmots: Iterable[str] = COLOURS, edition: EditionLike = None, **readings: object
) -> Length:
    """The number of throws until the tree is bare, when every choice is made at random.

    marmots, edition, readings: as for `new_game`.

    The result is like that of `lap_length`, in floats. It refuses an edition whose harvest may
    never end, or is so much work that `simulate` is the better tool: sticks that seldom show pips,
    or four marmots on a large meadow that looks different from each burrow.

    >>> import murmel
    >>> round(murmel.harvest_length(["red", "green"]).mean(), 3)
    19.616
    """
    setup = make_setup(marmots=marmots, edition=edition, **readings)  # type: ignore[arg-type]
    if setup.variant != "classic":
        raise MurmelError(_("variant: only the classic game has a harvest. Use 'classic'."))
    # The lap plays no part in the harvest. With one lap for all, a known answer is found again.
    board = board_of(setup.edition.paths, setup.edition.flowers, DEFAULT_EDITION.lap)
    chances = harvest_chances(board, setup.edition.apples, setup.marmots, turn_chances(setup))
    return _HarvestLength(chances)


class _HarvestLength(Length):
    def __init__(self, by_throw: tuple[tuple[float, float], ...]) -> None:
        self._about, self._by_throw = _("Throws in the harvest"), by_throw
        self._mean = math.fsum(tail for _chance, tail in by_throw)

    def variance(self) -> float:
        """The average squared distance from the mean."""
        return math.fsum((n - self._mean) ** 2 * p for n, (p, _tail) in enumerate(self._by_throw))

    def _steps(self) -> Iterator[Step]:
        return starmap(Step, chain(self._by_throw, repeat((0.0, self._by_throw[-1][1]))))

    def _longest(self) -> int | None:
        return next((n for n, (_chance, tail) in enumerate(self._by_throw) if not tail), None)


@lru_cache(maxsize=64)
def harvest_chances(
    board: Board, apples: int, marmots: tuple[Colour, ...], throws: TurnChances
) -> tuple[tuple[float, float], ...]:
    """For n = 0, 1, 2...: the chance of exactly n throws and of more, until that is negligible."""
    if not any(passing for _pips, _again, passing in throws):
        marmots = marmots[:1]  # nothing but doublets: the first marmot throws for ever
    _check_that_it_ends(board, marmots, throws)
    following = (*marmots[1:], marmots[0])
    views = [_view(board, *pair, throws) for pair in zip(marmots, following, strict=True)]
    if len(set(views)) == 1:
        views = views[:1]  # all see the same, so it does not matter whose turn it is
    trees: Trees = sorted(product(range(apples + 1), repeat=4), key=sum, reverse=True)
    # By the number of apples taken: the first such tree.
    levels = [n for n, tree in enumerate(trees) if n == 0 or sum(tree) < sum(trees[n - 1])]
    places = len(board.flowers) + 1  # the squares, then the burrow
    others = places ** (len(marmots) - 1)
    # Each position stays in play for some 30 throws with pips, so most refusals come at once.
    moving = sum(again + passing for pips, again, passing in throws if pips)
    if 30 * (len(views) * len(trees) * places * others + 3 * THROW_WORK) > MOST_WORK * moving:
        raise _too_long()
    matrices = [_matrices(view, trees, throws) for view in views]

    tables = [np.zeros((places, others)) for _view in views]  # by turn
    tables[0][-1, -1] = 1
    by_throw = [(0.0, 1.0)]
    lowest, dropped, work = 0, 0.0, 0
    while lowest < len(levels) - 1:
        first = levels[lowest] * places
        last = places * [*levels, len(trees)][min(len(by_throw) + 1, len(levels))]
        _throw(tables, matrices, first, last, places)
        by_row: Any = sum(table.sum(axis=1) for table in tables)
        bare = levels[-1] * places - first
        by_throw.append((float(by_row[bare:].sum()), float(by_row[:bare].sum() + dropped)))
        # Trees with many apples soon hold next to nothing. That goes to the tail for good.
        cut = 0
        while lowest < len(levels) - 1:
            more = levels[lowest + 1] * places - first
            if by_row[cut:more].sum() >= NEGLIGIBLE:
                break
            lowest, cut = lowest + 1, more
        dropped += by_row[:cut].sum()
        tables = [table[cut:bare] for table in tables]
        work += THROW_WORK + sum(table.size for table in tables)
        if work > MOST_WORK:
            raise _too_long()
    return tuple(by_throw)


def _throw(tables: list[Any], matrices: list[Any], first: int, last: int, places: int) -> None:
    """Replace the tables, which start at row `first`, by those one throw later."""
    window = slice(first, last), slice(first, first + len(tables[0]))
    handed_on = None
    for turn, (again, passing) in enumerate(matrices):
        before = tables[turn]
        tables[turn] = again[window] @ before
        if handed_on is not None:
            _hand_over(handed_on, tables[turn], places)
        handed_on = passing[window] @ before
    _hand_over(handed_on, tables[0], places)


def _hand_over(passed: Any, table: Any, places: int) -> None:
    """Add to the next marmot's table, where the thrower stands at the back of the queue."""
    others = table.shape[1]
    queued = table.reshape(-1, others, places)
    queued += passed.reshape(-1, places, others).transpose(0, 2, 1)


def _view(board: Board, marmot: Colour, following: Colour, throws: TurnChances) -> View:
    def from_door(colour: Colour) -> list[int]:
        door = board.exits[colour.seat][0]
        return [*range(door, len(board.flowers)), *range(door)]

    def colours(colour: Colour) -> list[Colour]:
        return list(dict.fromkeys(board.flowers[square] for square in from_door(colour)))

    squares, own = from_door(marmot), colours(marmot)
    ends = tuple(
        tuple(
            tuple(sorted(map(squares.index, board.walks(marmot, start, pips)))) if pips else ()
            for pips, _again, _passing in throws
        )
        for start in (*squares, None)
    )
    flowers = tuple(own.index(board.flowers[square]) for square in squares)
    return View(flowers, ends, tuple(map(own.index, colours(following))))


def _matrices(view: View, trees: Trees, throws: TurnChances) -> tuple[Any, Any]:
    """One throw as matrices [to, from]: when the thrower goes on, and when the turn passes."""
    numbers, places = np.arange(len(trees)), len(view.ends)
    number_of = {tree: n for n, tree in enumerate(trees)}
    hanging = np.array(trees).T[list(view.flowers)] > 0  # by square and tree
    picked = [  # by square: the tree after arriving there
        np.array([number_of.get((*t[:c], t[c] - 1, *t[c + 1 :]), number_of[t]) for t in trees])
        for c in view.flowers
    ]
    seen_next = np.array([number_of[tuple(t[c] for c in view.next_colours)] for t in trees])

    def matrix(chances: list[float], renumber: Any) -> Any:
        parts = []
        for place, ends_by_throw in enumerate(view.ends):
            for ends, chance in zip(ends_by_throw, chances, strict=True):
                source = numbers * places + place
                if not ends:
                    parts.append((np.full(len(trees), chance), renumber * places + place, source))
                    continue
                fruitful = hanging[list(ends)]
                allowed = fruitful | ~fruitful.any(axis=0)  # H2
                for end, share in zip(ends, allowed / allowed.sum(axis=0), strict=True):
                    parts.append((chance * share, renumber[picked[end]] * places + end, source))
        values, *cells = map(np.concatenate, zip(*parts, strict=True))
        found = coo_array((values, cells), shape=(len(trees) * places,) * 2).tocsr()
        found.eliminate_zeros()
        return found

    return (
        matrix([float(again) for _pips, again, _passing in throws], numbers),
        matrix([float(passing) for _pips, _again, passing in throws], seen_next),
    )


def _check_that_it_ends(board: Board, marmots: tuple[Colour, ...], throws: TurnChances) -> None:
    """Some sticks keep a marmot on a few squares, where a colour may be missing."""
    reaches = []
    for marmot in marmots:
        steps = nx.DiGraph(
            (marmot if start is None else start, end)
            for start in (None, *range(len(board.flowers)))
            for pips, _again, _passing in throws
            if pips
            for end in board.walks(marmot, start, pips)
        )
        rounds = (nx.descendants(steps, square) | {square} for square in steps[marmot])
        reaches.append({frozenset(board.flowers[square] for square in r) for r in rounds})
    if any(frozenset().union(*reach) != set(board.flowers) for reach in product(*reaches)):
        raise MurmelError(
            _(
                "With these sticks the harvest may never end: the marmots can be caught on "
                "squares where a colour is missing. Change the pips, the flowers or the paths."
            )
        )


def _too_long() -> MurmelError:
    return MurmelError(
        _(
            "With these sticks and this meadow, the harvest is too much to work out exactly. "
            "Use simulate, or fewer marmots."
        )
    )
