"""Who wins the race from here? Exactly, for any position.

This is a copy of R2 to R6: see docs/architecture.md.

Each delivery is a run that its carrier must reach, so a position is the runs and the turn. One
sweep fills a table of 8 bytes for each position and possible winner, which also answers every later
position of that race. A race that only one marmot can win needs none.
"""

import math
import threading
from typing import Any, NamedTuple

import numpy as np

from murmel.chance import compiled
from murmel.chance.one_throw import turn_chances
from murmel.game.names import RACE, Colour
from murmel.game.position import Position
from murmel.game.setup import Setup
from murmel.game.state import State
from murmel.text import MurmelError, _, brief, number

MOST_POSITIONS = 10_000_000
MOST_POSITIONS_WITHOUT_NUMBA = 100_000
MOST_TABLES = 16
MOST_BYTES = 110_000_000  # for all tables, though the newest one always stays


class TooManyPositions(MurmelError):
    """A `MurmelError`: too large for `race_chances` or `solve`. `win_chances` can estimate it.

    A race may have 10 million positions from the given one on: four marmots from the start of a lap
    of 36. Without numba it may have 100,000: three marmots on the usual lap.

    >>> import murmel
    >>> four = dict.fromkeys(murmel.Colour, 4)
    >>> start = murmel.new_game().to_dict()
    >>> start |= {"phase": "race", "stored": four, "tree": start["stored"], "at": start["stored"]}
    >>> try:
    ...     murmel.race_chances(murmel.new_game(edition=murmel.Edition(lap=40), position=start))
    ... except murmel.TooManyPositions as error:
    ...     print(error)
    This race has 11,303,044 positions, ...
    """


class _Race(NamedTuple):
    """All that decides a race, but for the turn. Marmots are in seat order."""

    setup: Setup
    runs: tuple[int, ...]
    #: For each marmot that can still win: the run that each marmot must first reach.
    needs: dict[Colour, tuple[int, ...]]

    def leads_to(self, later: "_Race") -> bool:
        return (
            all(early <= late for early, late in zip(self.runs, later.runs, strict=False))
            and self.setup == later.setup
            and later.needs == {c: _still(n, later.runs) for c, n in self.needs.items()}
        )


class _Table(NamedTuple):
    race: _Race
    strides: list[int]
    chances: Any  # [position, turn, contender]


_tables: list[_Table] = []  # the last used comes last
_lock = threading.Lock()


def race_chances(state: State) -> dict[Colour, float]:
    """Each playing marmot's exact chance to win the race, as a float.

    state: a `State` in the race, or at the end of a game.

    It counts marmots that wait at home, apples still to be delivered, and both doublet switches.
    Whether to take an optional throw is decided at random. With teams, add the partners' chances.
    A race that is too large raises `TooManyPositions`.

    >>> import murmel
    >>> state = murmel.Game(seed=3).play(limit=70).state
    >>> {colour: round(chance, 2) for colour, chance in murmel.race_chances(state).items()}
    {'red': 0.17, 'yellow': 0.39, 'green': 0.0, 'blue': 0.44}
    """
    check_state(state)
    marmots = sorted(state.setup.marmots, key=lambda colour: colour.seat)
    if state.is_over:
        return {colour: float(colour is state.winner) for colour in marmots}
    if state.phase is not RACE:
        raise MurmelError(
            _(
                "race_chances needs a position in the race, but the phase is {phase}. "
                "Use win_chances for an estimate.",
                phase=repr(state.phase),
            )
        )
    if choices := state.choices():
        options = [race_chances(state.choose(choice)) for choice in choices]
        return {colour: sum(o[colour] for o in options) / len(options) for colour in marmots}

    race = _race(state.position, marmots)
    # A typed-in position may have a winner already; the engine names it at the next throw.
    done = [c for c in state.setup.rounds[state.turn.seat] if not any(race.needs.get(c, [1]))]
    if done or len(race.needs) == 1:
        winner = (done or list(race.needs))[0]
        return {colour: float(colour is winner) for colour in marmots}
    table = _table(race, marmots)
    beyond = np.subtract(race.runs, table.race.runs)
    found = table.chances[beyond @ table.strides, marmots.index(state.turn)]
    chances = dict(zip(race.needs, (found / found.sum()).tolist(), strict=True))
    return {colour: chances.get(colour, 0.0) for colour in marmots}


def check_state(state: State) -> State:
    if not isinstance(state, State):
        raise MurmelError(
            _(
                "state: {given} is not possible. Use new_game(position=...), or a game's state.",
                given=brief(state),
            )
        )
    return state


def _race(position: Position, marmots: list[Colour]) -> _Race:
    """R4, R6: apples change hands no more, so each delivery is just a run to be reached."""
    board, lap = position.setup.edition.board, position.setup.edition.lap
    runs = tuple(position.at[marmot.seat] or 0 for marmot in marmots)
    needs = {}
    for colour in marmots:
        apples, need = position.stored[colour.seat], []
        for carrier, run in zip(marmots, runs, strict=True):
            burrow = board.routes[carrier.seat].index(board.routes[colour.seat][0], 1)
            brings = position.stacks[carrier.seat].count(colour) if run < burrow else 0
            apples += brings
            need.append(lap if carrier is colour else burrow if brings else 0)
        if apples == position.setup.edition.apples:
            needs[colour] = _still(tuple(need), runs)
    return _Race(position.setup, runs, needs)


