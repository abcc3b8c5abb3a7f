"""The sample files, also as Windows and spreadsheets save them."""

import csv
import io
import json
import re

import pytest

from murmel import MurmelError, UnclearColumns, read_throws
from murmel.files import decode
from tests.places import DATA
from tests.tallies.reading.answering import accepted

EXPECTED = {
    DATA / folder / name: right
    for folder in ("class-data", "more-class-data")
    for name, right in json.loads((DATA / folder / "expected.json").read_text("utf-8")).items()
}
REFUSALS = {
    "bad-typo.csv": "Line (6|8).*“x”",
    "bad-wrong-total.csv": "add up to 30, not 33",
    "bad-negative-count.csv": "Line (3|5).*“-3”",
    "bad-header-only.csv": "no throws",
    "coins-running-total.csv": "running totals",
}
ASKED = ["pairs-no-header.csv", "sums-column-per-group.tsv", "two-groups-not-two-sticks.csv"]


def counts(pairs):
    return {tuple(x) if isinstance(x, list) else x: n for x, n in pairs}


def saved_again(path, xlsx):
    yield path
    if path.suffix == ".xlsx":
        return
    text = decode(path.read_bytes()).replace("\r\n", "\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        yield text.replace("\n", "\r\n").encode(encoding)
    if path.suffix == ".txt":
        return
    rows = list(csv.reader(io.StringIO(text), delimiter=max("\t;,", key=text[:60].count)))
    width = max(map(len, rows)) + 1
    sheet = [["Our throws"], [], *rows, [], []]
    for separator, quoting in (
        (";", csv.QUOTE_MINIMAL),
        (",", csv.QUOTE_ALL),
        ("\t", csv.QUOTE_MINIMAL),
    ):
        saved = io.StringIO()
        padded = (row + [""] * (width - len(row)) for row in sheet)
        csv.writer(saved, delimiter=separator, quoting=quoting).writerows(padded)
        yield saved.getvalue().encode("cp1252")
    yield xlsx(
        {"S": [[int(x) if re.fullmatch(r"-?\d+", x) else x or None for x in row] for row in sheet]}
    )


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_a_sample_gives_its_counts_however_it_is_saved(path, xlsx):
    right = EXPECTED[path]
    for source in saved_again(path, xlsx):
        if "refused" in right:
            with pytest.raises(MurmelError, match=REFUSALS[path.name]):
                read_throws(source)
            continue
        if path.name in ASKED:
            with pytest.raises(UnclearColumns):
                read_throws(source)
        throws = (accepted if path.name in ASKED else read_throws)(
            source, columns=right.get("columns")
        )
        if "groups" in right:
            groups = {name: counts(own) for name, own in right["groups"].items()}
            assert {name: throws.counts(name) for name in throws.groups} == groups
        elif "counts" in right:
            assert throws.counts() == counts(right["counts"])
        else:
            assert throws.groups == ("Owls", "Foxes") and not throws.has_pairs


@pytest.mark.parametrize("name", ["names-and-sticks.csv", "two-header-rows.csv"])
def test_the_group_and_the_stick_are_both_kept(name):
    throws = read_throws(DATA / "more-class-data" / name)
    assert throws.groups == ("Owls, Stick A", "Owls, Stick B", "Foxes, Stick A", "Foxes, Stick B")
    assert throws.counts("Owls, Stick B") == {0: 7, 1: 3, 2: 6, 3: 4}


def test_different_dice_are_not_counted_together():
    throws = read_throws(DATA / "more-class-data" / "mixed-dice-two-columns.csv")
    with pytest.raises(MurmelError, match="'d6' or 'd20'"):
        throws.counts()
    assert "'d20': {1: 1" in repr(throws) and "All together" not in throws._repr_html_()
