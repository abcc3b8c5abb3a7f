"""The views of lesson 6."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import accumulate

import numpy as np
from matplotlib.axes import Axes

from murmel.chance.samples import first_hits, tally, wands
from murmel.course.lessons.lesson06 import MOST_TRIES, PLAYERS, STARTERS, TURNS, WAIT, WAND
from murmel.course.views.experiment import Experiment, Sampling, Shown, bars_table
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.tree import tree_chart
from murmel.draw.palette import GREY, INK
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import chance_text, fraction_text, share_text
from murmel.game.position import TRIES
from murmel.text import _, number


def _endings(tries: int) -> list[str]:
    return [*(_("Wand on try {n}", n=n) for n in range(1, tries + 1)), _("No wand")]


def show_turns(hits: np.ndarray, exact: bool) -> Shown:
    turns, counts, names = len(hits), first_hits(hits), _endings(TRIES)
    bars = Bars(
        _("{n} turns", n=number(turns)),
        _("How the tries end"),
        names,
        [n / turns for n in counts],
        list(WAIT.up_to(TRIES).values()) if exact else None,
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
    return tree_chart("wand", tries=tries, with_note=False), sentence, table  # the view has it


def show_more(hits: np.ndarray, exact: bool) -> Shown:
    turns, allowed = len(hits), range(1, MOST_TRIES + 1)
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
        axes.plot([float(WAND * tries) for tries in allowed], "o--", color=INK, lw=1.5, label=added)
        axes.axhline(1, color=GREY, linewidth=1)

    sentence = _(
        "Turns with no wand even after {tries} tries: {left} of {turns}.",
        tries=MOST_TRIES,
        left=number(turns - counts[-1]),
        turns=number(turns),
    )
    chart = bars_chart(_("Turns with a wand"), bars, more=adding, keys=[added], size=(9, 4.2))
    return chart, sentence, bars_table(bars, allowed, counts, turns)


def show_starters(hits: np.ndarray, exact: bool) -> Shown:
    rounds, started = len(hits), hits.any(axis=2).sum(axis=1)
    counts = tally(started, PLAYERS)
    bars = Bars(
        _("{n} first rounds", n=number(rounds)),
        _("Players who get started"),
        list(map(str, STARTERS)),
        [n / rounds for n in counts],
        list(STARTERS.values()) if exact else None,
        top=0.5,
    )
    sentence = _(
        "On average, {mean} of the {players} players got started.",
        mean=number(float(started.mean()), 2),
        players=PLAYERS,
    )
    table = bars_table(bars, list(STARTERS), counts, rounds)
    return bars_chart(_("Frequency"), bars), sentence, table


def _turns(tries: int, *sizes: int) -> dict[str, Callable[[], np.ndarray]]:
    return {_("{n} turns", n=number(n)): partial(wands, n, tries) for n in sizes}


def tree() -> Experiment:
    return Experiment({_("Tree for {n} tries", n=n): partial(show_tree, n) for n in (2, TRIES)})


def first_round() -> Sampling:
    sizes = (20, 10_000)
    runs = {_("{n} first rounds", n=number(n)): partial(wands, n, PLAYERS, TRIES) for n in sizes}
    return Sampling(runs, show_starters)


VIEWS = {
    "play": lambda: Sampling(_turns(TRIES, TURNS, 400, 40_000), show_turns),
    "tree": tree,
    "more": lambda: Sampling(_turns(MOST_TRIES, 100, 10_000), show_more),
    "first-round": first_round,
}
