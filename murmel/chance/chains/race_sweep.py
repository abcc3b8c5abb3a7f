"""Every later position of a race, worked out from the finish backward (R2 to R6).

Marmots are numbered in seat order, and the contenders are those that can still win.
A position's number has the runs beyond `start` as its digits. Running raises it, so all that a
position needs is known when its turn comes. numba compiles this, so it keeps to loops and arrays.
"""

from typing import Any

import numpy as np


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
