"""A teacher's own lesson: written, changed, copied, printed and marked."""

import base64
import json
import re
import shutil
import zlib
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from random import Random

import nbformat
import pypdf
import pytest
from PIL import Image

import murmel
from murmel.cli import main
from murmel.course.source import source_of
from murmel.course.typesetting import as_html, as_label
from murmel.course.views import VIEWS
from murmel.course.views.lesson import checked
from tests.course.authoring import edit, hand_in, pages, write
from tests.operating import answer, press, run_cells, text_of
from tests.places import DATA, ROOT

COPY = Path("murmel-lessons", "mine-pupil.ipynb")
GUIDE = (ROOT / "docs/writing-lessons.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "code, rain",
    [("en", "It rains on 40%"), ("fr", "Il pleut 40\xa0%"), ("de", "An 40\xa0%")],
)
def test_the_example_works_and_shows_its_preview(code, rain):
    assert main(["new-lesson", "mine.ipynb", "--lang", code]) == 0
    notebook = nbformat.read("mine.ipynb", 4)
    nbformat.validate(notebook)
    assert not any(cell.metadata for cell in notebook.cells)  # nothing is locked
    preview = [*run_cells(notebook).values()][-1]
    assert rain in text_of(preview)
    assert "✓" in answer(murmel.lesson("mine.ipynb").show("rain"), "12")
    before = Path("mine.ipynb").read_bytes()
    assert main(["new-lesson", "mine"]) == 1 and Path("mine.ipynb").read_bytes() == before


def test_one_edit_changes_text_answer_hints_and_paper_and_old_answers_keep_their_numbers(capsys):
    main(["new-lesson", "mine.ipynb", "--from", "6"])
    assert "✓" in answer(murmel.lesson("mine.ipynb").show("shots"), "64%")
    hand_in(murmel.lesson("mine.ipynb"), "Ana")
    assert "✓" not in text_of(murmel.lesson(6).show("shots"))
    edit("p: 40%", "p: 70%")
    shots = murmel.lesson("mine.ipynb").show("shots")
    assert "✓" not in text_of(shots) and "✗" in answer(shots, "64%")
    assert "scoring twice" in answer(shots, "0.49") and "0.3 × 0.3 = 0.09" in answer(shots, "91%")
    assert main(["print", "--lesson", "mine.ipynb"]) == 0
    assert main(["print", "--lesson", "mine.ipynb", "--answers"]) == 0
    assert "scores with 70%" in "".join(pages("mine.pdf")) and "91%" not in "".join(
        pages("mine.pdf")
    )
    assert "Answer: 91/100" in "".join(pages("mine-answers.pdf"))
    Path("mine.ipynb").rename("renamed.ipynb")
    assert main(["answers", "murmel-answers", "--lesson", "renamed.ipynb"]) == 0
    assert "Ana 1/4 1/4 1/4" in " ".join(capsys.readouterr().out.split())


def test_a_handed_in_file_opens_no_notebook(capsys):
    write(">#Facts\nopen('ran', 'w').close()", "### Question: a\nHow?\n- Answer: 1")
    for lesson in ("mine", "mine.ipynb", str(Path("mine.ipynb").absolute())):
        paper = {"format": 2, "lesson": lesson, "pupil": "Eve", "answers": {}}
        Path("eve.json").write_text(json.dumps(paper), encoding="utf-8")
        assert main(["answers", "."]) == 1
        assert "--lesson" in capsys.readouterr().out and not Path("ran").exists()
    assert main(["answers", ".", "--lesson", "mine.ipynb"]) == 1 and Path("ran").exists()


