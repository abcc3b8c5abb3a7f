"""Marks and shown numbers are true. The verdicts in marks.tsv are model-labelled."""

import csv
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import murmel
from murmel.course.answers import Attempt
from murmel.course.fields import filled, shown
from murmel.course.questions import RIGHT, UNCLEAR, WRONG, Question
from murmel.course.reader import read_answer
from murmel.course.typesetting import as_label
from tests.places import DATA

CASES = csv.DictReader((DATA / "marks.tsv").read_text("utf-8").splitlines(), delimiter="\t")
in_all = pytest.mark.parametrize("code", ["en", "fr", "de"])
chances = st.fractions(0, 1, max_denominator=10**9).filter(lambda p: 0 < p < 1)


@in_all
@pytest.mark.parametrize("case", list(CASES), ids=lambda case: case["typed"])
def test_the_table_of_marks(case, code):
    murmel.set_language(code)
    places = int(case["round"]) if case["round"] else None
    for kind in (case["kind"], None):
        verdict = murmel.mark(case["typed"], case["answer"], kind, places=places)
        assert verdict == case["verdict"]


@pytest.mark.parametrize(
    "answer, options, right, wrong, unclear",
    [
        ("1/8", {}, "13%;0.13;12.5%;0.125", "12%;0.12;0.124;0", "0.1;0.12...;8"),
        ("3/16", {}, "３/１６;3⁄16;≈ 0.19;.19;19 per cent;3 chances sur 16", "0.18;¼", "0.2;19"),
        ("2/15", {}, "0.4 × 0.33 = 0.13;2/15 = 0.1", "3/23 = 0.13;0.4 × 0.33", "2/15 = 0.14"),
        (0.3, {}, "3/10;0.30;30%", "0.31", ""),
        (0.1 + 0.2, {}, "3/10;0.3", "0.3001", ""),
        (2**0.5, {}, "√2;1.4;1.414;1.415;2/√2", "99/70;1.5", "1"),
        (1 - Fraction(1, 2**200), {}, "1 - 2^-200", "1;1 - 2^-199;100%;1.000", ""),
        (Fraction(1, 2**2000), {}, "0.5^2000;8.7e-603", "0;0.5^1999", "9e-603"),
        ("-0.75", {}, "-3/4;−0.75", "0.75;-0.7", "-0.8;-1"),
        (123.4, {}, "123.4", "125", "123;124"),
        (0, {}, "0;0%;0/16", "1/2;0.001", ""),
        (120, {}, "120.0;120 ways", "119", "119.6;-120;50%"),
        ("2/15", {"within": 0.005}, "3/22;0.136", "0.14", "13"),
        (1 / 3, {"within": "0"}, "1/3", "0.333", ""),
        (0.5004, {"places": 3}, "0.5;0.50;50%;0.5004", "0.501;0.5005;1/2", "1"),
        ("255/256", {"places": 2}, "1;1.00;0.996", "0.99", ""),
        ("2/3", {"places": 3}, "0.667;66.7%;0.6667", "0.666;0.6666", "0.67;0.666...;2/3 = 0.666"),
        (180.25, {"places": 0}, "180;180.3", "181;180.2", ""),
    ],
)
def test_marks_beyond_the_table(answer, options, right, wrong, unclear):
    for verdict, ways in {"right": right, "wrong": wrong, "unclear": unclear}.items():
        for typed in filter(None, ways.split(";")):
            assert murmel.mark(typed, answer, **options) == verdict, typed


@pytest.mark.parametrize(
    "arguments, says",
    [
        ({"answer": "open('x')"}, "answer: "),
        ({"answer": None}, "answer: "),
        ({"answer": 2, "kind": "chance"}, "between 0 and 1"),
        ({"answer": 2, "kind": "cont"}, "Did you mean 'count'"),
        ({"answer": 2, "places": -1}, "places: "),
        ({"answer": 2, "within": "near"}, "within: "),
    ],
)
def test_a_question_that_cannot_be_is_refused(arguments, says):
    with pytest.raises(murmel.MurmelError, match=says):
        murmel.mark("2", **arguments)


@given(chances, st.integers(2, 8))
def test_a_true_rounding_is_right_and_two_steps_beside_it_is_wrong(chance, digits):
    near = Context(digits, ROUND_HALF_UP).divide(*map(Decimal, chance.as_integer_ratio()))
    step = Decimal(1).scaleb(near.adjusted() - digits + 1)
    assume(near + 2 * step < 1)
    assert murmel.mark(f"{near.quantize(step):f}", chance) == "right"
    assert murmel.mark(f"{near.quantize(step) + 2 * step:f}", chance) == "wrong"
    assert murmel.mark(f"{near.quantize(step) - 2 * step:f}", chance) == "wrong"


@given(chances, chances)
def test_of_all_fractions_only_the_equal_one_is_right(chance, other):
    top, bottom = chance.as_integer_ratio()
    assert murmel.mark(f"{3 * top}/{3 * bottom}", chance) == "right"
    assert (murmel.mark(str(other), chance) == "right") == (other == chance)


def verdict(question, typed):
    return question.judge(question.accept(typed))


def test_a_mistake_gets_its_hint_and_digits_that_fit_both_are_asked_about():
    question = Question("chance", Fraction(2, 15), {"near": Fraction(1, 8), "sum": Fraction(5, 4)})
    said = [verdict(question, typed) for typed in ("0.133", "1/8", "12.5%", "5/4", "0.2")]
    assert said == [RIGHT, "near", "near", "sum", WRONG]
    with pytest.raises(murmel.MurmelError, match="more digits"):
        question.accept("0.13")


