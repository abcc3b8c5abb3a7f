"""The views of lesson 10."""

from functools import partial

from murmel.chance.limits import default_games
from murmel.chance.simulation.tournament import USUAL_GAMES, tournament
from murmel.course.lessons.lesson10 import EQUAL, PLAYERS, ROUND, lucky_wins
from murmel.course.views.arena import Arena
from murmel.course.views.experiment import Experiment, Shown
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.charts.win_rates import rate_in, rate_sentence, rates_chart, rates_table
from murmel.draw.palette import EXACT
from murmel.draw.tables import html_table
from murmel.text import _, number


def _meet_greedy(games: int) -> Shown:
    result = tournament("greedy", games, seed=None, progress=False)
    rates = [
        rate_in(result, name, _("Random {n}", n=place) if place else _("Greedy"), place == 0)
        for place, name in enumerate(result.wins)
    ]
    title = _("Greedy against random players, in {n} games", n=number(result.games))
    sentence = f"{rates[0].label}. {rate_sentence(rates[0], float(EQUAL))}"
    return rates_chart(title, rates, float(EQUAL)), sentence, rates_table(rates)


def _contest() -> Shown:
    wins, again = lucky_wins(), lucky_wins()
    best = wins.index(max(wins))
    sentence = _(
        "The star marks the champion of the first round, player {n}. Its wins: {first} at "
        "first, then {again} in fresh games. The dashed line is what luck gives on average.",
        n=best + 1,
        first=wins[best],
        again=again[best],
    )
    head = [_("Player number"), _("First round"), _("The same players, fresh games")]
    table = html_table(head, zip(range(1, PLAYERS + 1), wins, again, strict=True))
    panels = [
        Bars(
            title,
            head[0],
            range(1, PLAYERS + 1),
            {"": counts},
            notes=[f"★ {n}" if place == best else "" for place, n in enumerate(counts)],
            step=1,
            lit=("", [n * (place == best) for place, n in enumerate(counts)]),
        )
        for title, counts in zip(head[1:], (wins, again), strict=True)
    ]
    chart = bars_chart(
        _("Wins in {n} games", n=ROUND),
        *panels,
        counts=True,
        more=lambda *row: [a.axhline(float(EQUAL * ROUND), c=EXACT, ls="--", lw=1.5) for a in row],
        across={"most": 5},
        size=(9, 3.4),
    )
    return chart, sentence, table


def greedy() -> Experiment:
    most = default_games(USUAL_GAMES)
    sizes = [games for games in (20, 400) if games < most] + [most]
    return Experiment({_("Play {n} games", n=number(n)): partial(_meet_greedy, n) for n in sizes})


VIEWS = {
    "greedy": greedy,
    "arena": Arena,
    "contest": lambda: Experiment({_("Hold a contest"): _contest}),
}
