"""Marmots on the move, simulated beside their Markov chains: laps, walks and races."""

import random
from functools import partial
from itertools import accumulate
from statistics import fmean
from typing import Any

import numpy as np

from murmel.chance.chains.examples import BURROW, lap_chain, meadow_walk
from murmel.chance.chains.race import race_chances
from murmel.chance.limits import most_games
from murmel.chance.one_throw import distribution
from murmel.course.views.experiment import Experiment, Shown, Sizes, share_table, sizes
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.palette import INK
from murmel.game.edition import DEFAULT_EDITION
from murmel.game.names import APPLES, COLOURS, GREEN, MEADOW, RED
from murmel.game.record import Game
from murmel.game.state import State, new_game
from murmel.game.streams import as_seed
from murmel.text import _, number, percent, whole_number
from murmel.widgets.chain_explorer import ChainExplorer
from murmel.widgets.panel import Panel, folded

LAP, PIPS = DEFAULT_EDITION.lap, distribution("pips")
HALFWAY = LAP // 2
FIRST_BAR, LAST_BAR = 2, 8  # no half lap is shorter; the last bar holds all longer ones too
MARMOTS, HEAD_STARTS = 10_000, range(6)


def throws_left(used: int, runners: int, seed: int | None = None) -> list[int]:
    """Run whole laps, and keep those that stand halfway after `used` throws. How many followed?"""
    rng, chances = np.random.default_rng(seed), [float(share) for share in PIPS.values()]
    left: list[int] = []
    while len(left) < runners:
        runs = rng.choice(list(PIPS), (2000, 2 * LAP), p=chances).cumsum(axis=1)
        kept = runs[(runs[:, used - 1] == HALFWAY) & (runs[:, -1] >= LAP)]
        left += ((kept >= LAP).argmax(axis=1) + 1 - used).tolist()
    return left[:runners]


def walk_ends(throws: int, marmots: int, seed: int | None = None) -> list[Any]:
    """Where each marmot stands after so many throws: a square, or None in the burrow."""
    rng, board = random.Random(seed), DEFAULT_EDITION.board
    sums, weights = list(PIPS), list(accumulate(map(float, PIPS.values())))

    def end() -> int | None:
        square = None
        for pips in filter(None, rng.choices(sums, cum_weights=weights, k=throws)):
            square = rng.choice(list(board.walks(RED, square, pips)))
        return square

    return [end() for _marmot in range(marmots)]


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
    return race_chances(race(red=head_start))[GREEN]


def won_by_green(head_start: int, races: int) -> float:
    """Green's share of so many new races."""
    start, seed = race(red=head_start), as_seed(None)
    arguments = start.setup.arguments | {"position": start.to_dict()}
    return fmean(
        Game(seed, number=n, **arguments).play().state.winner is GREEN for n in range(races)
    )


def _laps(quick: int, late: int, runners: int) -> Shown:
    fast, slow = (throws_left(used, runners) for used in (quick, late))
    length, bars = lap_chain().starting_at(HALFWAY).length(), range(FIRST_BAR, LAST_BAR + 1)
    title = _(
        "Home from square {square}: {n} runners of each kind", square=HALFWAY, n=number(runners)
    )
    shares = Bars(
        title,
        _("Throws still needed"),
        [*bars[:-1], f"≥{LAST_BAR}"],
        {
            _("Got there in {n} throws", n=used): [
                sum(min(throws, LAST_BAR) == bar for throws in left) / runners for bar in bars
            ]
            for used, left in ((quick, fast), (late, slow))
        },
        [*length.chances(LAST_BAR - 1)[FIRST_BAR:], length.more_than(LAST_BAR - 1)],
    )
    sentence = _(
        "On average, the fast ones needed {fast} more throws, and the slow ones {slow}.",
        fast=number(fmean(fast), 1),
        slow=number(fmean(slow), 1),
    )
    return bars_chart(_("Share of the runners"), shares), sentence, share_table(shares)


def _walks(throws: int) -> Shown:
    ends, exact = walk_ends(throws, MARMOTS), meadow_walk().after(throws)
    seen = [ends.count(place) / MARMOTS for place in (None, *range(MEADOW))]
    title = _("{n} marmots after throw {throw}", n=number(MARMOTS), throw=throws)
    shares = Bars(
        title,
        _("Meadow square"),
        [_("Burrow"), *range(MEADOW)],
        {_("Simulated"): seen},
        [exact.get(place, 0) for place in (BURROW, *range(MEADOW))],
    )
    sentence = _(
        "The emptiest square holds {least} of the marmots, and the fullest holds {most}.",
        least=percent(min(seen[1:]), 1),
        most=percent(max(seen[1:]), 1),
    )
    return bars_chart(_("Share of the marmots"), shares), sentence, share_table(shares)


def _races(races: int) -> Shown:
    seen = [won_by_green(head_start, races) for head_start in HEAD_STARTS]
    exact = [green_wins(head_start) for head_start in HEAD_STARTS]
    title = _("Green throws first. Races for each head start: {n}", n=number(races))
    shares = Bars(
        title, _("Red's head start, in squares"), HEAD_STARTS, {_("Simulated"): seen}, exact
    )
    sentence = _(
        "With no head start, Green won {seen} of the races. The exact chance is {exact}.",
        seen=percent(seen[0]),
        exact=percent(exact[0], 1),
    )
    chart = bars_chart(
        _("Green's share of the wins"),
        shares,
        more=lambda axes: axes.axhline(0.5, color=INK, ls="--", lw=1.3, label=percent(0.5)),
        keys=[percent(0.5)],
    )
    return chart, sentence, share_table(shares)


def laps(fast: int = 3, slow: int = 6, runners: Sizes = (20, 500, 10_000)) -> Experiment:
    """Runners who were halfway after `fast` throws, and those who were after `slow`."""
    run = partial(_laps, whole_number(fast, 3, 4, "fast"), whole_number(slow, 5, 7, "slow"))
    many = sizes(runners, "runners", 20_000)
    return Experiment({_("{n} runners", n=number(n)): partial(run, n) for n in many})


def walks(throws: Sizes = (1, 2, 3, 4, 10)) -> Experiment:
    each = sizes(throws, "throws", 50)
    return Experiment({_("After throw {n}", n=n): partial(_walks, n) for n in each})


def races(times: Sizes = (20, 500)) -> Experiment:
    most = max(most_games() // len(HEAD_STARTS), 1)
    many = (min(n, most) for n in sizes(times, "times", 2_000))
    return Experiment({_("Races for each bar: {n}", n=number(n)): partial(_races, n) for n in many})


def chain(of: Any = "turns", shut: bool = False) -> Panel:
    """The long run is left for the pupil to find. A graph that gives away a guess can be `shut`."""
    explorer = ChainExplorer(of, long_run=False)
    return Panel(folded(_("Open the graph"), explorer)) if shut else explorer
