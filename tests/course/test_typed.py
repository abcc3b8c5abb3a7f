import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import murmel
from murmel.course.questions import RIGHT, WRONG, Question
from murmel.course.typed import read_answer, read_number


def chance(right, tolerance=0.005, **mistakes):
    return Question("chance", right, mistakes, Fraction(str(tolerance)))


def amount(right):
    return Question("amount", right, {}, Fraction("0.05"))


def count(right, **mistakes):
    return Question("count", right, mistakes)


def prediction(question):
    return replace(question, is_prediction=True)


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
    ["", "lots", "4²", "3/0", "1/2/3", "1/2%", "1e9", "3 thousand"]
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


def pairs(table):
    return [(typed, value) for value, ways in table.items() for typed in ways.split(";")]


READ = {
    "1/8": "2/16 = 1/8;1/8 = 12.5%;P = 1/8;P(5) = 1/8;P(X = 5) = 0.125;P(X ≥ 5) ≈ 1/8;(1/8);12½%;"
    "12 1/2 %;two out of sixteen;2/16ths;2/16e;13% ≈ 1/8;0.13 ≈ 12.5%;an eighth;un huitième;"
    "ein Achtel;une chance sur huit;1 in 8 chance;2 wands out of 16 throws;2:16 = 1/8;"
    "answer: 1/8;1/2 x 1/4 = 1/8;12,5 % de chances;zwei von sechzehn;1/8 of the throws",
    "1/6": "1/6 ≈ 17%;1/6 = 0.16...;0.167 = 1/6",
    "37/64": "1 - 27/64 = 37/64;P = 1 − (3/4)³ = 37/64 ≈ 58%;1 - P(no wand) = 37/64;"
    "thirty-seven sixty-fourths",
    "37/16": "2 5/16;2 and 5/16;37/16 ≈ 2.3;37 sur 16",
    "2.31": "2.31...;2,31…;2.31... pips per throw;about 2.31.",
    "20": "20 wands;twenty;Twenty tries;vingt;zwanzig Würfe;20 pièces d'argent;76/4 = 19 + 1 = 20",
    "3": "3 pièces;3 €;3 times;3 squares;3 sixes;3 Zauberstäbe;3?;trois fois",
    "1/2": "half;a half;one half;la moitié;un demi;die Hälfte;½;fifty per cent;half the time",
    "1/4": "a quarter;un quart;ein Viertel;twenty five hundredths;vingt-cinq pour cent",
    "3/4": "3 quarters;trois quarts;dreiviertel",
    "3/16": "three sixteenths;trois seizièmes;drei Sechzehntel",
    "5/2": "2½;two and a half;deux et demi;zweieinhalb;2 einhalb",
    "-5/2": "-2 1/2",
    "71": "seventy-one;soixante et onze;einundsiebzig",
    "95": "quatre-vingt-quinze;fünfundneunzig;fuenfundneunzig",
    "100": "a hundred;cent;hundert",
    "2506": "two thousand five hundred and six;deux mille cinq cent six",
    "2500": "zweitausendfünfhundert",
}


@pytest.mark.parametrize("code", ["en", "fr", "de"])
def test_words_units_and_working_are_read(code):
    murmel.set_language(code)
    for typed, value in pairs(READ):
        assert read_number(typed) == Fraction(value), typed


ASKED = {
    "cannot be read": "3 thousand;2 dozen;5 or more;not 3;3 squared;2k;2 K;at least 5;5 at most;"
    "5 ou plus;5 oder mehr;3 au carré;2 Dutzend;3 tens;3 thousnd;3 quaters;12 persent;twenty fiv;"
    "twenty-fifth;twenty first;third;3rd;two three;a lot;un peu;ein paar;six cents;twenty cents;"
    "0.3 recurring;0.3̅;5!;2 pi;3 ‰;3 per mille;half of 40;0.5 of 40;50% of 40;1 in lots;"
    "x ≠ 3;x != 3;x >= 3;x < 3;2x = 6;1 - P = 1/8;not = 3;1 - 27/64;37/64 = 1 - 27/64;1/8 =;=;"
    "1 200/1500;2 17/16;3 wands 4 claws;4 times as many;2¹⁰;10₂;3 zweihundert;(1/8;5+;"
    "2 zweidrittel;5 upwards;3 times bigger;P(A) = 1/4, P(B) = 1/8",
    "Which do you mean": "1/8 = 25%;1/8 = 12.5;1/6 = 16%;3 = 4;1/8 = 0;1/3 ≈ 1/4;half = 1/3",
    "one half": "50/50;50-50;50:50;fifty-fifty;fifty fifty;moitié-moitié;a 50/50 chance",
    "What do you mean": "2:16;2 : 16;1 to 7;one to seven;1 contre 7;1 zu 7;7 to 1 against;P = 1:7",
}


@pytest.mark.parametrize("typed, says", pairs(ASKED))
def test_what_could_be_misread_is_asked_about(typed, says):
    with pytest.raises(murmel.MurmelError, match=says):
        read_number(typed)


OF_100 = prediction(replace(count(46), most=Fraction(100)))
OF_40 = replace(count(14, both=56, backwards=-14), most=Fraction(40))


@pytest.mark.parametrize(
    "question, typed, value",
    [
        *((OF_100, typed, "46") for typed in ("46 out of 100", "46%", "46/100", "46 pairs")),
        (OF_100, "100/100", "100"),
        (OF_40, "14 out of 40 = 35%", "14"),
        (OF_40, "56", "56"),
        (OF_40, "-14", "-14"),
        (count(17), "100/6 ≈ 17", "17"),
        (count(15), "60/4", "15"),
        (amount(-0.5), "-1/2", "-1/2"),
        (amount(2.3125), "2.31...", "231/100"),
    ],
)
def test_the_question_says_what_a_number_counts(question, typed, value):
    assert read_answer(question, typed) == value


@pytest.mark.parametrize(
    "question, typed, says",
    [
        (OF_100, "500", "more than 100"),
        (OF_100, "120%", "more than 100"),
        (OF_100, "-1", "less than 0"),
        (OF_100, "23 out of 50", "share"),
        (OF_100, "half", "whole number"),
        (OF_40, "41", "more than 40"),
        (OF_40, "35%", "share"),
        (count(14), "14 out of 40", "share"),
        (count(40), "40/40", "share"),
        (amount(14), "14 out of 40", "share"),
        (amount(15), "a quarter of an hour", "share"),
        (chance(Fraction(1, 3)), "0.3...", "more digits"),
    ],
)
def test_what_cannot_be_meant_is_sent_back(question, typed, says):
    with pytest.raises(murmel.MurmelError, match=says):
        read_answer(question, typed)


@given(st.lists(st.sampled_from(re.findall(r"\w+|\W", str(READ | ASKED))), max_size=9))
@settings(max_examples=1000)
def test_any_text_gives_a_number_or_a_plain_message(pieces):
    with suppress(murmel.MurmelError):
        Fraction(read_answer(OF_40, "".join(pieces)))


def test_a_tolerance_cannot_cover_a_typical_mistake():
    with pytest.raises(ValueError, match="confuses"):
        chance(Fraction(1, 8), tolerance=0.01, equal_sums=Fraction(1, 7)).judge("1/8")


def test_the_tolerance_is_stated_and_a_half_rounds_either_way():
    eighth = chance(Fraction(1, 8))
    assert "0.005" in eighth.advice()
    assert [verdict(eighth, f"{n}%") for n in (11, 12, 13, 14)] == [WRONG, RIGHT, RIGHT, WRONG]
