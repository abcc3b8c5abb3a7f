"""Games on the readable engine: for users' own functions, and where there is no numba."""

import traceback
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from murmel.chance.simulation.runs import COLUMNS, MEASURED_ROW, NOBODY, ROW, Measure, Rows, RunPlan
from murmel.game.events import Swapped, Thrown
from murmel.game.play import Choice
from murmel.game.record import Game, Strategy
from murmel.game.state import State
from murmel.game.streams import Stream
from murmel.text import MurmelError, _, as_text, brief, fault_of


def play_game(plan: RunPlan, number: int) -> Game:
    """One game of the run, with its whole record."""
    start = plan.start
    game = Game(plan.seed, number=number, position=start.to_dict(), **start.setup.arguments)
    players = {str(colour): watched(player, game) for colour, player in plan.players.items()}
    return game.play(players, plan.limit)


def play_games(plan: RunPlan, numbers: range) -> Rows:
    """A row for each of these games, as the kernel would give it."""
    rows: Any = np.zeros(len(numbers), MEASURED_ROW if plan.measure else ROW)
    for row, number in zip(rows, numbers, strict=True):
        game = play_game(plan, number)
        row["throws"] = game.throws
        for column, colour in (("winner", game.state.winner), ("trigger", game.trigger)):
            row[column] = colour.seat if colour else NOBODY
        for phase, throws in game.phase_throws.items():
            if phase in COLUMNS:
                row[phase] = throws
        if plan.is_counted:
            for column, count in _counts(game).items():
                row[str(column)] = count
        if plan.measure:
            row["measured"] = _measured(plan.measure, game)
    return rows


def _counts(game: Game) -> Counter[str]:
    counts: Counter[str] = Counter()
    blank_doublet = game.state.setup.blank_doublet
    for event in game.events:
        if type(event) is Swapped:
            counts["swaps"] += 1
        elif type(event) is Thrown and event.throw.is_doublet(blank_doublet):
            counts["doublets"] += 1
        if action := event.action:
            counts[action] += 1
    return counts


def _measured(measure: Measure, game: Game) -> dict[str, Any]:
    try:
        values = measure(game)
    except Exception as error:
        raise _with_game(_failure(measure, error, "game"), game) from error
    if not isinstance(values, Mapping) or not all(isinstance(name, str) for name in values):
        wrong = _(
            "measure: {name} returned {given}. It must return a dict of column names and values, "
            "such as {example}.",
            name=_name(measure),
            given=brief(values),
            example="{'moves': len(game.moves)}",
        )
        raise _with_game(wrong, game)
    return dict(values)


def watched(strategy: Strategy, game: Game | None = None) -> Strategy:
    """The strategy, with errors that tell its author what went wrong, and where."""

    def choose(state: State, rng: Stream) -> Choice:
        try:
            choice = strategy(state, rng)
            if isinstance(choice, tuple) and choice in state.choices():
                return choice
        except Exception as error:
            raise _with_position(_failure(strategy, error, "state, rng"), state, game) from error
        wrong = _(
            "The strategy {name} returned {given}. It must return one of state.choices().",
            name=_name(strategy),
            given=as_text(choice) if isinstance(choice, Choice) else brief(choice),
        )
        raise _with_position(wrong, state, game)

    return choose


def _name(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _failure(function: object, error: Exception, arguments: str) -> str:
    name, cause = _name(function), fault_of(error)
    _watcher, *inside = traceback.extract_tb(error.__traceback__)
    if not inside:
        return _(
            "The function {name} cannot be called ({cause}). It must take ({arguments}).",
            name=name,
            cause=cause,
            arguments=arguments,
        )
    place = [frame for frame in inside if frame.filename == inside[0].filename][-1]
    failed = _(
        "The function {name} failed in line {line}: {cause}",
        name=name,
        line=place.lineno,
        cause=cause,
    )
    return f"{failed}\n    {place.line}" if place.line else failed


def _with_game(fault: str, game: Game) -> MurmelError:
    where = _("That was in game {game} of seed {seed}.", game=game.number, seed=game.seed)
    return MurmelError(f"{fault}\n{where}")


def _with_position(fault: str, state: State, game: Game | None) -> MurmelError:
    where = _("That was in this position:")
    if game:
        where = _(
            "That was in game {game} of seed {seed}, at throw {throw}, in this position:",
            game=game.number,
            seed=game.seed,
            throw=game.throws,
        )
    choices = f"state.choices() == {state.choices()!r}"
    return MurmelError(f"{fault}\n{where}\n{state.position!r}\n{choices}")
