"""Is this stick fair?"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING

from murmel.chance.fit.deviations import chance_of_deviation, deviation_of, suspicious_from, thrown
from murmel.chance.fit.goodness import LEVEL, Fit, false_alarm_chance, goodness_of_fit
from murmel.course.questions import Plan, amount, chance, choice, count, open_question, prediction
from murmel.game.edition import DEFAULT_EDITION
from murmel.printing.nets import FLATTENED

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PIPS = [face.pips for face in DEFAULT_EDITION.stick_a]
FACES = len(PIPS)
THROWS, MANY, PAIRS = 100, 4_000, 15  # a pair's throws, a patient pair's, and the pairs of a class
DUE = THROWS // FACES
ALARM = Fraction(str(LEVEL))

# Invented chances: nobody has measured the printed sticks.
FAIR = [Fraction(1, FACES)] * FACES
FLAT = [Fraction(n, 100) for n in (35, 15, 35, 15)]
SLIGHT = [Fraction(n, 100) for n in (28, 24, 24, 24)]
SIMULATED = {"X": (FLAT, 5), "Y": (FAIR, 2), "Z": (SLIGHT, 3)}  # each with its seed

# Published counts.
FOUR_SIDED = [27, 25, 28, 20]  # github.com/weatherspud/are-dice-fair
WOLF = [3246, 3449, 2897, 2841, 3635, 3932]  # Rudolf Wolf's white die
LABBY = [53222, 52118, 52465, 52338, 52244, 53285]  # Zacariah Labby, 2009

# The exercises' givens.
ASKED, USUAL = [31, 18, 27, 24], 14
LOPSIDED = [int(THROWS * share) for share in FLAT]
POOLED = [first + second for first, second in zip(LOPSIDED, LOPSIDED[::-1], strict=True)]
HITS, TRIES, COINS = 76, 200, 60


def simulated(name: str) -> list[int]:
    chances, seed = SIMULATED[name]
    return thrown(chances, THROWS, 1, seed)[0]


def distances(counts: Sequence[int]) -> list[int]:
    return [abs(n - DUE) for n in counts]


@cache
def limit(throws: int = THROWS) -> int:
    return suspicious_from(FACES, throws)


def accused(chances: Sequence[Fraction], throws: int = THROWS) -> float:
    """The exact chance that the test calls such a stick suspicious."""
    return chance_of_deviation(chances, throws, limit(throws))


def class_alarm() -> float:
    return 1 - (1 - accused(FAIR)) ** PAIRS


def fit_of(counts: Sequence[int]) -> Fit:
    return goodness_of_fit(
        dict(enumerate(counts)), dict.fromkeys(range(len(counts)), 1 / len(counts))
    )


def critical() -> float:
    from scipy.special import chdtri

    return float(chdtri(FACES - 1, LEVEL))


def picture() -> "Figure":
    from murmel.draw.charts.deviations import two_sticks_picture

    return two_sticks_picture(max(FLATTENED), min(FLATTENED))


SQUARES = [off**2 for off in distances(LOPSIDED)]

PLAN = Plan(
    age=12,
    picture=picture,
    facts={
        "pips": PIPS,
        "faces": FACES,
        "fair": FAIR,
        "flat": FLAT,
        "slight": SLIGHT,
        "wide": max(FLATTENED),
        "narrow": min(FLATTENED),
        "throws": THROWS,
        "many": MANY,
        "pairs": PAIRS,
        "due": DUE,
        "level": ALARM,
        "sim": lambda: {name: simulated(name) for name in SIMULATED},
        "sim_deviation": lambda: {name: deviation_of(simulated(name)) for name in SIMULATED},
        "die": FOUR_SIDED,
        "die_off": distances(FOUR_SIDED),
        "die_deviation": deviation_of(FOUR_SIDED),
        "die_fit": lambda: fit_of(FOUR_SIDED),
        "wolf": WOLF,
        "wolf_fit": lambda: fit_of(WOLF),
        "labby": LABBY,
        "labby_fit": lambda: fit_of(LABBY),
        "labby_six": LABBY[5] / sum(LABBY),
        "sixth": Fraction(1, len(LABBY)),
        "perfect": lambda: 1 - chance_of_deviation(FAIR, THROWS, 1),
        "deviations": range(2 * THROWS),
        "reach": lambda: [
            chance_of_deviation(FAIR, THROWS, deviation) for deviation in range(2 * THROWS)
        ],
        "limit": limit,
        "alarm": lambda: accused(FAIR),
        "class_alarm": class_alarm,
        "caught_flat": lambda: accused(FLAT),
        "caught_slight": lambda: accused(SLIGHT),
        "caught_at_last": lambda: accused(SLIGHT, MANY),
        "asked": ASKED,
        "asked_off": distances(ASKED),
        "usual": USUAL,
        "usual_reach": lambda: chance_of_deviation(FAIR, THROWS, USUAL),
        "hits": HITS,
        "tries": TRIES,
        "lopsided": LOPSIDED,
        "lopsided_deviation": deviation_of(LOPSIDED),
        "lopsided_fit": lambda: fit_of(LOPSIDED),
        "square": SQUARES[0],
        "pooled": POOLED[0],
        "pooled_throws": sum(POOLED),
        "coins": COINS,
        "critical": critical,
        "spared": 1 - LEVEL,
    },
    questions={
        "shape": prediction(choice("wide")),
        "alarms": prediction(count(lambda: round(100 * class_alarm()))),
        "caught": prediction(count(lambda: round(100 * accused(SLIGHT)))),
        "deviation": count(
            int(deviation_of(ASKED)),
            signed=sum(n - DUE for n in ASKED),
            spread=max(ASKED) - min(ASKED),
            largest=max(distances(ASKED)),
            one_side=sum(n - DUE for n in ASKED if n > DUE),
        ),
        "verdict": choice("unknown"),
        "estimate": chance(
            Fraction(HITS, TRIES),
            quarter=FAIR[0],
            per_cent=Fraction(HITS, 100),
            odds=Fraction(HITS, TRIES - HITS),
        ),
        "pool": count(
            int(deviation_of(POOLED)),
            added=2 * int(deviation_of(LOPSIDED)),
            same=int(deviation_of(LOPSIDED)),
            old_share=sum(distances(POOLED)),
        ),
        "referees": count(
            int(COINS * ALARM),
            none=0,
            per_cent=int(100 * ALARM),
            spared=int(COINS * (1 - ALARM)),
        ),
        "twice": chance(ALARM**2, tolerance=0.0001, added=2 * ALARM, same=ALARM, halved=ALARM / 2),
        "exit": open_question(),
        "chi": amount(
            Fraction(sum(SQUARES), DUE),
            undivided=sum(SQUARES),
            by_seen=sum(map(Fraction, SQUARES, LOPSIDED)),
            by_throws=Fraction(sum(SQUARES), THROWS),
            unsquared=Fraction(sum(distances(LOPSIDED)), DUE),
        ),
        "any": chance(
            false_alarm_chance(PAIRS),
            added=PAIRS * ALARM,
            none=1 - false_alarm_chance(PAIRS),
            one_stick=ALARM,
        ),
    },
)
