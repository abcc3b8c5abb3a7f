"""The magic apple for two, solved: each position's chances, if both play perfectly."""

import hashlib
import math
import zlib
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from murmel.chance import compiled
from murmel.chance.best_play import backward
from murmel.chance.best_play.arrangements import (
    Rules,
    arrangements,
    moves_of,
    places_of,
    rules_of,
    sides,
)
from murmel.chance.chains.race import TooManyPositions, check_state
from murmel.chance.simulation.batches import usable_cores
from murmel.chance.simulation.runs import Advance, Progress, RunPlan, reason, reporting
from murmel.chance.win_chances import Chances
from murmel.files import make_folder, writing
from murmel.game.edition import EditionLike
from murmel.game.names import COLOURS, Colour
from murmel.game.play import Choice
from murmel.game.position import Position
from murmel.game.record import Strategy
from murmel.game.setup import Setup, make_setup
from murmel.game.state import State, new_game
from murmel.game.streams import Stream
from murmel.text import N_, MurmelError, _, listing, number, percent

MOST_POSITIONS = 300_000_000  # every lap of 24 has fewer
MOST_POSITIONS_WITHOUT_NUMBA = 400_000
LARGE = 1_000_000  # positions, from which a table is kept on disk and all cores work on it
SLOW = 20_000_000  # from which its cost is told
POSITIONS_A_SECOND = 10_000_000  # on one core, roughly
LAYOUT = 1  # raise it when a table's order or meaning changes
MOST_BYTES = 2_500_000_000  # for all kept tables; those unused for longest go first


class Solution:
    """What `solve` gives: `chances(state)`, `strategy`, and the number of `positions`."""

    def __init__(self, setup: Setup, progress: Progress) -> None:
        self._setup, self._progress, self._rules = setup, progress, rules_of(setup)
        self._table = _SolvedTable(self._rules, progress)
        self.positions = self._rules.positions

    def chances(self, state: State) -> Chances[Colour]:
        """Each marmot's chance to win from this `State`, if both play perfectly."""
        self._check(check_state(state).setup)
        mine = self._worth(state, state.turn)
        playing = (colour for colour in COLOURS if colour in self._setup.marmots)
        return Chances({c: mine if c is state.turn else 1 - mine for c in playing}, 0)

    @property
    def strategy(self) -> Strategy:
        """The perfect player, for `simulate`, `tournament` or `Game.play`."""
        return _Perfect(self)

    def _worth(self, state: State, me: Colour) -> float:
        if state.is_over:
            return float(state.winner is me)
        if choices := state.choices():
            best = max(self._worth(state.choose(choice), state.turn) for choice in choices)
        else:
            best = self._table_with(state.position).chance(state.position)
        return best if state.turn is me else 1 - best

    def _table_with(self, position: Position) -> "_SolvedTable":
        """A position that was typed in may have an apple where these sticks never put one."""
        if any(run < self._table.rules.first_run for runs in position.rolling for run in runs):
            self._table = _SolvedTable(self._rules._replace(first_run=0), self._progress)
        return self._table

    def _check(self, setup: Setup) -> None:
        ours = self._setup
        is_alike = setup.variant == ours.variant and set(setup.marmots) == set(ours.marmots)
        if not is_alike or rules_of(setup) != self._rules:
            raise MurmelError(
                _(
                    "This solution is for another game: the magic apple with {marmots}, on a lap "
                    "of {lap}. Give the game variant='magic_apple', and the arguments that solve "
                    "had.",
                    marmots=listing(map(repr, ours.marmots)),
                    lap=ours.edition.lap,
                )
            )

    def __repr__(self) -> str:
        start = new_game(**self._setup.arguments)
        return _(
            "The magic apple for two on a lap of {lap}, solved: {n} positions. If both play "
            "perfectly, the one who starts wins {chance}.",
            lap=self._rules.lap,
            n=number(self.positions),
            chance=percent(self.chances(start)[start.turn], 2),
        )


