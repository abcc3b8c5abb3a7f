"""Ready-made chains: the walk on the meadow, a lap of the track, and two to follow by hand."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from murmel.chance.chains.chain import Chain, ChainLength
from murmel.chance.lengths import Length
from murmel.chance.one_throw import distribution
from murmel.game.edition import EditionLike, as_edition
from murmel.game.names import COLOURS, GREEN, RED
from murmel.text import N_, _, pick, whole_number

BURROW = "burrow"


def meadow_walk(
    edition: EditionLike = None, marmot: str = "red", start: int | None = None
) -> Chain:
    """The `Chain` of a marmot that walks its pips, to each destination with equal chance.

    edition: an `Edition`, the path of its file, or None for our reconstruction.
    marmot: its colour, which says where its burrow opens.
    start: a square of the meadow, or None for the burrow.

    The states are "burrow" and the squares. One step is one throw.
    Apples and symbols play no part.

    >>> import murmel
    >>> murmel.meadow_walk().stationary()[3]
    1/8
    """
    chosen, colour = as_edition(edition), pick(marmot, COLOURS, "marmot")
    pips_chances, squares = distribution("pips", chosen), range(len(chosen.flowers))

    def step(place: Any) -> dict[Any, Fraction]:
        chances: dict[Any, Fraction] = defaultdict(Fraction)
        square = None if place == BURROW else place
        for pips, chance in pips_chances.items():
            ends = list(chosen.board.walks(colour, square, pips)) if pips else [place]
            for end in ends:
                chances[end] += chance / len(ends)
        return {end: chances[end] for end in (BURROW, *squares) if end in chances}

    is_inside = start is None or (isinstance(start, str) and start == BURROW)
    first = BURROW if is_inside else whole_number(start, 0, squares[-1], "start")
    walk, nodes = Chain(first, step), chosen.board.graph.nodes
    walk._edition, walk._names = chosen, {BURROW: N_("Burrow")}
    walk._squares = {square: nodes["meadow", square] for square in squares}
    walk._squares |= {BURROW: nodes["burrow", colour]}
    return walk


def lap_chain(edition: EditionLike = None) -> Chain:
    """One marmot alone on the track (R2, R5). A state counts the squares run."""
    chosen = as_edition(edition)
    pips_chances = distribution("pips", chosen)

    def step(run: int) -> dict[int, Fraction]:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for pips, chance in pips_chances.items() if run < chosen.lap else ():
            if run + pips < chosen.lap:
                chances[run + pips] = chance
            else:
                chances[chosen.lap] += chance
        return chances

    lap, board = Chain(0, step), chosen.board
    places = [board.graph.nodes["track", square]["pos"] for square in board.routes[RED.seat]]
    x, y = places.pop()  # home is the start's square too, so it is drawn inside the track
    lap._squares = {run: {"pos": pos} for run, pos in enumerate([*places, (0.35 * x, 0.35 * y)])}
    lap._edition, lap._names = chosen, {chosen.lap: N_("Home")}
    return lap


def lap_length(edition: EditionLike = None) -> Length:
    """The number of throws that one marmot alone needs for a lap.

    edition: an `Edition`, the path of its file, or None for our reconstruction.

    The result answers what a `Distribution` does, from `chance` to `plot`, with the whole tail
    counted. Its `chances(n)` lists the chances of 0 to n throws.

    >>> import murmel
    >>> lap = murmel.lap_length()
    >>> lap
    Length: mean 8.47, median 8, mode 8
    >>> lap.chances(4), lap.more_than(4)
    ([0, 0, 0, 0, 1/65536], 65535/65536)
    """
    return ChainLength(lap_chain(edition), _("Throws for a lap"))


def whose_throw(edition: EditionLike = None) -> Chain:
    """Red and green take turns, and a doublet earns another throw (S6)."""
    chosen = as_edition(edition)
    again = sum(throw.chance for throw in chosen.throws if throw.is_doublet())
    turns = Chain(RED, {RED: {RED: again, GREEN: 1 - again}, GREEN: {GREEN: again, RED: 1 - again}})
    turns._edition = chosen
    return turns


def weather(sun: str, cloud: str, rain: str) -> Chain:
    """Made-up weather, day by day. The states get these names."""
    half, third, quarter = Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)
    return Chain(
        sun,
        {
            sun: {sun: 3 * quarter, cloud: quarter},
            cloud: {sun: third, cloud: third, rain: third},
            rain: {sun: quarter, cloud: quarter, rain: half},
        },
    )
