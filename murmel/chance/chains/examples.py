"""Two chains that are small enough to follow by hand."""

from fractions import Fraction

from murmel.chance.chains.chain import Chain
from murmel.game.edition import EditionLike, as_edition
from murmel.game.names import GREEN, RED


def whose_throw(edition: EditionLike = None) -> Chain:
    """Red and green take turns, and a doublet earns another throw (S6)."""
    again = sum(throw.chance for throw in as_edition(edition).throws if throw.is_doublet())
    return Chain(RED, {RED: {RED: again, GREEN: 1 - again}, GREEN: {GREEN: again, RED: 1 - again}})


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
