"""Is the wand due?"""

from fractions import Fraction
from functools import cache

from murmel.chance.distributions import Distribution
from murmel.chance.repeated_tries import longest_gap, successes
from murmel.course.questions import (
    Plan,
    chance,
    chance_of,
    choice,
    count,
    open_question,
    prediction,
)
from murmel.game.edition import DEFAULT_EDITION

WAND = chance_of(lambda throw: throw.wand)
FACES = len(DEFAULT_EDITION.stick_b)
MISSED = (1, 3, 0, 3, 1)  # the pips of stick B in the story
FEW, MANY = 40, 400  # a pair's throws, by hand and on screen
NEAR = (Fraction(20, 100), Fraction(30, 100))
LONG_GAP = 8
BAD_START, TOTALS = 20, (100, 1_000, 10_000)
ASKED_MISSES, SEEN = 7, 14
EARLY_WANDS, MORE = 2, 60
BIRTHS, MOSTLY = (10, 100), Fraction(70, 100)
CROWD = FACES**FACES
STILL_WAITING = [int(CROWD * (1 - WAND) ** throws) for throws in range(FACES + 1)]


@cache
def gaps() -> Distribution:
    return Distribution(longest_gap(FEW, WAND))


def between(throws: int, success: Fraction, low: Fraction, high: Fraction) -> float:
    """The chance that the frequency is from `low` to `high`, both included."""
    law = successes(throws, success)
    return float(sum(share for k, share in law.items() if low <= Fraction(k, throws) <= high))


def mostly_girls() -> list[float]:
    return [between(births, Fraction(1, 2), MOSTLY, Fraction(1)) for births in BIRTHS]


def after_a_bad_start(throws: int) -> dict[str, Fraction]:
    wands = (throws - BAD_START) * WAND
    return {"wands": wands, "behind": throws * WAND - wands, "share": wands / throws}


def picture() -> str:
    from murmel.draw.board.story_pictures import waiting_svg

    return waiting_svg("yellow", MISSED, 1)


PLAN = Plan(
    age=11,
    picture=picture,
    facts={
        "wand": WAND,
        "miss": 1 - WAND,
        "faces": FACES,
        "missed": len(MISSED),
        "few": FEW,
        "many": MANY,
        "usual": FEW * WAND,
        "spot_on": float(successes(FEW, WAND)[int(FEW * WAND)]),
        "near": NEAR,
        "near_few": lambda: between(FEW, WAND, *NEAR),
        "near_many": lambda: between(MANY, WAND, *NEAR),
        "long_gap": LONG_GAP,
        "long_gaps": lambda: float(sum(p for gap, p in gaps().items() if gap >= LONG_GAP)),
        "story_gaps": lambda: float(sum(p for gap, p in gaps().items() if gap >= len(MISSED))),
        "bad_start": BAD_START,
        "totals": (BAD_START, *TOTALS),
        "later": [after_a_bad_start(throws) for throws in (BAD_START, *TOTALS)],
        "asked_misses": ASKED_MISSES,
        "seen": SEEN,
        "early_wands": EARLY_WANDS,
        "more": MORE,
        "in_all": FEW + MORE,
        "births": BIRTHS,
        "mostly": MOSTLY,
        "girls": [MOSTLY * births for births in BIRTHS],
        "mostly_girls": mostly_girls,
        "waiting": STILL_WAITING,
    },
    questions={
        "due": prediction(choice("same")),
        "spot": prediction(count(round(100 * successes(FEW, WAND)[int(FEW * WAND)]))),
        "gap": prediction(count(lambda: gaps().median())),
        "next": chance(
            WAND, certain=Fraction(1), from_the_run=Fraction(1, ASKED_MISSES + 1), miss=1 - WAND
        ),
        "frequency": chance(
            Fraction(SEEN, FEW),
            the_chance=WAND,
            against_misses=Fraction(SEEN, FEW - SEEN),
            misses=Fraction(FEW - SEEN, FEW),
        ),
        "catch_up": count(
            int(MORE * WAND),
            owed=int((FEW + MORE) * WAND) - EARLY_WANDS,
            all_throws=int((FEW + MORE) * WAND),
            cold=MORE * EARLY_WANDS // FEW,
            with_early=int(MORE * WAND) + EARLY_WANDS,
        ),
        "babies": choice(lambda: "small" if mostly_girls()[0] > mostly_girls()[1] else "large"),
        "crowd": count(
            STILL_WAITING[-1],
            nobody=0,
            too_soon=STILL_WAITING[-2],
            lucky=CROWD - STILL_WAITING[-1],
        ),
        "exit": open_question(),
    },
)