def test_the_pupils_copy_travels_alone_and_shows_no_solution(tmp_path, monkeypatch):
    main(["new-lesson", "mine.ipynb"])
    Image.new("RGB", (60, 40), "red").save("my photo.png")
    edit("Let the computer throw.", "![Mine](my%20photo.png) Let the computer throw.")
    assert (
        main(["lessons", "--lesson", "mine.ipynb"])
        == main(["print", "--lesson", "mine.ipynb"])
        == 0
    )
    assert pypdf.PdfReader("mine.pdf").pages[0].images
    assert f"({COPY.name})" in Path("murmel-lessons/00-start.ipynb").read_text(encoding="utf-8")
    text = COPY.read_text(encoding="utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert "data:image/png" in text and "data:image/svg" in text
    dug_out = zlib.decompress(base64.b64decode(re.search(r'packed=\\"(.*?)\\"', text)[1])).decode()
    for secret in ("3/16", "Count cells", "dry days"):
        assert secret not in text and secret in dug_out  # as the manual warns
    for note in ("Pupils never see", "Both sticks must be high"):
        assert note not in text + dug_out
    (tmp_path / "elsewhere").mkdir()
    Path("mine.ipynb").unlink()
    monkeypatch.chdir("elsewhere")
    shown = run_cells(json.loads(text))
    assert "Count cells" in answer(shown['lesson.show("four")'], "1/7")
    press(shown['lesson.show("throws")'], "20 tries")


def test_a_changed_lesson_replaces_its_copy_but_loses_no_work():
    main(["new-lesson", "mine.ipynb", "--from", "10"])
    copy = ["lessons", "--lesson", "mine.ipynb"]
    main(copy)
    edit("Yellow has lost again", "Yellow has lost once more")
    main(copy)
    assert "once more" in COPY.read_text(encoding="utf-8") and not list(Path().rglob("*-earlier*"))
    edit("score = mine + others\n", "score = 42\n", COPY)
    main(copy)
    assert "score = 42" in COPY.read_text(encoding="utf-8")
    edit("once more", "yet again")
    main(copy)
    assert "yet again" in COPY.read_text(encoding="utf-8")
    assert "score = 42" in COPY.with_stem("mine-pupil-earlier").read_text(encoding="utf-8")


def test_a_duplicate_or_a_copy_is_not_taken_for_a_lesson(capsys):
    main(["new-lesson", "mine.ipynb"])
    shutil.copy("mine.ipynb", "twin.ipynb")
    assert main(["lessons", "--lesson", "mine.ipynb", "--lesson", "twin.ipynb"]) == 1
    assert "would mix" in capsys.readouterr().err
    main(["new-lesson", "next.ipynb", "--from", "twin.ipynb"])
    assert main(["lessons", "--lesson", "mine.ipynb", "--lesson", "next.ipynb"]) == 0
    assert main(["print", "--lesson", str(COPY)]) == 1
    assert "a copy for the classroom" in capsys.readouterr().err


def test_a_duplicate_previews_itself(monkeypatch):
    main(["new-lesson", "mine.ipynb"])
    shutil.copy("mine.ipynb", "twin.ipynb")
    edit("Is it easy", "Is it hard", "twin.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", "somewhere/twin.ipynb")
    assert repr(murmel.lesson("mine.ipynb")) == "Is it hard to get home?"


@pytest.mark.parametrize(
    ("lines", "kind", "right"),
    [
        ("- Answer: 3/16", "chance", "3/16"),
        ("Answer: 40%", "chance", "2/5"),
        ("* **answer :** 0,4", "chance", "2/5"),
        ("- Answer: 100 %", "chance", "1"),
        ("- Answer: `event(5).chance()`", "chance", "1/8"),
        ("- Answer: 1 − (3/4)^2 × 1", "chance", "7/16"),
        ("- Answer: 0.1 + 0.2", "chance", "3/10"),
        ("- Answer: 17 % 5", "count", "2"),
        ("- Answer: sqrt(6.25)", "amount", "5/2"),
        ("- Answer: -3", "amount", "-3"),
        ("- Answer: 1\n- Kind: Chance", "chance", "1"),
    ],
)
def test_answers_as_teachers_write_them(lines, kind, right):
    source = source_of(write(f"### Question: a\r\nA set {{1, 2}} and {{{{x}}}}?\r\n\r\n{lines}"))
    posed = source.cards["a"].own
    assert (posed.question.kind, posed.question.right) == (kind, Fraction(right))
    assert posed.ask == "A set {1, 2} and {x}?"


def test_a_small_answer_and_a_near_mistake_are_told_apart():
    lesson = murmel.lesson(
        write(
            "### Question: a\nA?\n- Answer: 1/400",
            "### Question: b\nB?\n- Answer: 1/36\n- If 1/32: No.",
        )
    )
    assert "✗" in answer(lesson.show("a"), "0") and "✓" in answer(lesson.show("a"), "0.25%")
    assert "No." in answer(lesson.show("b"), "0.031") and "✓" in answer(lesson.show("b"), "0.028")


ASK = "### Question: a\nHow {n}?\n- Number n: 2\n"
VARIES = "### Question: a\nHow {m}?\n- Number m: 2, or 3 to 4\n"


@pytest.mark.parametrize(
    "line",
    [
        *(f"{bullet}Answer: 1/4" for bullet in ("-", "– ", "• ", "* ", "")),
        *(f"- Answer: {x}" for x in ("0,5^2", "(1 - 0,5)²", "sqrt(0,0625)", "1/{n}^2", "25 %")),
        "- Answer: comb(4,2)/24",
    ],
)
def test_an_answer_is_read_as_teachers_write_it(line):
    card = source_of(write(ASK + line)).cards["a"]
    assert (card.own.ask, card.own.question.right) == ("How 2?", Fraction(1, 4))


@pytest.mark.parametrize(
    "lines",
    [
        "one of 2, 3 or 4",
        "one of 3 and 4",
        "one of 3; 4",
        "3 to 9\n- Only if: m ≤ 4",
        "3 to 9\n- Only if: m/10 < 0,45",
        "3 to 9\n- Only if: m/10 < 45% and m > 0",
    ],
)
def test_fresh_numbers_are_those_that_the_teacher_means(lines):
    card = source_of(write(VARIES.replace("3 to 4", lines) + "- Answer: m")).cards["a"]
    assert {card.fresh(Random(seed)).ask for seed in range(30)} == {"How 3?", "How 4?"}


def test_each_hint_is_given_for_all_that_its_line_names():
    choice = "### Question: b\nB?\n- Option A: Red\n- Option B: Blue\n- Answer: b\n- If a: Not red."
    lesson = murmel.lesson(write(VARIES + "- Answer: always 1\n- If 5 or 6: Too many.", choice))
    assert all("Too many." in answer(lesson.show("a"), typed) for typed in "56")
    assert "“Red”: Not red." in source_of("mine.ipynb").cards["b"].own.key


def test_ordinary_text_is_not_taken_for_a_secret():
    story = "## Teams\nYour answer: ____\n\n- Answer in full sentences.\n\nHint: draw a tree."
    main(["lessons", "--lesson", write("# Dice", story)])
    assert "draw a tree" in COPY.read_text(encoding="utf-8")


def test_prices_are_no_latex_and_another_subject_gets_no_word_on_our_sticks():
    main(["lessons", "--lesson", write("# Fair\nIt is $5 or $8, and $x^2$ or `$y`.")])
    (title,) = (cell for cell in nbformat.read(COPY, 4).cells if cell.source.startswith("# Fair"))
    assert title.source == "# Fair\n" + r"It is \\$5 or \\$8, and $x^2$ or `$y`."
    main(["lessons", "--lesson", write("# Fair", ">lesson.show('table')")])
    assert "our reconstruction" in COPY.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("cell", "says"),
    [
        (ASK + "- Answer: 3//", "cannot be read"),
        (ASK + "- Answer: 1/0", "divided by 0"),
        (ASK + "- Answer: 1,200", "1200 or 1.200"),
        (ASK + "- Answer: m", "“- Number m: 4”"),
        (ASK + "- Answer: event(5)", "add .chance()"),
        (ASK + "- Answer: 1\n- Solution: {m}", "write them twice"),
        (ASK + "- Answer: 1\n- Answer: 2", "appears twice"),
        (ASK + "- Answer: 2 * 1,200", "1200 or 1.200"),
        *((f"{ASK}- Answer: {x}", "Write one number") for x in ("n(1-n", "1 in 6", "1/6 (17%)")),
        *((f"{ASK}- Answer: {x}", "Write one number") for x in ("1 or 2", "n > 1", "1, 2")),
        (ASK + "- Answer: 1/3\n- If 1:6: No.", "ratio as a fraction"),
        (ASK + "- Answer: yes", "“- Option yes: …”"),
        *(
            (f"{ASK}- Number m: 2, or {x}\n- Answer: m", "“2, or one of 3, 4, 6”")
            for x in ("one of 3,4", "3, 4", "20%-80%", "20% to 80% in steps of 5")
        ),
        (ASK + "- Number m: 2, or 3 to 4\n- Answer: m", "Write {m} or "),
        (VARIES + "- Answer: 0.16", "“- Answer: always 0.16”"),
        (VARIES + "- Answer: m\n- Only if: m =< 3", "cannot be read"),
        *(
            (f"### Question: a\nHow?\n{x}", "Pupils would see")
            for x in ("1. Answer: 3", "- Answer 1/6", "- Correct answer: 3", "- Réponse : 3")
        ),
        *(
            (f"### Question: a\nHow?\n{x}\n- Answer: 3", "not understood")
            for x in ("- Hint: Think.", "- Option a red", "• Anwser: 3")
        ),
        *(
            (x, "Pupils would see")
            for x in ("Story\n### Teacher\nNote", "### Techer\nNote", "**Teacher**\nNote")
        ),
        *((x, "Pupils would see") for x in ("Teacher: note", "### Solutions\n3", "# Facts\nx=1")),
        ("### Teacher and pupil play\nA game.", "If they may, reword it"),
        ("### Question: a\nHow?\n### Question: b\nWhy?", "a cell of its own"),
        ("### Teacher", "Put the text under it"),
        ("### Results: first", "no guess named first"),
        *((f">lesson.show({x}", "straight") for x in ("“table”)", "table)", '"table"')),
        (ASK + "- Answer: 1\n- Hint: Think.", "begins with Answer, "),
        (ASK + "- Answer: 1\n\nThe end.", "Indent"),
        (ASK + "- Answer: 1/2\n- If 1/n: No.", "gives the right answer"),
        (ASK + "- Answer: 3/2\n- Kind: chance", "not possible here"),
        (ASK + "- Answer: 1\n- Kind: cont", "Did you mean 'count'"),
        (ASK + "- If 2: No.", "answer is missing"),
        (ASK + "- Option x: X\n- Option y: Y\n- Answer: z", "Use 'x' or 'y'"),
        (ASK + "- Option x: X\n- Option y: Y\n- Answer: x\n- If z: No.", "'z' is unknown"),
        (ASK + "- Number m: 2, or 9 to 3\n- Answer: m", "from low to high"),
        (VARIES + "- Answer: m\n- Only if: m < 3", "Widen a range"),
        ("### Question: a\nHow?\n- Anwser: 3", "not understood"),
        ("### Question: a\n- Answer: 3", "Write the question"),
        ("### Question: What is it?\n- Answer: 3", "only a short name"),
        ("### Question: first\nHow?", "is taken"),
        ("### Questoin: a\nHow?\n- Answer: 3", "Pupils would see"),
        (">### Question: a\nHow?\n- Answer: 3", "Code to Markdown"),
        ("### Question: a\nHow?\n- Number of girls: 12\n- Answer: 1", "pupils would not see it"),
        (ASK + "- Answer: 1\n- Solution: $\\sim B({n}, 1)$", "write \\var{n}"),
        (ASK + "- Answer: 1/2n", "two ways"),
        (ASK + "- Answer: 9^9^9", "too large"),
        (ASK + "- Answer: 1/3\n- Round: 1\n- If 0.3: No.", "gives the right answer"),
        (ASK + "- Answer: 1\n- Round: 2.5", "Round: "),
        (ASK + "- Answer: 1\n- Points: -1", "“Points” takes a number from 0 to 100"),
        (ASK + "- Answer: 1\n- Room: 90 cm", "“Room” takes a number from 0 to 20"),
        (ASK + "- Answer: 1\n- Picture: n", "takes tree_diagram"),
        (ASK + "- Answer: 1\n- Solution: $\\frac{1}{$", "cannot be typeset"),
        ("Find $\\frax{1}{2}$.", "cannot be typeset"),
        (VARIES + "- Answer: m\n- Only if: m > 2", "own numbers break “Only if: m > 2”"),
        (ASK + "- Option x: {n}\n- Option y: 2\n- Answer: x", "Two options are the same"),
        (ASK + "- Answer: 1\n#### Part: b\nB?", "Move “Answer” into one"),
        (ASK + "#### Part: b\nB?\n#### Part: B\nB?", "name of its own"),
        (ASK + "#### Part: How many?\n- Answer: 1", "short name"),
        (ASK + "#### Part: b\nB?\n- Answer: 3//", "part 'b': '3//' cannot be read"),
        (ASK + "#### Part b\nB?\n- Answer: 3\n#### Part c", "“#### Part: NAME”"),
        ("### Guess: a\nHow?\n#### Part: b\nB?\n- Answer: 3", "A guess has no parts"),
        ("### Result: first", "no guess named first"),
        ("![A](lost.png)", "There is no file"),
        (">lesson.show('tabel')", "Did you mean 'table'"),
        (">lesson.show('tree', trys=2)", "Its own are: tries"),
        (">lesson.show('tree', tries=50)", "from 1 to 6"),
        (">#Facts\nx = 1\ny = x / 0", "Mend line 3"),
        (">#Facts\nx = = 1", "Mend line 2"),
    ],
)
def test_a_mistake_is_reported_with_its_cell_and_the_way_out(cell, says, capsys):
    write("# Title", "### Question: first\nHow?\n- Answer: 1", cell)
    assert main(["print", "--lesson", "mine.ipynb"]) == 1
    said = capsys.readouterr().err
    assert said.startswith("murmel: mine.ipynb, cell 3 (“") and says in said
    assert said.count(", cell ") == 1 and not Path("mine.pdf").exists()


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "damaged"),
        (b"[]", "damaged"),
        (b'{"cells": [3]}', "damaged"),
        (b'{"cells": [], "metadata": {"murmel": {"format": 3}}}', "newer version"),
    ],
)
def test_a_file_that_is_no_lesson_is_refused(content, says):
    Path("mine.ipynb").write_bytes(content)
    with pytest.raises(murmel.MurmelError, match=says):
        murmel.lesson("mine.ipynb")


