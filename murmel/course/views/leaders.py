"""Who leads by luck alone: a sum in a few throws, a family's best player, a champion."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from murmel.chance.one_throw import distribution
from murmel.chance.samples import leader_chances, thrown
from murmel.course.views.experiment import Experiment, Shown, Sizes, share_table, sizes
from murmel.draw.charts.bars import Bars, bars_chart
from murmel.draw.palette import EXACT
from murmel.draw.tables import html_table
from murmel.game.names import COLOURS
from murmel.text import _, listing, ngettext, number, whole_number

PIPS, SEATS = distribution("pips"), len(COLOURS)
TOP, TRIES = PIPS.mode(), 6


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


def leading_sum(throws: Sizes = (30, 600)) -> Experiment:
    many = sizes(throws, "throws")
    return Experiment({_("Throw {n} times", n=number(n)): partial(_throw, n) for n in many})


_leader = cache(partial(leader_chances, players=SEATS))


def _leaders(games: int, lead: int, families: int) -> Shown:
    best = [max(score) for score in thrown([1 / SEATS] * SEATS, games, families)]
    leader, last = _leader(games), games * 3 // 5  # the last bar holds all larger leads too
    bars = [[wins] for wins in leader if wins < last] + [[*range(last, games + 1)]]
    title = _("{n} families play {games} fair games each", n=number(families), games=games)
    shares = Bars(
        title,
        _("Wins of the family's best player"),
        [*(bar[0] for bar in bars[:-1]), f"≥{last}"],
        {_("Simulated"): [sum(map(best.count, bar)) / families for bar in bars]},
        [sum(leader[wins] for wins in bar) for bar in bars],
    )
    sentence = _(
        "Families in which somebody won {wins} games or more: {found} of {n}.",
        wins=lead,
        found=number(sum(wins >= lead for wins in best)),
        n=number(families),
    )
    return bars_chart(_("Share of the families"), shares), sentence, share_table(shares)


def best_player(games: int = 20, lead: int = 8, families: Sizes = (10, 100, 10_000)) -> Experiment:
    play = partial(
        _leaders, whole_number(games, 8, 40, "games"), whole_number(lead, 1, games, "lead")
    )
    many = sizes(families, "families", 100_000)
    return Experiment({_("{n} families", n=number(n)): partial(play, n) for n in many})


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
        more=lambda *row: [a.axhline(games / SEATS, c=EXACT, ls="--", lw=1.5) for a in row],
        across={"most": 5},
        size=(9, 3.4),
    )
    sentence += " " + _("The dashed line is what luck gives on average.")
    return chart, sentence, html_table(head, zip(players, wins, again, strict=True))


def contest(players: int = 20, games: int = 100) -> Experiment:
    """Random players, each at a table of its own."""
    shape = 2, whole_number(players, 2, 40, "players")
    games, lots = whole_number(games, 1, 100_000, "games"), np.random.default_rng()

    def hold() -> Shown:
        return show_contest(games, *lots.binomial(games, 1 / SEATS, shape).tolist())

    return Experiment({_("Hold a contest"): hold})
