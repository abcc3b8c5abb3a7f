"""How long does it take?"""

from fractions import Fraction
from statistics import mean, median, mode
from typing import TYPE_CHECKING

from murmel.chance.waits import wand_wait
from murmel.course.lessons.long_runs import long_run
from murmel.course.questions import Plan, amount, chance, choice, count, open_question, prediction
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import RACE
from murmel.game.record import Game

if TYPE_CHECKING:
    from murmel.chance.simulation.phase_counts import Lengths

WAIT = wand_wait()
WAND, MEAN = WAIT.chance(1), int(WAIT.mean())
BY_HAND = 9  # odd, so that one wait is in the middle
CROWD = 64  # players who all wait for the wand
SIZES, SAMPLES = (25, 100, 400, 1600), 20
GAMES, FEW_GAMES = 200_000, 100
LISTED = [3, 1, 9, 4, 1, 2, 1]
DAYS, LATE = 10, 30  # one day of these, the bus is late by so many minutes
FINER = 4
PLAYED, SKIPPED, CLASS_MEAN = 40, 10, 15  # a class's games, those without a race, their mean race


def waits(how_many: int, seed: int | None = None) -> list[int]:
    """The throws up to and including the wand, so many times over."""
    import numpy as np

    return np.random.default_rng(seed).geometric(float(WAND), how_many).tolist()


def lengths(part: str = "throws") -> "Lengths":
    return long_run(GAMES).lengths[part]


def commonest_race() -> int:
    """Its lead is so large that a few games find it, and a pupil need not wait."""
    return mode(Game(seed=1, number=n).play().phase_throws[RACE] for n in range(FEW_GAMES))


def picture() -> str:
    from murmel.draw.board.picture import board_svg

    games = (Game(seed=1, variant="magic_apple").play(limit=n) for n in range(20, 100))
    state = next(g.state for g in games if g.state.last_throw and g.state.last_throw.wand)
    return board_svg(state.position, state.last_throw)


PLAN = Plan(
    age=13,
    picture=picture,
    facts={
        "faces": len(DEFAULT_EDITION.stick_b),
        "wand": WAND,
        "miss": 1 - WAND,
        "wait": WAIT,
        "nth": range(BY_HAND + 1),
        "by_hand": BY_HAND,
        "crowd": CROWD,
        "waiting": {n: CROWD * WAIT.more_than(n - 1) for n in (1, 2, 3, 4)},
        "lucky": {n: CROWD * WAIT.chance(n) for n in (1, 2, 3)},
        "done": {n: CROWD * WAIT.at_most(n) for n in (1, 2, 3)},
        "on_mean": WAIT.chance(MEAN),
        "under_mean": WAIT.at_most(MEAN - 1),
        "long": 10,
        "over_long": WAIT.more_than(10),
        "samples": SAMPLES,
        "step": SIZES[1] // SIZES[0],
        "games": GAMES,
        "race_mean": lambda: lengths(RACE).mean,
        "race_median": lambda: lengths(RACE).median,
        "no_race": lambda: lengths(RACE).shares[0],
        "race_on_mean": lambda: lengths(RACE).shares[round(lengths(RACE).mean)],
        "real_race": lambda: lengths(RACE).mean / (1 - lengths(RACE).shares[0]),
        "game_mean": lambda: lengths().mean,
        "game_median": lambda: lengths().median,
        "few_games": FEW_GAMES,
        "few_margin": lambda: lengths().mean_margin * (GAMES / FEW_GAMES) ** 0.5,
        "finer": FINER,
        "listed": LISTED,
        "in_order": sorted(LISTED),
        "days": DAYS,
        "on_time": DAYS - 1,
        "late": LATE,
        "played": PLAYED,
        "skipped": SKIPPED,
        "class_mean": CLASS_MEAN,
        "races": PLAYED - SKIPPED,
        "race_throws": PLAYED * CLASS_MEAN,
    },
    questions={
        "first": prediction(choice(WAIT.mode())),
        "race": prediction(choice(commonest_race)),
        "middle": count(
            median(LISTED), unsorted=LISTED[len(LISTED) // 2], mean=mean(LISTED), mode=mode(LISTED)
        ),
        "still": chance(
            WAIT.more_than(MEAN),
            certain=1 - MEAN * WAND,
            half=Fraction(1, 2),
            one_throw=1 - WAND,
            one_short=WAIT.more_than(MEAN - 1),
            opposite=WAIT.at_most(MEAN),
        ),
        "bus": amount(Fraction(LATE, DAYS), halfway=Fraction(LATE, 2), usual=0, late_days=LATE),
        "error": count(FEW_GAMES * FINER**2, in_step=FEW_GAMES * FINER, fewer=FEW_GAMES // FINER),
        "real": amount(
            Fraction(PLAYED * CLASS_MEAN, PLAYED - SKIPPED),
            same=CLASS_MEAN,
            smaller=Fraction(CLASS_MEAN * (PLAYED - SKIPPED), PLAYED),
            total=PLAYED * CLASS_MEAN,
        ),
        "exit": open_question(),
    },
)
