"""A whole run: its batches gathered into columns, with word on how it is going."""

import contextlib
import math
import sys
import time

import numpy as np
from numpy.typing import NDArray

from murmel.chance.simulation.batches import batches
from murmel.chance.simulation.progress import Report
from murmel.chance.simulation.runs import COLUMNS, NOBODY, Plan
from murmel.chance.simulation.unfinished import reason
from murmel.text import _, whole_number

MOST_CORES = 1024
WARNING_SECONDS = 3


def run(
    plan: Plan, games: int, columns: tuple[str, ...], report: Report, cores: int | None
) -> dict[str, NDArray[np.integer]]:
    """The named columns of games 0 to `games` - 1."""
    cores = None if cores is None else whole_number(cores, 1, MOST_CORES, "cores")
    # Counts are 64 bits wide, because narrower ones overflow in silence in a pupil's `throws**4`.
    table: dict[str, NDArray[np.integer]] = {
        name: np.empty(games, np.int8 if name in ("winner", "trigger") else np.int64)
        for name in columns
    }
    unfinished, warn_at = 0, math.inf
    with contextlib.closing(batches(plan, games, cores)) as played:
        for numbers, rows in played:
            if numbers.start == 0:  # only now, because compiling is slow for another reason
                warn_at = time.monotonic() + WARNING_SECONDS
            for name, column in table.items():
                column[numbers.start : numbers.stop] = rows[:, COLUMNS.index(name)]
            unfinished += int(np.count_nonzero(rows[:, COLUMNS.index("winner")] == NOBODY))
            if time.monotonic() > warn_at and unfinished * 10 > numbers.stop < games / 2:
                warn_at = math.inf
                slow = _("This run is slow because many games do not end. You can interrupt it.")
                print(f"\n{slow} {reason(plan)}", file=sys.stderr, flush=True)
            report(numbers.stop, games)
    return table
