"""The export for Moodle, marked by Moodle's rules against answers that are worked out here."""

import base64
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from math import comb
from pathlib import Path
from statistics import NormalDist
from xml.etree import ElementTree

import pytest
from PIL import Image

import murmel
from murmel.cli import main
from murmel.course.moodle import MoodleExport
from murmel.course.questions import KINDS
from murmel.course.source import example, lesson_paths, source_of
from tests.course.authoring import write
from tests.course.moodle_rules import imported, words

ASKS = re.compile(r"<em>((?:This box|Cette case|Write a whole|Écris un nombre entier)[^<]*)")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def exported(*cells, versions=None):
    more = ["--versions", str(versions)] if versions else []
    assert main(["moodle", "--lesson", write(*cells), "-o", "out", "--overwrite", *more]) == 0
    return imported(Path("out.xml").read_bytes())


def only(*lines):
    (question,) = exported("### Question: q\n\nHow much?\n\n- " + "\n- ".join(lines)).values()
    return question


def to_places(value, places):
    top, bottom = Fraction(value).as_integer_ratio()
    return (Decimal(top) / bottom).quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def places_asked(question):
    """For each box that takes a number, as a pupil reads it."""
    found = [re.search(r"([0-9]+)\s(decimal p|décimale)", x) for x in ASKS.findall(question.html)]
    return [int(x[1]) if x else 0 for x in found]


def assert_true_marks(box, right, places):
    near, unit = to_places(right, places), Decimal(10) ** -places
    assert [box.mark(str(near + step * unit))[0] for step in (-1, 0, 1)] == [0, 1, 0]
    for more in range(1, 5):
        assert box.mark(str(to_places(right, places + more)))[0] == 1


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_nine_exercises(code):
    murmel.set_language(code)
    bank = imported(MoodleExport(example("exercises")).xml)
    asked = [question for question in bank.values() if question.boxes]
    boxes = [box for question in asked for box in question.boxes if not box.is_choice]
    hits = [comb(10, k) * 0.3**k * 0.7 ** (10 - k) for k in range(11)]
    positive, heights, tickets = 0.02 * 0.95 + 0.98 * 0.04, NormalDist(170, 8), comb(49, 6)
    known = [
        *(3 / 9, 4 / 10 * 3 / 9, 1 - 6 / 10 * 5 / 9, positive, 0.02 * 0.95 / positive),
        *(60, 0.4, 5, 17 / 30, hits[4], sum(hits[4:]), 13, -0.7, (7 - 0.49) ** 0.5),
        *(1 - heights.cdf(180), heights.inv_cdf(0.9), comb(10, 3), comb(6, 2) * 4 / 120),
        *(1 / tickets, 1 - (1 - 1 / tickets) ** 10**6),
    ]
    places = [n for question in asked for n in places_asked(question)]
    for box, right, n in zip(boxes, known, places, strict=True):
        assert_true_marks(box, right, n)
    assert boxes[-2].mark("7,15e-8")[0] == 1 and boxes[-2].mark("0")[0] == 0
    points = [sum(box.points for box in question.boxes) for question in asked]
    assert points == [card.points for card in example("exercises").stems.values()]
    tree = asked[0].element.find("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{tree.get("name")}"' in asked[0].html
    assert (
        ElementTree.fromstring(base64.b64decode(tree.text)).tag == "{http://www.w3.org/2000/svg}svg"
    )
    assert "<td>x</td>" in asked[2].html and r"P(X \geq {4})\)" in words(asked[4].html)


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize("number", lesson_paths())
def test_each_question_of_ours_is_marked_as_in_the_lesson_or_is_named(number, code):
    murmel.set_language(code)
    source = source_of(number)
    export = MoodleExport(source)
    bank = {re.sub(r", (extra|en plus)$", "", name): q for name, q in imported(export.xml).items()}
    for card in source.stems.values():
        name = f"{card.label} ({card.name})"
        if card.is_guess or card["test"]:
            assert name not in bank and any(note.startswith(name) for note in export.notes)
            continue
        own, boxes = card.own.question, bank[name].boxes
        if own.kind in KINDS:
            (places,) = places_asked(bank[name])
            assert_true_marks(boxes[0], own.right, places)
            for slip, value in own.mistakes.items():
                share, hint = boxes[0].mark(str(to_places(value, max(places, 2))))
                twins = [x for x in own.mistakes if own.mistakes[x] == value]
                assert (share, hint) == (0, re.sub("[*`]", "", card.own.hints[twins[0]])), slip
        elif own.kind == "choice":
            assert [x.share for x in boxes[0].listed] == [x == own.right for x in card.own.options]
        else:
            assert bank[name].kind == "essay"


def test_a_tree_that_stands_above_a_question_goes_into_it():
    bank = imported(MoodleExport(source_of(14)).xml)
    assert "Black (3/8) → Black (a)" in bank["Question 1 (branch)"].html
    assert "<img" not in bank["Question 2 (both)"].html


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [
        (["Answer: 2/15"], "0.133 0,1333 0.13333333", "0.13 0.132 0.134 0.1334 13.3"),
        (["Answer: 1/8", "Round: 2"], "0.13 0.125", "0.12 0.14 0.126"),
        (["Answer: -1/8", "Round: 2"], "-0.13 -0.125", "-0.12 0.13"),
        (["Answer: 7/2", "Round: 0"], "4 3.5", "3 5"),
        (["Answer: 1/3", "Within: 0.05"], "0.3 0.284 0.383", "0.28 0.384"),
        (["Answer: 40", "Within: 2"], "38 42", "37 43"),
        (["Answer: 40"], "40 40.0", "39 41 40.004"),
        (["Answer: 1/2^64"], "5.42e-20 5.421e-20", "0 5.41e-20 5.43e-20"),
        (["Answer: 1 − 1/30000"], "0.9999667", "1 0.9999666"),
        (["Answer: C(52, 13)"], "635013559600", "635013559601"),
        (["Answer: 1/3", "If 0.3334: No."], "0.3333 0.33333", "0.333 0.3334"),
        (["Answer: 0.13348", "Round: 3", "If 0.13352: No."], "0.133 0.1335", "0.134 0.13352"),
    ],
)
def test_marks(lines, right, wrong):
    (box,) = only(*lines).boxes
    assert [x for x in f"{right} {wrong}".split() if box.mark(x)[0]] == right.split()


