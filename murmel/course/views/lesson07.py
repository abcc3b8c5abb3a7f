"""The views of lesson 7."""

from functools import partial
from statistics import fmean, median, multimode

import ipywidgets as widgets

from murmel.chance.simulation.phase_counts import WHOLE, PhaseCounts
from murmel.course.lessons.lesson07 import BY_HAND, MEAN, SAMPLES, SIZES, WAIT, waits
from murmel.course.views.experiment import Experiment, Shown, share_table
from murmel.course.views.many_games import ManyGames
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.phase_lengths import (
    lengths_chart,
    lengths_sentence,
    lengths_table,
    part_name,
)
from murmel.draw.charts.sampling_error import mean_dots
from murmel.draw.tables import html_table
from murmel.game.names import HARVEST, RACE, TRADE
from murmel.game.state import new_game
from murmel.text import _, listing, number

LAST_BAR = 16  # it holds all longer waits too


def _wait(how_many: int) -> Shown:
    found, lengths = waits(how_many), range(1, LAST_BAR)
    counts = [*map(found.count, lengths), sum(wait >= LAST_BAR for wait in found)]
    title = _("{n} waits for the wand", n=number(how_many))
    shares = Bars(
        title,
        _("Throws until the wand"),
        [*lengths, f"≥{LAST_BAR}"],
        {_("Simulated"): [n / how_many for n in counts]},
        list(WAIT.up_to(LAST_BAR - 1).values()),
    )
    sentence = _(
        "Mode: {mode}. Median: {median}. Mean: {mean}. Longest wait: {longest}.",
        mode=listing(sorted(multimode(found))),
        median=number(middle := median(found), 1 if middle % 1 else 0),
        mean=number(fmean(found), 1),
        longest=max(found),
    )
    return bars_chart(_("Share of the waits"), shares), sentence, share_table(shares)


def _means() -> Shown:
    means = {size: [fmean(waits(size)) for _sample in range(SAMPLES)] for size in SIZES}
    errors = {size: fmean(abs(mean - MEAN) for mean in found) for size, found in means.items()}
    title, size = _("Each dot is the mean of one sample"), _("Waits in the sample")
    sentence = _(
        "With {few} waits, these means are off by {large} on average. With {many}, by {small}.",
        few=number(SIZES[0]),
        large=number(errors[SIZES[0]], 2),
        many=number(SIZES[-1]),
        small=number(errors[SIZES[-1]], 2),
    )
    rows = [
        [number(n), *(number(x, 2) for x in (min(found), max(found), errors[n]))]
        for n, found in means.items()
    ]
    head = [size, _("Smallest mean"), _("Largest mean"), _("Average error")]
    chart = mean_dots(title, means, MEAN, _("Mean wait, in throws"), size)
    return chart, sentence, html_table(head, rows)


def wand() -> Experiment:
    sizes = (BY_HAND, 100, 10_000)
    return Experiment({_("Wait {n} times", n=number(n)): partial(_wait, n) for n in sizes})


def games() -> ManyGames:
    parts = [(part_name(part), part) for part in (RACE, WHOLE, HARVEST, TRADE)]
    menu = widgets.Dropdown(description=_("Length of"), options=parts)

    def draw(run: PhaseCounts) -> Shown:
        lengths = run.lengths[menu.value]
        return lengths_chart(menu.value, lengths), lengths_sentence(lengths), lengths_table(lengths)

    return ManyGames((20, 200, 100_000), menu, lambda: new_game().setup, draw)


VIEWS = {
    "wand": wand,
    "games": games,
    "means": lambda: Experiment({_("Draw new samples"): _means}),
}
