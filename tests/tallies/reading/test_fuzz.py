"""Any input gives a result or a MurmelError, and no table of known throws is misread."""

import io
import zipfile
from collections import Counter
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from murmel import MurmelError, UnclearColumns, read_throws
from tests.places import DATA

FOLDER = DATA / "class-data"
SAMPLES = [path.read_bytes() for path in sorted(FOLDER.iterdir())]
WORDS = str.split(
    "A;B;stick A;Pips;Count;Group;Group 1;Total;Sum;Mean;Throw;No;Name;Tally;A\\B;Owls;Die;n;%;x;"
    "2+1;3,0;0,5;25%;|||;|||| |;-1;33;1e999;²;٣;NA;-;02-Jan;1 2 3;# a;some more words;"
    "\ufffc;min;max",
    ";",
)
CELLS = st.sampled_from(["", "", *"0123456"]) | st.sampled_from(WORDS)
ROWS = st.lists(CELLS, max_size=6) | st.builds(
    lambda corner, start, n: [*corner, *map(str, range(start, start + n))],
    st.lists(CELLS, max_size=2),
    st.integers(0, 2),
    st.integers(1, 6),
)
EDITS = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 9), st.binary(max_size=3)), max_size=4
)


def survives(source, **options):
    with suppress(MurmelError):
        throws = read_throws(source, **options)
        assert len(throws) == sum(throws.counts().values()) > 0
        assert throws.report and repr(throws) and throws._repr_html_()
        if throws.sequence() is not None:
            assert Counter(throws.sequence()) == throws.counts()


def edited(content, edits):
    for place, length, new in edits:
        place %= len(content) + 1
        content = content[:place] + new + content[place + length :]
    return content


@given(st.binary() | st.text().map(lambda text: text + "\n"))
def test_noise(source):
    survives(source)


@settings(max_examples=500)
@given(
    st.lists(ROWS, max_size=7),
    st.sampled_from(",;\t |"),
    st.none() | st.lists(st.integers(0, 4) | st.sampled_from(WORDS), max_size=3),
    st.sampled_from([None, None, True, False]),
)
def test_tables_of_likely_cells(rows, separator, columns, pairs):
    survives("".join(separator.join(row) + "\n" for row in rows), columns=columns, pairs=pairs)


@settings(max_examples=200)
@given(st.sampled_from(SAMPLES), EDITS)
def test_damaged_samples(sample, edits):
    survives(edited(sample, edits))


@settings(max_examples=100)
@given(st.data(), EDITS)
def test_workbooks_damaged_inside(zipped, data, edits):
    content = (FOLDER / "tally-groups-with-title.xlsx").read_bytes()
    archive = zipfile.ZipFile(io.BytesIO(content))
    name = data.draw(st.sampled_from([name for name in archive.namelist() if "xl/" in name]))
    survives(zipped({name: edited(archive.read(name), edits)}, content))


THROWS = st.lists(
    st.tuples(st.sampled_from(["Owls", "2", "Table 1"]), st.integers(0, 3), st.integers(0, 3)),
    min_size=1,
    max_size=40,
)


@settings(max_examples=150)
@given(THROWS, st.sampled_from(",;\t"), st.booleans(), st.booleans())
def test_named_columns_always_read_back(throws, separator, as_sums, as_tally):
    rows = [(group, a + b) if as_sums else (group, a, b) for group, a, b in throws]
    header = ["group", "pips"] if as_sums else ["group", "stick A", "stick B"]
    table = [header, *rows]
    if as_tally:
        table = [[*header, "count"], *((*row, n) for row, n in Counter(rows).items())]
    read = read_throws("\n".join(separator.join(map(str, row)) for row in table))
    for name in {row[0] for row in rows}:
        own = [row[1] if as_sums else row[1:] for row in rows if row[0] == name]
        assert read.counts(name) == Counter(own)


@settings(max_examples=150)
@given(THROWS.filter(lambda throws: len(throws) > 4), st.sampled_from(["A,B\n", ""]), st.data())
def test_one_typo_anywhere_is_named(throws, header, data):
    rows = [[str(a), str(b)] for group, a, b in throws]
    line = data.draw(st.integers(0, len(rows) - 1))
    typo = data.draw(st.sampled_from(["x", "o", "2e", "1.5", "-1", "?", "333"]))
    rows[line][data.draw(st.integers(0, 1))] = typo
    try:
        read_throws(header + "\n".join(map(",".join, rows)))
    except UnclearColumns:
        assert not header
    except MurmelError as error:
        assert f"Line {line + 1 + bool(header)}," in str(error) and typo in str(error)
    else:
        raise AssertionError("the typo was not noticed")
