"""A few tries for the wand: how turns end, their tree, and who gets started."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import accumulate

import numpy as np
from matplotlib.axes import Axes

from murmel.chance.lengths import wand_wait
from murmel.chance.one_throw import event
from murmel.chance.samples import first_hits, successes, tally, wands
from murmel.chance.trees import tries_chart
from murmel.course.views.experiment import Experiment, Sampling, Shown, Sizes, bars_table, sizes
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.palette import GREY, INK
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import chance_text, fraction_text, share_text
from murmel.game.position import TRIES
from murmel.text import _, number, whole_number

WAIT = wand_wait()


def _endings(tries: int) -> list[str]:
    return [*(_("Wand on try {n}", n=n) for n in range(1, tries + 1)), _("No wand")]


def show_turns(hits: np.ndarray, exact: bool) -> Shown:
    turns, tries = hits.shape
    counts, names = first_hits(hits), _endings(tries)
    bars = Bars(
        _("{n} turns", n=number(turns)),
        _("How the tries end"),
        names,
        [n / turns for n in counts],
        list(WAIT.up_to(tries).values()) if exact else None,
        top=0.6,
    )
    won = turns - counts[-1]
    sentence = _(
        "The wand came in {won} of {turns} turns ({share}).",
        won=number(won),
        turns=number(turns),
        share=share_text(Fraction(won, turns)),
    )
    return bars_chart(_("Frequency"), bars), sentence, bars_table(bars, names, counts, turns)


def show_tree(tries: int) -> Shown:
    sentence = _(
        "Together, the paths that end in a wand have the chance 1 − {none} {chance}.",
        none=fraction_text(WAIT.more_than(tries)),
        chance=chance_text(WAIT.at_most(tries)),
    )
    rows = zip(_endings(tries), map(fraction_text, WAIT.up_to(tries).values()), strict=True)
    table = html_table([_("How the tries end"), _("Chance")], rows)
    return tries_chart(event("wand"), tries), sentence, table


def show_more(hits: np.ndarray, exact: bool) -> Shown:
    turns, allowed = len(hits), range(1, hits.shape[1] + 1)
    counts = list(accumulate(first_hits(hits)[:-1]))
    bars = Bars(
        _("{n} turns", n=number(turns)),
        _("Tries allowed"),
        list(map(str, allowed)),
        [n / turns for n in counts],
        list(map(WAIT.at_most, allowed)) if exact else None,
        top=1.3,
    )
    added = _("If chances added up")

    def adding(axes: Axes) -> None:
        sums = [float(WAIT.chance(1) * tries) for tries in allowed]
        axes.plot(sums, "o--", color=INK, lw=1.5, label=added)
        axes.axhline(1, color=GREY, linewidth=1)

    sentence = _(
        "Turns with no wand even after {tries} tries: {left} of {turns}.",
        tries=allowed[-1],
        left=number(turns - counts[-1]),
        turns=number(turns),
    )
    chart = bars_chart(_("Turns with a wand"), bars, more=adding, keys=[added], size=(9, 4.2))
    return chart, sentence, bars_table(bars, allowed, counts, turns)


def show_starters(hits: np.ndarray, exact: bool) -> Shown:
    (rounds, players, tries), started = hits.shape, hits.any(axis=2).sum(axis=1)
    counts, law = tally(started, players), successes(players, WAIT.at_most(tries))
    bars = Bars(
        _("{n} first rounds", n=number(rounds)),
        _("Players who get started"),
        list(map(str, law)),
        [n / rounds for n in counts],
        list(law.values()) if exact else None,
        top=0.5,
    )
    sentence = _(
        "On average, {mean} of the {players} players got started.",
        mean=number(float(started.mean()), 2),
        players=players,
    )
    table = bars_table(bars, list(law), counts, rounds)
    return bars_chart(_("Frequency"), bars), sentence, table


def _turns(turns: Sizes, tries: int) -> dict[str, Callable[[], np.ndarray]]:
    many = sizes(turns, "turns", 40_000)
    return {_("{n} turns", n=number(n)): partial(wands, n, tries) for n in many}


def first_wand(tries: int = TRIES, turns: Sizes = (16, 400, 40_000)) -> Sampling:
    return Sampling(_turns(turns, whole_number(tries, 1, 5, "tries")), show_turns)


def more_tries(tries: int = 20, turns: Sizes = (100, 10_000)) -> Sampling:
    return Sampling(_turns(turns, whole_number(tries, 2, 25, "tries")), show_more)


def tree(tries: Sizes = (2, TRIES)) -> Experiment:
    each = sizes(tries, "tries", 6)
    return Experiment({_("Tree for {n} tries", n=n): partial(show_tree, n) for n in each})


def starters(players: int = 4, tries: int = TRIES, rounds: Sizes = (20, 10_000)) -> Sampling:
    shape = whole_number(players, 1, 10, "players"), whole_number(tries, 1, 10, "tries")
    many = sizes(rounds, "rounds", 10_000)
    runs = {_("{n} first rounds", n=number(n)): partial(wands, n, *shape) for n in many}
    return Sampling(runs, show_starters)
