"""The views of lesson 9."""

from functools import partial

import ipywidgets as widgets

from murmel.chance.repeated_tries import fair_scores
from murmel.chance.simulation.phase_counts import PhaseCounts
from murmel.course.lessons.lesson09 import EVENING, FAIR, LEAD, PLAYERS, SAMPLES, interval, leader
from murmel.course.views.experiment import Experiment, Shown, share_table
from murmel.course.views.many_games import ManyGames
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.phase_endings import wins_chart, wins_sentence, wins_table
from murmel.draw.charts.sampling_error import interval_fence
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.state import new_game
from murmel.text import _, number, percent

LAST_BAR = 12  # it holds all larger leads too


def _leaders(families: int) -> Shown:
    best = [max(score) for score in fair_scores(EVENING, PLAYERS, families)]
    bars = [[wins] for wins in leader() if wins < LAST_BAR] + [[*range(LAST_BAR, EVENING + 1)]]
    title = _("{n} families play {games} fair games each", n=number(families), games=EVENING)
    shares = Bars(
        title,
        _("Wins of the family's best player"),
        [*(bar[0] for bar in bars[:-1]), f"≥{LAST_BAR}"],
        {_("Simulated"): [sum(map(best.count, bar)) / families for bar in bars]},
        [sum(leader()[wins] for wins in bar) for bar in bars],
    )
    sentence = _(
        "Families in which somebody won {wins} games or more: {found} of {n}.",
        wins=LEAD,
        found=number(sum(wins >= LEAD for wins in best)),
        n=number(families),
    )
    return bars_chart(_("Share of the families"), shares), sentence, share_table(shares)


def _intervals(games: int) -> Shown:
    shares = [score[0] / games for score in fair_scores(games, PLAYERS, SAMPLES)]
    found = [interval(share, games) for share in shares]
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
    return interval_fence(title, shares, found, float(FAIR)), sentence, html_table(head, rows)


def _wins(run: PhaseCounts) -> Shown:
    return wins_chart(run), wins_sentence(run), wins_table(run)


def families() -> Experiment:
    sizes = (10, 100, 10_000)
    return Experiment({_("{n} families", n=number(n)): partial(_leaders, n) for n in sizes})


def intervals() -> Experiment:
    sizes = (EVENING, 100, 1000)
    return Experiment(
        {_("Samples of {n} games", n=number(n)): partial(_intervals, n) for n in sizes}
    )


def games() -> ManyGames:
    variants = [(word(variant), variant) for variant in ("magic_apple", "classic")]
    menu = widgets.Dropdown(description=_("Variant"), options=variants)
    sizes = (EVENING, 1000, 100_000)
    return ManyGames(sizes, menu, lambda: new_game(variant=menu.value).setup, _wins)


VIEWS = {"families": families, "intervals": intervals, "games": games}
