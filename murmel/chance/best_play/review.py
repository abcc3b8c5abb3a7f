"""Was it luck? Follow the chances through a game, and add up what throws and choices changed.

An estimate is kept as the results of 40 groups of playouts. Any sum or difference is taken group by
group, and how much the groups disagree tells how rough it is. An exact value is 40 equal ones.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from murmel.chance.best_play.solution import Solution
from murmel.chance.chains.race import TooManyPositions, race_chances
from murmel.chance.limits import check_games, most_games
from murmel.chance.simulation.batches import has_kernel
from murmel.chance.simulation.greedy import greedy
from murmel.chance.simulation.playouts import throws_left, winners
from murmel.chance.simulation.runs import RunPlan
from murmel.draw.verdict import Account, Amount, Mistake, both_chances, method, review_table
from murmel.game.names import COLOURS, RACE, Colour
from murmel.game.play import Choice
from murmel.game.record import Game, Strategy, check_game, random_choice
from murmel.game.state import State
from murmel.game.streams import SAMPLES, as_seed, stream_key
from murmel.text import MurmelError, _, brief, pick

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GROUPS = 40
MOST_PLAYOUTS = 20_000  # from one position, by default
THROWS_TO_SPEND, THROWS_ON_ENGINE = 120_000_000, 600_000  # if each playout were a whole game
TOO_LONG = 10  # times as many, even with one playout in a group
MARGIN = 2.02  # standard errors, for 95% with 40 groups
CLEAR = 3  # standard errors, before a sum is named as the cause
SURE = 4.5  # before a choice is called a mistake: a game has a hundred chances to be wrong
SLIGHT = 0.005  # a cost that rounds to no win in 100
ROUNDING = 1e-5  # of a solution

Value = Any  # an array, by group and seat


class Appraisal(NamedTuple):
    """What one state of the game is worth to each marmot."""

    value: Value
    playouts: int  # for each value that is not exact
    mistake: Mistake | None = None  # if the choice that was then made is one


class Review:
    """What `review` gives."""

    def __init__(self, game: Game, appraisals: Sequence[Appraisal], is_solved: bool) -> None:
        self._game, self._is_solved = game, is_solved
        self._values = np.array([appraisal.value for appraisal in appraisals])
        self._changes = np.diff(self._values, axis=0)
        self._is_choice = np.array([isinstance(move, Choice) for move in game.moves], bool)
        self._movers = [state.turn for state in game.states[:-1]]
        self._throws = _throws_so_far(game)
        self.playouts = max(appraisal.playouts for appraisal in appraisals)
        self.exact = not self.playouts
        self._mistakes = {n + 1: x.mistake for n, x in enumerate(appraisals) if x.mistake}
        playing = [colour for colour in COLOURS if colour in game.state.setup.marmots]
        luck, skill = (self._changes[self._is_choice == chose].sum(0) for chose in (False, True))
        self.start, self.luck, self.skill = (
            {c: _amount(total, [c]).size for c in playing}
            for total in (self._values[0], luck, skill)
        )
        self.margin = {
            c: max(_amount(total, [c]).margin for total in (luck, skill)) for c in playing
        }

    def to_frame(self) -> "pd.DataFrame":
        """A pandas table with a row for each of `game.states`, and the move that led to it.

        `throw` counts from 1, `colour` made the move, and `kind` is "start", "throw" or "choice".
        Then comes each marmot's chance. For a clear mistake, `cost` is what it lost against the
        `better` choice; elsewhere they are 0 and None.
        """
        import pandas as pd

        mistakes = [self._mistakes.get(n, (0.0, None)) for n in range(len(self._values))]
        columns = {
            "throw": self._throws,
            "colour": [None, *map(str, self._movers)],
            "kind": ["start", *("choice" if chose else "throw" for chose in self._is_choice)],
            **{str(c): self._values[:, :, c.seat].mean(1) for c in self.start},
            "cost": [cost for cost, _better in mistakes],
            "better": [better for _cost, better in mistakes],
        }
        return pd.DataFrame(columns).rename_axis("move")

    def plot(self, colour: str | None = None, ax: "Axes | None" = None) -> "Figure":
        """The chances over time, and what changed this marmot's: by default, the first's.

        On your own `ax`, only the chances are drawn.
        """
        from murmel.draw.charts.review import review_chart

        marmots = self._game.state.setup.marmots
        mine = marmots[0] if colour is None else pick(colour, marmots, "colour")
        return review_chart(self.accounts(), mine).figure(ax)

    def accounts(self) -> dict[Colour, Account]:
        """The game as each marmot lived it, for the words and the chart."""
        return self._accounts

    @cached_property
    def _accounts(self) -> dict[Colour, Account]:
        return {colour: self._account(colour) for colour in self.start}

    def _account(self, colour: Colour) -> Account:
        team = self._game.state.setup.team(colour)
        is_own = self._is_choice & np.array([mover is colour for mover in self._movers], bool)
        luck, own, others = (
            _amount(self._changes[moves].sum(0), team)
            for moves in (~self._is_choice, is_own, self._is_choice & ~is_own)
        )
        throws = {
            n + 1: change.size
            for n in np.flatnonzero(~self._is_choice).tolist()
            if (change := _amount(self._changes[n], team)).is_clear
        }
        mistakes = {n: mistake for n, mistake in self._mistakes.items() if is_own[n - 1]}
        chances = [_amount(value, team).size for value in self._values]
        costs = {  # a child must be able to see the difference in the two rounded figures
            n: mistake.cost - SLIGHT
            for n, mistake in mistakes.items()
            if len(set(both_chances(chances[n], mistake))) == 2
        }
        return Account(
            self._game,
            colour,
            self._throws,
            chances,
            luck,
            own,
            others,
            _largest(throws),
            _largest({n: -change for n, change in throws.items()}),
            _largest(costs),
            mistakes,
            self.playouts,
            self._is_solved,
        )

    def __repr__(self) -> str:
        rows = {c: (self.start[c], self.luck[c], self.skill[c]) for c in self.start}
        lines = [
            review_table(rows),
            method(self.playouts, self._is_solved, max(self.margin.values())),
        ]
        if self._game.state.setup.teams:
            lines.append(_("For a team, add the partners' rows."))
        return "\n".join(lines)


def _throws_so_far(game: Game) -> list[int]:
    return list(accumulate((not isinstance(move, Choice) for move in game.moves), initial=0))


def _amount(value: Value, team: Sequence[Colour], errors: float = CLEAR) -> Amount:
    """The team's part of a value. It is clear if it is so many standard errors from 0."""
    groups = value[:, [colour.seat for colour in team]].sum(1)
    size, error = float(groups.mean()), float((groups - groups[0]).std(ddof=1) / GROUPS**0.5)
    return Amount(size, MARGIN * error, abs(size) > errors * error + ROUNDING)


