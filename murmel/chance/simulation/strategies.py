"""The built-in strategies, by name. A strategy is a function `(state, rng) -> choice`."""

from collections.abc import Iterable

from murmel.chance.simulation.greedy import greedy
from murmel.game.play import Choice
from murmel.game.record import Strategy, random_choice
from murmel.game.state import State
from murmel.game.streams import Stream
from murmel.text import MurmelError, _, brief, pick


def expert(state: State, rng: Stream) -> Choice:
    """Try each choice in thousands of games, and take the one that wins most. It needs numba."""
    from murmel.chance.simulation.playouts import best_choice  # NumPy loads only if it plays

    return best_choice(state, rng)


BUILT_IN: dict[str, Strategy] = {"random": random_choice, "greedy": greedy, "expert": expert}


def name_of(strategy: object) -> str:
    names = (name for name, known in BUILT_IN.items() if strategy is known)
    return next(names, str(getattr(strategy, "__name__", type(strategy).__name__)))


def as_strategy(given: str | Strategy) -> Strategy:
    """The built-in strategy of that name, or the user's own function."""
    if isinstance(given, str):
        return BUILT_IN[pick(given, BUILT_IN, "strategies")]
    if not callable(given):
        raise MurmelError(
            _(
                "strategies: {given} is no strategy. Use 'random', 'greedy', 'expert' or the "
                "name of your function, with no brackets after it.",
                given=brief(given),
            )
        )
    return given


def fewer_for_expert(games: int, strategies: Iterable[str | Strategy], most: int = 100) -> int:
    """A default size. A game of the expert's takes as long as 100,000 of the kernel's."""
    return min(games, most) if expert in map(as_strategy, strategies) else games
