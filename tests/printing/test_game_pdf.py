import io
import re
from functools import cache

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

import murmel
from murmel import Edition, Face
from murmel.draw.rule_book import RULES, rule_text
from murmel.draw.words import edition_note
from murmel.printing.game import game_pdf

SYMBOLS = list(murmel.Symbol)


def pages(*arguments, **options):
    return PdfReader(io.BytesIO(game_pdf(*arguments, **options))).pages


@cache
def usual_pages():
    return pages()


def text(page):
    return " ".join(page.extract_text().split())


def labels(page):
    """Each piece of text by itself, where `extract_text` would run neighbours together."""
    return [str(words[0]) for words, command in page.get_contents().operations if command == b"Tj"]


def placed_words(page):
    """Each piece of text, with its point x + yj on the page, in millimetres."""
    found = {}

    def note(command, given, matrix, text_matrix):
        if command == b"Tj":
            x, y = text_matrix[4] * matrix[0] + matrix[4], text_matrix[5] * matrix[3] + matrix[5]
            found[given[0].decode("latin-1")] = complex(x, y) * 25.4 / 72

    page.extract_text(visitor_operand_before=note)
    return found


def circles(page):
    """Each is four curves."""
    return sum(command == b"c" for _points, command in page.get_contents().operations) / 4


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_the_game_takes_eight_pages_in_any_language_and_on_any_paper(language, paper, size):
    murmel.set_language(language)
    printed = pages(paper=paper)
    assert len(printed) == 8
    assert {tuple(map(round, page.mediabox[2:])) for page in printed} == {size}
    texts = list(map(text, printed))
    assert all(edition_note(Edition()) in words for words in texts)
    assert "Phase 3" in texts[1]
    rules, setup = texts[0] + texts[1], murmel.new_game().setup
    for rule in RULES:
        assert " ".join(rule_text(rule, setup).split()) in rules
    assert ("Tally sheet" in texts[7]) == (language == "en")


def test_the_board_follows_the_edition():
    flowers = ["red"] * 5 + ["yellow", "green", "blue"]
    printed = pages(Edition("Ours", 32, flowers))
    board, usual = labels(printed[2]), labels(usual_pages()[2])
    assert board.count("R") - usual.count("R") == 3
    assert circles(printed[2]) - circles(usual_pages()[2]) == 32 - 24


def test_the_pieces_have_their_real_size():
    words = placed_words(usual_pages()[3])
    assert words["2"] - words["1"] == pytest.approx(16j, abs=0.05)  # two places on a strip


def test_a_long_track_has_every_square_once_on_sheets_of_its_own():
    printed = pages(Edition(lap=400))
    sheets = [" ".join(labels(page)) for page in printed[:8]]
    assert "use the track sheets" in sheets[2]
    squares = " ".join(re.search(r"comes square \d+\. (.*) Edition", s)[1] for s in sheets[3:8])
    assert [int(n) for n in re.findall(r"\d+", squares)] == list(range(400))
    corners = []  # each letter, with the number that is printed on the same square
    for page in printed[3:8]:
        words = placed_words(page)
        for corner in filter(words.get, "RYGB"):
            nearest = min(filter(str.isdigit, words), key=lambda n: abs(words[n] - words[corner]))
            corners.append((corner, int(nearest)))
    assert corners == [("R", 0), ("Y", 100), ("G", 200), ("B", 300)]
    assert "After square 399 comes square 0." in sheets[7]


def test_weights_that_paper_cannot_give_are_named():
    measured = [Face(pips, weight=seen) for pips, seen in enumerate([101, 37, 98, 41])]
    sticks, _flattened, dice = pages(Edition(stick_a=measured))[4:7]
    printed = text(sticks) + text(dice)
    assert printed.count("Paper cannot give this stick's weights") == 1
    assert printed.count("Dice cannot give these weights exactly") == 1
    assert "cannot give" not in " ".join(map(text, usual_pages()[4:7]))


def test_an_editions_name_stays_text_and_french_plurals_are_translated():
    murmel.set_language("fr")
    printed = pages(Edition("<b>R&D</b> 漢", stick_a=[Face(pips) for pips in range(7)]))
    assert "<b>R&D</b> ?." in text(printed[0])
    assert "Lance un dé 2 fois" in " ".join(map(text, printed[6:]))


faces = st.builds(Face, st.integers(1, 20), st.sets(st.sampled_from(SYMBOLS)), st.integers(1, 3))
sticks = st.lists(faces, min_size=2, max_size=20)


@settings(max_examples=4)
@given(sticks, sticks, st.integers(11, 100))
def test_any_edition_prints_without_a_nearly_empty_page(stick_a, stick_b, quarter):
    murmel.set_language("de")
    printed = pages(Edition("", 4 * quarter, stick_a=stick_a, stick_b=stick_b), paper="letter")
    assert all(len(page.get_contents().get_data()) > 2000 for page in printed)


def test_another_meadow_and_fewer_apples_are_printed_with_their_own_rules():
    meadow = Edition().meadow.copy()
    meadow.add_edge(0, 4)
    printed, usual = pages(Edition(meadow=meadow, apples=3)), usual_pages()
    rules = text(printed[0]) + text(printed[1])
    assert not re.search(r"four (apples|places)|16|\bring\b|one way or|one direction", rules)
    assert rules.count("three apples") == 6 and "along the paths" in rules
    assert "Apple tree" in labels(printed[3]) and "Apple tree" not in labels(printed[2])
    for sheet, usual_sheet in [(2, 2), (4, 3)]:  # a place and an apple fewer
        assert labels(usual[usual_sheet]).count("R") - labels(printed[sheet]).count("R") == 1


def test_a_grid_is_printed_in_rows():
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(3, 3))
    flowers = ["red", "yellow", "green", "blue"] * 2 + ["red"]
    sheet = pages(Edition(meadow=grid, flowers=flowers, lap=40))[2]  # its track is on another
    at = placed_words(sheet)
    right, down = at["1"] - at["0"], at["3"] - at["0"]
    assert right.real > 20 and down.imag < -20
    for square in grid:
        row, column = divmod(square, 3)
        place = at["0"] + complex(column * right.real, row * down.imag)
        assert at[str(square)] == pytest.approx(place, abs=0.1)
