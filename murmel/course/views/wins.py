"""Shares of the wins, and the intervals round them."""

import math
from functools import partial

import ipywidgets as widgets

from murmel.chance.limits import default_games
from murmel.chance.samples import thrown
from murmel.chance.simulation.phase_counts import PhaseCounts
from murmel.chance.simulation.tournament import USUAL_GAMES, tournament, whole_rounds
from murmel.course.views.experiment import Experiment, Shown, Sizes, sizes
from murmel.course.views.many_games import GameButtons, ManyGames
from murmel.draw.charts.runs import rates_chart, wins_chart
from murmel.draw.charts.sampling_error import interval_fence
from murmel.draw.tables import html_table
from murmel.draw.tables.runs import rate_sentence, rates_table, wins_sentence
from murmel.draw.words import word
from murmel.game.names import COLOURS
from murmel.game.state import new_game
from murmel.text import _, number, percent

FAIR, SAMPLES = 1 / len(COLOURS), 50


def interval(share: float, tries: int) -> tuple[float, float]:
    """The school rule for 95%. It errs on the wide side, unless the chance is 1/2."""
    return max(share - 1 / math.sqrt(tries), 0), min(share + 1 / math.sqrt(tries), 1)


def _intervals(games: int) -> Shown:
    fair = [1 / len(COLOURS)] * len(COLOURS)
    shares = [score[0] / games for score in thrown(fair, games, SAMPLES)]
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
    return interval_fence(title, shares, found, FAIR), sentence, html_table(head, rows)


def intervals(games: Sizes = (20, 100, 1000)) -> Experiment:
    many = sizes(games, "games")
    return Experiment(
        {_("Samples of {n} games", n=number(n)): partial(_intervals, n) for n in many}
    )


def _wins(run: PhaseCounts) -> Shown:
    rates = run.rates()
    return wins_chart(rates), wins_sentence(rates), rates_table(rates)


def winners(games: Sizes = (20, 1000, 100_000)) -> ManyGames:
    variants = [(word(variant), variant) for variant in ("magic_apple", "classic")]
    menu = widgets.Dropdown(description=_("Variant"), options=variants)
    return ManyGames(sizes(games, "games"), menu, lambda: new_game(variant=menu.value).setup, _wins)


class GreedyGames(GameButtons):
    """Tournaments of a greedy player against three random ones."""

    def _most(self, tries_numba: bool) -> int:
        return whole_rounds(default_games(USUAL_GAMES, "classic" if tries_numba else None))

    def _label(self, games: int) -> str:
        return _("Play {n} games", n=number(games))

    def _play(self, games: int) -> None:
        self._say(_("Working it out…"))
        result = tournament("greedy", games, seed=None, progress=False)
        best, *others = map(result.rate, result.wins)
        rates = [best._replace(label=_("Greedy"))] + [
            rate._replace(label=_("Random {n}", n=place), stressed=False)
            for place, rate in enumerate(others, 1)
        ]
        title = _("Greedy against random players, in {n} games", n=number(result.games))
        sentence = f"{rates[0].label}. {rate_sentence(rates[0], FAIR)}"
        self._chart.show(rates_chart(title, rates, FAIR), sentence, rates_table(rates))
        self._say("")


def greedy(games: Sizes = (20, 400, USUAL_GAMES)) -> GreedyGames:
    return GreedyGames(map(whole_rounds, sizes(games, "games", least=4)))
