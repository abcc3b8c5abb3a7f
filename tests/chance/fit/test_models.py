from fractions import Fraction

import pytest

from murmel import Edition, Face, MurmelError
from murmel.chance.fit.measured import fair_edition, measured_edition
from murmel.chance.fit.models import LABELS, model_of, thing_in
from murmel.text import LANGUAGES, _, speaking

DEFAULT = Edition()
ODD = Edition(stick_a=[Face(0), Face(1, "claw"), Face(1, "fiff"), Face(2, weight=2)])
PAIRS = {(0, 1): 5, (2, 1): 3, (3, 0): 2}


def weights(stick):
    return [face.weight for face in stick]


def test_chances():
    assert [16 * p for p in model_of("sum", DEFAULT).chances.values()] == [1, 2, 3, 4, 3, 2, 1]
    assert model_of("dice-sum", DEFAULT).chances[7] == Fraction(1, 6)
    assert list(model_of("die", DEFAULT, sides=4).chances) == [1, 2, 3, 4]
    assert model_of("both", ODD).chances[1, 3] == Fraction(2, 5) / 4


def test_a_weighted_stick_is_not_called_fair():
    assert "fair" not in model_of("a", ODD).name
    assert "fair" in model_of("b", ODD).name


def test_one_stick_or_the_sum_is_counted_from_pairs():
    counted = {key: model_of(key, DEFAULT).count(PAIRS) for key in ("a", "b", "sum", "both")}
    assert counted == {
        "a": {0: 5, 2: 3, 3: 2},
        "b": {0: 2, 1: 8},
        "sum": {1: 5, 3: 5},
        "both": PAIRS,
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_an_export_calls_a_model_is_known_in_any_language(language):
    with speaking(language):
        names = {key: _(label) for key, label in LABELS.items()}
    assert {key: thing_in(f"Owls, {name}") for key, name in names.items()} == {
        key: (key, 6) for key in LABELS
    }


def test_pairs_weight_both_sticks_and_single_numbers_the_one_named():
    both = measured_edition(PAIRS, model_of("sum", DEFAULT), DEFAULT)
    assert (weights(both.stick_a), weights(both.stick_b)) == ([5, 0, 3, 2], [2, 8, 0, 0])
    assert fair_edition(both) == DEFAULT
    only_a = measured_edition({0: 4, 1: 3, 2: 1}, model_of("a", ODD), ODD)
    assert (weights(only_a.stick_a), only_a.stick_b) == ([4, 1.5, 1.5, 1], ODD.stick_b)


@pytest.mark.parametrize(("key", "cause"), [("sum", "Sums and dice"), ("a", "no face with 5")])
def test_what_makes_no_edition(key, cause):
    with pytest.raises(MurmelError, match=cause):
        measured_edition({1: 3, 5: 1}, model_of(key, DEFAULT), DEFAULT)
