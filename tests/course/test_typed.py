from fractions import Fraction

import pytest

import murmel
from murmel.course.questions import RIGHT, WRONG, amount, chance, count, prediction
from murmel.course.typed import read_answer, read_number

DOUBLET = chance(Fraction(3, 16), diagonal=Fraction(1, 4), added=Fraction(5, 4))
RIGHT_WAYS = (
    "3/16;6/32; 3 / 16 ;0.1875;0,19;.19;0,188;19 %;19%;18,75\u202f%;3 out of 16;3 in 16;"
    "3 chances sur 16;3 von 16;≈ 0.19;19 per cent;３/１６;3⁄16"
)


def verdict(question, typed):
    return question.judge(read_answer(question, typed))


@pytest.mark.parametrize("code", ["en", "fr", "de"])
@pytest.mark.parametrize(
    "typed",
    RIGHT_WAYS.split(";"),
)
def test_right_answers_as_pupils_type_them(typed, code):
    murmel.set_language(code)
    assert verdict(DOUBLET, typed) == RIGHT


@pytest.mark.parametrize(
    "typed, wanted",
    [("0.18", WRONG), ("0.2", WRONG), ("¼", "diagonal"), ("25%", "diagonal"), ("5/4", "added")],
)
def test_wrong_answers(typed, wanted):
    assert verdict(DOUBLET, typed) == wanted


@pytest.mark.parametrize(
    "typed",
    ["", "lots", "3:16", "1 1/2", "1½", "4²", "3/0", "1/2/3", "1/2%", "1e9", "3 thousand"]
    + ["3 or 4", "1,2,3", "9" * 5000, "nan", "3-4", "1 2", "%"],
)
def test_what_is_not_one_number_is_refused(typed):
    with pytest.raises(murmel.MurmelError):
        read_number(typed)


@pytest.mark.parametrize(
    "code, typed, value",
    [
        ("en", "1.200", "6/5"),
        ("fr", "1,200", "6/5"),
        ("fr", "1 200", "1200"),
        ("en", "1,200,000", "1200000"),
        ("en", "20 throws", "20"),
        ("en", "−2", "-2"),
    ],
)
def test_marks_between_digits(code, typed, value):
    murmel.set_language(code)
    assert read_number(typed) == Fraction(value)


@pytest.mark.parametrize("code, typed", [("en", "1,200"), ("de", "1.200")])
def test_thousands_or_decimals_is_asked_about(code, typed):
    murmel.set_language(code)
    with pytest.raises(murmel.MurmelError, match="1200"):
        read_number(typed)


@pytest.mark.parametrize(
    "question, typed, says",
    [
        (DOUBLET, "19", "add the sign %"),
        (prediction(DOUBLET), "5/4", "between 0 and 1"),
        (count(20), "2.5", "whole number"),
        (count(1), "100%", "share"),
        (amount(0.5), "50%", "share"),
    ],
)
def test_the_wrong_kind_of_number_is_sent_back(question, typed, says):
    with pytest.raises(murmel.MurmelError, match=says):
        read_answer(question, typed)


def test_a_tolerance_cannot_cover_a_typical_mistake():
    with pytest.raises(ValueError, match="confuses"):
        chance(Fraction(1, 8), tolerance=0.01, equal_sums=Fraction(1, 7)).judge("1/8")


def test_the_tolerance_is_stated_and_a_half_rounds_either_way():
    eighth = chance(Fraction(1, 8))
    assert "0.005" in eighth.advice()
    assert [verdict(eighth, f"{n}%") for n in (11, 12, 13, 14)] == [WRONG, RIGHT, RIGHT, WRONG]
