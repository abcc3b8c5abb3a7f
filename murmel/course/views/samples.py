"""Several samples, each seen on its own: their leaders, their means and their intervals."""

import math
from collections.abc import Sequence
from functools import partial
from statistics import fmean

import numpy as np

from murmel.chance.lengths import wand_wait
from murmel.chance.one_throw import distribution
from murmel.chance.samples import thrown
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.drawing import Shown
from murmel.draw.charts.sampling_error import interval_fence, mean_dots
from murmel.draw.palette import EXACT
from murmel.draw.tables import html_table
from murmel.game.names import COLOURS
from murmel.text import _, listing, ngettext, number, percent, whole_number
from murmel.widgets.chart import ChartButtons, Sizes, sizes

PIPS, WAIT, FAIR = distribution("pips"), wand_wait(), 1 / len(COLOURS)
TOP, MEAN = PIPS.mode(), float(WAIT.mean())
TRIES, SAMPLES = 6, 50


def _throw(throws: int) -> Shown:
    groups = thrown([*PIPS.values()], throws, TRIES)
    wins = sum(counts[TOP] > sorted(counts)[-2] for counts in groups)
    title = _("{tries} tries of {throws} throws each", tries=TRIES, throws=number(throws))
    sentence = _(
        "A star marks the leader. The sum {pips} leads alone in {wins} of the {tries} tries.",
        pips=TOP,
        wins=wins,
        tries=TRIES,
    )
    rows = [[_("Try {n}", n=place), *counts] for place, counts in enumerate(groups, 1)]
    panels = map(_try, range(1, TRIES + 1), groups)
    chart = bars_chart(_("Throws"), *panels, counts=True, size=(9, 4.4), rows=2, heading=title)
    return chart, sentence, html_table([_("Pips"), *PIPS], rows)


def _try(place: int, counts: Sequence[int]) -> Bars:
    leads = [n * (n == max(counts)) for n in counts]
    stars, name = ["★" if lead else "" for lead in leads], _("Try {n}", n=place)
    return Bars(name, _("Pips"), list(PIPS), {"": counts}, notes=stars, lit=("", leads))


def leading_sum(throws: Sizes = (30, 600)) -> ChartButtons:
    many = sizes(throws, "throws")
    return ChartButtons({_("Throw {n} times", n=number(n)): partial(_throw, n) for n in many})


def show_contest(games: int, wins: list[int], again: list[int]) -> Shown:
    players = range(1, len(wins) + 1)
    best = [player for player in players if wins[player - 1] == max(wins)]
    sentence = ngettext(
        "The star marks the champion of the first round, player {who}. Its wins: {first} at "
        "first, then {again} in fresh games.",
        "The stars mark the champions of the first round, players {who}. Their wins: {first} "
        "each at first, then {again} in fresh games.",
        len(best),
        who=listing(best),
        first=max(wins),
        again=listing(again[player - 1] for player in best),
    )
    head = [_("Player number"), _("First round"), _("The same players, fresh games")]
    panels = [
        Bars(
            title,
            head[0],
            players,
            {"": counts},
            notes=["★" * (player in best) for player in players],
            step=1,
            lit=("", [n * (player in best) for player, n in enumerate(counts, 1)]),
        )
        for title, counts in zip(head[1:], (wins, again), strict=True)
    ]
    chart = bars_chart(
        _("Wins in {n} games", n=games),
        *panels,
        counts=True,
        more=lambda *row: [a.axhline(games * FAIR, c=EXACT, ls="--", lw=1.5) for a in row],
        across={"most": 5},
        size=(9, 3.4),
    )
    sentence += " " + _("The dashed line is what luck gives on average.")
    return chart, sentence, html_table(head, zip(players, wins, again, strict=True))


def contest(players: int = 20, games: int = 100) -> ChartButtons:
    """Random players, each at a table of its own."""
    shape = 2, whole_number(players, 2, 40, "players")
    games, lots = whole_number(games, 1, 100_000, "games"), np.random.default_rng()

    def hold() -> Shown:
        return show_contest(games, *lots.binomial(games, FAIR, shape).tolist())

    return ChartButtons({_("Hold a contest"): hold})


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


def sample_means(waits: Sizes = (25, 100, 400, 1600), samples: int = 20) -> ChartButtons:
    draw = partial(_means, sizes(waits, "waits", 10_000), whole_number(samples, 1, 100, "samples"))
    return ChartButtons({_("Draw new samples"): draw})


def school_interval(share: float, tries: int) -> tuple[float, float]:
    """The school rule for 95%. It errs on the wide side, unless the chance is 1/2."""
    return max(share - 1 / math.sqrt(tries), 0), min(share + 1 / math.sqrt(tries), 1)


def _intervals(games: int) -> Shown:
    shares = [won / games for won, _lost in thrown([FAIR, 1 - FAIR], games, SAMPLES)]
    found = [school_interval(share, games) for share in shares]
    title = _("{n} samples of {games} fair games each", n=SAMPLES, games=number(games))
    sentence = _(
        "{hits} of the {n} intervals contain the true chance. A cross marks any that misses it.",
        hits=sum(low <= FAIR <= high for low, high in found),
        n=SAMPLES,
    )
    rows = [
        [place, percent(share, 1), " – ".join(percent(end, 1) for end in ends)]
        for place, (share, ends) in enumerate(zip(shares, found, strict=True), 1)
    ]
    head = [_("Sample number"), _("Red's share of the wins"), _("95% interval")]
    return interval_fence(title, shares, found, FAIR), sentence, html_table(head, rows)


def intervals(games: Sizes = (20, 100, 1000)) -> ChartButtons:
    many = sizes(games, "games")
    return ChartButtons(
        {_("Samples of {n} games", n=number(n)): partial(_intervals, n) for n in many}
    )
