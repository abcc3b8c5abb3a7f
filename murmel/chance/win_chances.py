"""Who wins from here, and what is each choice worth? By default, all play on at random."""

from typing import TypeVar

import numpy as np

from murmel.chance.chains.race import TooManyPositions, check_state, race_chances
from murmel.chance.limits import check_games, most_games
from murmel.chance.simulation.batches import on_kernel
from murmel.chance.simulation.playouts import throws_left, winners
from murmel.chance.simulation.runs import NOBODY, RunPlan, Strategies
from murmel.chance.simulation.simulate import make_plan
from murmel.chance.simulation.strategies import fewer_for_expert
from murmel.game.names import COLOURS, RACE, Colour
from murmel.game.play import Choice
from murmel.game.record import random_choice
from murmel.game.state import State
from murmel.game.streams import as_seed
from murmel.text import _, number, percent

Key = TypeVar("Key")

PLAYOUTS = (20_000, 10_000, 5_000, 2_000, 1_000, 500, 200, 100, 50, 20)
THROWS_TO_SPEND, THROWS_ON_ENGINE = 2_500_000, 20_000  # on one answer, by default
WITH_EXPERT = 50  # playouts, in each of which it plays out its own choices


class Chances(dict[Key, float]):
    """Chances to win, by marmot or by choice. `playouts` is 0 where they are exact."""

    def __init__(
        self, chances: dict[Key, float], playouts: int, unfinished: int = 0, at_random: bool = True
    ) -> None:
        super().__init__(chances)
        self.playouts, self._at_random = playouts, at_random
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
        elif self._at_random:
            lines.append(_("Estimated from {n} random playouts.", n=number(self.playouts)))
        else:
            lines.append(_("Estimated from {n} games with these players.", n=number(self.playouts)))
        if self.unfinished:
            lines.append(_("Unfinished games: {n}", n=number(self.unfinished)))
        return "\n".join(lines)


def win_chances(
    state: State, playouts: int | None = None, seed: int | None = 0, strategies: Strategies = None
) -> Chances[Colour]:
    """Each playing marmot's chance to win from here on.

    state: a `State`, perhaps with an open choice.
    playouts: the games to play where no exact answer is to be had: outside the race, or in one
        that is too large. The default is 20,000, for a 95% margin of at most 0.7 percentage
        points. It is fewer for long games, without numba or with a function of your own, and 50
        with the expert, for a margin of 14 points.
    seed: of those games.
    strategies: as for `simulate`. A colour that is left out chooses at random.

    The result is a dict, with `exact`, `playouts`, and the number that stayed `unfinished`.

    >>> import murmel
    >>> chances = murmel.win_chances(murmel.Game(seed=1).play(limit=50).state)
    >>> round(chances["red"], 2), chances.exact
    (0.36, False)
    """
    return _chances([check_state(state)], playouts, seed, strategies)[0]


def choice_worths(state: State) -> Chances[Choice]:
    """The chance that the mover, or its team, wins after each open choice.

    Every choice meets the same throws, so that less of the difference between them is luck.
    """
    choices, team = state.choices(), state.setup.team(state.turn)
    if not choices:
        return Chances({}, 0)
    after = _chances([state.choose(choice) for choice in choices], None, 0)
    worths = [sum(chances[colour] for colour in team) for chances in after]
    unfinished = sum(chances.unfinished for chances in after)
    return Chances(dict(zip(choices, worths, strict=True)), after[0].playouts, unfinished)


def _chances(
    states: list[State], playouts: int | None, seed: int | None, strategies: Strategies = None
) -> list[Chances[Colour]]:
    """All by the same method, so that they can be compared."""
    seed = as_seed(seed)
    plans = [make_plan(state, seed, strategies) for state in states]
    playouts = None if playouts is None else check_games(playouts, "playouts")
    at_random = all(player is random_choice for player in plans[0].players.values())
    no_thought = at_random or not states[0].setup.optional_rethrow  # the race's only choice
    if all(state.is_over or (state.phase is RACE and no_thought) for state in states):
        try:
            return [Chances(race_chances(state), 0) for state in states]
        except TooManyPositions:
            pass
    playouts = playouts or _affordable(plans)
    playing = [colour for colour in COLOURS if colour in states[0].setup.marmots]
    return [
        Chances(
            {c: int(np.sum(won == c.seat)) / playouts for c in playing},
            playouts,
            int(np.sum(won == NOBODY)),
            at_random,
        )
        for won in (winners(plan, playouts) for plan in plans)
    ]


def _affordable(plans: list[RunPlan]) -> int:
    """Counted in throws and not in seconds, so that a slow computer gives the same answer."""
    cost = len(plans) * throws_left(*(plan.start for plan in plans), seed=plans[0].seed)
    throws = THROWS_TO_SPEND if on_kernel(plans[0]) else THROWS_ON_ENGINE
    most = fewer_for_expert(most_games(), plans[0].players.values(), WITH_EXPERT)
    return min(next((n for n in PLAYOUTS if n * cost <= throws), PLAYOUTS[-1]), most)
