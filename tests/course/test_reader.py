"""The one reader of mathematics, as pupils and teachers use it."""

import json
import math
import re
import subprocess
import sys
from fractions import Fraction
from random import Random
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

import murmel
from murmel.course.reader import as_number, evaluate, read_answer
from murmel.course.typesetting import reading_html


def read_number(typed, kind="amount"):
    return read_answer(typed, kind).value


@pytest.mark.parametrize(
    "typed",
    ["", "lots", "3/0", "3 thousand", "3 or 4", "1,2,3", "9" * 5000, "nan", "1 2", "%", "5!!"]
    + ["1/2/2/3", "13·3%", "£0.25 loss", "25 pence", "1,25 € Verlust", "1,25 € de perte"]
    + ["1/2(3)", "√2(3)", "0.17 (17%)", "4/10 3/9", "2 pi", "√-1", "(-8)^0.5", "2.5!", "C(5)"]
    + ["__import__('os')", "().__class__", "[1, 2]", "1 if 1 else 2", "7 // 2", "7 % 2", "1 < 2"],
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
    "code, written_in", [("en", "en"), ("fr", "fr"), ("de", "de"), ("de", "en")]
)
def test_a_count_is_read_as_the_kit_writes_it(code, written_in):
    murmel.set_language(written_in)
    counts = {murmel.text.number(n): n for n in (1600, 12_500, 13_983_816)}
    murmel.set_language(code)
    assert {text: read_number(text, "count") for text in counts} == counts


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
    "20": "20 wands;twenty;Twenty tries;vingt;zwanzig Würfe;20 pièces d'argent;"
    "76/4 + 1 = 19 + 1 = 20",
    "3": "3 pièces;3 €;3 times;3 squares;3 sixes;3 Zauberstäbe;3?;trois fois",
    "1/2": "half;a half;one half;la moitié;un demi;die Hälfte;½;fifty per cent;half the time",
    "1/4": "a quarter;un quart;ein Viertel;twenty five hundredths;vingt-cinq pour cent",
    "133/1000": "0.133 (3 s.f.);0.133 to 3dp;0·133;rund 13,3 %;0.133 soit 13%",
    "3/4": "1/2 ÷ 2/3;1/2 : 2/3;1/2 / 2/3;½÷⅔;½/⅔;1/2 ÷ 2/3^1;3 ÷ 2 ÷ 2;-1/2 ÷ -2/3;"
    "3 quarters;trois quarts;dreiviertel",
    "3/16": "three sixteenths;trois seizièmes;drei Sechzehntel",
    "5/2": "2½;two and a half;deux et demi;zweieinhalb;2 einhalb",
    "-5/2": "-2 1/2",
    "71": "seventy-one;soixante et onze;einundsiebzig",
    "95": "quatre-vingt-quinze;fünfundneunzig;fuenfundneunzig",
    "100": "a hundred;cent;hundert",
    "2506": "two thousand five hundred and six;deux mille cinq cent six",
    "2500": "zweitausendfünfhundert;2.5e3;50²;2 500",
    "17": "dix-sept;dix sept;siebzehn",
    "2/15": "4/10 * 3/9;4/10 × 3/9;4/10 x 3/9;(4/10)(3/9);4·3/(10·9);C(4,2)/C(10,2);4C2/10C2;"
    "c(4, 2) : c(10, 2);4 choose 2 / 45;[4 × 3] ÷ [10 × 9];(4/10)*(3/9) = 12/90 = 2/15",
    "120": "5!;5! = 120;6*5*4;10!/(3!7!);10!/(3! 7!);√14400;sqrt(14400);2^7 − 2³;2**7-8",
    "1/13983816": "one in 13,983,816;1 / 13 983 816;1/C(49,6);une chance sur 13.983.816",
    "143/2000000000": "7.15e-8;7,15E-8;7.15 × 10^-8;7,15·10⁻⁸;7.15 x 10^(−8);0.00000715%",
    "-9": "-3²;−3^2;-$9;−9 €",
    "1/200": "1/2 %;1/2 × 10^-2;½%",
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
    "0.3 recurring;0.3̅;2 pi;3 ‰;3 per mille;half of 40;0.5 of 40;50% of 40;1 in lots;"
    "x ≠ 3;x != 3;x >= 3;x < 3;2x = 6;1 - P = 1/8;not = 3;1/8 =;=;"
    "1 200/1500;2 17/16;3 wands 4 claws;4 times as many;10₂;3 zweihundert;(1/8;5+;"
    "2 zweidrittel;5 upwards;3 times bigger;P(A) = 1/4, P(B) = 1/8",
    "Which do you mean": "76/4 = 19 + 1 = 20;1/8 = 25%;1/8 = 12.5;1/6 = 16%;"
    "3 = 4;1/8 = 0;1/3 ≈ 1/4;half = 1/3",
    "one half": "50/50;50-50;50:50;fifty-fifty;fifty fifty;moitié-moitié;a 50/50 chance",
    "What do you mean": "2:16;2 : 16;1 to 7;one to seven;1 contre 7;1 zu 7;7 to 1 against;P = 1:7",
}