def test_the_manuals_questions_and_all_its_views_work():
    questions = re.findall(r"```markdown\n(.*?)```", GUIDE, re.DOTALL)
    sample, program = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    rows = re.findall(r"(?m)^\| (`[\w`, -]+`) \| .* \| (.*) \|$", GUIDE.split("| View |")[1])
    calls = {
        name: re.findall(r"`(\w+=.*?)`", arguments) + ["of={1: 1, 2: 3}"] * (name == "box-plots")
        for names, arguments in rows
        for name in re.findall(r"[\w-]+", names)
    }
    assert calls.keys() == VIEWS.keys()
    for name in ("tree-diagram", "two-way-table", "venn-diagram"):
        calls[name].append("murmel.urn('a b'.split(), 2, replace=True)")
    calls["arena"].append("strategy='greedy'")
    views = [f">lesson.show({name!r}, {', '.join(named)})" for name, named in calls.items()]
    lesson = murmel.lesson(write(*questions, f">{sample}", f">{program}", *views))
    assert "0.36, which leaves 64%" in answer(lesson.show("shots"), "0.64")
    assert "✓" in answer(lesson.show("bag"), "3/9")
    assert "You added 2" in text_of(lesson.show("double", lambda x: x + 2))


def test_format_1_of_a_lesson_and_of_its_copy_opens():
    copy = run_cells(json.loads((DATA / "formats" / "lesson-copy-1.json").read_bytes()))
    assert "dry days" in answer(copy['lesson.show("rain")'], "18")
    lesson = murmel.lesson(DATA / "formats" / "lesson-1.json")
    assert "dry days" in text_of(lesson.show("rain"))  # it is the same lesson