class _Perfect:
    def __init__(self, solution: Solution) -> None:
        self._solution, self.__name__ = solution, "perfect"

    def __call__(self, state: State, rng: Stream) -> Choice:
        self._solution._check(check_state(state).setup)
        if not (choices := state.choices()):
            raise MurmelError(state._what_is_legal())
        return max(choices, key=lambda c: self._solution._worth(state.choose(c), state.turn))

    def __repr__(self) -> str:
        return self.__name__


def solve(
    marmots: Iterable[str] = ("red", "green"),
    edition: EditionLike = None,
    *,
    progress: Progress = True,
    **readings: Any,
) -> Solution:
    """Solve the magic apple for two: who wins how often, if both play perfectly?

    marmots: two colours. The first starts.
    edition, readings: as for `new_game`. Of the readings, only the two on doublets matter.
    progress: True to be told the cost of a long lap and to see a bar, False, or a function
        `(done, total)`.

    The result has `chances(state)`, a dict by colour, and `strategy`, the perfect player.

    A lap of 12 is solved at once. One of 24 takes seconds and most of a gigabyte, and is kept in
    your cache folder. More than 300 million positions (a lap of 28), or 400,000 without numba,
    raise `TooManyPositions`. Sticks with which the game can be endless are refused.

    >>> import murmel
    >>> short = murmel.Edition(lap=8)
    >>> solution = murmel.solve(("red", "yellow"), short)
    >>> solution.chances(murmel.new_game("magic_apple", ("red", "yellow"), short))
    'red': 60.7%
    'yellow': 39.3%
    Worked out exactly.
    """
    setup = make_setup(readings.pop("variant", "magic_apple"), marmots, edition, **readings)
    if setup.variant == "classic" or len(setup.marmots) > 2:
        raise MurmelError(
            _("Only the magic apple for two marmots can be solved. Elsewhere, try 'expert'.")
        )
    throws = rules_of(setup).throws
    # With these two, some throw always moves an apple, and so every game ends.
    if not (any(wand for _p, wand, *_rest in throws) and any(pips == 1 for pips, *_rest in throws)):
        why = reason(RunPlan(new_game(**setup.arguments), 0, {}))
        raise MurmelError(_("This game can be endless, so it cannot be solved. {why}", why=why))
    return Solution(setup, progress)


