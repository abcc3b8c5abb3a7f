"""Ready-made experiments. Each says what is thrown and what is measured, as any lesson can."""

from collections import Counter
from collections.abc import Sequence
from functools import partial, wraps
from typing import Any

from murmel.chance import samples
from murmel.chance.chains.examples import BURROW, meadow_walk
from murmel.chance.distributions import Distribution
from murmel.chance.lengths import wand_wait
from murmel.chance.one_throw import EventLike, distribution
from murmel.chance.school_laws import binomial
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import COLOURS, SYMBOLS
from murmel.game.position import TRIES
from murmel.text import _, whole_number
from murmel.widgets.chart import Sizes, sizes
from murmel.widgets.experiment import Experiment

STAR, DOT = "★", "·"  # a wand and a miss, as pupils note them
WAND = wand_wait().chance(1)
STICK = Distribution({STAR: WAND, DOT: 1 - WAND})


@wraps(Experiment.__init__)
def sample(*arguments: Any, **named: Any) -> Experiment:
    named.setdefault("hold_back", True)
    return Experiment(*arguments, **named)


def box_plots(of: Any = None, tries: Sizes = (20, 2_000), label: str = "") -> Experiment:
    return Experiment(of, tries=tries, label=label, chart="boxes")


def sieve(keep: EventLike = "claw", throws: Sizes = (32, 20_000)) -> Experiment:
    return sample(where=[keep, *SYMBOLS], tries=sizes(throws, "throws"), button=_("{n} throws"))


def spread(throws: Sizes = (40, 400)) -> Experiment:
    return sample(
        STICK,
        draws=sizes(throws, "throws", 1_000),
        tries=1_000,
        measure=lambda row: 100 * row.count(STAR) / len(row),
        exact=lambda n: binomial(n, WAND) * 100 / n,
        mark={
            _("Pairs from {low}% to {high}%", low=20, high=30): lambda frequency: (
                20 <= frequency <= 30
            ),
            _("Pairs with exactly a quarter"): {25},
        },
        label=_("A pair's frequency of the wand, in %"),
        button=_("{n} throws each"),
    )


def _gap(row: Sequence[str]) -> range:
    """The places of the longest run of misses."""
    text = "".join(row)
    misses = max(text.split(STAR), key=len)
    return range(text.find(misses), text.find(misses) + len(misses))


def longest_gap(throws: int = 40, long: int = 8, pairs: Sizes = (15, 5_000)) -> Experiment:
    long = whole_number(long, 1, 25, "long")
    return sample(
        STICK,
        draws=whole_number(throws, 2, 100, "throws"),
        tries=sizes(pairs, "pairs", 10_000),
        measure=lambda row: len(_gap(row)),
        light=_gap,
        exact=partial(samples.longest_gap, chance=WAND),
        mark={_("Pairs with a gap of {long_gap} or more", long_gap=long): lambda gap: gap >= long},
        label=_("A pair's longest gap"),
        button=_("{n} pairs"),
    )


def first_wand(tries: int = TRIES, turns: Sizes = (16, 400, 40_000)) -> Experiment:
    never = _("No wand")
    return sample(
        STICK.repeat(whole_number(tries, 1, 5, "tries"), until=STAR),
        tries=sizes(turns, "turns"),
        measure=lambda turn: len(turn) if STAR in turn else never,
        mark={_("Turns with a wand"): lambda end: end != never},
        label=_("The try that gives the wand"),
        button=_("{n} turns"),
    )


def starters(players: int = 4, tries: int = TRIES, rounds: Sizes = (20, 10_000)) -> Experiment:
    return sample(
        STICK.repeat(whole_number(tries, 1, 10, "tries"), until=STAR),
        draws=whole_number(players, 1, 10, "players"),
        tries=sizes(rounds, "rounds", 10_000),
        measure=lambda turns: sum(STAR in turn for turn in turns),
        exact=binomial(players, wand_wait().at_most(tries)),
        label=_("Players who get started"),
        button=_("{n} first rounds"),
    )


def waits(times: Sizes = (9, 100, 10_000)) -> Experiment:
    return Experiment(wand_wait(), tries=sizes(times, "times"), button=_("{n} waits"))


def best_player(games: int = 20, lead: int = 8, families: Sizes = (10, 100, 10_000)) -> Experiment:
    lead = whole_number(lead, 1, whole_number(games, 8, 40, "games"), "lead")
    return Experiment(
        dict.fromkeys(COLOURS, 1),
        draws=games,
        tries=sizes(families, "families", 100_000),
        measure=lambda winners: max(Counter(winners).values()),
        exact=partial(samples.leader_chances, players=len(COLOURS)),
        mark={_("Families where somebody wins {lead} or more", lead=lead): range(lead, games + 1)},
        label=_("Wins of the family's best player"),
        button=_("{n} families"),
    )


def walks(throws: Sizes = (1, 2, 3, 4, 10)) -> Experiment:
    burrow, ring = _("Burrow"), len(DEFAULT_EDITION.flowers)

    def end(steps: Sequence[int]) -> Any:
        """Red leaves its burrow forward by square 1, and backward by square 0."""
        first = next(filter(None, steps), 0)
        return (sum(steps) + (1 if first < 0 else 0)) % ring if first else burrow

    return Experiment(
        distribution("pips") * Distribution({1: 1, -1: 1}),
        draws=sizes(throws, "throws", 50),
        tries=10_000,
        measure=end,
        exact=lambda n: meadow_walk().after(n).map(lambda at: burrow if at == BURROW else at),
        label=_("Meadow square"),
        button=_("After throw {n}"),
    )
