"""Does it pay to think? Strategies meet on the same throws, from every seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from murmel.chance.intervals import wilson
from murmel.chance.limits import check_games, default_games, most_games
from murmel.chance.simulation.batches import reported
from murmel.chance.simulation.runs import Progress, RunPlan, is_compiled, reporting, unfinished_note
from murmel.chance.simulation.simulate import make_plan
from murmel.chance.simulation.strategies import as_strategy, fewer_for_expert, name_of
from murmel.draw.tables import html_table
from murmel.draw.tables.runs import Rate, rate_cells
from murmel.game.names import COLOURS
from murmel.game.record import THROW_LIMIT, Strategy
from murmel.game.state import new_game
from murmel.game.streams import as_seed
from murmel.text import MurmelError, _, as_text, brief, in_columns, number, percent, whole_number

if TYPE_CHECKING:
    import pandas as pd

Entrant = str | Strategy
USUAL_GAMES = 40_000
USUAL_GAMES_ON_ENGINE = 2_000  # with a pupil's own function


class Tournament:
    """The result. `wins`, `rates` and `intervals` (95%) go by the strategies' names."""

    def __init__(self, won: dict[str, NDArray[np.uint8]], plan: RunPlan) -> None:
        """`won` has, for each set of throws, the number of seats from which a strategy won."""
        self.seed = plan.seed
        self.games = sum(map(len, won.values()))
        self.wins = {name: int(counts.sum()) for name, counts in won.items()}
        self.rates = {name: wins / self.games for name, wins in self.wins.items()}
        self.intervals = {name: _interval(counts, len(won)) for name, counts in won.items()}
        self.unfinished = self.games - sum(self.wins.values())
        self._plan = plan

    def to_frame(self) -> "pd.DataFrame":
        """A table with the columns `wins`, `rate`, `low` and `high`."""
        import pandas as pd

        rows = [(self.wins[name], self.rates[name], *self.intervals[name]) for name in self.wins]
        names = pd.Index(list(self.wins), name="strategy")
        return pd.DataFrame(rows, names, ["wins", "rate", "low", "high"])

    def rate(self, name: str) -> Rate:
        """One strategy's result, for a chart or a table."""
        return Rate(name, self.wins[name], self.games, self.intervals[name])

    def _table(self) -> list[list[str]]:
        head = [_("Strategy"), _("Wins"), _("Win rate"), _("95% interval")]
        return [head, *([name, *rate_cells(self.rate(name))] for name in self.wins)]

    def _about(self) -> str:
        about = _(
            "{games} games, seed {seed}. Each strategy had every seat, with the same throws. "
            "An equal share is {share}.",
            games=number(self.games),
            seed=self.seed,
            share=percent(1 / len(self.wins), 1),
        )
        return f"{about} {unfinished_note(self._plan, self.unfinished, self.games)}".strip()

    def __repr__(self) -> str:
        return f"{in_columns(self._table())}\n{self._about()}"

    def _repr_html_(self) -> str:
        head, *rows = self._table()
        return f"{html_table(head, rows)}<p>{self._about()}</p>"


def tournament(
    strategies: Entrant | Sequence[Entrant] | Mapping[str, Entrant],
    games: int | None = None,
    seed: int | None = 0,
    *,
    progress: Progress = True,
    limit: int = THROW_LIMIT,
    cores: int | None = None,
    **new_game_arguments: Any,
) -> Tournament:
    """Let strategies play each other, from every seat and on the same throws.

    strategies: one, a list, or a dict that names them, each as for `simulate`. Random players fill
        the free seats. With teams, each of two strategies plays a team.
    games: rounded down to whole rotations of the seats. The default is 40,000, or 2,000 with a
        function of your own, or 100 with the expert. Without numba it is 400 or 100, and the
        expert is refused.
    seed, progress, limit, cores, new_game_arguments: as for `simulate`.

    The order round the table stays, so equal strategies can differ by whom they follow. The result
    has `wins`, `rates` and `intervals` by name, and `games`, `seed`, `unfinished` and `to_frame()`.

    >>> import murmel
    >>> result = murmel.tournament("greedy", 40_000)
    >>> result.wins["greedy"], round(result.rates["greedy"], 3)
    (15419, 0.385)
    """
    start, seed = new_game(**new_game_arguments), as_seed(seed)
    sides = list(dict.fromkeys(map(start.setup.team, start.setup.marmots)))
    entrants = _entrants(strategies, len(sides))
    seatings = [
        dict(zip(entrants, sides[shift:] + sides[:shift], strict=True))
        for shift in range(len(sides))
    ]
    plans = [
        make_plan(start, seed, {c: entrants[name] for name in seated for c in seated[name]}, limit)
        for seated in seatings
    ]
    if games is None and all(map(is_compiled, entrants.values())):
        games = default_games(USUAL_GAMES, start.setup.variant)
    elif games is None:  # these games need no kernel, so numba is not tried
        games = fewer_for_expert(default_games(USUAL_GAMES_ON_ENGINE), entrants.values())
    rounds = whole_number(check_games(games), len(sides), most_games(), "games") // len(sides)

    won = {name: np.zeros(rounds, np.uint8) for name in entrants}
    with reporting(progress, rounds * len(sides)) as advance:
        for seated, plan in zip(seatings, plans, strict=True):
            played = reported(plan, rounds, cores, advance)
            winners = np.concatenate([rows["winner"].astype(np.int8) for rows in played])
            for name, side in seated.items():
                won[name] += np.isin(winners, [colour.seat for colour in side])
    return Tournament(won, plans[0])


def whole_rounds(games: int) -> int:
    """How many games a tournament of four plays, when it is asked for so many."""
    return games - games % len(COLOURS)


def _entrants(given: Any, seats: int) -> dict[str, Strategy]:
    """A strategy for each seat, each under a name of its own."""
    if isinstance(given, Mapping):
        names = map(as_text, given)
        named = list(zip(names, map(as_strategy, given.values()), strict=True))
    else:
        listed = given if isinstance(given, list | tuple) else [given]
        named = [(name_of(strategy), strategy) for strategy in map(as_strategy, listed)]
    if not 1 <= len(named) <= seats:
        raise MurmelError(
            _(
                "strategies: {given} is not possible. This game has room for 1 to {n} strategies.",
                given=brief([name for name, _strategy in named]),
                n=seats,
            )
        )
    named += [("random", as_strategy("random"))] * (seats - len(named))
    times = Counter(name for name, _strategy in named)
    entrants: dict[str, Strategy] = {}
    for name, strategy in named:
        numbered = (f"{name} {n}" for n in range(1, 2 * seats))
        free = (label for label in numbered if label not in entrants and label not in times)
        entrants[name if times[name] == 1 else next(free)] = strategy
    return entrants


def _interval(counts: NDArray[np.uint8], seats: int) -> tuple[float, float]:
    """Wilson's, at 95%. Games on the same throws are not independent: if the wins vary more between
    rotations than independent games would, it is widened by that factor. It is never narrowed.
    """
    games, wins = len(counts) * seats, int(counts.sum())
    rounds_by_wins = np.bincount(counts, minlength=seats + 1)
    spread = float(rounds_by_wins @ (np.arange(seats + 1) - wins / len(counts)) ** 2)
    if_independent = wins * (games - wins) / games
    effect = max(spread / if_independent, 1) if if_independent else 1
    return wilson(wins / effect, games / effect)
