"""Where everything is at one moment, and that as a dict which users can type."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from murmel.game.names import COLOURS, HARVEST, OVER, RACE, ROLL, TRADE, Colour, Phase
from murmel.game.setup import Setup
from murmel.text import MurmelError, _, as_text, listing, pick, whole_number

Item = TypeVar("Item")
Apples = tuple[Colour, ...]
TRIES = 3  # A1


class Position(NamedTuple):
    """Tuples go by seat, and `ground` by meadow square."""

    setup: Setup
    phase: Phase
    turn: Colour
    tree: tuple[int, ...]
    ground: tuple[Apples, ...]  # first dropped to last
    stored: tuple[int, ...] = (0,) * 4
    at: tuple[int | None, ...] = (None,) * 4  # a meadow square, or the run in the race
    stacks: tuple[Apples, ...] = ((),) * 4  # bottom to top
    rolling: tuple[tuple[int, ...], ...] = ((),) * 4  # the magic apple's sorted runs
    tries: int = TRIES
    winner: Colour | None = None
    ended_in: Phase | None = None  # tells what `at` means once the game is over

    @property
    def scene(self) -> Phase:
        """The phase whose board is on the table, also when the game is over."""
        return self.ended_in or self.phase

    def has_all(self, colour: Colour) -> bool:
        """Whether all apples of this colour are stored: four, or as many as the edition has."""
        return self.stored[colour.seat] == self.setup.edition.apples

    def to_dict(self) -> dict[str, Any]:
        """The position in plain words and numbers, as `new_game(position=...)` takes it."""

        def by_colour(values: Any) -> dict[str, Any]:
            return dict(zip(map(str, COLOURS), values, strict=True))

        plain: dict[str, Any] = {
            "phase": str(self.phase),
            "turn": str(self.turn),
            "winner": self.winner and str(self.winner),
            "tree": by_colour(self.tree),
            "stored": by_colour(self.stored),
        }
        if self.phase is OVER:
            plain["ended_in"] = str(self.ended_in)
        if self.scene is ROLL:
            return plain | {"rolling": by_colour(map(list, self.rolling)), "tries": self.tries}
        return plain | {
            "at": by_colour(self.at),
            "stacks": by_colour(list(map(str, stack)) for stack in self.stacks),
            "ground": {str(n): list(map(str, pile)) for n, pile in enumerate(self.ground) if pile},
        }

    def __repr__(self) -> str:
        from murmel.draw.narration import describe

        return describe(self)

    def _repr_svg_(self) -> str:
        from murmel.draw.board.picture import board_svg

        return board_svg(self)


def start_position(setup: Setup) -> Position:
    apples, ground = setup.edition.apples, ((),) * len(setup.edition.flowers)
    if setup.variant == "classic":
        return Position(setup, HARVEST, setup.marmots[0], (apples,) * 4, ground)
    tree = tuple(apples if colour in setup.marmots else 0 for colour in COLOURS)
    return Position(setup, ROLL, setup.marmots[0], tree, ground)


def put(values: tuple[Item, ...], index: int, value: Item) -> tuple[Item, ...]:
    """A copy of the tuple with one place changed."""
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def add(counts: tuple[int, ...], colour: Colour, more: int) -> tuple[int, ...]:
    return put(counts, colour.seat, counts[colour.seat] + more)


def without_last(apples: Apples, colour: Colour) -> Apples:
    """The stack or pile without its highest apple of that colour."""
    place = len(apples) - 1 - apples[::-1].index(colour)
    return apples[:place] + apples[place + 1 :]


def read_position(given: object, setup: Setup) -> Position:
    """The position in a dict like that of `to_dict`. An impossible one is refused."""
    classic = setup.variant == "classic"
    phases = (HARVEST, TRADE, RACE) if classic else (ROLL,)
    keys = ["phase", "turn", "tree", "stored"]
    keys += ["at", "stacks", "ground"] if classic else ["rolling", "tries"]
    given = _mapping(given, "position")
    phase = pick(given.get("phase"), (*phases, OVER), f"position.phase ({setup.variant})")
    parts = {pick(key, [*keys, "winner", "ended_in"], "position"): given[key] for key in given}

    winner = ended_in = None
    if phase is OVER:
        winner = pick(parts.get("winner"), setup.marmots, "position.winner")
        ended_in = pick(parts.get("ended_in", phases[-1]), phases, "position.ended_in")
        if parts.keys() <= {"phase", "winner"}:
            return _bare_ending(setup, winner)
    elif parts.get("winner") is not None or "ended_in" in parts:
        raise MurmelError(_("position.winner: only a game that is over has one. Use None."))
    if missing := [key for key in keys if key not in parts]:
        raise MurmelError(_("{place}: add {keys}.", place="position", keys=listing(missing)))

    apples = setup.edition.apples
    position = start_position(setup)._replace(
        phase=phase,
        turn=pick(parts["turn"], setup.marmots, "position.turn"),
        tree=tuple(whole_number(n, 0, apples, at) for at, n in _by_colour(parts, "tree")),
        stored=tuple(whole_number(n, 0, apples, at) for at, n in _by_colour(parts, "stored")),
        winner=winner,
        ended_in=ended_in,
    )
    position = _with_marmots(position, parts) if classic else _with_rolling(position, parts)
    _count_apples(position)
    if phase is RACE:
        _check_race(position)
    return position


def _bare_ending(setup: Setup, winner: Colour) -> Position:
    """A finished game of which only the winner is known."""
    start = start_position(setup)
    return start._replace(
        phase=OVER,
        turn=winner,
        winner=winner,
        ended_in=ROLL if start.phase is ROLL else TRADE,
        tree=add(start.tree, winner, -setup.edition.apples),
        stored=add(start.stored, winner, setup.edition.apples),
    )


def _with_marmots(position: Position, parts: Mapping[str, Any]) -> Position:
    racing, ground = position.scene is RACE, list(position.ground)
    furthest = position.setup.edition.lap if racing else len(ground) - 1
    stacks = tuple(_apples(stack, place) for place, stack in _by_colour(parts, "stacks"))
    at: list[int | None] = []
    for colour, (place, square) in zip(COLOURS, _by_colour(parts, "at"), strict=True):
        sick = colour not in position.setup.marmots
        if sick and (square is not None or stacks[colour.seat]):
            raise MurmelError(
                _(
                    "position: {colour} is sick, so it stays in its burrow and carries nothing. "
                    "Use None and an empty stack, or list it in marmots.",
                    colour=repr(colour),
                )
            )
        in_burrow = sick or (square is None and not racing)
        at.append(None if in_burrow else whole_number(square, 0, furthest, place))
    for key, pile in _mapping(parts["ground"], "position.ground").items():
        square = int(pick(as_text(key), map(str, range(len(ground))), "position.ground"))
        ground[square] += _apples(pile, f"position.ground.{key}")
    return position._replace(at=tuple(at), stacks=stacks, ground=tuple(ground))


def _with_rolling(position: Position, parts: Mapping[str, Any]) -> Position:
    last = position.setup.edition.lap - 1
    rolling = tuple(
        tuple(sorted(whole_number(run, 0, last, place) for run in _list(runs, place)))
        for place, runs in _by_colour(parts, "rolling")
    )
    tries = whole_number(parts["tries"], 1, TRIES, "position.tries")
    return position._replace(rolling=rolling, tries=tries)


def _count_apples(position: Position) -> None:
    loose = [apple for pile in position.stacks + position.ground for apple in pile]
    for colour, expected in zip(COLOURS, start_position(position.setup).tree, strict=True):
        found = position.tree[colour.seat] + position.stored[colour.seat]
        found += loose.count(colour) + len(position.rolling[colour.seat])
        if found != expected:
            raise MurmelError(
                _(
                    "position: the apples of {colour} add up to {found}. Make that {expected}.",
                    colour=repr(colour),
                    found=found,
                    expected=expected,
                )
            )


def _check_race(position: Position) -> None:
    if position.at[position.turn.seat] == position.setup.edition.lap:
        raise MurmelError(
            _(
                "position.turn: {colour} is home and throws no more. Use a marmot that still runs.",
                colour=repr(position.turn),
            )
        )
    if not any(map(position.has_all, position.setup.marmots)):
        raise MurmelError(
            _("position.stored: a race needs a playing marmot that has all its apples stored.")
        )


def _by_colour(parts: Mapping[str, Any], key: str) -> list[tuple[str, Any]]:
    """The map's values by seat, each with the name of its place."""
    place = f"position.{key}"
    values = {pick(c, COLOURS, place): value for c, value in _mapping(parts[key], place).items()}
    if missing := [colour for colour in COLOURS if colour not in values]:
        raise MurmelError(_("{place}: add {keys}.", place=place, keys=listing(missing)))
    return [(f"{place}.{colour}", values[colour]) for colour in COLOURS]


def _apples(given: object, place: str) -> Apples:
    return tuple(pick(apple, COLOURS, place) for apple in _list(given, place))


def _list(given: object, place: str) -> Sequence[Any]:
    if not isinstance(given, list | tuple):
        raise MurmelError(_("{place}: use a list, as to_dict() gives it.", place=place))
    return given


def _mapping(given: object, place: str) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping):
        raise MurmelError(_("{place}: use a dict, as to_dict() gives it.", place=place))
    return given
