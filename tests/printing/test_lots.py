from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from murmel import Face
from murmel.printing.lots import dice_table, paper_sides

weights = st.lists(st.integers(0, 3) | st.integers(0, 999), min_size=2, max_size=20).filter(any)


def stick(*weights):
    return tuple(Face(pips, weight=weight) for pips, weight in enumerate(weights))


@pytest.mark.parametrize(
    ("weights", "pips"),
    [
        ((1, 1, 1, 1), [0, 1, 2, 3]),
        ((1, 1), [0, 1, 0, 1]),
        ((1, 1, 1), [0, 1, 2, 0, 1, 2]),
        ((0.5, 0.25, 0.25), [0, 1, 2, 0]),
        ((0, 7), [1, 1, 1, 1]),
        ((1,) * 11, list(range(11))),
    ],
)
def test_sides_of_simple_sticks(weights, pips):
    faces, exact = paper_sides(stick(*weights))
    assert [face.pips for face in faces] == pips
    assert exact


@given(weights)
def test_paper_keeps_the_chances_or_says_that_it_does_not(weights):
    faces, exact = paper_sides(stick(*weights))
    sides = Counter(face.pips for face in faces)
    assert 4 <= len(faces) <= 20
    assert set(sides) == {pips for pips, weight in enumerate(weights) if weight}
    assert exact == all(
        sides[pips] * sum(weights) == weight * len(faces) for pips, weight in enumerate(weights)
    )


def test_one_die_stands_for_four_faces():
    assert dice_table(stick(1, 1, 1, 1)) == (1, (("1",), ("2",), ("3",), ("4",)), ("5", "6"), 0)


@given(weights)
def test_dice_give_each_face_its_chance_within_the_stated_error(weights):
    table = dice_table(stick(*weights))
    used = [result for results in table.results for result in results]
    assert [*used, *table.spare] == ["".join(d) for d in product("123456", repeat=table.dice)]
    assert [bool(results) for results in table.results] == [bool(weight) for weight in weights]
    gaps = [
        abs(Fraction(len(results), len(used)) - Fraction(weight, sum(weights)))
        for results, weight in zip(table.results, weights, strict=True)
    ]
    assert max(gaps) == table.error
    assert table.error == 0 or sum(weights) > 216


def test_a_rare_face_keeps_a_result():
    assert [len(results) for results in dice_table(stick(1, 10**9)).results] == [1, 215]
