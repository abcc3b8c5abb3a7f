"""How does the game go?"""

from functools import cache
from statistics import fmean

from murmel.course.questions import Plan, choice, count, open_question, prediction
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import COLOURS, HARVEST, RACE, TRADE, Phase
from murmel.game.record import Game
from murmel.game.state import new_game

GAMES = 400
MARMOTS = len(COLOURS)
EACH = new_game().tree[COLOURS[0]]
APPLES = MARMOTS * EACH
A, B = ([face.pips for face in s] for s in (DEFAULT_EDITION.stick_a, DEFAULT_EDITION.stick_b))
MOST = DEFAULT_EDITION.most_pips
TREE, CARRIED = 3, 2  # a moment in a harvest: on the tree, and on the back of each other marmot
DIE = 6


@cache
def lengths() -> list[dict[Phase, int]]:
    """The throws in each phase of the computer's games. The readable engine is fast enough."""
    return [Game(seed=1, number=number).play().phase_throws for number in range(GAMES)]


def mean(phase: Phase) -> float:
    return fmean(game[phase] for game in lengths())


def without_race() -> int:
    return sum(game[RACE] == 0 for game in lengths())


def picture() -> str:
    from murmel.draw.board.picture import board_svg

    game = Game(seed=1).play(limit=9)
    return board_svg(game.state.position, game.state.last_throw)


PLAN = Plan(
    age=9,
    picture=picture,
    facts={
        "marmots": MARMOTS,
        "each": EACH,
        "apples": APPLES,
        "phases": len(Game(seed=1).phase_throws),
        "faces": len(A),
        "a": A,
        "b": B,
        "lap": DEFAULT_EDITION.lap,
        "games": GAMES,
        "harvest": lambda: mean(HARVEST),
        "trade": lambda: mean(TRADE),
        "race": lambda: mean(RACE),
        "no_race": without_race,
        "one_in": lambda: GAMES / without_race(),
        "shortest": lambda: min(sum(game.values()) for game in lengths()),
        "longest": lambda: max(sum(game.values()) for game in lengths()),
        "tree": TREE,
        "carried": CARRIED,
        "picked": APPLES - TREE,
        "others": (MARMOTS - 1) * CARRIED,
        "die": DIE,
        "too_many": MOST + 1,
    },
    questions={
        "phase": prediction(choice(lambda: max((HARVEST, TRADE, RACE), key=mean))),
        "skipped": prediction(count(lambda: round(100 * without_race() / GAMES))),
        "most": count(MOST, one_stick=max(A), faces=len(A) + len(B), dice=2 * DIE),
        "red": count(
            APPLES - TREE - (MARMOTS - 1) * CARRIED,
            all_picked=APPLES - TREE,
            one_other=APPLES - TREE - CARRIED,
            no_tree=APPLES - (MARMOTS - 1) * CARRIED,
        ),
        "zero": choice("possible" if 0 in A and 0 in B else "impossible"),
        "dice": count(1 + 1, sticks=min(A) + min(B), one_die=1),
        "quickest": count(APPLES, per_marmot=EACH, usual=lambda: round(mean(HARVEST))),
        "exit": open_question(),
    },
)
