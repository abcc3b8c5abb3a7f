"""The nine example exercises, and what they need: parts, points, pictures and formulas."""

import base64
import json
import re
import zlib
from fractions import Fraction
from itertools import combinations, count, permutations
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

import ipywidgets
import pytest
from scipy import special, stats

import murmel
from murmel.cli import main
from murmel.course.copies import copy_cells
from murmel.course.source import example, source_of
from murmel.course.typesetting import as_html, as_label, for_jupyter, formulas_in
from murmel.course.views.questions import MarkedQuestion
from tests.course.authoring import hand_in, write
from tests.operating import answer, parts, press, restart, text_of


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bag(r, b):
    draws = list(permutations("r" * r + "b" * b, 2))
    seconds = [second == "r" for first, second in draws if first == "r"]
    return fmean(seconds), fmean(x == ("r", "r") for x in draws), fmean("r" in x for x in draws)


def medical_test(p, s, f):
    found, alarms = 10_000 * p * s, 10_000 * (1 - p) * f
    return (found + alarms) / 10_000, found / (found + alarms)


def survey(a, b, c, d):
    return b, a / (a + c), "yes" if a * d == b * c else "no"


def clubs(n, chess, choir, neither):
    members = range(n - neither)
    players, singers = set(members[:chess]), set(members[-choir:])
    return len(players & singers), len(players ^ singers) / n


def throws(p, n, k):
    least = next(m for m in count(1) if stats.binom.sf(0, m, float(p)) >= 0.99)
    return stats.binom.pmf(k, n, float(p)), stats.binom.sf(k - 1, n, float(p)), least


def stall(stake, small, large, p, q):
    paid = [small] * int(100 * p) + [large] * int(100 * q) + [0] * int(100 * (1 - p - q))
    return fmean(paid) - stake, pstdev(paid)


def heights(mean, sd, tall, share):
    return stats.norm.sf(tall, mean, sd), stats.norm.ppf(float(share), mean, sd)


def committee(g, b, k):
    ways = list(combinations("g" * g + "b" * b, k))
    return len(ways), fmean(way.count("g") == 2 for way in ways)


def lottery(n, k, tickets):
    one = 1 / special.comb(n, k)
    return one, stats.binom.sf(0, tickets, one)


WORKED_OUT = [bag, medical_test, survey, clubs, throws, stall, heights, committee, lottery]


@pytest.mark.parametrize("code", murmel.text.LANGUAGES)
@pytest.mark.parametrize("place", range(9), ids=[way.__name__ for way in WORKED_OUT])
def test_each_exercise_has_the_answers_that_other_methods_give(place, code):
    murmel.set_language(code)
    stem = [*example("exercises").stems.values()][place]
    stem.check(is_strict=True)
    for posed in [stem.own, *(stem.fresh(Random(seed)) for seed in range(6))]:
        for part, value in zip(posed.asked, WORKED_OUT[place](**posed.numbers), strict=True):
            question = part.question
            if question.kind == "choice":
                assert question.right == value
                continue
            assert float(question.right) == pytest.approx(float(value), rel=1e-9, abs=1e-15)
            typed = (
                f"{float(value):.{question.places}f}" if question.places else f"{value * 1.0:.5g}"
            )
            with murmel.text.speaking("en"):
                assert question.judge(question.accept(typed)) == "right", typed


def entries(widget):
    return list(parts(widget, MarkedQuestion))


def test_another_one_redraws_all_parts_and_the_picture_and_comes_back_after_a_restart():
    main(["new-lesson", "mine", "--from", "exercises"])
    widget = murmel.lesson("mine.ipynb").show("bag")
    press(widget, "Another one like this")
    r, b = map(int, re.search(r"holds (\d) red and (\d) blue", text_of(widget)).groups())
    own, fresh = re.findall(r'alt="(.*?)"', text_of(widget))
    assert (r, b) != (4, 6) and "4/10" in own and f"{r}/{r + b}" in fresh
    for entry, value in zip(entries(widget)[3:], bag(r, b), strict=True):
        assert "✓" in answer(entry, f"{value:.4f}")
    again = restart("mine.ipynb").show("bag")
    assert ["✓" in text_of(entry) for entry in entries(again)] == [False] * 3 + [True] * 3


def test_points_are_added_up_and_a_question_without_any_counts_one(capsys):
    main(["new-lesson", "mine", "--from", "exercises"])
    lesson = murmel.lesson("mine.ipynb")
    branch, both, some = entries(lesson.show("bag"))
    for entry, typed in [(branch, "1/3"), (both, "0.16"), (both, "2/15"), (some, "0.5")]:
        answer(entry, typed)
    hand_in(lesson, "Ana")
    main(["answers", "murmel-answers", "--lesson", "mine.ipynb"])
    said = " ".join(capsys.readouterr().out.split())
    assert "Ana 3/21 1/21 2/21 0 1/38 3/38" in said and "Question 1b 1 0 1 4/25" in said


