"""How games end: who wins, and along which arrows of the phase graph they get there."""

import math

from matplotlib.axes import Axes

from murmel.chance.intervals import wilson
from murmel.chance.simulation.phase_counts import PhaseCounts
from murmel.draw.charts.drawing import Drawing, Frame, Scale, named
from murmel.draw.charts.figures import label_beside
from murmel.draw.palette import FILL, GREY, INK, MARKER, PAPER
from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.names import OVER, RACE, TRADE, Colour
from murmel.text import _, listing, ngettext, number, percent

Side = tuple[Colour, ...]  # one marmot, or a team


def wins_chart(run: PhaseCounts, pinned: PhaseCounts | None = None, height: float = 3.8) -> Drawing:
    """Each side's share of the finished games, with its 95% interval, in turn order."""
    sides = list(run.wins() | (pinned.wins() if pinned else {}))
    runs, equal = [(run, -0.17), (pinned, 0.2)] if pinned else [(run, 0)], 1 / len(run.wins())

    def marks(axes: Axes) -> None:
        for each, shift in runs:
            for side, wins in each.wins().items():
                share, (low, high) = wins / each.finished, wilson(wins, each.finished)
                y, now = sides.index(side) + shift, each is run
                axes.plot([low, high], [y, y], "|-", color=INK if now else GREY, ms=12, mew=2)
                fill = FILL[side[0]] if now else PAPER
                axes.plot(share, y, MARKER[side[0]], ms=11, mfc=fill, mec=INK, clip_on=False)
                whose = "" if now else " (" + _("Pinned run") + ")"
                label_beside(axes, percent(share, _decimals(each)) + whose, high, y)
        axes.axvline(equal, color=GREY, ls="--", lw=1.5, zorder=0)

    highest = max(wilson(w, each.finished)[1] for each, _y in runs for w in each.wins().values())
    label = _("Share of the wins, with its 95% interval. Dashed: equal chances.")
    # From 0, so that a small lead looks small.
    across = Scale(label, (0, math.ceil(max(highest, equal) * 15) / 10), "share", most=8)
    up = named("", [_side_name(side, run) for side in sides], downward=True)
    title = ngettext("The winner of {n} game", "The winners of {n} games", run.finished)
    return Drawing(marks, Frame(title, across, up), size=(9, height))


def wins_sentence(run: PhaseCounts) -> str:
    wins = run.wins()
    equal = 1 / len(wins)
    intervals = {side: wilson(won, run.finished) for side, won in wins.items()}
    apart = [_side_name(s) for s, (low, high) in intervals.items() if not low <= equal <= high]
    if not apart:
        return _(
            "Every interval includes {equal}: these games are not enough to show an advantage.",
            equal=percent(equal, 1),
        )
    return _(
        "The interval misses {equal} for {sides}. That points to unequal chances, but about "
        "1 interval in 20 misses by luck: play new games to check.",
        equal=percent(equal, 1),
        sides=listing(apart),
    )


def wins_table(run: PhaseCounts, caption: str = "") -> str:
    rows = [
        [
            _side_name(side, run),
            number(wins),
            percent(wins / run.finished, _decimals(run)),
            " – ".join(percent(end, _decimals(run)) for end in wilson(wins, run.finished)),
        ]
        for side, wins in run.wins().items()
    ]
    return html_table(["", _("Wins"), _("Share of the games"), _("95% interval")], rows, caption)


def flow_sentence(run: PhaseCounts) -> str:
    flows = {arrow: percent(games / run.games, 1) for arrow, games in run.flows().items()}
    if RACE not in run.phases:
        return _("{share} of the games reach their end.", share=flows[run.phases[0], OVER])
    return _(
        "{race} of the games go on to a race, and {direct} are won without one.",
        race=flows[TRADE, RACE],
        direct=flows[TRADE, OVER],
    )


def flow_table(run: PhaseCounts, caption: str = "") -> str:
    rows = [
        [f"{word(old)} → {word(new)}", number(games), percent(games / run.games, 1)]
        for (old, new), games in run.flows().items()
    ]
    return html_table(["", _("Games"), _("Share of the games")], rows, caption)


def _decimals(run: PhaseCounts) -> int:
    """Enough to tell the ends of a narrow interval from its middle."""
    return 1 if run.finished < 50_000 else 2


def _side_name(side: Side, run: PhaseCounts | None = None) -> str:
    name = " + ".join(map(word, side))
    return _("{name} (starts)", name=name) if run and run.setup.marmots[0] in side else name
