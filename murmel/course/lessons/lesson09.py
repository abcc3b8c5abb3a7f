"""Does it pay to start?"""

import math
from fractions import Fraction
from functools import cache

from murmel.chance.intervals import wilson
from murmel.chance.repeated_tries import leader_chances, named_players_reach
from murmel.course.lessons.long_runs import long_run
from murmel.course.questions import Plan, chance, choice, count, open_question, prediction
from murmel.game.names import COLOURS

PLAYERS = len(COLOURS)
FAIR = Fraction(1, PLAYERS)
SCORE = (8, 5, 4, 3)  # in the story
EVENING, LEAD = sum(SCORE), max(SCORE)
SUPPOSED = Fraction(28, 100)  # a starter's chance, in the second guess
EDGE = SUPPOSED - FAIR
GUESSES = (50, 200, 1000, 100_000)
SAMPLES = 50
APPLE_GAMES, CLASSIC_GAMES = 200_000, 1_000_000
PLAYED, WON = 400, 116  # a club's games, and its starters' wins
SOWN, SPROUTED = 2500, (Fraction(62, 100), Fraction(56, 100))
POLL_MARGIN = Fraction(2, 100)


def margin(tries: int) -> float:
    """The school rule for a 95% interval. It errs on the wide side, unless the chance is 1/2."""
    return 1 / math.sqrt(tries)


def interval(share: Fraction | float, tries: int) -> tuple[float, float]:
    return max(share - margin(tries), 0), min(share + margin(tries), 1)


def tries_for(wanted_margin: Fraction) -> int:
    return math.ceil(1 / wanted_margin**2)


@cache
def leader() -> dict[int, Fraction]:
    return leader_chances(EVENING, PLAYERS)


def somebody_leads() -> Fraction:
    return sum((share for wins, share in leader().items() if wins >= LEAD), Fraction(0))


def edge_is_seen(games: int) -> float:
    """The chance that the charts' interval lies wholly above the fair share, given the edge."""
    return float(
        sum(
            math.comb(games, wins) * SUPPOSED**wins * (1 - SUPPOSED) ** (games - wins)
            for wins in range(games + 1)
            if wilson(wins, games)[0] > FAIR
        )
    )


def shares(games: int, variant: str) -> list[float]:
    """Of the wins, in turn order."""
    return [wins / games for wins in long_run(games, variant).wins().values()]


def picture() -> str:
    from murmel.draw.board.story_pictures import scoreboard_svg

    return scoreboard_svg(dict(zip(COLOURS, SCORE, strict=True)))


ONE, TWO = (float(named_players_reach(LEAD, EVENING, PLAYERS, named)) for named in (1, 2))
PAIRS = math.comb(PLAYERS, 2)
CLUB = interval(WON / PLAYED, PLAYED)
SEEDS = [interval(share, SOWN) for share in SPROUTED]

PLAN = Plan(
    age=15,
    picture=picture,
    facts={
        "players": PLAYERS,
        "fair": FAIR,
        "evening": EVENING,
        "lead": LEAD,
        "fair_wins": EVENING * FAIR,
        "somebody": somebody_leads,
        "level": lambda: leader()[EVENING // PLAYERS],
        "one": ONE,
        "two": TWO,
        "pairs": PAIRS,
        "story_share": LEAD / EVENING,
        "story_margin": margin(EVENING),
        "story": interval(LEAD / EVENING, EVENING),
        "supposed": SUPPOSED,
        "edge": EDGE,
        "guesses": GUESSES,
        "needed": tries_for(EDGE),
        "seen": lambda: edge_is_seen(GUESSES[2]),
        "samples": SAMPLES,
        "apple_games": APPLE_GAMES,
        "apple": lambda: shares(APPLE_GAMES, "magic_apple"),
        "classic_games": CLASSIC_GAMES,
        "classic": lambda: wilson(
            shares(CLASSIC_GAMES, "classic")[0] * CLASSIC_GAMES, CLASSIC_GAMES
        ),
        "played": PLAYED,
        "won": WON,
        "club_share": WON / PLAYED,
        "club_margin": margin(PLAYED),
        "club": CLUB,
        "sown": SOWN,
        "sprouted": SPROUTED,
        "seed_margin": margin(SOWN),
        "seeds": SEEDS,
        "poll_margin": POLL_MARGIN,
        "poll_root": 1 / POLL_MARGIN,
    },
    questions={
        "luck": prediction(count(lambda: round(100 * somebody_leads()))),
        "size": prediction(choice(min(GUESSES, key=lambda n: abs(margin(n) - EDGE)))),
        "low": chance(
            CLUB[0],
            tolerance=0.001,
            no_root=WON / PLAYED - 1 / PLAYED,
            upper=CLUB[1],
            margin=margin(PLAYED),
            from_fair=interval(FAIR, PLAYED)[0],
        ),
        "verdict": choice("open" if CLUB[0] <= FAIR else "pays"),
        "compare": choice("clear" if SEEDS[0][0] > SEEDS[1][1] else "overlap"),
        "poll": count(
            tries_for(POLL_MARGIN),
            no_square=int(1 / POLL_MARGIN),
            whole_width=tries_for(POLL_MARGIN / 2),
        ),
        "anybody": chance(
            PLAYERS * ONE - PAIRS * TWO,
            tolerance=0.001,
            added=PLAYERS * ONE,
            independent=1 - (1 - ONE) ** PLAYERS,
        ),
        "exit": open_question(),
    },
)
