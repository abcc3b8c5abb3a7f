"""How long it takes: waits for the wand, the error of their mean, and whole games."""

from functools import partial
from statistics import fmean, median, multimode

import ipywidgets as widgets

from murmel.chance.lengths import wand_wait
from murmel.chance.simulation.phase_counts import PhaseCounts, lengths_of
from murmel.course.views.experiment import Experiment, Shown, Sizes, share_table, sizes
from murmel.course.views.many_games import ManyGames
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.runs import lengths_chart
from murmel.draw.charts.sampling_error import mean_dots
from murmel.draw.tables import html_table
from murmel.draw.tables.runs import WHOLE, lengths_sentence, lengths_table, part_name
from murmel.game.names import HARVEST, RACE, TRADE
from murmel.game.state import new_game
from murmel.text import _, listing, number, whole_number

WAIT = wand_wait()
MEAN = float(WAIT.mean())
LAST_BAR = 16  # it holds all longer waits too


def _wait(how_many: int) -> Shown:
    found, lengths = WAIT.sample(how_many), range(1, LAST_BAR)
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


def _means(rows: list[int], samples: int) -> Shown:
    means = {size: [fmean(WAIT.sample(size)) for _sample in range(samples)] for size in rows}
    errors = {size: fmean(abs(mean - MEAN) for mean in found) for size, found in means.items()}
    title, size = _("Each dot is the mean of one sample"), _("Waits in the sample")
    sentence = _(
        "With {few} waits, these means are off by {large} on average. With {many}, by {small}.",
        few=number(rows[0]),
        large=number(errors[rows[0]], 2),
        many=number(rows[-1]),
        small=number(errors[rows[-1]], 2),
    )
    lines = [
        [number(n), *(number(x, 2) for x in (min(found), max(found), errors[n]))]
        for n, found in means.items()
    ]
    head = [size, _("Smallest mean"), _("Largest mean"), _("Average error")]
    chart = mean_dots(title, means, MEAN, _("Mean wait, in throws"), size)
    return chart, sentence, html_table(head, lines)


def waits(times: Sizes = (9, 100, 10_000)) -> Experiment:
    many = sizes(times, "times")
    return Experiment({_("Wait {n} times", n=number(n)): partial(_wait, n) for n in many})


def sample_means(waits: Sizes = (25, 100, 400, 1600), samples: int = 20) -> Experiment:
    draw = partial(_means, sizes(waits, "waits", 10_000), whole_number(samples, 1, 100, "samples"))
    return Experiment({_("Draw new samples"): draw})


def game_lengths(games: Sizes = (20, 200, 100_000)) -> ManyGames:
    parts = [(part_name(part), part) for part in (RACE, WHOLE, HARVEST, TRADE)]
    menu = widgets.Dropdown(description=_("Length of"), options=parts)

    def draw(run: PhaseCounts) -> Shown:
        lengths = lengths_of(run.counts[menu.value])
        runs = {_("This run"): lengths}
        return lengths_chart(menu.value, runs), lengths_sentence(lengths), lengths_table(runs)

    return ManyGames(sizes(games, "games"), menu, lambda: new_game().setup, draw)