def test_format_1_keeps_the_meaning_of_its_braces_and_dollars():
    """The sample and its copy were written, and these texts shown, by the release itself."""
    path = DATA / "formats" / "lesson-1-braces.json"
    source = checked(path)
    (posed,) = source.stems["prize"].own.asked
    assert as_label(posed.ask).splitlines() == [
        "It costs $5 or $8. The set {1, 2} and {x}: 2^5 and y^n, and a/n, $\\nosuch{n}$.",
        "#### Part\\: one",
        "- Points\\: 3, 5",
    ]
    assert "<li>Points: 3, 5</li>" in as_html(posed.ask) and not source.has_points
    assert posed.question.right == 12 and not posed.is_allowed()
    assert main(["new-lesson", "mine", "--from", str(path)]) == 0
    assert source_of("mine.ipynb").cards["prize"].own.ask == posed.ask
    copy = run_cells(json.loads((DATA / "formats" / "lesson-copy-1-braces.json").read_bytes()))
    assert 'aria-label="5 + 7 = 12"' in answer(copy['lesson.show("prize")'], "12")


def test_format_2_of_a_lesson_and_of_its_copy_opens():
    copy = run_cells(json.loads((DATA / "formats" / "lesson-copy-2.json").read_bytes()))
    assert "✓" in answer(copy['lesson.show("bag")'], "1/3")
    assert "✓" in text_of(murmel.lesson(DATA / "formats" / "lesson-2.json").show("bag"))


