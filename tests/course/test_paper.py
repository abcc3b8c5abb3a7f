"""Worksheets as a teacher hands them out."""

import pypdf
import pytest

from murmel.cli import main
from tests.course.authoring import pages, write


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*cells):
    """Where each piece of text begins on the first page, and the heights of all drawn corners."""
    assert main(["print", "--lesson", write("# Title", *cells), "--overwrite"]) == 0
    texts, pictures = {}, []

    def note_text(text, page, line, _font, _size):
        texts[text.strip()] = (page[4] + line[4], page[5] + line[5])

    def note_picture(operator, operands, page, _line):
        if operator in (b"m", b"l"):
            pictures.append(page[5] + page[3] * float(operands[1]))

    page = pypdf.PdfReader("mine.pdf").pages[0]
    page.extract_text(visitor_text=note_text, visitor_operand_before=note_picture)
    return texts, pictures


def test_lists_line_breaks_and_products_stay_as_they_were_typed():
    texts, _pictures = printed("- outer\n  - inner\n- last\n\nfirst\nsecond<br>third\n\n6*5*4 ways")
    assert texts["inner"][0] > texts["outer"][0] == texts["last"][0]
    heights = [texts[word][1] for word in ("outer", "inner", "last", "first", "second", "third")]
    assert heights == sorted(set(heights), reverse=True) and "6*5*4 ways" in texts


def test_an_emoji_is_named_and_the_teacher_is_told(capsys):
    texts, _pictures = printed("Throw 🎲 now")
    assert "Throw [game die] now" in texts
    assert "cell 2" in capsys.readouterr().out


def test_a_tall_formula_keeps_clear_of_the_lines_round_it():
    texts, heights = printed("above", r"$\frac{\binom{6}{2}}{\binom{10}{3}}$", "below")
    foot, top = min(heights), max(heights)
    assert texts["below"][1] + 8 < foot < top - 40 and top < texts["above"][1]


def test_points_stand_in_the_margin_and_the_room_is_as_set():
    cell = "### Question: a\nStem\n#### Part: b\nB?\n- Answer: 1\n- Points: 2.5\n- Room: {} cm"
    texts, _pictures = printed(cell.format(6), "### Question: c\nC?\n- Answer: 1", "End")
    assert texts["2.5 points"][0] > 500 and texts["2.5 points"][1] == pytest.approx(
        texts["B?"][1], abs=1
    )
    assert (
        "1 point" in texts and "/ 3.5" in pages("mine.pdf")[0] and "Name:" in pages("mine.pdf")[0]
    )
    smaller, _pictures = printed(cell.format(1), "### Question: c\nC?\n- Answer: 1", "End")
    assert smaller["End"][1] - texts["End"][1] == pytest.approx(5 / 2.54 * 72, abs=0.1)


@pytest.mark.parametrize("questions, sides", [(1, 2), (2, 2), (3, 4)])
def test_each_version_begins_on_the_front_of_a_sheet(questions, sides):
    cell = "### Question: q{}\n{{n}}?\n- Number n: 2, or 3 to 9\n- Answer: n\n- Room: 20 cm"
    main(["print", "--lesson", write(*map(cell.format, range(questions))), "--versions", "3"])
    for name, each in {"mine-versions.pdf": sides, "mine-versions-answers.pdf": 2}.items():
        firsts = [n for n, page in enumerate(pages(name)) if "seed 1 · page 1" in page]
        assert firsts == [0, each, 2 * each]


def test_the_table_of_throws_is_printed():
    assert main(["print", "--lesson", write("# Title", '>lesson.show("table")')]) == 0
    assert pypdf.PdfReader("mine.pdf").pages[0].images