def _still(needs: tuple[int, ...], runs: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(need if need > run else 0 for need, run in zip(needs, runs, strict=True))


def _table(race: _Race, marmots: list[Colour]) -> _Table:
    with _lock:
        known = next((n for n, table in enumerate(_tables) if table.race.leads_to(race)), None)
        _tables.append(_work_out(race, marmots) if known is None else _tables.pop(known))
        while len(_tables) > 1 and (
            len(_tables) > MOST_TABLES or sum(t.chances.nbytes for t in _tables) > MOST_BYTES
        ):
            del _tables[0]
        return _tables[-1]


def _check_size(positions: int) -> None:
    most = MOST_POSITIONS if compiled.may_work() else MOST_POSITIONS_WITHOUT_NUMBA
    if positions > most:
        raise TooManyPositions(
            _(
                "This race has {positions} positions, and at most {most} can be worked out "
                "exactly here. Use win_chances for an estimate.",
                positions=number(positions),
                most=number(most),
            )
        )


def _work_out(race: _Race, marmots: list[Colour]) -> _Table:
    edition = race.setup.edition
    sizes = [edition.lap + 1 - run for run in race.runs]
    positions = math.prod(sizes) * len(marmots)
    _check_size(positions)
    throws = turn_chances(race.setup)
    moving = sum(again + passing for pips, again, passing in throws if pips)
    idle = sum(passing for pips, _again, passing in throws if not pips)
    by_pips = np.zeros((2, throws[-1][0] + 1))
    for pips, again, passing in throws:
        if pips:
            by_pips[:, pips] = again / moving, passing / moving
    strides = [math.prod(sizes[:n]) for n in range(len(sizes))]
    chances = np.zeros((math.prod(sizes), len(marmots), len(race.needs)))
    arguments = (
        chances,
        np.array(race.runs),
        np.array(strides),
        np.array([edition.board.routes[marmot.seat] for marmot in marmots]),
        np.array(list(race.needs.values())),
        by_pips[0],
        by_pips[1],
        float(idle / (idle + moving)),
    )

    def sweep_quickly() -> None:
        from murmel.chance.jit import jit

        jit(sweep)(*arguments)

    if not compiled.attempt(sweep_quickly):
        _check_size(positions)  # numba may have failed just now
        sweep(*arguments)
    return _Table(race, strides, chances)


def sweep(
    table: Any,  # to fill: [position, turn, contender]
    start: Any,  # by marmot: the lowest run
    strides: Any,  # by marmot: what one square adds to a position's number
    routes: Any,  # by marmot and run: the track square
    needs: Any,  # by contender and marmot: the run that this marmot must reach for it to win
    again: Any,  # by pips: the chance to throw them and go on, given that the throw has pips
    passing: Any,  # the same, and the turn passes
    idle: float,  # the chance that the turn passes before the marmot has moved
) -> None:
    """Work out every later position of a race, from the finish backward.

    Marmots are numbered in seat order, and the contenders are those that can still win.
    A position's number has the runs beyond `start` as its digits. Running raises it, so all that a
    position needs is known when its turn comes. numba compiles this, so it keeps to loops.
    """
    marmots, lap, count = len(start), routes.shape[1] - 1, len(needs)
    runs = np.full(marmots, lap)
    standing = np.zeros(lap, np.int64)  # by square
    running = np.zeros(marmots, np.int64)
    moved = np.zeros((marmots, count))  # by place in `running`: the chances if that one moves

    for position in range(len(table) - 2, -1, -1):
        for marmot in range(marmots):  # count down by one
            if runs[marmot] < lap:
                standing[routes[marmot, runs[marmot]]] -= 1
            if runs[marmot] > start[marmot]:
                runs[marmot] -= 1
                standing[routes[marmot, runs[marmot]]] += 1
                break
            runs[marmot] = lap
        runners = 0
        for marmot in range(marmots):
            if runs[marmot] < lap:
                running[runners] = marmot
                runners += 1

        for place in range(runners):
            mover, following = running[place], running[place + 1 if place + 1 < runners else 0]
            # R6: who wins first if this marmot runs on, and how far must it get for that?
            winner, goal = -1, lap + 1
            for contender in range(count):
                ready = needs[contender, mover] < goal
                for other in range(marmots):
                    if other != mover and runs[other] < needs[contender, other]:
                        ready = False
                if ready:
                    winner, goal = contender, needs[contender, mover]
                moved[place, contender] = 0.0

            run = runs[mover]
            for pips in range(1, len(again)):
                if run < lap:
                    run += 1
                    while run < lap and standing[routes[mover, run]]:  # R3
                        run += 1
                stays, passes = again[pips], passing[pips]
                if run >= goal:
                    moved[place, winner] += stays + passes
                    continue
                if run == lap:  # R5
                    stays, passes = 0.0, stays + passes
                to = position + (run - runs[mover]) * strides[mover]
                for contender in range(count):
                    moved[place, contender] += (
                        stays * table[to, mover, contender]
                        + passes * table[to, following, contender]
                    )

        # Throws without pips hand the turn round and round. The marmot that is k turns away
        # is the first to move with a chance in proportion to idle ** k.
        total = 0.0
        for _place in range(runners):
            total = total * idle + 1
        for place in range(runners):
            weight, first = 1 / total, place
            for _away in range(runners):
                for contender in range(count):
                    table[position, running[place], contender] += weight * moved[first, contender]
                weight *= idle
                first = first + 1 if first + 1 < runners else 0