class _SolvedTable:
    """The chances of all positions: read from the cache folder, or else worked out."""

    def __init__(self, rules: Rules, progress: Progress) -> None:
        _check_size(rules.positions)
        self.rules = rules
        path = _path_for(rules) if rules.positions >= LARGE else None
        with reporting(progress, rules.positions, N_("Time left: {time}")) as advance:
            self._numbers = arrangements(rules)
            self._moves = moves_of(rules, self._numbers)
            self._starts, self._index = backward.index_of(self._moves.pushes, self._moves.across)
            try:
                self._chances = np.zeros((self._starts[-1], 2), np.float32)
            except MemoryError:
                raise TooManyPositions(
                    _("This computer has too little free memory for that. Try a shorter lap.")
                ) from None
            if path and _load(path, self._chances):
                return
            if path and progress is True and rules.positions >= SLOW:
                compiled.say(self._cost(path.parent))
            self._work_out(advance)
        if path:
            _keep(path, self._chances)

    def chance(self, position: Position) -> float:
        """That of the marmot whose turn it is."""
        colours, routes = sides(position.setup), position.setup.edition.board.routes
        squares = [routes[c.seat][run] for c in colours for run in position.rolling[c.seat]]
        if len(set(squares)) < len(squares):
            raise MurmelError(
                _("state: two apples lie on one square, as they never do in a game. Move one.")
            )
        row, column = (self._numbers[places_of(position, colour)] for colour in colours)
        both = self._chances[backward.place(self._starts, self._index, row, column)].tolist()
        side = colours.index(position.turn)
        mine, passed = both[side], 1 - both[1 - side]
        if not position.rolling[position.turn.seat]:
            mine = passed + (mine - passed) * self.rules.with_tries(position.tries)
        return min(max(mine, 0.0), 1.0)

    def _work_out(self, advance: Advance) -> None:
        fill: Any = backward.fill

        def work(rows: list[int]) -> None:
            given = (self._starts, self._index, tuple(self._moves), self.rules.optional_rethrow)
            fill(self._chances, np.array(rows, np.uint16), *given)

        def compile_it() -> None:
            from murmel.chance.jit import jit

            nonlocal fill
            fill = jit(backward.fill)
            work([])

        if not compiled.attempt(compile_it):
            _check_size(self.rules.positions)  # numba may have failed just now
            fill = backward.fill
        # Rows whose apples have come equally far cannot lead to each other, so cores share them.
        levels = defaultdict(list)
        for places, row in self._numbers.items():
            levels[sum(places)].append(row)
        _won, *others = (levels[level] for level in sorted(levels, reverse=True))
        last_row, sizes = self._starts[-2], np.diff(self._starts)
        self._chances[:last_row], self._chances[last_row:] = 0, (1, 0)
        cores = usable_cores(None if self.rules.positions >= LARGE else 1)
        with ThreadPoolExecutor(cores) as pool:
            for rows in others:
                list((pool.map if cores > 1 else map)(work, (rows[n::cores] for n in range(cores))))
                advance(2 * int(sizes[rows].sum() - len(rows)))  # less those that are won

    def _cost(self, folder: object) -> str:
        seconds = self.rules.positions / POSITIONS_A_SECOND / usable_cores(None)
        return _(
            "Solving {n} positions takes roughly {seconds} seconds and {size} GB of memory. You "
            "can interrupt it. The result is as large, and is kept in {folder}.",
            n=number(self.rules.positions),
            seconds=5 * math.ceil(seconds / 5),
            size=number((self._chances.nbytes + self._index.nbytes) / 1e9, 1),
            folder=folder,
        )

    def __reduce_ex__(self, protocol: Any) -> Any:
        if self.rules.positions >= LARGE:  # so `simulate` stays in this process
            raise TypeError("A solution of this size cannot be copied. Call solve again.")
        return super().__reduce_ex__(protocol)


def _check_size(positions: int) -> None:
    most = MOST_POSITIONS if compiled.may_work() else MOST_POSITIONS_WITHOUT_NUMBA
    if positions > most:
        raise TooManyPositions(
            _(
                "This game has {positions} positions, and at most {most} can be solved here. Try "
                "a shorter lap, as in {example}.",
                positions=number(positions),
                most=number(most),
                example="edition=murmel.Edition(lap=12)",
            )
        )


def _path_for(rules: Rules) -> Path:
    """The table's file in the user's cache folder. It holds the bare numbers, then a checksum."""
    from platformdirs import user_cache_path

    name = hashlib.sha256(repr((LAYOUT, *rules)).encode()).hexdigest()[:16]
    return user_cache_path("murmel-fiff", appauthor=False) / f"{name}.solved"


def _load(path: Path, table: Any) -> bool:
    """Fill the table from its file, and tell whether that was there and whole."""
    try:
        with path.open("rb") as file:
            file.readinto(table)
            is_whole = file.read(5) == _checksum(path, table)
    except OSError:
        return False
    if not is_whole:
        compiled.say(_("{path} is damaged, so the game is solved again.", path=path))
    with suppress(OSError):
        path.touch()
    return is_whole


def _keep(path: Path, table: Any) -> None:
    try:
        make_folder(path.parent)
        _make_room(path.parent, MOST_BYTES - table.nbytes)
        with writing(path) as file:
            file.write(table)
            file.write(_checksum(path, table))
    except MurmelError as error:
        compiled.say(_("The solution is not kept for next time. {why}", why=error))


def _checksum(path: Path, table: Any) -> bytes:
    """With the name in it, so that another edition's table of the same size does not pass."""
    return zlib.crc32(table, zlib.crc32(path.name.encode())).to_bytes(4)


def _make_room(folder: Path, room: int) -> None:
    with suppress(OSError):
        for other in sorted(folder.glob("*.solved"), key=lambda path: -path.stat().st_mtime):
            room -= other.stat().st_size
            if room < 0:
                other.unlink()