@pytest.mark.parametrize("typed, says", pairs(ASKED))
def test_what_could_be_misread_is_asked_about(typed, says):
    with pytest.raises(murmel.MurmelError, match=says):
        read_number(typed)


NUMBERS = {"r": 4, "b": 6, "n": 10, "k": 3, "p": Fraction(3, 10), "x": -3, "ways": [7, 8, 9]}


@pytest.mark.parametrize(
    "formula, value",
    pairs(
        {
            "2/15": "r(r − 1) / ((r + b)(r + b − 1));r[r − 1] / [n(n − 1)];"
            "[C(r, 2) − 0,0] / C(n, 2);C(r, 2) / C(n, 2);"
            "urn({'red': r, 'blue': b}, draws=2, replace=False).chance(('red', 'red'))",
            "48": "2rb;2 r b;2·r·b;2 × {r}{b};r!2;kr²",
            "36": "r(r − 1)²;r(r - 1)^2;b√36;(2x)²;r x²",
            "120": "n! / (k!(n − k)!);C(n,k);comb(n, k);factorial(5);(r + 1)!",
            "66706983/250000000": "C(n, k) p^k (1 − p)^(n − k);C(10,3)0,3³0,7⁷;"
            "binomial(n, p).chance(k);sum(C(n, j) p^j (1 − p)^(n − j) for j in range(3, 4))",
            "1/2": "normal(170, 8).at_most(170);√p/√1,2 * 1;½;5e-1;50 %;2⁻¹",
            "3": "round(2.5);round(5/2);-round(-2.5);√9;√(r + 5);median([1]*2 + [3]*3);[1,3][1]",
            "7": "round(20 × 0,35);70% n;n × 70%;700 × n% × 10%;min(7,0, 7,5);17 % n;"
            "7 if n not in [6] else 0;7 if 100%n == 0 else 0;7 if r + b = n else 0;ceil(ln(1000))",
            "13/100": "round(0.125, 2);round(1/8, 2)",
            "107/40": "2.675;2 27/40",
            "67/25": "round(float(2.675), 2)",
            "8": "ways[r - 3];ways[1];max([(7, 8)], key=lambda p: p[-1])[2 - 1];max(1,8)",
            "13983816": "13,983,816;13 983 816;13_983_816",
        }
    ),
)
def test_formulas_as_teachers_write_them(formula, value):
    assert as_number(formula, NUMBERS) == pytest.approx(Fraction(value), rel=1e-15)


def test_decimal_commas_among_arguments():
    for formula in (
        "binomial(2; 0,5).chance(1)",
        "binomial(2, 0,5).chance(1)",
        "normal(1.5,8).at_most(1,5)",
    ):
        assert evaluate(formula, {}) == Fraction(1, 2)


@pytest.mark.parametrize(
    "formula", ["1/2n", "n!/k!(n − k)!", "√2n", "√npk", "2^2n", "1/rb", "60%(2%)", "round(n × 2,5)"]
)
def test_a_formula_with_two_meanings_is_refused(formula):
    with pytest.raises(murmel.MurmelError, match="two ways"):
        evaluate(formula, NUMBERS)


