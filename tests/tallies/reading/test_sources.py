import datetime
import io
import subprocess
import sys

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import murmel
from murmel import MurmelError, read_throws
from tests.tallies.reading.answering import accepted

TEXT = "Groupe;Bâtonnet A;Bâtonnet B\nÉté;2;1\nÉté;3;0\nBär;2;1\n"
PAIRS = [(2, 1), (3, 0), (2, 1)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends(encoding, end):
    throws = read_throws(TEXT.replace("\n", end).encode(encoding))
    assert (throws.groups, throws.sequence()) == (("Été", "Bär"), PAIRS)


def test_a_rare_encoding_gives_the_right_throws_or_a_way_out():
    assert accepted(TEXT.encode("mac_roman")).sequence() == PAIRS
    assert read_throws(TEXT.encode("cp1252") + b"\x81;0;0").groups[:2] == ("Été", "Bär")
    for unmarked in ("utf-16-le", "utf-16-be"):
        with pytest.raises(MurmelError, match="Save the throws as CSV"):
            read_throws(TEXT.encode(unmarked))


def test_uploads_and_open_files(tmp_path):
    content = TEXT.encode("cp1252")
    (tmp_path / "a.csv").write_bytes(content)
    file = {"name": "a.csv", "type": "", "size": 1, "content": memoryview(content)}
    upload = ipywidgets.FileUpload(value=[file | {"last_modified": datetime.datetime.now()}])
    with (tmp_path / "a.csv").open(encoding="utf-8") as opened:
        ways = [upload, upload.value, upload.value[0], {"a.csv": content}, opened]
        for source in [*ways, io.BytesIO(content), io.StringIO(TEXT), str(tmp_path / "a.csv")]:
            assert read_throws(source).sequence() == PAIRS


def test_a_folder_has_a_group_for_each_file(tmp_path, xlsx):
    (tmp_path / "table 10.CSV").write_text("1\n2\n", encoding="utf-8")
    (tmp_path / "table 2.xlsx").write_bytes(xlsx({"S": [[3], [0]]}))
    for name in ["~$table 2.xlsx", ".~lock.table 10.CSV#", "._table 10.CSV", "photo.jpg"]:
        (tmp_path / name).write_bytes(b"\0\1\2")
    (tmp_path / "readme.txt").write_text("One file for each table.", encoding="utf-8")
    throws = read_throws(tmp_path)
    assert (throws.groups, throws.sequence()) == (("table 2", "table 10"), [3, 0, 1, 2])
    assert "photo.jpg" in repr(throws) and "readme.txt" in repr(throws)
    (tmp_path / "table 3.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(MurmelError, match="table 3.xls: .*no workbook"):
        read_throws(tmp_path)


def test_several_files():
    both = read_throws({"a.csv": b"1\n1\n2\n", "b.csv": b"pips,count\n1,2\n2,1\n"})
    assert (both.counts(), both.sequence()) == ({1: 4, 2: 2}, None)
    with pytest.raises(MurmelError, match="“b.csv” gives both sticks, and “a.csv” one"):
        read_throws({"a.csv": b"1\n2\n", "b.csv": b"A,B\n1,2\n"})


OWLS = b"Pips,Count\n0,5\n1,5\n2,4\n3,6\n"
LONG = b"Pips\n" + b"".join(b"%d\n" % (n * n % 7) for n in range(30))


@pytest.mark.parametrize(
    "copy", ["owls (1).csv", "owls - Copy.csv", "Kopie von owls.csv", "owls.txt", "owls_v2.csv"]
)
def test_a_copy_is_counted_once(copy):
    throws = read_throws({copy: OWLS.replace(b",", b";"), "owls.csv": OWLS, "foxes.csv": OWLS})
    assert (throws.groups, len(throws)) == (("owls", "foxes"), 40) and "repeats" in repr(throws)


def test_an_earlier_download_is_known_by_its_order():
    assert len(read_throws({"monday.csv": LONG, "friday.csv": LONG + b"1\n2\n"})) == 32


@pytest.mark.parametrize(
    "files",
    [
        {"owls.csv": OWLS, "owls (1).csv": OWLS.replace(b"6", b"7")},
        {"a.csv": LONG + b"3\n", "b.csv": LONG + b"1\n2\n"},
    ],
)
def test_two_versions_stop_the_reading(files):
    with pytest.raises(MurmelError, match="two versions"):
        read_throws(files)


def test_downloads_of_different_groups_are_no_copies():
    files = {"throws.csv": b"Group,Pips\nOwls,1\n", "throws (1).csv": b"Group,Pips\nFoxes,1\n"}
    assert read_throws(files).counts() == {1: 2}
    assert len(read_throws({"table (1).csv": OWLS, "table (2).csv": OWLS})) == 40


@pytest.mark.parametrize("name", ["throws.csv", "2026 03 04.csv", "data/class 5", "throws"])
def test_a_mistyped_path_is_not_pasted_text(name):
    with pytest.raises(MurmelError, match="There is no file"):
        read_throws(name)


def test_frames_and_lists():
    frame = pd.DataFrame(PAIRS, columns=["A", "B"])
    gappy = pd.DataFrame([*PAIRS, (None, None)], columns=["A", "B"], index=[7, 3, 9, 1])
    for source in [frame, gappy, PAIRS, np.array(PAIRS)]:
        assert read_throws(source).sequence() == PAIRS
    assert read_throws(pd.DataFrame(PAIRS), pairs=True).sequence() == PAIRS
    for source in [frame.value_counts(), pd.crosstab(frame.A, frame.B)]:
        assert read_throws(source).counts() == {(2, 1): 2, (3, 0): 1}
    pips = pd.Series([3, 3, 0, 1, 3])
    for source in [pips, pips.value_counts(), list(pips), pips.groupby(pips.rename("pips")).size()]:
        assert read_throws(source).counts() == {0: 1, 1: 1, 3: 3}


@pytest.mark.parametrize(
    "source", [None, 3, [], {}, {0: 2}, b"", b"%PDF-1.4 3 0", b"\x89PNG\0\0\1"]
)
def test_other_things_are_refused(source):
    with pytest.raises(MurmelError):
        read_throws(source)


def test_limits(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(MurmelError, match="big.csv.*50 MB"):
        read_throws(tmp_path / "big.csv")
    for text in ["pips\n" + "1\n" * 1_000_001, "1," * 1_000_002]:
        with pytest.raises(MurmelError, match="1,000,000 rows"):
            read_throws(text)
    assert read_throws("1 2 " * 15_000).counts() == {1: 15_000, 2: 15_000}


def test_reading_loads_no_large_library():
    code = "import murmel, sys; murmel.read_throws('1 2 3'); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "False\n"


@pytest.mark.parametrize(("language", "word"), [("fr", "Ligne 3"), ("de", "Zeile 3")])
def test_errors_speak_the_language(language, word):
    murmel.set_language(language)
    with pytest.raises(MurmelError, match=word):
        read_throws("A,B\n1,2\n1,x\n")
    assert read_throws("Group,0,1,2,3\nOwls,1,0,2,0\n").counts() == {0: 1, 2: 2}


def test_users_text_stays_text():
    throws = read_throws("<b>Title</b>\n\ngroup,pips\n<i>,1\n")
    assert "<b>Title" not in throws._repr_html_() and "&lt;b&gt;Title" in throws._repr_html_()
    with pytest.raises(MurmelError, match="no group 'Owls'.*'<i>'"):
        throws.counts("Owls")
