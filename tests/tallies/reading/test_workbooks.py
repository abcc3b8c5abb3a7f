import datetime

import pytest

from murmel import MurmelError, read_throws

ROWS = [["A", "B"], [2, 1], [3, 0], [0, 0]]
PAIRS = [(2, 1), (3, 0), (0, 0)]
SHEET = "xl/worksheets/sheet1.xml"


def test_a_table_far_from_the_corner_keeps_its_line_numbers(xlsx):
    rows = [[], ["Throws"], [], *([None] * 30 + row for row in ROWS)]
    assert read_throws(xlsx({"S": rows})).sequence() == PAIRS
    with pytest.raises(MurmelError, match="Line 8.*“TRUE”"):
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
        read_throws(xlsx({"Owls": ROWS, "Foxes": ROWS, "Total": ROWS}))
    with pytest.raises(MurmelError, match="b.xlsx: sheet “Foxes”: Line 5.*“x”"):
        read_throws({"b.xlsx": xlsx({"Owls": ROWS, "Foxes": [*ROWS, [1, "x"]]})})


def test_formulas_without_results(xlsx):
    rows = [["A", "B", "Sum"], [2, 1, "=A2+B2"], [3, 0, "=A3+B3"], ["Total", "=SUM(B2:B3)"]]
    assert read_throws(xlsx({"S": rows})).sequence() == PAIRS[:2]
    with pytest.raises(MurmelError, match="Line 5.*formula.*save"):
        read_throws(xlsx({"S": [*ROWS, ["=RANDBETWEEN(0,3)", "=RANDBETWEEN(0,3)"]]}))


def test_cells_as_other_programs_store_them(xlsx, zipped):
    xml = """<x:worksheet xmlns:x="urn:x"><x:sheetData>
      <x:row><x:c t="inlineStr"><x:is><x:r><x:t>Stick </x:t></x:r><x:r><x:t>B</x:t></x:r></x:is>
        </x:c><x:c t="str"><x:f>"A"</x:f><x:v>A</x:v></x:c></x:row>
      <x:row><x:c><x:f>0+1</x:f><x:v>1</x:v></x:c><x:c><x:v>1.9999999999999998</x:v></x:c></x:row>
      <x:row><x:c t="str"><x:f>""</x:f><x:v/></x:c><x:c/></x:row>
    </x:sheetData></x:worksheet>"""
    assert read_throws(zipped({SHEET: xml}, xlsx({"S": []}))).sequence() == [(2, 1)]


def test_dates_and_percentages_are_not_numbers(xlsx):
    def show_shares(book):
        for cell in book["S"]["C"]:
            cell.number_format = "0%"

    tally = xlsx({"S": [["Pips", "Owls", "Foxes"], [0, 0, 0], [1, 4, 1], [2, 0, 0]]}, show_shares)
    assert read_throws(tally).counts() == {1: 4}
    day = datetime.datetime(2026, 1, 2)
    assert read_throws(xlsx({"S": [[day, 2, 1], [day, 3, 0]]})).sequence() == PAIRS[:2]
    with pytest.raises(MurmelError, match="Line 3.*date.*2\\+1"):
        read_throws(xlsx({"S": [["Result"], ["3-0"], [day]]}))


def test_csv_that_landed_in_one_column(xlsx):
    assert read_throws(xlsx({"S": [["A;B"], ["2;1"], ["3;0"], ["0;0"]]})).sequence() == PAIRS


def cell(value, repeats=1, inside=""):
    kind = f'office:value-type="float" office:value="{value}"'
    kind = kind if isinstance(value, int) else 'office:value-type="string"' * bool(value)
    return (
        f'<table:table-cell {kind} table:number-columns-repeated="{repeats}">'
        f"{inside}<text:p>{value}</text:p></table:table-cell>"
    )


def row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(rows):
    return {"content.xml": f'<doc><table:table table:name="S">{rows}</table:table></doc>'}


