"""`murmel simulate`: many games, as a summary or as CSV."""

import argparse
import sys
import textwrap
from pathlib import Path

from murmel.chance.limits import check_games, default_games
from murmel.chance.simulation.batches import reported
from murmel.chance.simulation.phase_counts import PhaseCounts, rate_of
from murmel.chance.simulation.runs import reporting
from murmel.chance.simulation.simulate import simulate
from murmel.chance.simulation.strategies import fewer_for_expert
from murmel.commands.readings import add_edition, add_readings, readings
from murmel.draw.tables.runs import WHOLE, averages, part_name, rate_cells
from murmel.draw.words import edition_note, word
from murmel.files import csv_path, writing
from murmel.game.names import COLOURS, RACE, ROLL, VARIANTS
from murmel.game.record import THROW_LIMIT
from murmel.game.setup import make_setup
from murmel.game.streams import as_seed
from murmel.text import MurmelError, _, in_columns, listing, number, percent, pick

USUAL_GAMES = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    usual = number(default_games(USUAL_GAMES))
    how_many = _("how many games; the default is {n}, or fewer where they are slow", n=usual)
    games = parser.add_mutually_exclusive_group()
    games.add_argument("count", nargs="?", type=int, metavar="N", help=how_many)
    games.add_argument("--games", "-n", type=int, metavar="N", help=_("the same as N"))
    add("--seed", type=int, default=0, metavar="N", help=_("the same seed gives the same games"))
    add("--variant", default="classic", metavar="|".join(VARIANTS), help=_("the game to play"))
    add("--marmots", type=_words, metavar="red,green", help=_("who plays; the first one starts"))
    add_edition(parser)
    add(
        "--strategy",
        action="extend",
        type=_words,
        default=[],
        metavar="red=greedy",
        help=_("how a marmot plays, random, greedy or expert; you can give this several times"),
    )
    add(
        "--limit",
        type=int,
        default=THROW_LIMIT,
        metavar="N",
        help=_("stop a game unfinished after this many throws"),
    )
    add("--cores", type=int, metavar="N", help=_("use at most this many cores"))
    add(
        "--csv",
        nargs="?",
        const="-",
        metavar="FILE",
        help=_("write one row for each game to this file; with no file, print the rows"),
    )
    add("--overwrite", action="store_true", help=_("replace the file if it exists"))
    add_readings(parser)


def run(arguments: argparse.Namespace) -> None:
    switches = readings(arguments)
    marmots = COLOURS if arguments.marmots is None else arguments.marmots
    setup = make_setup(arguments.variant.replace("-", "_"), marmots, arguments.edition, **switches)
    strategies = _strategies(arguments.strategy)
    path = None if arguments.csv in (None, "-") else _target(arguments.csv, arguments.overwrite)
    games = arguments.games if arguments.count is None else arguments.count
    if games is None:
        games = fewer_for_expert(default_games(USUAL_GAMES, setup.variant), strategies.values())
    games, seed, limit = check_games(games), as_seed(arguments.seed), arguments.limit
    progress, cores = sys.stderr.isatty(), arguments.cores
    if not arguments.csv:
        counts = PhaseCounts(setup, seed, strategies, limit)
        with reporting(progress, games) as advance:
            for rows in reported(counts.plan, games, cores, advance):
                counts.add(rows)
        if counts.note:
            print(counts.note, file=sys.stderr)
        print(*filter(None, (_heading(counts), _wins(counts), _lengths(counts))), sep="\n\n")
        return
    table = simulate(
        games, seed, strategies, progress=progress, limit=limit, cores=cores, **setup.arguments
    )
    if path:
        with writing(path) as file:
            table.to_csv(file, lineterminator="\n")
        print(_("Games written to {path}: {n}", path=path, n=number(games)))
    else:
        table.to_csv(sys.stdout, lineterminator="\n")


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _strategies(pairs: list[str]) -> dict[str, str]:
    strategies: dict[str, str] = {}
    for pair in pairs:
        name, equals, strategy = pair.partition("=")
        if not equals or pick(name, COLOURS, "--strategy") in strategies:
            raise MurmelError(_("--strategy: name each marmot once, as in --strategy red=greedy."))
        strategies[pick(name, COLOURS, "--strategy")] = strategy.lower()
    return strategies


def _target(name: str, overwrite: bool) -> Path:
    """Checked before the run, so that nobody waits for nothing."""
    if name.isdigit():  # `--csv 500` most likely meant 500 games
        raise MurmelError(_("--csv needs a file name. For {n} games, write --games {n}.", n=name))
    return csv_path(name, overwrite)


def _heading(run: PhaseCounts) -> str:
    setup = run.setup
    players = (f"{word(c)} ({run.strategies.get(c, 'random')})" for c in setup.marmots)
    changed = [f"{k}={v}" for k, v in setup.changed_switches.items()]
    lines = [
        _(
            "{variant}. Games: {games}. Seed: {seed}.",
            variant=word(setup.variant),
            games=number(run.games),
            seed=run.seed,
        ),
        listing(players),
        ", ".join(changed),
        edition_note(setup.edition),
    ]
    return "\n".join(textwrap.fill(line, 96) for line in lines if line)


def _wins(run: PhaseCounts) -> str:
    wins = {listing(map(word, side)): won for side, won in run.wins().items()}
    if run.finished < run.games:
        wins[_("Unfinished")] = run.games - run.finished
    rows = [[name, *rate_cells(rate_of(name, won, run.games))] for name, won in wins.items()]
    return in_columns([["", _("Wins"), _("Win rate"), _("95% interval")], *rows])


def _lengths(run: PhaseCounts) -> str:
    if not run.finished:
        return ""
    title = _("Throws") if run.finished == run.games else _("Throws (where completed)")
    rows = [[title, _("Mean"), _("Standard deviation"), _("Fewest"), _("Median"), _("Most")]]
    for part in (*run.phases, WHOLE):
        if part != ROLL and (found := run.lengths(part)):
            _mode, median, mean = averages(found).values()
            spread = number(found.deviation, 1) if found.games > 1 else "-"
            fewest, most = number(found.seen[0]), number(found.seen[-1])
            rows.append([part_name(part), mean, spread, fewest, median, most])
    if RACE not in run.phases:
        return in_columns(rows)
    no_race = percent(run.counts[RACE][0] / run.finished, 1)
    return in_columns(rows) + "\n" + _("Won without a race: {share}", share=no_race)
