import csv
import io
from itertools import product

import openpyxl
import pytest

import murmel
from murmel.tallies.exporting import to_csv, to_xlsx
from murmel.tallies.storing import Tally, throws_of
from murmel.tallies.throws import Throws

FORMULAS = ["=1+1", "+49", "-x", "@home"]
NAMES = [*FORMULAS, 'Les "élèves"; a, b', "7", "'tis"]
KINDS = {
    "pairs": Throws.from_rows([(n, (i % 4, 3)) for i, n in enumerate(NAMES * 2)]),
    "singles": Throws.from_rows([(n, i % 3) for i, n in enumerate(NAMES * 2)]),
    "tally": Throws({name: {0: 2, 3: 11} for name in NAMES}),
    "tally of pairs": Throws({name: {(0, 1): 2, (3, 3): 11} for name in NAMES}),
    "one group": Throws.from_rows([("=1+1", 1), ("=1+1", 2), ("=1+1", 3)]),
    "numbered groups": Throws.from_rows([("1", 3), ("2", 0), ("1", 1)]),
    "no groups": Throws.from_rows([("", 1), ("", 2), ("", 3)]),
    "one throw": Throws.from_rows([("", (2, 1))]),
    "bare tally": Throws({"": {1: 2, 2: 3}}),
}


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize(("name", "export"), [("t.csv", to_csv), ("t.xlsx", to_xlsx)])
@pytest.mark.parametrize("kind", KINDS)
def test_an_export_reads_back(kind, name, export, language):
    murmel.set_language(language)
    throws = KINDS[kind]
    back = murmel.read_throws({name: export(throws)})
    assert (back.groups, back.sequence()) == (throws.groups, throws.sequence())
    for group in (None, *throws.groups):
        assert back.counts(group) == throws.counts(group)


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize(("name", "export"), [("t.csv", to_csv), ("t.xlsx", to_xlsx)])
@pytest.mark.parametrize("model", ["a", "b", "stick", "sum", "die", "both", "dice"])
def test_an_export_says_what_was_thrown_to_a_reader_of_any_language(model, name, export, language):
    tapped = [(1, 2), (3, 3)] if model in ("both", "dice") else [1, 3, 2]
    murmel.set_language(language)
    saved = export(throws_of({Tally("Owls", model): tapped}, model))
    murmel.set_language("en")
    back = murmel.read_throws({name: saved})
    assert (back.thrown, back.groups, list(back.sequence("Owls"))) == (model, ("Owls",), tapped)


def test_an_export_still_says_it_under_a_title():
    text = "Class 7b\n\nGROUP,PIPS,WHAT WAS THROWN\nOwls,1,Stick B\nOwls,3,Stick B\n"
    throws = murmel.read_throws(text)
    assert (throws.counts(), throws.thrown) == ({1: 1, 3: 1}, "b")


def test_exports_of_different_things_are_not_taken_for_one():
    head, stick, die = "Group,Pips,What was thrown\n", "Owls,1,Stick A\n", "Foxes,2,Ordinary die\n"
    with pytest.raises(murmel.MurmelError, match="Different things.*Ordinary die.*Stick A"):
        murmel.read_throws(head + stick + die)
    files = {"a.csv": (head + stick).encode(), "b.csv": (head + die).encode()}
    both = murmel.read_throws(files)
    assert both.groups == ("Owls, Stick A", "Foxes, Ordinary die")
    with pytest.raises(murmel.MurmelError, match="Different things"):
        both.counts()


MISLEADING = [
    *["Total", "Sum", "Gesamt", "Mean", "Moyenne", "All", "Class total", "Throws", "Max", "Group"],
    *["# 1", "3,0", "100%", "Ann; Bo", "Ann, Bo", "'Total", "'=1"],
]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("group", MISLEADING)
def test_a_name_that_looks_like_something_else_reads_back(group, language):
    murmel.set_language(language)
    for groups in ([group], ["Owls", group], ["Owls", group, "Min"]):
        # With one throw each, a "Total" after the Owls is even the right total.
        listed = Throws.from_rows([(name, 3) for name in groups])
        tallied = Throws({name: {0: 2, 3: 11} for name in groups})
        for throws, export in product((listed, tallied), (to_csv, to_xlsx)):
            back = murmel.read_throws(export(throws))
            assert [(name, back.counts(name)) for name in back.groups] == [
                (name, throws.counts(name)) for name in groups
            ]


def test_a_total_without_an_apostrophe_is_still_a_total():
    text = "Group,Pips\nOwls,1\nOwls,2\n{},3\n"
    assert murmel.read_throws(text.format("Total")).groups == ("Owls",)
    assert murmel.read_throws(text.format("'Total")).groups == ("Owls", "Total")


def test_no_cell_is_a_formula():
    throws = Throws.from_rows((name, 1) for name in FORMULAS)
    lines = list(csv.reader(io.StringIO(to_csv(throws).decode("utf-8-sig"))))
    assert [line[0] for line in lines[1:]] == [f"'{name}" for name in FORMULAS]
    cells = openpyxl.load_workbook(io.BytesIO(to_xlsx(throws))).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in FORMULAS]


def test_a_control_character_does_not_stop_a_workbook():
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx(Throws.from_rows([("a\x07", 1)]))))
    assert book.active["A2"].value == "a\ufffd"