def test_what_is_typed_is_shown_as_it_is_read_and_an_unclear_answer_costs_no_try():
    store = murmel.AnswerStore()
    widget = murmel.lesson(write("### Question: a\nA?\n- Answer: 2/15"), store=store).show("a")
    field = next(parts(widget, ipywidgets.Text))
    field.value = "1-3/4^2"
    assert 'aria-label="1 − 3/(4^2)"' in text_of(widget)
    field.value = "<b>1-"
    assert "cannot be read yet" in text_of(widget) and "<math" not in text_of(widget)
    field.value = "0.1"
    press(widget, "Check")
    assert "more digits" in widget.notice and store.load("mine") == {}


def test_a_range_follows_the_numbers_above_it():
    lines = "- Number n: 5, or 2 to 5\n- Number r: 3, or 2 to n - 1\n- Answer: r/n"
    card = source_of(write(f"### Question: a\n{{r}} of {{n}}?\n{lines}")).cards["a"]
    drawn = {card.fresh(Random(seed)).values for seed in range(100)}
    assert drawn == {(3, 2), (4, 2), (4, 3), (5, 2), (5, 4)}


def test_fresh_numbers_never_make_two_options_the_same():
    lines = "- Option x: {n}/4\n- Option y: $\\frac{1}{2}$\n- Option z: {n * 10}%\n- Option w: 30%"
    cell = f"### Question: a\n{{n}}?\n- Number n: 1, or 0 to 6\n{lines}\n- Answer: always x"
    card = source_of(write(cell)).cards["a"]
    assert {card.fresh(Random(seed)).numbers["n"] for seed in range(60)} == {4, 6}


def test_the_model_answer_of_an_open_part_is_not_in_the_pupils_copy():
    cell = "### Question: a\nA.\n#### Part: b\nB?\n- Answer: 1\n- Solution: Shown later.\n"
    main(["lessons", "--lesson", write(cell + "#### Part: c\nWhy?\n- Solution: A secret.")])
    text = json.dumps(json.loads(Path("murmel-lessons/mine-pupil.ipynb").read_bytes()))
    packed = zlib.decompress(base64.b64decode(re.search(r'packed=\\"(.*?)\\"', text)[1])).decode()
    assert "Shown later" in packed and "Why?" in packed and "secret" not in packed + text


@pytest.mark.parametrize(
    "text, formulas",
    [
        ("$5 or $10, $5-$10", []),
        ("5$, 10$ and \\$x\\$", []),
        ("It costs $5, so $x$ is $\\frac12$ ($5)", ["$x$", "$\\frac12$"]),
        ("$ \\frac{1}{2} $, 2$\\times$3, m$^2$", ["$ \\frac{1}{2} $", "$\\times$", "$^2$"]),
        ("`$x$` and $$a\n+ b$$", ["$$a\n+ b$$"]),
    ],
)
def test_what_is_a_formula(text, formulas):
    assert formulas_in(text) == formulas
    assert as_html(text).count("<svg") == len(formulas)
    assert for_jupyter(text).count("\\\\$") == re.sub(
        "<svg.*?</svg>|<code>.*?</code>", "", as_html(text)
    ).count("$")


def test_a_formula_has_words_and_text_in_it_stays_text():
    html = as_html('| $P(A|B)$ |\n|--|\n| $\\text{<b> & "} \\color{x" onload="y}{1}$ 6*5*4 |')
    assert html.count("<svg") == 2 and html.count("<th>") == 1 and "6*5*4" in html
    assert 'aria-label="P(A|B)"' in html and "&lt;b&gt;" in html
    assert "<rect" in as_html(r"$\frac{6}{2}$") and "<rect" not in as_html(r"$\binom{6}{2}$")
    assert "<b>" not in html and ' onload="' not in html
    assert as_label("**So** $\\binom{n}{2} \\sqrt{p^2}$, 6*5*4") == "So C(n, 2)√(p^2), 6*5*4"


def test_a_tree_shows_decimals_as_they_were_written():
    described = example("exercises").stems["test"].own.picture.description
    assert "0.02" in described and "0.95" in described and "/" not in described
    assert example("exercises").cards["lottery/jackpot"].own.question.right == Fraction(1, 13983816)


def test_named_numbers_look_as_they_were_written():
    lines = "- Number c: 1.50\n- Number p: 0.3\n- Number q: 1 − p\n- Answer: 200 × 15%"
    card = source_of(write(f"### Question: a\n£{{c}}, {{q}}, \\(x\\)?\n{lines}")).cards["a"]
    assert (card.own.ask, card.own.question.kind) == ("£1.50, 0.7, $x$?", "count")


def test_a_german_teacher_writes_1_645_with_a_comma_and_is_asked_about_the_point():
    murmel.set_language("de")
    assert "✓" in answer(
        murmel.lesson(write("### Question: a\nA?\n- Answer: 1,645")).show("a"), "1,65"
    )
    with pytest.raises(murmel.MurmelError, match="10000 oder 10,000"):
        murmel.lesson(write("### Question: a\n{z}?\n- Number z: 10.000\n- Answer: z"))


def test_a_pupils_copy_does_not_wait_for_the_result_of_a_guess():
    facts = ">#Facts\nasked = []\ndef slow():\n    asked.append(1)\n    return 3"
    source = source_of(write(facts, "### Guess: a\nA?\n- Answer: slow()\n- Kind: count"))
    copy_cells(source)
    assert source.facts["asked"] == []
    assert any("Answer: 3" in cell.text for cell in copy_cells(source, teacher=True))
