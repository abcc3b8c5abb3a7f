"""Fold each net in three dimensions, as a pupil would, and see that it closes."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from murmel.printing.nets import FLATTENED, even_widths, stick_net
from murmel.printing.stick_sheets import net_edges

WIDTHS = [FLATTENED, *(even_widths(sides) for sides in range(4, 21))]
every_net = pytest.mark.parametrize("widths", WIDTHS, ids=lambda w: f"{len(w)}x{w[0]:.0f}mm")


def flat(polygon):
    return np.array([(point.real, point.imag, 0) for point in polygon])


def bend(points, start, end, degrees):
    """Turn the points about the line through `start` and `end`."""
    axis = (end - start) / np.linalg.norm(end - start)
    return Rotation.from_rotvec(axis * degrees, degrees=True).apply(points - start) + start


def on_the_tube(polygon, side, net):
    """Where a piece that hangs on this side ends up, when the creases below it are folded."""
    points = polygon
    for crease in net.sides[side:0:-1]:
        points = bend(points, *flat(crease[:2]), -360 / len(net.sides))
    return points


def edges(polygon):
    return {
        frozenset(tuple(np.round(point, 5) + 0.0) for point in edge)
        for edge in pairwise([*polygon, polygon[0]])
    }


def overlap(one, other):
    """Two convex pieces overlap unless a line along one of their edges parts them."""
    for start, end in [*pairwise([*one, one[0]]), *pairwise([*other, other[0]])]:
        a, b = ([((p - start) / (end - start)).imag for p in piece] for piece in (one, other))
        if max(a) <= min(b) + 1e-9 or max(b) <= min(a) + 1e-9:
            return False
    return True


@every_net
def test_the_sides_close_into_a_tube_and_the_caps_fit_its_ends(widths):
    net = stick_net(widths)
    tube = [on_the_tube(flat(side), n, net) for n, side in enumerate(net.sides)]
    assert [np.linalg.norm(side[3] - side[0]) for side in tube] == pytest.approx(widths)
    assert np.allclose(tube[-1][[3, 2]], tube[0][[0, 1]])

    for cap, corners, degrees in zip(net.caps, ([0, 3], [1, 2]), (-90, 90), strict=True):
        hinge = next(n for n, side in enumerate(net.sides) if edges(flat(side)) & edges(flat(cap)))
        shut = on_the_tube(bend(flat(cap), *flat(net.sides[hinge])[corners], degrees), hinge, net)
        assert edges(shut) == set().union(*(edges(side[corners]) for side in tube))


@every_net
def test_every_seam_has_one_tab_that_fits_inside(widths):
    net = stick_net(widths)
    open_cap_edges = {e for cap in net.caps for e in edges(flat(cap))}
    open_cap_edges -= {e for side in net.sides for e in edges(flat(side))}
    hinges = [edges(flat(tab[:2])).pop() for tab in net.tabs]
    assert len(hinges) == len(set(hinges)) == 2 * (len(widths) - 1) + 1
    assert set(hinges) == open_cap_edges | edges(flat(net.sides[0][:2]))

    for start, end, *tips in net.tabs:
        for tip in tips:
            seen_from_hinge = (tip - start) / (end - start)
            assert 0 < seen_from_hinge.real < 1
            assert 0.9 < abs(seen_from_hinge.imag * abs(end - start)) < widths[-1]


@every_net
def test_no_two_pieces_overlap_on_the_sheet(widths):
    net = stick_net(widths)
    pieces = [*net.sides, *net.caps, *net.tabs]
    assert overlap(net.sides[0], [point + 1 + 1j for point in net.sides[0]])
    assert not any(overlap(one, other) for one, other in combinations(pieces, 2))


@every_net
def test_the_dashed_lines_hold_the_net_in_one_piece(widths):
    net = stick_net(widths)
    folds = [edge for edge, pieces in net_edges(net).items() if pieces == 2]
    assert len(folds) == len(net.sides) + len(net.caps) + len(net.tabs) - 1


@every_net
def test_a_stick_fits_the_page_and_is_too_long_to_land_on_its_end(widths):
    net = stick_net(widths)
    across = [point.real for pieces in net for piece in pieces for point in piece]
    assert max(across) - min(across) < 185
    thickness = max(widths) / math.sin(math.pi / len(widths))
    assert abs(net.sides[0][1] - net.sides[0][0]) >= 1.75 * thickness - 1e-9