def test_ods_unrolls_repeated_rows_and_cells(zipped):
    remark = "<office:annotation><text:p>thrown twice</text:p></office:annotation>"
    rows = (
        row(cell("", 1024), 3)
        + row(cell("", 2) + cell("A", inside=remark) + cell("B") + cell("", 16000))
        + row(cell("", 2) + cell(1, 2), 3)
        + row(cell("", 2) + cell(3) + cell(0))
    )
    blank = row(cell("", 16384), 1048570)
    assert read_throws(zipped(ods(rows + blank))).sequence() == [(1, 1)] * 3 + [(3, 0)]
    with pytest.raises(MurmelError, match="Line 9.*“x”"):
        read_throws(zipped(ods(rows + row(cell("", 2) + cell(3) + cell("x")))))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (lambda: ods(row(cell(1), 10**12)), "more than 1,000,000 rows"),
        (lambda: ods(row(cell(1, 10**12))), "columns"),
        (lambda: ods(row(cell(1, 10**4), 10**5)), "cells"),
        (lambda: {"content.xml": " " * 50_000_001}, "Unpacked.*50 MB"),
        (lambda: {"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}, "damaged"),
        (lambda: {"xl/workbook.xml": "<a"}, "damaged"),
        (lambda: {"Index/Document.iwa": ""}, "Numbers.*export"),
        (lambda: {"word/document.xml": ""}, "save the throws as CSV"),
    ],
)
def test_other_archives_are_refused_with_a_way_out(zipped, members, message):
    with pytest.raises(MurmelError, match=message):
        read_throws(zipped(members()))


def test_old_cut_and_long_workbooks_are_refused(xlsx, zipped):
    with pytest.raises(MurmelError, match="save it as xlsx"):
        read_throws(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500))
    with pytest.raises(MurmelError, match="damaged"):
        read_throws(xlsx({"S": ROWS})[:-200])
    with pytest.raises(MurmelError, match="1,000,000 rows"):
        read_throws(zipped({SHEET: "<row></row>" * 1_000_002}, xlsx({"S": []})))


@pytest.mark.parametrize("shape", ["draw:custom-shape", "draw:rect", "draw:g", "draw:frame"])
@pytest.mark.parametrize("value", ["", "x"])
def test_text_in_a_drawing_is_no_throw(zipped, shape, value):
    drawing = f"<{shape}><text:p>2</text:p></{shape}>"
    rows = row(cell("Pips") + cell("Note")) + row(cell(3) + cell(value))
    rows += row(cell("", inside=drawing)) + row(cell(1, inside=drawing))
    assert read_throws(zipped(ods(rows))).sequence() == [3, 1]


@pytest.mark.parametrize("kind", ["s", "inlineStr", "str"])
def test_excels_escapes_are_decoded(xlsx, zipped, kind):
    names = ["Group", "Owls", "Owls_x000D_", "a_x005F_x000D_", "_xD83E__xDD89_", "_xD83E_"]
    ways = {"s": "<v>{at}</v>", "inlineStr": "<is><t>{name}</t></is>", "str": "<v>{name}</v>"}
    cells = [f'<c t="{kind}">{ways[kind].format(at=at, name=n)}</c>' for at, n in enumerate(names)]
    pips = ['<c t="str"><v>Pips</v></c>'] + ["<c><v>2</v></c>"] * 5
    rows = "".join(f"<row>{name}{throw}</row>" for name, throw in zip(cells, pips, strict=True))
    strings = "".join(f"<si><t>{name}</t></si>" for name in names)
    members = {
        SHEET: f"<worksheet>{rows}</worksheet>",
        "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
    }
    links = [("rId1", "worksheet", "/" + SHEET), ("rId2", "sharedStrings", "sharedStrings.xml")]
    listed = "".join(f'<Relationship Id="{a}" Type="/{b}" Target="{c}"/>' for a, b, c in links)
    members["xl/_rels/workbook.xml.rels"] = f"<Relationships>{listed}</Relationships>"
    throws = read_throws(zipped(members, xlsx({"S": []})))
    assert throws.groups == ("Owls", "a_x000D_", "\N{OWL}", "\ufffd")
    assert throws.counts("Owls") == {2: 2}