@pytest.mark.parametrize("read", [read_number, lambda text: as_number(text, {})])
def test_huge_powers_are_worked_out_or_refused(read):
    none_wins = math.exp(1_000_000 * math.log1p(-1 / 13983816))
    assert float(read("(1-1/13983816)^1000000")) == pytest.approx(none_wins, rel=1e-14)
    assert float(read("1 - 365!/(342! × 365^23)")) == pytest.approx(0.507297, abs=1e-6)
    for text in ("9^9^9", "9^-9^9", "99999!", "C(10^9, 10^8)", "1e999999999", "√2^9999"):
        with pytest.raises(murmel.MurmelError, match="too large or too small"):
            read(text)


def sums(depth, lots):
    """A calculation as people write it, and its value."""
    if not depth:
        n = lots.randint(1, 12)
        halves = Fraction(n, 2)
        return lots.choice([(str(n), n), (f"{n / 2}", halves), (f"{n}%", Fraction(n, 100))])
    (left, x), (right, y) = sums(depth - 1, lots), sums(lots.randrange(depth), lots)
    ways = [(f"({left} + {right})", x + y), (f"[{left} − {right}]", x - y), (f"({left})²", x * x)]
    ways += [(f"(({left})({right}))", x * y), (f"({left} · {right})", x * y), (f"(−{left})", -x)]
    return lots.choice(ways + ([(f"({left} ÷ {right})", Fraction(x) / y)] if y else []))


@given(st.integers(0, 10**6))
def test_teachers_and_pupils_get_the_same_exact_value(seed):
    text, value = sums(3, Random(seed))
    assert read_number(text) == as_number(text, {}) == value
    assert "\\" not in reading_html(read_answer(text, "amount").latex)  # no command is unknown


@pytest.mark.parametrize(
    "typed, words",
    [
        ("1-3/4^2", "1 − 3/(4^2)"),
        ("4/10*3/9*2/8", "4/10 × 3/9 × 2/8"),
        ("(3/4)^2", "(3/4)^2"),
        ("2-(-3)", "2 − (−3)"),
        ("C(10,3) x 2", "C(10, 3) × 2"),
        ("two out of sixteen = 13%", "2/16 ≈ 13 %"),
    ],
)
def test_a_reading_shows_what_holds_together(typed, words):
    label = fromstring(reading_html(read_answer(typed, "chance").latex)).get("aria-label")
    assert label.replace(" ", "") == words.replace(" ", "")


FUZZ = """
import json, random, resource, signal, sys
import murmel
from murmel.course.reader import as_number, read_answer
from murmel.course.typesetting import reading_html

words, lots, read = json.load(sys.stdin), random.Random(1), 0
signs = [*"9999012(()))^^^!!√*/-+., e%²⁹[]C=", "10^", "999", "^-", "C(", "0."]
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 500_000_000,) * 2)
for n in range(12_000):
    text = "".join(lots.choices(signs if n % 3 else words, k=lots.choice([2, 4, 6, 9, 14, 60])))
    print(ascii(text), flush=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, 1)  # a second of this process's own work ends it
    read += murmel.mark(text, "2/15") != "unclear"
    try:
        html = reading_html(read_answer(text, "count").latex)
        assert html.startswith("<math")
        n % 3 and as_number(text, {})
    except murmel.MurmelError:
        pass
assert read > 100
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps on time and memory are Linux's")
def test_any_text_gives_a_number_or_a_plain_message_within_a_second_and_500_mb():
    words = json.dumps(re.findall(r"\w+|\W", str(READ | ASKED)))
    done = subprocess.run(
        [sys.executable, "-c", FUZZ], input=words, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, (done.stdout.splitlines()[-1:], done.stderr[-2000:])


GERMAN = {
    "16": "16-mal;circa 16;zirka 16 Würfe;64 : 4;2 mal 8;32 geteilt durch 2;2 hoch 4;μ = 16;σ = 16",
    "3/8": "3 durch 8;(4 über 2) · 0,5 hoch 4",
}


@pytest.mark.parametrize("typed, value", pairs(GERMAN))
def test_german_pupils_write_as_their_books_do(typed, value):
    murmel.set_language("de")
    assert read_number(typed, "amount") == Fraction(value)


@pytest.mark.parametrize("typed, kind", [("3 : 16", "chance"), ("3:30", "amount")])
def test_a_german_colon_that_may_be_odds_or_a_time_is_asked_about(typed, kind):
    murmel.set_language("de")
    with pytest.raises(murmel.MurmelError):
        read_number(typed, kind)
