import datetime
import io
import re
import zipfile

import pytest

from murmel import MurmelError, read_throws
from tests.places import DATA

ROWS = [["A", "B"], [2, 1], [3, 0], [0, 0]]
PAIRS = [(2, 1), (3, 0), (0, 0)]
SHEET = "xl/worksheets/sheet1.xml"


def test_a_table_far_from_the_corner_keeps_its_line_numbers(xlsx):
    rows = [[], ["Throws"], [], *([None] * 30 + row for row in ROWS)]
    assert read_throws(xlsx({"S": rows})).sequence() == PAIRS
    with pytest.raises(MurmelError, match="Line 8.*“True”"):
        read_throws(xlsx({"S": [*rows, [None] * 30 + [1, True]]}))


def test_merged_cells_name_the_groups(xlsx):
    def merge(book):
        book["S"].merge_cells("A1:B1")
        book["S"].merge_cells("C1:D1")

    rows = [["Owls", None, "Foxes"], ["A", "B", "A", "B"], [2, 1, 3, 3], [0, 1]]
    throws = read_throws(xlsx({"S": rows}, merge))
    assert (throws.sequence("Owls"), throws.sequence("Foxes")) == ([(2, 1), (0, 1)], [(3, 3)])


def test_each_sheet_is_a_group_and_their_summary_is_not_counted_again(xlsx):
    sheets = {
        "Read me": [["Throw both sticks, then type in what they show."]],
        "Owls": ROWS,
        "Empty": [["A", "B"]],
        "Foxes": [["A", "B"], [1, 1]],
        "Old": ROWS,
        "Class": [["Sum", "Count"], [0, 1], [2, 1], [3, 2]],
    }
    content = xlsx(sheets, lambda book: setattr(book["Old"], "sheet_state", "hidden"))
    throws = read_throws(content)
    assert throws.groups == ("Owls", "Foxes")
    assert throws.sequence() == [*PAIRS, (1, 1)]
    assert all(f"“{name}”" in repr(throws) for name in ["Read me", "Empty", "Old", "Class"])
    assert read_throws(content, sheets=["old"]).sequence() == PAIRS


def test_a_wrong_summary_and_a_typo_name_their_sheet(xlsx):
    with pytest.raises(MurmelError, match="“Total” seems to add up"):
        read_throws(xlsx({"Owls": ROWS, "Foxes": ROWS[:3], "Total": ROWS}))
    with pytest.raises(MurmelError, match="b.xlsx: sheet “Foxes”: Line 5.*“x”"):
        read_throws({"b.xlsx": xlsx({"Owls": ROWS, "Foxes": [*ROWS, [1, "x"]]})})


def test_formulas_without_results(xlsx):
    rows = [["A", "B", "Sum"], [2, 1, "=A2+B2"], [3, 0, "=A3+B3"], ["Total", "=SUM(B2:B3)"]]
    assert read_throws(xlsx({"S": rows})).sequence() == PAIRS[:2]
    with pytest.raises(MurmelError, match="Line 5.*formula.*save"):
        read_throws(xlsx({"S": [*ROWS, ["=RANDBETWEEN(0,3)", "=RANDBETWEEN(0,3)"]]}))


def test_a_workbook_may_use_other_paths_and_prefixes(xlsx, zipped):
    with zipfile.ZipFile(io.BytesIO(xlsx({"S": ROWS}))) as plain:
        members = {name: plain.read(name).decode() for name in plain.namelist()}
    sheet = re.sub(r"<(/?)(?=\w)", r"<\1x:", members[SHEET]).replace("xmlns=", "xmlns:x=")
    members[SHEET] = re.sub('<x:dimension ref="[^"]*"', '<x:dimension ref="A1"', sheet)
    moved = {
        k.replace("workbook.", "book2."): v.replace("workbook.xml", "book2.xml")
        for k, v in members.items()
    }
    assert "xl/workbook.xml" not in moved and "<x:row" in moved[SHEET]
    assert read_throws(zipped(moved)).sequence() == PAIRS


def test_dates_are_not_throws(xlsx):
    day = datetime.datetime(2026, 1, 2)
    assert (
        read_throws(xlsx({"S": [["When", "A", "B"], [day, 2, 1], [day, 3, 0]]})).sequence()
        == PAIRS[:2]
    )
    with pytest.raises(MurmelError, match="Line 3.*date.*2\\+1"):
        read_throws(xlsx({"S": [["Result"], ["3-0"], [day]]}))


@pytest.mark.parametrize(
    "date", ["02-Jan", "02.01.2026", "2026-01-02", "1/2/2026", "02. Jan", "02-janv."]
)
def test_a_group_whose_throws_became_dates_stops_the_reading(date):
    other = date.replace("02", "03").replace("/2/", "/3/")
    for source in [
        f"Group 1;Foxes\n3-0;{date}\n0-1;{other}\n",
        f"Group;Result\nOwls;3-0\nFoxes;{date}\n",
        {"owls.csv": b"3-0\n0-1\n", "foxes.csv": f"{date}\n{other}\n".encode()},
    ]:
        with pytest.raises(MurmelError, match=r"Line \d.*is a date"):
            read_throws(source)


def test_csv_that_landed_in_one_column(xlsx):
    assert read_throws(xlsx({"S": [["A;B"], ["2;1"], ["3;0"], ["0;0"]]})).sequence() == PAIRS


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_workbooks_as_libreoffice_saves_them(ending):
    throws = read_throws(DATA / "workbooks" / f"sheets.{ending}")
    assert throws.groups == ("Owls", "Foxes")
    assert throws.sequence() == [(1, 1), (1, 1), (1, 1), (3, 0), (2, 0)]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("error.xlsx", "Line 4.*DIV"),
        ("error.ods", "Line 4.*DIV"),
        ("dates.ods", "Line 2.*Foxes.*date"),
    ],
)
def test_a_cell_that_went_wrong_there_is_named(name, message):
    with pytest.raises(MurmelError, match=message):
        read_throws(DATA / "workbooks" / name)


def test_what_is_no_workbook_is_refused_with_a_way_out(xlsx, zipped):
    for content in [
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
        xlsx({"S": ROWS})[:-200],
        zipped({"Index/Document.iwa": ""}),
        zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": ""}),
    ]:
        with pytest.raises(MurmelError, match="save it as xlsx or CSV"):
            read_throws(content)


def test_limits(xlsx, zipped):
    with pytest.raises(MurmelError, match="unpacked.*50 MB"):
        read_throws(zipped({"content.xml": " " * 50_000_001}))
    ods = (DATA / "workbooks" / "sheets.ods").read_bytes()
    content = zipfile.ZipFile(io.BytesIO(ods)).read("content.xml").decode()
    long = re.sub(
        "(?<=<table:table-row )(?=[^>]*><table:table-cell office)",
        'table:number-rows-repeated="1040000" ',
        content,
    )
    with pytest.raises(MurmelError, match="1,000,000 rows"):
        read_throws(zipped({"content.xml": long}, ods))
