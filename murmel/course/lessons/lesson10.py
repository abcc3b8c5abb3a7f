"""Does it pay to think?"""

import math
from fractions import Fraction
from functools import cache
from itertools import accumulate

from murmel.chance.intervals import wilson
from murmel.course.questions import Plan, chance, choice, count, open_question, prediction
from murmel.game.names import COLOURS, TRADE
from murmel.game.record import Game
from murmel.game.state import new_game

SEATS = len(COLOURS)
EQUAL = Fraction(1, SEATS)
PRACTICE, FINAL, PRACTICE_SEED = 300, 800, 1
GLANCE, LONG_RUN = 240, 400_000  # games behind the guess's result, and behind the text's figure
BANDS = {"same": 0.30, "more": 0.50, "most": 0.75, "nearly_all": 1}  # each option's upper end
PLAYERS, ROUND = 20, 100
STORED, MINE, OTHERS, WEIGHT = 1, 2, 3, 5
WON = 30
TIPSTERS, MATCHES = 96, 5
MARGIN, FALSE_PASS = Fraction(2, 100), Fraction(1, 20)


@cache
def greedy_band() -> str:
    """The options are wide, so a few games on the readable engine settle it at once."""
    from murmel.chance.simulation.strategies import greedy

    seats = [COLOURS[number % SEATS] for number in range(GLANCE)]
    wins = sum(
        Game(seed=1, number=number).play({seat: greedy}).state.winner is seat
        for number, seat in enumerate(seats)
    )
    return next(band for band, top in BANDS.items() if wins / GLANCE <= top)


@cache
def greedy_rate() -> float:
    from murmel.chance.simulation.tournament import tournament

    return tournament("greedy", LONG_RUN, seed=1, progress=False).rates["greedy"]


def mean_best(players: int, games: int) -> float:
    """The exact mean of the most wins among random players: add up P(the best has over n)."""
    p = float(EQUAL)
    chances = (math.comb(games, n) * p**n * (1 - p) ** (games - n) for n in range(games))
    return sum(1 - at_most**players for at_most in accumulate(chances))


def lucky_wins(seed: int | None = None) -> list[int]:
    """A round of random players, each at a table of its own."""
    import numpy as np

    return np.random.default_rng(seed).binomial(ROUND, float(EQUAL), PLAYERS).tolist()


def picture() -> str:
    from murmel.draw.board.picture import board_svg

    states = Game(seed=1).play().states
    state = next(s for s in states if s.phase is TRADE and s.choices() and any(s.stored.values()))
    return board_svg(state.position, state.last_throw)


LOW, HIGH = wilson(WON, ROUND)

PLAN = Plan(
    age=15,
    picture=picture,
    facts={
        "seats": SEATS,
        "rivals": SEATS - 1,
        "each": new_game().tree[COLOURS[0]],
        "equal": EQUAL,
        "bands": BANDS,
        "long_run": LONG_RUN,
        "greedy_rate": greedy_rate,
        "greedy_margin": lambda: (
            100 * (wilson(greedy_rate() * LONG_RUN, LONG_RUN)[1] - greedy_rate())
        ),
        "greedy_loses": lambda: 10 * (1 - greedy_rate()),
        "practice": PRACTICE,
        "final": FINAL,
        "players": PLAYERS,
        "round": ROUND,
        "usual": ROUND * EQUAL,
        "stored": STORED,
        "mine": MINE,
        "others": OTHERS,
        "weight": WEIGHT,
        "won": WON,
        "low": LOW,
        "high": HIGH,
        "tipsters": TIPSTERS,
        "matches": MATCHES,
        "one_in": 2**MATCHES,
        "perfect": Fraction(1, 2**MATCHES),
        "margin": MARGIN,
        "false_pass": FALSE_PASS,
        "true_fail": 1 - FALSE_PASS,
        "all_fail": float((1 - FALSE_PASS) ** PLAYERS),
    },
    questions={
        "thinker": prediction(choice(greedy_band)),
        "score": count(
            WEIGHT * STORED + MINE - OTHERS,
            added=WEIGHT * STORED + MINE + OTHERS,
            bracket=WEIGHT * (STORED + MINE) - OTHERS,
            no_weight=STORED + MINE - OTHERS,
        ),
        "best": prediction(count(round(mean_best(PLAYERS, ROUND)))),
        "report": open_question(),
        "proof": choice("open" if LOW <= EQUAL <= HIGH else "better"),
        "size": count(int(1 / MARGIN**2), no_square=int(1 / MARGIN)),
        "tips": count(TIPSTERS // 2**MATCHES, one_match=TIPSTERS // 2, nobody=0),
        "sixth": chance(
            Fraction(1, 2), all_of_them=Fraction(1, 2 ** (MATCHES + 1)), expert=Fraction(1)
        ),
        "fluke": chance(
            float(1 - (1 - FALSE_PASS) ** PLAYERS),
            added=PLAYERS * FALSE_PASS,
            none=float((1 - FALSE_PASS) ** PLAYERS),
            single=FALSE_PASS,
        ),
        "exit": open_question(),
    },
)
