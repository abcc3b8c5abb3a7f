"""Where will the marmot be?"""

from fractions import Fraction
from functools import cache
from itertools import accumulate
from statistics import fmean
from typing import Any

from murmel.chance.chains.chain import Chain
from murmel.chance.chains.examples import lap_chain, meadow_walk, weather, whose_throw
from murmel.chance.one_throw import distribution
from murmel.course.questions import Plan, chance, choice, open_question, prediction
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import APPLES, COLOURS, GREEN, MEADOW, RED
from murmel.game.record import Game
from murmel.game.state import State, new_game
from murmel.game.streams import as_seed

LAP, PIPS = DEFAULT_EDITION.lap, distribution("pips")
HALFWAY, FAST, SLOW = LAP // 2, 3, 6  # a square, and two numbers of throws that reach it
TURNS, WALK = whose_throw(), meadow_walk()
KEEP = TURNS.after(1)[RED]
BY_HAND, WALKED, STREAK = 10, 4, 3
SKIES = ("sun", "cloud", "rain")
WEATHER = weather(*SKIES)
TOMORROW = {sky: WEATHER.starting_at(sky).after(1) for sky in SKIES}
TO_PARK, TO_STATION = Fraction(1, 5), Fraction(3, 10)
BIKES = Chain.explore(
    "station",
    {
        "station": {"station": 1 - TO_PARK, "park": TO_PARK},
        "park": {"station": TO_STATION, "park": 1 - TO_STATION},
    },
)
HEAD_STARTS = range(6)
BLANK = PIPS[0]


@cache
def rest_of_lap() -> Chain:
    return lap_chain().starting_at(HALFWAY)


def throws_left(used: int, runners: int, seed: int | None = None) -> list[int]:
    """Run whole laps, and keep those that stand halfway after `used` throws. How many followed?"""
    import numpy as np

    rng, chances = np.random.default_rng(seed), [float(share) for share in PIPS.values()]
    left: list[int] = []
    while len(left) < runners:
        runs = rng.choice(list(PIPS), (2000, 2 * LAP), p=chances).cumsum(axis=1)
        kept = runs[(runs[:, used - 1] == HALFWAY) & (runs[:, -1] >= LAP)]
        left += ((kept >= LAP).argmax(axis=1) + 1 - used).tolist()
    return left[:runners]


def walk_ends(throws: int, marmots: int, seed: int | None = None) -> list[Any]:
    """Where each marmot stands after so many throws: a square, or None in the burrow."""
    import random

    rng, board = random.Random(seed), DEFAULT_EDITION.board
    sums, weights = list(PIPS), list(accumulate(map(float, PIPS.values())))

    def end() -> int | None:
        square = None
        for pips in filter(None, rng.choices(sums, cum_weights=weights, k=throws)):
            square = rng.choice(list(board.walks(RED, square, pips)))
        return square

    return [end() for _marmot in range(marmots)]


def on_squares(throws: int) -> list[Any]:
    return [WALK.after(throws).get(square, 0) for square in range(MEADOW)]


def race(red: int = 0, green: int = 0) -> State:
    """Both have stored their apples and run so many squares. Green throws next."""
    position = {
        "phase": "race",
        "turn": GREEN,
        "tree": dict.fromkeys(COLOURS, 0),
        "stored": dict.fromkeys(COLOURS, APPLES),
        "at": dict.fromkeys(COLOURS) | {RED: red, GREEN: green},
        "stacks": {colour: [] for colour in COLOURS},
        "ground": {},
    }
    return new_game(marmots=(RED, GREEN), position=position)


def green_wins(head_start: int) -> float:
    from murmel.chance.chains.race import race_chances

    return race_chances(race(red=head_start))[GREEN]


def won_by_green(head_start: int, races: int) -> float:
    """Green's share of so many new races."""
    start, seed = race(red=head_start), as_seed(None)
    arguments = start.setup.arguments | {"position": start.to_dict()}
    return fmean(
        Game(seed, number=n, **arguments).play().state.winner is GREEN for n in range(races)
    )


def fairest_head_start() -> int:
    return min(HEAD_STARTS, key=lambda squares: abs(green_wins(squares) - 0.5))


def picture() -> str:
    from murmel.draw.board.picture import board_svg

    state = Game(seed=1).play(limit=5).state
    return board_svg(state.position, state.last_throw)


PLAN = Plan(
    age=16,
    picture=picture,
    facts={
        "lap": LAP,
        "squares": MEADOW,
        "most_pips": max(PIPS),
        "halfway": HALFWAY,
        "fast": FAST,
        "slow": SLOW,
        "mean_left": lambda: rest_of_lap().mean_steps(),
        "keep": KEEP,
        "hand_over": 1 - KEEP,
        "by_hand": BY_HAND,
        "two": lambda: TURNS.after(2),
        "settled": lambda: TURNS.stationary()[RED],
        "walked": WALKED,
        "states": MEADOW + 1,
        "least": lambda: min(on_squares(WALKED)),
        "most": lambda: max(on_squares(WALKED)),
        "even": lambda: WALK.stationary()[0],
        "positions": 2 * LAP**2,
        "starts": HEAD_STARTS,
        "green": lambda: [green_wins(squares) for squares in HEAD_STARTS],
        "fairest": fairest_head_start,
        "streak": STREAK,
        "sky": {sky: {to: TOMORROW[sky].get(to, 0) for to in SKIES} for sky in SKIES},
        "to_park": TO_PARK,
        "to_station": TO_STATION,
        "blank": BLANK,
        "moves": 1 - BLANK,
    },
    questions={
        "past": prediction(choice("same")),  # the chain has one state for both marmots
        "where": prediction(
            choice(lambda: "even" if max(on_squares(WALKED)) < 1.05 / MEADOW else "uneven")
        ),
        "again": chance(KEEP, whole_streak=KEEP ** (STREAK + 1), long_run=0.5, passes=1 - KEEP),
        "sunny": chance(
            WEATHER.starting_at("rain").after(2)["sun"],
            one_day=TOMORROW["rain"]["sun"],
            squared=TOMORROW["rain"]["sun"] ** 2,
            one_path=TOMORROW["rain"]["sun"] * TOMORROW["sun"]["sun"],
            backward=WEATHER.after(2)["rain"],
        ),
        "bikes": chance(
            BIKES.stationary()["station"],
            half=0.5,
            park=BIKES.stationary()["park"],
            one_day=1 - TO_PARK,
        ),
        "memory": choice("tries"),
        "finish": chance(
            1 / (1 + BLANK),
            tolerance=0.001,
            at_once=1 - BLANK,
            red=BLANK / (1 + BLANK),
        ),
        "exit": open_question(),
    },
)
