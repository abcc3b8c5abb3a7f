"""Every position of the magic apple for two, worked out from the end backward.

A row holds one arrangement of the first side, with each of the second's that shares no square
with it. A move leads to a later row, or to a later place in the same one. numba compiles `fill`,
so it keeps to loops and arrays.
"""

from typing import Any

import numpy as np

#: By 8 bits and a place among them: how many are set before it.
BEFORE = np.array([[(bits % 2**n).bit_count() for n in range(8)] for bits in range(256)], np.uint8)


def index_of(pushes: Any, across: Any) -> tuple[Any, Any]:
    """Where each row starts; and for each 8 columns, 256 × those kept before + a bit for each kept.

    Nearly half of all pairs have two apples on one square. Without them, a lap of 24 fits in 1 GB.
    """
    count, holds = pushes.shape[1], pushes != 0
    starts, index = np.zeros(count + 1, np.uint32), np.zeros((count, (count + 7) // 8), np.uint32)
    for row in range(count):
        kept = np.packbits(~holds[across[0, holds[:, row]]].any(axis=0), bitorder="little")
        so_far = np.bitwise_count(kept).cumsum()
        index[row] = (so_far - np.bitwise_count(kept)) << 8 | kept
        starts[row + 1] = starts[row] + so_far[-1]
    return starts, index


def place(starts: Any, index: Any, row: int, column: int) -> int:
    block = index[row, column >> 3]
    return int(starts[row] + (block >> 8) + BEFORE[block & 255, column & 7])


def fill(table: Any, rows: Any, starts: Any, index: Any, moves: Any, optional: bool) -> None:
    """`table[place, side]` is that side's chance to win, if its turn starts there."""
    rolls, roll_ends, chances, moving, one_try, pushes, push_ends, across = moves
    count, one = len(rolls), np.float32(1)

    def worths(mine: Any, value: Any, other_value: Any) -> tuple[Any, Any]:
        """A6: what the position after a move is worth with a doublet, and without."""
        passed = one - other_value
        again = passed + (value - passed) * one_try[mine]
        return max(again, passed) if optional else again, passed

    def after(side: int, mine: Any, end: Any, yours: Any) -> tuple[Any, Any]:
        """A4: the two colours push each other in turn, until an apple finds a free square."""
        while True:
            run = across[side, end]
            if not pushes[run, yours]:
                break
            yours, run = pushes[run, yours], across[1 - side, push_ends[run, yours]]
            if not pushes[run, mine]:
                break
            mine, end = pushes[run, mine], push_ends[run, mine]
        row, column = (yours, mine) if side else (mine, yours)
        block = index[row, column >> 3]  # `place`, unsigned to spare numba's test for a minus
        at = np.uint64(starts[row] + (block >> 8) + BEFORE[block & 255, column & 7])
        return worths(mine, table[at, side], table[at, 1 - side])

    columns, if_first_moves = np.zeros(count, np.uint16), np.zeros(count, np.float32)
    best, reached = np.zeros((count, 2), np.float32), np.zeros((count, 2), np.float32)
    for first in rows:
        kept = 0
        for column in range(count):
            columns[kept] = column
            kept += int(index[first, column >> 3]) >> (column & 7) & 1

        # The first side makes each move along the whole row, so that memory is read in order.
        if_first_moves[:] = 0
        for kind in range(np.count_nonzero(rolls[first, :, 0])):
            best[:kept] = 0
            for apple in range(np.count_nonzero(rolls[first, kind])):
                mine, end = rolls[first, kind, apple], roll_ends[first, kind, apple]
                for n in range(kept):
                    again, passed = after(0, mine, end, columns[n])
                    best[n, 0], best[n, 1] = max(best[n, 0], again), max(best[n, 1], passed)
            doublet, plain = chances[first, kind, 0], chances[first, kind, 1]
            for n in range(kept):
                if_first_moves[n] += doublet * best[n, 0] + plain * best[n, 1]

        # The second side looks its moves up in `reached`. First come those that end in a push.
        for landing in range(across.shape[1]):
            if pushes[across[1, landing], first]:
                for column in range(count):
                    if pushes[landing, column]:
                        pushed = after(1, np.uint16(column), np.uint16(landing), first)
                        reached[column, 0], reached[column, 1] = pushed

        here = int(starts[first])
        table[here + kept - 1, 1] = reached[count - 1] = 1  # A7
        reached[0] = 0  # no move
        for n in range(kept - 2, -1, -1):
            second, if_second_moves = columns[n], np.float32(0)
            for kind in range(rolls.shape[1]):
                if not rolls[second, kind, 0]:
                    break
                again = passed = np.float32(0)
                for apple in range(4):
                    to = rolls[second, kind, apple]
                    again, passed = max(again, reached[to, 0]), max(passed, reached[to, 1])
                if_second_moves += (
                    chances[second, kind, 0] * again + chances[second, kind, 1] * passed
                )

            # Idle throws hand the turn to and fro, until one side moves. If it is better to let
            # the other move, it is so for both, and both refuse an idle doublet's extra throw.
            u, v = if_first_moves[n], if_second_moves
            refused = int(optional and u + v < 1)
            p, q = moving[first, refused], moving[second, refused]
            table[here + n, 0] = x = np.float32((p * u + (1 - p) * q * (1 - v)) / (p + q - p * q))
            table[here + n, 1] = y = np.float32(q * v + (1 - q) * (1 - x))
            reached[second, 0], reached[second, 1] = worths(second, y, x)
