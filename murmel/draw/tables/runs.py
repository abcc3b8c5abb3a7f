"""A run of many games in sentences and tables: lengths, phases, wins, and two runs compared.

The figures come as plain data. Their charts are in `murmel.draw.charts.runs`.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from murmel.draw.tables import html_table
from murmel.draw.words import word
from murmel.game.names import COLOURS, OVER, RACE, ROLL, TRADE, Colour, Phase
from murmel.text import N_, _, listing, number, percent

WHOLE = "throws"  # the whole game, wherever a phase can be named
MOST_MODES = 3
FEWEST_FOR_INTERVAL = 100  # with fewer games, the normal curve is too rough a guide
MANY_GAMES = 50_000  # from which a rate needs two decimals, to tell an interval's ends apart

Numbers = NDArray[Any]
InPhase = Mapping[Phase, Numbers]  # how many games are in each phase after 0, 1, 2… throws
Flows = Mapping[tuple[Phase, Phase], int]  # how many went along each arrow of the phase graph


class Lengths(NamedTuple):
    """How many throws a phase, or the whole game, took."""

    games: int
    shares: Numbers  # of the games with 0, 1, 2… throws
    seen: list[int]  # the lengths that occurred, shortest first
    modes: list[int]
    median: float
    mean: float
    deviation: float  # the sample's standard deviation
    margin: float  # of the mean, at 95%


class Rate(NamedTuple):
    """How often a marmot, a team or a strategy won."""

    label: str
    wins: int
    games: int
    interval: tuple[float, float]  # at 95%
    stressed: bool = True  # or else it is only there to compare with
    colour: Colour | None = None

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def decimals(self) -> int:
        return 1 if self.games < MANY_GAMES else 2


class Estimate(NamedTuple):
    """A mean or a share, with its margin at 95%."""

    value: float
    margin: float
    is_share: bool = False


# Lengths


def part_name(part: str) -> str:
    return _("Whole game") if part == WHOLE else word(part)


def lengths_sentence(
    lengths: Lengths, pinned: Lengths | None = None, exact_mean: float | None = None
) -> str:
    said = [
        _(
            "From {fewest} to {most} throws. The mean is {mean}.",
            fewest=number(lengths.seen[0]),
            most=number(lengths.seen[-1]),
            mean=_mean(lengths),
        )
    ]
    if exact_mean is not None:
        said.append(_("The exact mean is {mean}.", mean=number(exact_mean, 3)))
    if pinned:
        said.append(_("The pinned run's mean is {mean}.", mean=_mean(pinned)))
    if lengths.shares[0]:
        none = percent(lengths.shares[0], 1)
        said.append(_("{share} of the games skip this phase, and count as 0.", share=none))
    return " ".join(said)


def lengths_table(runs: Mapping[str, Lengths], exact: Numbers | None = None) -> str:
    """The averages of each named run, and the shares of its lengths."""
    found = [averages(run) for run in runs.values()]
    summary = [[name, *(each[name] for each in found)] for name in found[0]]

    shares = {name: run.shares for name, run in runs.items()}
    if exact is not None:
        shares[_("Exact")] = exact
    lows = classes(runs)
    step = lows.step
    rows = [
        [
            number(low) if step == 1 else f"{number(low)}–{number(low + step - 1)}",
            *(percent(column[low : low + step].sum(), 2) for column in shares.values()),
        ]
        for low in lows
    ]
    return html_table(["", *runs], summary) + html_table([_("Length in throws"), *shares], rows)


def classes(runs: Mapping[str, Lengths]) -> range:
    """Where each class of lengths begins, for about 40 classes or fewer."""
    seen = [length for run in runs.values() for length in run.seen]
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100, 500) if max(seen) - min(seen) < 40 * n)
    return range(min(seen) // step * step, max(seen) + 1, step)


def averages(lengths: Lengths) -> dict[str, str]:
    modes = lengths.modes
    return {
        _("Mode"): listing(map(number, modes)) if len(modes) <= MOST_MODES else _("many ties"),
        _("Median"): number(lengths.median, 1 if lengths.median % 1 else 0),
        _("Mean"): number(lengths.mean, 1),
    }


def _mean(lengths: Lengths) -> str:
    if lengths.games < FEWEST_FOR_INTERVAL:
        return number(lengths.mean, 1)
    mean, margin = number(lengths.mean, 2), number(lengths.margin, 2)
    return _("{mean} ± {margin} (95% interval)", mean=mean, margin=margin)


# Phases


def games_in(in_phase: InPhase) -> int:
    return sum(int(games[0]) for games in in_phase.values())


def horizon(in_phase: InPhase) -> int:
    """How many throws to show: until 199 in 200 changes of phase have happened."""
    games, over = games_in(in_phase), in_phase[OVER]
    past = games - np.cumsum(list(in_phase.values())[:-1], axis=0)  # by phase and throw
    ends = [int(np.searchsorted(left, 0.995 * left[-1])) for left in past if left.any()]
    room = 1.03 if over[-1] == games else 1.5  # more, to show the games that do not end
    return min(int(max(ends, default=len(over)) * room) + 2, len(over) - 1)


def shares_sentence(in_phase: InPhase) -> str:
    over = in_phase[OVER]
    if not over[-1]:
        return _("No game came to an end.")
    fewest, half, most = np.searchsorted(over, [1, games_in(in_phase) / 2, over[-1]]).tolist()
    ends = _(
        "The shortest game took {fewest} throws and the longest {most}.",
        fewest=number(fewest),
        most=number(most),
    )
    if half > most:
        return ends
    return _("Half of the games are over after {n} throws.", n=number(half)) + " " + ends


def moment_sentence(in_phase: InPhase, throw: int) -> str:
    """How many games are in each phase after this throw."""
    counts = " · ".join(
        _("{name}: {value}", name=word(phase), value=number(int(games[throw])))
        for phase, games in in_phase.items()
    )
    return _("Games after throw {n} — {counts}", n=number(throw), counts=counts)


def shares_table(in_phase: InPhase, caption: str = "") -> str:
    """The share of the games in each phase, in about fifteen rows."""
    games, last = games_in(in_phase), horizon(in_phase)
    step = next(n for n in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if last <= 15 * n)
    rows = [
        [number(throw), *(percent(there[throw] / games, 1) for there in in_phase.values())]
        for throw in range(0, min(last + step, len(in_phase[OVER])), step)
    ]
    return html_table([_("Throws so far"), *map(word, in_phase)], rows, caption)


def flow_sentence(flows: Flows, games: int) -> str:
    shares = {arrow: percent(along / games, 1) for arrow, along in flows.items()}
    if (ROLL, OVER) in flows:
        return _("{share} of the games reach their end.", share=shares[ROLL, OVER])
    return _(
        "{race} of the games go on to a race, and {direct} are won without one.",
        race=shares[TRADE, RACE],
        direct=shares[TRADE, OVER],
    )


def flow_table(flows: Flows, games: int, caption: str = "") -> str:
    rows = [
        [f"{word(old)} → {word(new)}", number(along), percent(along / games, 1)]
        for (old, new), along in flows.items()
    ]
    return html_table(["", _("Games"), _("Share of the games")], rows, caption)


# Wins


def span(interval: tuple[float, float], decimals: int = 1) -> str:
    low, high = (percent(end, decimals) for end in interval)
    return _("{low} to {high}", low=low, high=high)


def rate_cells(rate: Rate, decimals: int = 1) -> list[str]:
    """The wins, their share, and its interval."""
    return [number(rate.wins), percent(rate.share, decimals), span(rate.interval, decimals)]


def rates_table(rates: Sequence[Rate]) -> str:
    rows = [[rate.label, number(rate.games), *rate_cells(rate, rate.decimals)] for rate in rates]
    return html_table(["", _("Games"), _("Wins"), _("Win rate"), _("95% interval")], rows)


def rate_sentence(rate: Rate, equal: float) -> str:
    """What the interval allows one to say, and no more."""
    low, high = rate.interval
    seen = _(
        "Wins: {wins} of {games}. The 95% interval is {span}.",
        wins=number(rate.wins),
        games=number(rate.games),
        span=span(rate.interval),
    )
    if low > equal:
        return f"{seen} " + _("It lies wholly above {equal}.", equal=percent(equal))
    if high < equal:
        return f"{seen} " + _("It lies wholly below {equal}.", equal=percent(equal))
    return f"{seen} " + _("It includes {equal}: luck could explain this.", equal=percent(equal))


def wins_sentence(rates: Sequence[Rate]) -> str:
    """Whether the sides of one run seem to have equal chances."""
    equal = 1 / len(rates)
    apart = [rate.label for rate in rates if not rate.interval[0] <= equal <= rate.interval[1]]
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


# Two runs compared

_SHARES = {
    "raced": N_("Games with a race"),
    "starter": N_("Wins of the starter"),
    "greedy": N_("Wins of a greedy player"),
}


def comparison_rows(before: Mapping[str, Estimate], now: Mapping[str, Estimate]) -> list[list[str]]:
    """For each figure: its name, its two values, and their difference unless luck explains it."""
    return [
        [_label(name), _written(before[name]), _written(value), _change(before[name], value)]
        for name, value in now.items()
    ]


def figures_line(estimates: Mapping[str, Estimate]) -> str:
    said = (_("{name}: {value}", name=_label(x), value=_written(e)) for x, e in estimates.items())
    return "; ".join(said)


def differ(before: Estimate, now: Estimate) -> bool:
    """Whether they are further apart than their joint margin. The variances of two runs add."""
    return abs(now.value - before.value) > math.hypot(before.margin, now.margin)


def _label(name: str) -> str:
    if name in _SHARES:
        return _(_SHARES[name])
    if name in COLOURS:
        return _("Wins of {colour}", colour=word(name))
    return _("{part}: mean throws", part=part_name(name))


def _written(estimate: Estimate) -> str:
    if estimate.is_share:
        return f"{percent(estimate.value, 1)} ± {percent(estimate.margin, 1)}"
    return f"{number(estimate.value, 2)} ± {number(estimate.margin, 2)}"


def _change(before: Estimate, now: Estimate) -> str:
    if not differ(before, now):
        return _("within the margin")
    size, margin = abs(now.value - before.value), math.hypot(before.margin, now.margin)
    sign = "▲ +" if now.value > before.value else "▼ −"
    if now.is_share:
        size_and_margin = f"{number(100 * size, 1)} ± {number(100 * margin, 1)}"
        return sign + _("{n} percentage points", n=size_and_margin)
    return f"{sign}{number(size, 2)} ± {number(margin, 2)}"
