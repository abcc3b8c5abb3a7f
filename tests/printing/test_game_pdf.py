import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

import murmel
from murmel import Edition, Face
from murmel.draw.words import edition_note
from murmel.printing.game import game_pdf

SYMBOLS = list(murmel.Symbol)


def pages(*arguments, **options):
    return PdfReader(io.BytesIO(game_pdf(*arguments, **options))).pages


def text(page):
    return " ".join(page.extract_text().split())


def labels(page):
    """Each piece of text by itself, where `extract_text` would run neighbours together."""
    return [str(words[0]) for words, command in page.get_contents().operations if command == b"Tj"]


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_the_game_takes_eight_pages_in_any_language_and_on_any_paper(language, paper, size):
    murmel.set_language(language)
    printed = pages(paper=paper)
    assert len(printed) == 8
    for page in printed:
        assert tuple(map(round, page.mediabox[2:])) == size
        assert edition_note(Edition()) in text(page)
    assert "Phase 3" in text(printed[1])
    assert ("Tally sheet" in text(printed[7])) == (language == "en")


def test_the_board_follows_the_edition():
    flowers = ["red"] * 5 + ["yellow", "green", "blue"]
    printed = pages(Edition("Ours", 32, flowers))
    board, usual = labels(printed[2]), labels(pages()[2])
    assert set(map(str, range(32))) <= set(board)
    assert board.count("R") - usual.count("R") == 3
    assert "lap of 32 squares" in text(printed[1])


def test_a_long_track_has_every_square_once_on_sheets_of_its_own():
    sheets = [" ".join(labels(page)) for page in pages(Edition(lap=400))]
    assert "use the track sheets" in sheets[2]
    squares = " ".join(re.search(r"comes square \d+\. (.*) Edition", s)[1] for s in sheets[3:8])
    assert [int(n) for n in re.findall(r"\d+", squares)] == list(range(400))
    assert re.findall(r"([RYGB]) (\d+)", squares) == list(
        zip("RYGB", ["0", "100", "200", "300"], strict=True)
    )
    assert "After square 399 comes square 0." in sheets[7]


def test_weights_that_paper_cannot_give_are_named():
    measured = [Face(pips, weight=seen) for pips, seen in enumerate([101, 37, 98, 41])]
    printed = " ".join(map(text, pages(Edition(stick_a=measured))))
    assert printed.count("Paper cannot give this stick's weights") == 1
    assert printed.count("Dice cannot give these weights exactly") == 1
    assert "cannot give" not in " ".join(map(text, pages()))


def test_french_plurals_are_translated():
    murmel.set_language("fr")
    seven_faces = Edition(stick_a=[Face(pips) for pips in range(7)])
    assert "Lance un dé 2 fois" in " ".join(map(text, pages(seven_faces)))


def test_an_editions_name_stays_text():
    assert "Edition: <b>R&D</b> ?." in text(pages(Edition("<b>R&D</b> 漢"))[0])


faces = st.builds(Face, st.integers(1, 20), st.sets(st.sampled_from(SYMBOLS)), st.integers(1, 3))
sticks = st.lists(faces, min_size=2, max_size=20)


@settings(max_examples=4)
@given(sticks, sticks, st.integers(11, 100))
def test_any_edition_prints_without_a_nearly_empty_page(stick_a, stick_b, quarter):
    murmel.set_language("de")
    printed = pages(Edition("", 4 * quarter, stick_a=stick_a, stick_b=stick_b), paper="letter")
    assert all(len(page.get_contents().get_data()) > 2000 for page in printed)