def _largest(amounts: Mapping[Any, float]) -> Any:
    return max((key for key in amounts if amounts[key] > 0), key=amounts.__getitem__, default=None)


def review(
    game: Game,
    solution: Solution | None = None,
    *,
    playouts: int | None = None,
    seed: int | None = 0,
) -> Review:
    """Was it luck? Split each marmot's fate into what the throws did, and what the choices did.

    game: any `Game`, finished or not, with real throws too.
    solution: from `solve`, for exact chances under perfect play. Without it they are those of
        random play: exact in the race, and otherwise estimated.
    playouts: the games behind each estimate, rounded up to a multiple of 40. The default is what
        a few seconds allow, counted in throws, so that every computer gives the same answer.
    seed: of those games.

    The result has `start`, `luck` and `skill`, by colour: the chance at first, and the sums of the
    changes that all throws and all choices made, whoever made them. In a finished game they add up
    to 1 for the winner, and to 0 for the others. `margin` holds for luck and for skill, at 95%. It
    also has `exact`, `playouts`, `to_frame()` and `plot()`.

    >>> import murmel
    >>> short = murmel.Edition(lap=12)
    >>> game = murmel.Game(1, variant="magic_apple", marmots=("red", "green"), edition=short).play()
    >>> review = murmel.review(game, murmel.solve(edition=short))
    >>> [round(part["red"], 2) for part in (review.start, review.luck, review.skill)]
    [0.53, -0.36, -0.17]
    """
    game = check_game(game).branch()
    return Review(game, list(appraisals(game, solution, playouts, seed)), solution is not None)