def test_each_mistake_gets_its_own_hint():
    (box,) = only("Answer: 10", "Within: 1", "If 13: A", "If 13.5: B", "Else: C").boxes
    assert [box.mark(x)[1] for x in ("11", "12.8", "13", "13.5", "20")] == ["", "A", "A", "B", "C"]
    (box,) = only("Answer: 7", "If 7.4: A", "If 0: B").boxes
    assert [box.mark(x) for x in ("7", "7.4", "0")] == [(1, ""), (0, "A"), (0, "B")]
    (box,) = only("Answer: 0.5", "Round: 2", "If 0.12: A", "If 1/8: B").boxes
    assert [box.mark(x)[1] for x in ("0.12", "0.125", "0.13")] == ["A", "B", "B"]


@pytest.mark.parametrize(("answer", "typed"), [("37.5%", "37.5"), ("150%", "150")])
def test_a_percentage_is_asked_for_as_a_decimal(answer, typed):
    question = only(f"Answer: {answer}")
    assert "for 37% or 37/100, type 0.37" in question.html
    assert question.boxes[0].mark(str(float(typed) / 100))[0] == 1
    share, hint = question.boxes[0].mark(typed)
    assert share == 0 and "type 0.37" in hint


def test_versions_differ_share_a_category_and_have_true_answers(capsys):
    bank = exported(
        "# Heads/tails",
        "### Question: all\n\nAll {n} heads?\n\n- Number n: 2, or 2 to 5\n- Answer: 1/2^n",
        "### Question: same\n\nHeads?\n\n- Answer: 1/2",
        versions=8,
    )
    assert bank.pop("Question 2 (same)").category == ["Heads/tails"]
    tosses = [int(re.search("All (.) ", question.html)[1]) for question in bank.values()]
    assert sorted(tosses) == [3, 4, 5] and "versions: 3" in capsys.readouterr().out
    for n, question in zip(tosses, bank.values(), strict=True):
        assert question.category == ["Heads/tails", "Question 1 (all)"]
        assert_true_marks(question.boxes[0], 0.5**n, *places_asked(question))


