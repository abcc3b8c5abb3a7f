"""Can we design a better game?"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING

from murmel.course.questions import Plan, chance, choice, count, open_question, prediction
from murmel.game.edition import DEFAULT_EDITION, Edition
from murmel.game.names import COLOURS, HARVEST, MEADOW, RACE, TRADE, WAND
from murmel.game.record import Game
from murmel.game.setup import Setup
from murmel.game.state import new_game
from murmel.game.sticks import Face

if TYPE_CHECKING:
    from murmel.chance.simulation.design_trial import Estimate

TEST_GAMES, LONG_RUN, GLANCE = 20_000, 100_000, 100  # a pupil's test, the text, a guess's result
LAP, FACES = DEFAULT_EDITION.lap, len(DEFAULT_EDITION.stick_b)
QUICK, SHORTEST_LAP, SKILL, GENTLE = 60, 16, 0.45, 0.29  # the goals
CUTS = {"half": 1 / 2, "quarter": 1 / 4, "eighth": 1 / 8, "nothing": 0}
WEIGHT, HEAVY = 3, 12
CLOSE, CLOSE_MARGIN = 59.9, 0.3
FEW, WIDE, NARROW = 300, 2, Fraction(1, 2)


def with_pips(times: int = 1, plus: int = 0, lap: int = LAP) -> Edition:
    def changed(stick: Sequence[Face]) -> list[Face]:
        return [Face(times * face.pips + plus, face.symbols) for face in stick]

    a, b = changed(DEFAULT_EDITION.stick_a), changed(DEFAULT_EDITION.stick_b)
    return Edition(lap=lap, stick_a=a, stick_b=b)


def with_wand(weight: int) -> Edition:
    faces = DEFAULT_EDITION.stick_b
    return Edition(
        stick_b=[Face(f.pips, f.symbols, weight if WAND in f.symbols else 1) for f in faces]
    )


@cache
def designs() -> dict[str, Setup]:
    """The original, the two guesses, and one design that meets each goal."""
    games = {
        "original": new_game(),
        "short": new_game(edition=Edition(lap=LAP // 2)),
        "doubled": new_game(edition=with_pips(times=2)),
        "quick": new_game(edition=with_pips(plus=1, lap=SHORTEST_LAP), deposit="all"),
        "skill": new_game(edition=with_wand(HEAVY)),
        "gentle": new_game(edition=with_wand(0), clean_win=False),
    }
    return {name: game.setup for name, game in games.items()}


@cache
def measured(design: str) -> dict[str, "Estimate"]:
    from murmel.chance.simulation.design_trial import Trial

    trial = Trial(designs()[design], LONG_RUN, seed=1)
    for _played in trial.play():
        pass
    return trial.estimates()


def mean(design: str, part: str = "throws") -> float:
    return measured(design)[part].value


@cache
def glance(design: str) -> list[Game]:
    """The options are far apart, so a few games on the readable engine settle a guess at once."""
    arguments = designs()[design].arguments
    return [Game(seed=1, number=number, **arguments).play() for number in range(GLANCE)]


def lap_cut() -> str:
    old, new = (fmean(game.throws for game in glance(name)) for name in ("original", "short"))
    return min(CUTS, key=lambda option: abs(CUTS[option] - (1 - new / old)))


def harvest_change() -> str:
    old, new = (
        fmean(game.phase_throws[HARVEST] for game in glance(name))
        for name in ("original", "doubled")
    )
    return "longer" if new > old else "shorter" if new > 0.75 * old else "half"


def no_choice(edition: Edition) -> Fraction:
    """The chance of a move that ends on the same square both ways round the meadow."""
    same = (t.chance for t in edition.throws if t.pips and t.pips % MEADOW == -t.pips % MEADOW)
    return sum(same, Fraction(0))


def picture() -> str:
    from murmel.draw.board.story_pictures import unrolled_svg

    return unrolled_svg(DEFAULT_EDITION)


# The means that the exercise gives, to the nearest throw. A test holds them to `mean`.
ROUNDED = {"harvest": 20, "trade": 39, "race": 16}

PLAN = Plan(
    age=14,
    picture=picture,
    facts={
        "marmots": len(COLOURS),
        "rivals": len(COLOURS) - 1,
        "equal": Fraction(1, len(COLOURS)),
        "apples": sum(new_game().tree.values()),
        "each": new_game().tree[COLOURS[0]],
        "meadow": MEADOW,
        "faces": FACES,
        "lap": LAP,
        "half_lap": LAP // 2,
        "test_games": TEST_GAMES,
        "long_run": LONG_RUN,
        "whole": lambda: mean("original"),
        "harvest": lambda: mean("original", HARVEST),
        "trade": lambda: mean("original", TRADE),
        "race": lambda: mean("original", RACE),
        "greedy_in_ten": lambda: 10 * mean("original", "greedy"),
        "short": lambda: mean("short"),
        "short_race": lambda: mean("short", RACE),
        "slower": lambda: mean("doubled", HARVEST) - mean("original", HARVEST),
        "forced": no_choice(DEFAULT_EDITION),
        "forced_doubled": no_choice(with_pips(times=2)),
        "goal_quick": QUICK,
        "shortest_lap": SHORTEST_LAP,
        "goal_skill": SKILL,
        "goal_gentle": GENTLE,
        "quick_low": lambda: int(mean("quick")),
        "quick_high": lambda: int(mean("quick")) + 1,
        "skill": lambda: mean("skill", "greedy"),
        "gentle": lambda: mean("gentle", "greedy"),
        "gentle_length": lambda: mean("gentle"),
        "heavy": HEAVY,
        "weight": WEIGHT,
        "light_faces": FACES - 1,
        "weights": WEIGHT + FACES - 1,
        "close": CLOSE,
        "close_margin": CLOSE_MARGIN,
        "close_low": CLOSE - CLOSE_MARGIN,
        "close_high": CLOSE + CLOSE_MARGIN,
        "few": FEW,
        "wide": WIDE,
        "narrow": NARROW,
        "ratio": WIDE / NARROW,
        "ratio_squared": (WIDE / NARROW) ** 2,
    },
    questions={
        "track": prediction(choice(lap_cut)),
        "pips": prediction(choice(harvest_change)),
        "floor": count(
            ROUNDED[HARVEST] + ROUNDED[TRADE],
            saved=ROUNDED[RACE],
            halved=sum(ROUNDED.values()) - ROUNDED[RACE] // 2,
        ),
        "wand": chance(
            Fraction(WEIGHT, WEIGHT + FACES - 1),
            by_faces=Fraction(WEIGHT, FACES),
            unweighted=Fraction(1, FACES),
            twice=Fraction(WEIGHT, WEIGHT + FACES),
        ),
        "near": choice("open" if abs(CLOSE - QUICK) < CLOSE_MARGIN else "met"),
        "cake": choice("unknown"),
        "plan": open_question(),
        "evidence": open_question(),
        "defence": open_question(),
        "precise": count(int(FEW * (WIDE / NARROW) ** 2), no_square=int(FEW * WIDE / NARROW)),
        "exit": open_question(),
    },
)