def appraisals(
    game: Game, solution: Solution | None = None, playouts: int | None = None, seed: int | None = 0
) -> Iterator[Appraisal]:
    """One for each of the game's states, so that a widget can show its progress."""
    if not isinstance(solution, Solution | None):
        raise MurmelError(
            _("solution: {given} is not possible. Use solve(), or None.", given=brief(solution))
        )
    states, moves, seed = game.states, game.moves, as_seed(seed)
    playouts = None if playouts is None else check_games(playouts, "playouts")
    games = 0 if solution else GROUPS * math.ceil((playouts or _affordable(game)) / GROUPS)
    throws = _throws_so_far(game)

    def value_of(state: State, n: int) -> tuple[Value, int]:
        """The state is number `n`, or one choice away from it."""
        if solution:
            return _exactly(solution.chances(state)), 0
        if state.is_over or state.phase is states[n].phase is RACE:
            try:  # not for each race that might have begun, as each takes a table of its own
                return _exactly(race_chances(state)), 0
            except TooManyPositions:
                pass
        return played_out(state, n), games

    def played_out(state: State, n: int, player: Strategy = random_choice) -> Value:
        """One throw's options meet the same throws, so that their differences show."""
        players = dict.fromkeys(state.setup.marmots, player)
        won = winners(RunPlan(state, stream_key(seed, throws[n], SAMPLES), players), games, GROUPS)
        return (won.reshape(-1, GROUPS, 1) == np.arange(len(COLOURS))).mean(0)

    def mistake(n: int, options: dict[Choice, Value], played: int) -> Mistake | None:
        state, made = states[n], appraise(n + 1).value
        team = state.setup.team(state.turn)
        costs = {choice: _amount(value - made, team, SURE) for choice, value in options.items()}
        least = SURE / played if played else 0  # a few playouts can all agree by chance
        better = _largest({c: x.size - least for c, x in costs.items() if x.is_clear})
        if better and played:  # what is best for random players can be bad advice for a child
            advised, chosen = (
                played_out(x, n, greedy) for x in (state.choose(better), states[n + 1])
            )
            if (gain := _amount(advised - chosen, team)).size <= gain.margin:
                return None
        return Mistake(costs[better].size, better) if better else None

    @cache
    def appraise(n: int) -> Appraisal:
        state = states[n]
        if n == len(moves) or not state.choices():
            return Appraisal(*value_of(state, n))
        found = {
            c: appraise(n + 1)[:2] if c == moves[n] else value_of(state.choose(c), n)
            for c in state.choices()
        }
        options = {choice: value for choice, (value, _played) in found.items()}
        played = max(played for _value, played in found.values())
        value = value_of(state, n)[0] if solution else np.mean(list(options.values()), axis=0)
        return Appraisal(value, played, mistake(n, options, played))

    return map(appraise, range(len(states)))


def _exactly(chances: Mapping[Colour, float]) -> Value:
    return np.tile([chances.get(colour, 0.0) for colour in COLOURS], (GROUPS, 1))


def _affordable(game: Game) -> int:
    estimates = 1 + sum(len(state.choices()) - 1 if state.choices() else 1 for state in game.states)
    cost = estimates * max(throws_left(game.states[0]), 1)
    throws = THROWS_TO_SPEND if has_kernel(game.state.setup.variant) else THROWS_ON_ENGINE
    if cost * GROUPS > TOO_LONG * throws:
        raise MurmelError(
            _("With these sticks and this board, games are too long to be reviewed here.")
        )
    return max(min(int(throws / cost), MOST_PLAYOUTS, most_games()) // GROUPS * GROUPS, GROUPS)
