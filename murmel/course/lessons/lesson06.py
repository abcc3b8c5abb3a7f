"""Are three tries enough?"""

from fractions import Fraction
from itertools import count as counting
from typing import Any

from murmel.chance.repeated_tries import successes
from murmel.chance.waits import wand_wait
from murmel.course.questions import Plan, amount, chance, count, open_question, prediction
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import COLOURS
from murmel.game.position import TRIES

WAIT = wand_wait()
WAND, MISS = WAIT.chance(1), WAIT.more_than(1)
START = WAIT.at_most(TRIES)
FACES, PLAYERS = len(DEFAULT_EDITION.stick_b), len(COLOURS)
TURNS, SURE, MOST_TRIES = 16, Fraction(99, 100), 20
ENOUGH = next(tries for tries in counting(1) if WAIT.at_most(tries) >= SURE)
STARTERS = successes(PLAYERS, START)
LATE, ASKED = 5, 2
BASKET = Fraction(40, 100)
SIX = Fraction(1, 6)
ROLLS, DOUBLE_SIX = 24, SIX**2


def mean_tries(allowed: int) -> Fraction:
    """The last try is made whenever all before it have missed, whatever it shows."""
    early = sum(n * WAIT.chance(n) for n in range(1, allowed))
    return early + allowed * WAIT.more_than(allowed - 1)


def picture() -> str:
    from murmel.draw.board.story_pictures import waiting_svg

    return waiting_svg("green", (), TRIES)


def tree() -> Any:
    from murmel.draw.charts.tree import tree_diagram

    return tree_diagram("wand", tries=2)


PLAN = Plan(
    age=14,
    picture=picture,
    on_paper={"tree": tree},
    facts={
        "wand": WAND,
        "miss": MISS,
        "faces": FACES,
        "tries": TRIES,
        "turns": TURNS,
        "added": [n * WAND for n in range(LATE + 1)],
        "on": [WAIT.chance(n) for n in range(LATE + 1)],
        "within": [WAIT.at_most(n) for n in range(MOST_TRIES + 1)],
        "none": [WAIT.more_than(n) for n in range(MOST_TRIES + 1)],
        "turns_on": [TURNS * WAIT.chance(n) for n in range(3)],
        "turns_left": [TURNS * WAIT.more_than(n) for n in range(3)],
        "sure": SURE,
        "nearly": ENOUGH - 1,
        "nearly_sure": float(WAIT.at_most(ENOUGH - 1)),
        "mean_of_two": mean_tries(2),
        "mean_wait": WAIT.mean(),
        "basket": BASKET,
        "no_basket": [(1 - BASKET) ** n for n in range(3)],
        "rolls": ROLLS,
        "double_six": DOUBLE_SIX,
        "no_double_six": 1 - DOUBLE_SIX,
        "die_fails": 1 - SIX,
        "die_wins": 1 - (1 - SIX) ** SIX.denominator,
        "late": LATE,
        "players": PLAYERS,
        "asked": ASKED,
        "orders": STARTERS[ASKED] / (START * (1 - START)) ** ASKED,
        "starters": STARTERS,
        "mean_starters": PLAYERS * START,
        "one_is_stuck": 1 - STARTERS[PLAYERS],
    },
    questions={
        "start": prediction(chance(START)),
        "enough": prediction(count(ENOUGH)),
        "four": chance(
            WAIT.at_most(TRIES + 1),
            added=(TRIES + 1) * WAND,
            none=WAIT.more_than(TRIES + 1),
            last_only=WAIT.chance(TRIES + 1),
        ),
        "last": chance(
            WAIT.chance(TRIES) / WAIT.more_than(TRIES - 1),
            whole_path=WAIT.chance(TRIES),
            whole_turn=START,
            added=TRIES * WAND,
        ),
        "used": amount(
            mean_tries(TRIES),
            unweighted=Fraction(sum(range(1, TRIES + 1)), TRIES),
            no_failures=sum(n * WAIT.chance(n) for n in range(1, TRIES + 1)),
            likeliest=TRIES,
            no_limit=WAIT.mean(),
        ),
        "shots": chance(
            1 - (1 - BASKET) ** 2,
            added=2 * BASKET,
            both=BASKET**2,
            none=(1 - BASKET) ** 2,
            just_one=successes(2, BASKET)[1],
        ),
        "dice": chance(
            float(1 - (1 - DOUBLE_SIX) ** ROLLS),
            added=ROLLS * DOUBLE_SIX,
            none=float((1 - DOUBLE_SIX) ** ROLLS),
        ),
        "exit": open_question(),
        "fifth": chance(
            WAIT.chance(LATE),
            extra_miss=WAIT.chance(LATE + 1),
            no_wand=WAIT.more_than(LATE - 1),
            one_throw=WAND,
        ),
        "two": chance(
            float(STARTERS[ASKED]),
            one_order=float(START**ASKED * (1 - START) ** (PLAYERS - ASKED)),
            one_throw=successes(PLAYERS, WAND)[ASKED],
            half=Fraction(ASKED, PLAYERS),
        ),
    },
)
