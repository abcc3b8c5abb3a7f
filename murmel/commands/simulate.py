"""`murmel simulate`: many games, as a summary or as CSV."""

import argparse
import os
import sys
import textwrap
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from murmel.chance.intervals import wilson
from murmel.chance.limits import default_games, likely_games
from murmel.chance.simulation.runs import fewer_for_expert
from murmel.chance.simulation.simulate import simulate
from murmel.chance.simulation.tournament import span
from murmel.draw.words import edition_note, word
from murmel.files import as_path, writing
from murmel.game.names import COLOURS, HARVEST, RACE, TRADE, VARIANTS
from murmel.game.record import THROW_LIMIT
from murmel.game.setup import Setup, make_setup
from murmel.game.switches import SWITCHES
from murmel.text import MurmelError, _, in_columns, listing, number, percent, pick

if TYPE_CHECKING:
    import pandas as pd

USUAL_GAMES = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    how_many = _("how many games; the default is {n}", n=number(likely_games(USUAL_GAMES)))
    games = parser.add_mutually_exclusive_group()
    games.add_argument("count", nargs="?", type=int, metavar="N", help=how_many)
    games.add_argument("--games", "-n", type=int, metavar="N", help=_("the same as N"))
    add("--seed", type=int, default=0, metavar="N", help=_("the same seed gives the same games"))
    add("--variant", default="classic", metavar="|".join(VARIANTS), help=_("the game to play"))
    add("--marmots", type=_words, metavar="red,green", help=_("who plays; the first one starts"))
    add("--edition", metavar="TOML", help=_("take the board and the sticks from this edition"))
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
    readings = parser.add_argument_group(_("readings of the rules"))
    for name, switch in SWITCHES.items():
        kind: dict[str, Any] = {"action": argparse.BooleanOptionalAction, "help": _(switch.when_on)}
        if isinstance(switch.on, str):
            kind = {"metavar": f"{switch.off}|{switch.on}", "help": f"{switch.on}: {kind['help']}"}
        readings.add_argument(f"--{name.replace('_', '-')}", default=switch.default, **kind)


def run(arguments: argparse.Namespace) -> None:
    switches = {name: getattr(arguments, name) for name in SWITCHES}
    marmots = COLOURS if arguments.marmots is None else arguments.marmots
    setup = make_setup(arguments.variant.replace("-", "_"), marmots, arguments.edition, **switches)
    strategies = _strategies(arguments.strategy)
    path = None if arguments.csv in (None, "-") else _target(arguments.csv, arguments.overwrite)
    games = arguments.games if arguments.count is None else arguments.count
    if games is None:
        games = fewer_for_expert(default_games(USUAL_GAMES, setup.variant), strategies.values())
    table = simulate(
        games,
        arguments.seed,
        strategies,
        progress=sys.stderr.isatty(),
        limit=arguments.limit,
        cores=arguments.cores,
        **setup.arguments,
    )
    if path:
        _save(table, path)
        print(_("Games written to {path}: {n}", path=path, n=number(len(table))))
    elif arguments.csv:
        _write(table, sys.stdout)
    else:
        parts = _heading(table, setup, strategies), _wins(table, setup), _lengths(table)
        print(*filter(None, parts), sep="\n\n")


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
    path = as_path(name)
    if name.isdigit():  # `--csv 500` most likely meant 500 games
        raise MurmelError(_("--csv needs a file name. For {n} games, write --games {n}.", n=name))
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):  # a spreadsheet would call it damaged
        raise MurmelError(
            _("--csv writes plain text. Name the file {path}.", path=path.with_suffix(".csv"))
        )
    if os.path.isdir(path) or not os.path.isdir(path.parent):
        raise MurmelError(_("{path} is not a file in a folder that exists.", path=path))
    if os.path.lexists(path) and not overwrite:
        raise MurmelError(
            _("{path} exists already. Choose another name, or add --overwrite.", path=path)
        )
    return path


def _save(table: "pd.DataFrame", path: Path) -> None:
    """Whole or not at all, and with no second copy of a long table in memory."""
    with writing(path) as file:
        _write(table, file)


def _write(table: "pd.DataFrame", file: IO[Any]) -> None:
    table.to_csv(file, lineterminator="\n")


def _heading(table: "pd.DataFrame", setup: Setup, strategies: dict[str, str]) -> str:
    players = (f"{word(c)} ({strategies.get(c, 'random')})" for c in setup.marmots)
    changed = [f"{k}={v}" for k, v in setup.changed_switches.items()]
    lines = [
        _(
            "{variant}. Games: {games}. Seed: {seed}.",
            variant=word(setup.variant),
            games=number(len(table)),
            seed=table.attrs["seed"],
        ),
        listing(players),
        ", ".join(changed),
        edition_note(setup.edition),
    ]
    return "\n".join(textwrap.fill(line, 96) for line in lines if line)


def _wins(table: "pd.DataFrame", setup: Setup) -> str:
    sides = dict.fromkeys(setup.team(colour) for colour in setup.marmots)
    wins = {listing(map(word, side)): int(table["winner"].isin(side).sum()) for side in sides}
    if unfinished := len(table) - sum(wins.values()):
        wins[_("Unfinished")] = unfinished
    rows = [
        [name, number(n), percent(n / len(table), 1), span(wilson(n, len(table)))]
        for name, n in wins.items()
    ]
    return in_columns([["", _("Wins"), _("Win rate"), _("95% interval")], *rows])


def _lengths(table: "pd.DataFrame") -> str:
    finished = table["finished"]
    if not finished.any():
        return ""
    parts = {word(phase): str(phase) for phase in (HARVEST, TRADE, RACE) if phase in table}
    title = _("Throws") if finished.all() else _("Throws (finished games)")
    rows = [[title, _("Mean"), _("Standard deviation"), _("Fewest"), _("Median"), _("Most")]]
    for name, column in (parts | {_("Whole game"): "throws"}).items():
        throws = table[column][finished]
        spread = number(throws.std(), 1) if len(throws) > 1 else "-"
        middle = throws.median()
        order = number(throws.min()), number(middle, int(middle % 1 > 0)), number(throws.max())
        rows.append([name, number(throws.mean(), 1), spread, *order])
    if RACE not in table:
        return in_columns(rows)
    no_race = percent((table[RACE][finished] == 0).mean(), 1)
    return in_columns(rows) + "\n" + _("Won without a race: {share}", share=no_race)