def test_a_teachers_text_stays_text():
    typed = r"<b>a</b> R&D ]]> ~=9 #1 {{1:NUMERICAL:=3}} {{#1}} \$\$ (n) $\frac{1}{2} < 5\%$ \\"
    seen = r"<b>a</b> R&D ]]> ~=9 #1 {1:NUMERICAL:=3} {#1} $$ (n) "
    seen += r"\(\displaystyle \frac{1}{2} < 5\%\) " + "\\"
    choice = f"Which?\n\n- Option a: = {typed}\n- Option b: > 5\n- Option c: %50%\n- Answer: b"
    choice += f"\n- If a: {typed}"
    bank = exported(
        f"### Question: parts\n\n\x0b{typed}\n\n#### Part: one\n\n{choice}\n\n"
        f"#### Part: two\n\nHow many?\n\n- Answer: 4\n- If 3: {typed}\n- Else: No.",
        f"### Question: whole\n\n{choice}",
    )
    parts, whole = bank.values()
    assert words(parts.html).startswith(seen) and not re.search(r"\{#|\$\$|\(n\)", parts.html)
    first, second = parts.boxes
    assert [second.mark(x) for x in "435"] == [(1, ""), (0, seen), (0, "No.")]
    for box in (first, *whole.boxes):
        assert [box.mark(x) for x in (f"= {seen}", "> 5", "%50%")] == [(0, seen), (1, ""), (0, "")]


def test_text_and_pictures_come_too_but_nothing_of_the_teachers():
    Image.new("RGB", (3, 2)).save("my bag.png")
    bank = exported(
        "| Red | Blue |\n|---|---|\n| 17 | 23 |",
        "### Teacher\n\nA secret.",
        "### Question: why\n\nWhy? ![A bag](my%20bag.png)\n\n- Solution: A model.\n- Points: 1.5",
    )
    text, essay = bank.values()
    assert text.kind == "description" and "<td>17</td>" in text.html
    picture = essay.element.findtext("questiontext/file")
    assert base64.b64decode(picture) == Path("my bag.png").read_bytes()
    assert "A model." in essay.element.findtext("graderinfo/text")
    assert essay.element.findtext("defaultgrade") == "1.5"
    whole = Path("out.xml").read_text(encoding="utf-8")
    assert "secret" not in whole and whole.count("A model.") == 1


def test_what_moodle_cannot_take_as_it_is_is_named(capsys):
    Image.new("RGB", (3, 2)).save("a.png")
    bank = exported(
        "### Question: huge\n\nHow many orders?\n\n- Answer: 20!",
        "### Question: tiny\n\nAll heads?\n\n- Answer: 1/2^100",
        "### Question: lone\n\nWhich?\n\n- Option a: This\n- Answer: a",
        "### Question: mixed\n\nA die.\n\n#### Part: six\n\nA six, to 2 decimal places?\n\n"
        "- Answer: 1/6\n- Points: 0.5\n- Else: ![A die](a.png)\n\n#### Part: why\n\nWhy?\n\n"
        "#### Part: even\n\nEven?\n\n- Answer: 1/2\n- Points: 2",
        '>lesson.show("table")',
        '>lesson.show("spread")',
    )
    parts, essay, end = bank.values()
    assert [box.points for box in parts.boxes] == [1, 4] and parts.boxes[0].mark("1")[1] == "A die"
    assert essay.kind == "essay" and re.search("A die.*Why", words(essay.html))
    assert "<img" in end.html
    said = capsys.readouterr().out
    for note in (
        *("huge.*13 digits", "lone.*two options", "mixed.*mark to 2.5", "mixed/six.*Round"),
        *("mixed/six.*no pictures", "mixed/why.*of its own", "left out: spread", "tiny.*from 0"),
    ):
        assert re.search(note, said), note


def test_the_command_keeps_old_files_and_explains_bad_input(capsys):
    assert main(["moodle", "--lesson", "7"]) == main(["moodle", "--lesson", "07"]) == 0
    first = Path("murmel-lesson-07-moodle.xml")
    assert first.read_bytes() == Path("murmel-lesson-07-moodle-2.xml").read_bytes()
    guess = write("### Guess: g\n\nHow many?\n\n- Answer: 4")
    for words_, said in [
        (["7", "-o", first.name], "--overwrite"),
        (["7", "--versions", "0"], "from 1 to 100"),
        (["all"], "unknown"),
        (["gone.ipynb"], "no file"),
        ([guess], "a guess is never marked"),
        ([guess, "--versions", "3"], "can vary"),
    ]:
        assert main(["moodle", "--lesson", *words_]) == 1
        assert said in capsys.readouterr().err
    assert len(list(Path().glob("*.xml"))) == 2


def test_what_is_no_formula_in_a_lesson_of_the_first_format_stays_text():
    write(r"### Question: q" + "\n\n" + r"Is $\oops$ near $\frac12$?", format=1)
    (essay,) = imported(MoodleExport(source_of("mine.ipynb")).xml).values()
    assert words(essay.html) == r"Is $\oops$ near \(\displaystyle \frac12\)?"