def test_a_lesson_with_code_cannot_be_served_and_its_cell_is_named(capsys):
    assert main(["serve", "class", "--lesson", write("# Title", ">print(1)")]) == 1
    assert "cell 2 (“print(1)”)" in capsys.readouterr().err


def test_each_version_has_its_own_numbers_and_its_key():
    assert main(["print", "--lesson", "6", "--versions", "9", "--seed", "7"]) == 0
    sheets, keys = (
        re.split(
            "Version (?=[0-9], seed 7[: ] ?[aN])",
            " ".join(pages(f"murmel-lesson-06-versions{x}.pdf")),
        )[1:]
        for x in ("", "-answers")
    )
    shares = [int(re.search(r"scores with (\d+)%", sheet)[1]) for sheet in sheets]
    assert len(set(shares)) == len(keys) == 9 and "Answer:" not in "".join(sheets)
    for n, (p, sheet, key) in enumerate(zip(shares, sheets, keys, strict=True), 1):
        assert sheet.startswith(f"{n}, seed 7") and key.startswith(f"{n}, seed 7")
        assert f"at least once? Answer: {1 - Fraction(100 - p, 100) ** 2} " in key
    for seed, is_same in (("7", True), ("8", False)):
        main(["print", "--lesson", "6", "--versions", "9", "--seed", seed, "-o", seed])
        assert (pages(f"{seed}.pdf") == pages("murmel-lesson-06-versions.pdf")) == is_same


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--versions 3", "--lesson"),
        ("--lesson 6 --seed 3", "--versions"),
        ("--lesson 6 --versions 0", "from 1 to 100"),
        ("--lesson mine.ipynb --versions 2", "can vary"),
    ],
)
def test_versions_that_cannot_be_are_refused(words, says, capsys):
    write("### Question: a\nHow?\n- Answer: 1")
    assert main(["print", *words.split()]) == 1 and says in capsys.readouterr().err


@pytest.mark.parametrize("filler", range(40, 52))
def test_a_table_is_never_split_across_pages(filler):
    rows = "".join(f"| row {n} | |\n" for n in range(5))
    write("# Title", "A line.\n\n" * filler, f"| Head | Room |\n|--|--|\n{rows}")
    main(["print", "--lesson", "mine.ipynb"])
    assert [
        page.count("row ")
        for page in pages(BytesIO(Path("mine.pdf").read_bytes()))
        if "row" in page
    ] == [5]