OF_100 = Question("count", 46, is_prediction=True, most=Fraction(100))
OF_40 = Question("count", 14, {"both": 56, "backwards": -14}, most=Fraction(40))


@pytest.mark.parametrize(
    "question, typed, value",
    [
        *((OF_100, typed, "46") for typed in ("46 out of 100", "46%", "46/100", "46 pairs")),
        (OF_100, "100/100", "100"),
        (OF_40, "14 out of 40 = 35%", "14"),
        (OF_40, "56", "56"),
        (OF_40, "-14", "-14"),
        (Question("count", 17), "100/6 ≈ 17", "17"),
        (Question("count", 15), "60/4", "15"),
        (Question("count", 1), "100%", "1"),
        (Question("amount", -0.5), "-1/2", "-1/2"),
        (Question("amount", 2.3125), "2.31...", "231/100"),
    ],
)
def test_the_question_says_what_a_number_counts(question, typed, value):
    assert question.accept(typed) == Attempt(typed, value)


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
        (Question("count", 14), "14 out of 40", "share"),
        (Question("count", 40), "40/40", "share"),
        (Question("amount", 14), "14 out of 40", "share"),
        (Question("amount", 15), "a quarter of an hour", "share"),
        (Question("chance", 0.2), "19", "add the sign %"),
        (Question("chance", 0.2, is_prediction=True), "5/4", "between 0 and 1"),
        (Question("chance", Fraction(1, 3)), "0.3...", "more digits"),
        (Question("chance", Fraction(1, 3), places=3), "0.33", "3 decimal places"),
    ],
)
def test_what_cannot_be_meant_is_sent_back(question, typed, says):
    with pytest.raises(murmel.MurmelError, match=says):
        question.accept(typed)


@in_all
def test_a_stored_answer_is_marked_by_what_was_typed_in_any_language(code):
    murmel.set_language(code)
    question = Question("amount", Fraction(37, 16))
    stored = {"2,313": "2313/1000", "2.312": "289/125", "23/10": "23/10", "2": "2"}
    marks = [question.judge(Attempt(*attempt)) for attempt in stored.items()]
    assert marks == [RIGHT, RIGHT, WRONG, UNCLEAR]


@pytest.mark.parametrize(
    "text, value, wanted",
    [
        ("{x:.}", "0.00025", "0.00025"),
        ("{x:%}", "0.00004", "0.004%"),
        ("{x} {x:.} {x:%}", "1/13983816", "1/13,983,816 7.15 × 10⁻⁸ 0.00000715%"),
        ("{x:.2f} {x:.0%}", "0.0004", "0.0004 0.04%"),
        ("{x:.2f} {x:.0%} {x:.}", "255/256", "0.996 99.6% 0.99609375"),
        ("{x:.2f} {x:.0%} {round(x, 2)} {x:/16}", "1/8", "0.13 13% 0.13 2/16"),
        (
            "{x}² = {x²}, 5 − {x}, 2 × {x}, ({x})², {x} + 1",
            "-3",
            "(−3)² = 9, 5 − (−3), 2 × (−3), (−3)², −3 + 1",
        ),
        ("- {x} is *{x}*, or **{x}**", "-3", "- −3 is *−3*, or **−3**"),
        ("2{x}, {x}{x}, 1{3x}", "1/3", "2(1/3), (1/3)(1/3), 11"),
        ("{x}³, 1/{x}, 1 − {x}", "3/4", "(3/4)³, 1/(3/4), 1 − 3/4"),
        ("{x:minute/minutes}, {x + 1:minute/minutes}", "1", "1 minute, 2 minutes"),
        ("${x} or ${x + 5}, ${x}-${2x}", "5", "$5 or $10, $5-$10"),
    ],
)
def test_numbers_in_a_text(text, value, wanted):
    assert filled(text, {"x": Fraction(value)}, {}) == wanted


@pytest.mark.parametrize(
    "formula, value, wanted",
    [
        (r"\var{x}^2 - \var{x}", "-3", "(−3)^2−(−3)"),
        (r"2\var{x} + p^\var{x} + y^{x}", "12", "2(12)+p^12+y^x"),
        (r"\var{x}^2 \times \var{x:%}", "3/4", "(3/4)^2×75%"),
        (r"0.\var{x} \leq \var{-x}", "5", "0.5≤−5"),
        (r"\var{x:.}", "1/13983816", "7.15×10^(−8)"),
    ],
)
def test_numbers_in_a_formula(formula, value, wanted):
    text = filled(f"${formula}$", {"x": Fraction(value)}, {})
    assert as_label(text).replace(" ", "") == wanted


@given(
    st.one_of(chances, chances.map(lambda p: p**9), chances.map(lambda p: 1 - p**9)),
    st.sampled_from(["", ".", "%", ".2f", ".0%"]),
    st.sampled_from(["en", "fr", "de"]),
)
def test_a_shown_chance_is_a_true_rounding_and_never_0_or_1(chance, style, code):
    murmel.set_language(code)
    text = shown(chance, style)
    rest = re.fullmatch("1 − (.*)", text)
    reading = read_answer(rest[1] if rest else text, "chance")
    assert 0 < reading.value < 1
    assert reading.value == chance or reading.rounds(1 - chance if rest else chance)


@given(
    st.one_of(chances, chances.map(lambda p: p**5), st.fractions(-999, 999, max_denominator=999)),
    st.sampled_from([None, 1, 3]),
)
def test_the_keys_answer_is_marked_right(value, places):
    question = Question("chance" if 0 < value < 1 else "amount", value, places=places)
    for typed in re.split(" [=≈] ", question.written(value)):
        assert verdict(question, typed) == RIGHT, typed
