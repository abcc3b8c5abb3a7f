"""Who wins from here, and what is each choice worth? Everybody plays at random from now on."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeVar

from murmel.chance import compiled
from murmel.chance.chains.race import TooManyPositions, check_state, race_chances
from murmel.chance.limits import check_games, most_games
from murmel.chance.simulation.batches import batches, player_of
from murmel.chance.simulation.runs import RunPlan
from murmel.game.names import COLOURS, RACE, Colour
from murmel.game.play import Choice
from murmel.game.state import State
from murmel.game.streams import as_seed
from murmel.text import _, number, percent

Key = TypeVar("Key")

PLAYOUTS = (20_000, 10_000, 5_000, 2_000, 1_000, 500, 200, 100, 50, 20)
THROWS_TO_SPEND, THROWS_WITHOUT_NUMBA = 2_500_000, 20_000  # on one answer, by default
TRIAL_GAMES = 5


class Chances(dict[Key, float]):
    """Chances to win, by marmot or by choice. `playouts` is 0 where they are exact."""

    def __init__(self, chances: dict[Key, float], playouts: int, unfinished: int = 0) -> None:
        super().__init__(chances)
        self.playouts = playouts
        #: playouts that reached the throw limit, and that nobody won
        self.unfinished = unfinished

    @property
    def exact(self) -> bool:
        """Whether the chances were worked out, and not estimated."""
        return not self.playouts

    def __repr__(self) -> str:
        lines = [f"{key!r}: {percent(chance, 1)}" for key, chance in self.items()]
        if self.exact:
            lines.append(_("Worked out exactly."))
        else:
            lines.append(_("Estimated from {n} random playouts.", n=number(self.playouts)))
        if self.unfinished:
            lines.append(_("Unfinished games: {n}", n=number(self.unfinished)))
        return "\n".join(lines)


def win_chances(state: State, playouts: int | None = None, seed: int | None = 0) -> Chances[Colour]:
    """Each playing marmot's chance to win, if all choose at random from here on.

    state: a `State`. An open choice is made at random too.
    playouts: the games to play where no exact answer is to be had: outside the race, or in one
        that is too large. The default is 20,000, for a 95% margin of at most 0.7 percentage
        points, or fewer where games are long or there is no numba.
    seed: of those games.

    The result is a dict, with `exact`, `playouts`, and the number that stayed `unfinished`.

    >>> import murmel
    >>> chances = murmel.win_chances(murmel.Game(seed=1).play(limit=50).state)
    >>> round(chances["red"], 2), chances.exact
    (0.36, False)
    """
    return _chances([check_state(state)], playouts, seed)[0]


def choice_worths(
    state: State, playouts: int | None = None, seed: int | None = 0
) -> Chances[Choice]:
    """The chance that the mover, or its team, wins after each open choice.

    Every choice meets the same throws, so that less of the difference between them is luck.
    """
    choices, team = check_state(state).choices(), state.setup.team(state.turn)
    if not choices:
        return Chances({}, 0)
    after = _chances([state.choose(choice) for choice in choices], playouts, seed)
    worths = [sum(chances[colour] for colour in team) for chances in after]
    unfinished = sum(chances.unfinished for chances in after)
    return Chances(dict(zip(choices, worths, strict=True)), after[0].playouts, unfinished)


def _chances(states: list[State], playouts: int | None, seed: int | None) -> list[Chances[Colour]]:
    """All by the same method, so that they can be compared."""
    seed = as_seed(seed)
    playouts = None if playouts is None else check_games(playouts, "playouts")
    if all(state.is_over or state.phase is RACE for state in states):
        try:
            return [Chances(race_chances(state), 0) for state in states]
        except TooManyPositions:
            pass
    playouts = playouts or _affordable(states, seed)
    return [_played_out(state, playouts, seed) for state in states]


def _affordable(states: list[State], seed: int) -> int:
    """Counted in throws and not in seconds, so that a slow computer gives the same answer."""
    ends = (end for state in states for end, _chance in _ends_of_throw(state))
    start = next((end for end in ends if not end.is_over), None)
    if start is None:
        return min(PLAYOUTS[0], most_games())
    trial = player_of(RunPlan(start, seed, {}))(range(TRIAL_GAMES))
    cost = len(states) * trial["throws"].mean()
    throws = THROWS_TO_SPEND if compiled.may_work() else THROWS_WITHOUT_NUMBA
    return min(next((n for n in PLAYOUTS if n * cost <= throws), PLAYOUTS[-1]), most_games())


def _played_out(state: State, playouts: int, seed: int) -> Chances[Colour]:
    """Each way to finish the open throw gets its share of the playouts."""
    wins: Counter[int] = Counter()
    first, so_far = 0, Fraction(0)
    for end, chance in _ends_of_throw(state):
        so_far += chance
        numbers = range(first, round(so_far * playouts))
        for _part, rows in batches(RunPlan(end, seed, {}), len(numbers), cores=1, first=first):
            wins.update(rows["winner"].tolist())
        first = numbers.stop
    chances = {c: wins.pop(c.seat, 0) / playouts for c in COLOURS if c in state.setup.marmots}
    return Chances(chances, playouts, unfinished=wins.total())


def _ends_of_throw(
    state: State, chance: Fraction = Fraction(1)
) -> Iterator[tuple[State, Fraction]]:
    if not state.choices():
        yield state, chance
    for choice in state.choices():
        yield from _ends_of_throw(state.choose(choice), chance / len(state.choices()))
