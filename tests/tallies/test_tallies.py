import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from murmel import MurmelError, files
from murmel.tallies import storing as tallies
from murmel.tallies.storing import Tally, TallyFile, parse_tallies, throws_of
from tests.places import DATA

SAMPLE = DATA / "formats" / "tally-1.json"
OWLS = Tally("Owls", "stick")


def test_format_1_opens():
    assert TallyFile(SAMPLE).read() == {OWLS: [0, 3, 3], ("Füchse", "both"): [(2, 1), (0, 0)]}


def test_kernels_that_share_a_file_lose_no_tap(tmp_path):
    tapping = (
        "import sys\n"
        "from murmel.tallies import storing as tallies\n"
        "import murmel.files; murmel.files.PATIENCE = 120\n"
        "store = tallies.TallyFile('t.json')\n"
        "print(flush=True), input()\n"
        "for n in range(60): store.add(tallies.Tally(sys.argv[1], 'stick'), n % 4)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}
    kernels = [subprocess.Popen([sys.executable, "-c", tapping, name], **pipes) for name in "xyz"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:  # all start together
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    stored = TallyFile(tmp_path / "t.json").read()
    assert stored == {(name, "stick"): [0, 1, 2, 3] * 15 for name in "xyz"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"\n]}", b"", "damaged"),
        (b"[0, 3, 3]", b"[0, 3.5]", "damaged"),
        (b"[0, 3, 3]", b"[[0, 3]]", "damaged"),
        (b"[2, 1]", b"2", "damaged"),
        (b'"Owls"', b"7", "damaged"),
        (b'"stick"', b'"coin"', "damaged"),
        (b'"Owls"', b'"Owls", "note": "ours"', "damaged"),
        (b'"tallies"', b'"throws"', "damaged"),
        (b'"format": 1', b'"format": 2', "newer"),
    ],
)
def test_a_file_that_is_not_understood_is_never_written(tmp_path, old, new, cause):
    content = SAMPLE.read_bytes().replace(b"\r", b"").replace(old, new)
    (path := tmp_path / "t.json").write_bytes(content)
    for change in (lambda store: store.add(OWLS, 1), lambda store: store.undo(OWLS)):
        with pytest.raises(MurmelError, match=cause):
            change(TallyFile(path))
    assert path.read_bytes() == content


@given(st.integers(0, 150), st.integers(0, 5), st.binary(max_size=4))
def test_any_edit_gives_throws_or_an_error(start, length, filling):
    content = SAMPLE.read_bytes()
    try:
        stored = parse_tallies(content[:start] + filling + content[start + length :], "t.json")
    except MurmelError as error:
        assert "t.json" in str(error)
    else:
        assert len(throws_of(stored, "stick")) == sum(
            len(throws) for tally, throws in stored.items() if tally.model == "stick"
        )


def test_a_busy_or_full_file_refuses(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PATIENCE", 0.02)
    monkeypatch.setattr(tallies, "MOST_THROWS", 1)
    store = TallyFile(tmp_path / "t.json")
    with files.locked(store.path), pytest.raises(MurmelError, match="busy"):
        store.add(OWLS, 1)
    store.add(OWLS, 2)
    with pytest.raises(MurmelError, match="full"):
        store.add(OWLS, 3)
    assert store.read() == {OWLS: [2]}


def test_groups_are_listed_as_people_count():
    stored = {Tally(name, "die"): [1] for name in ("Table 10", "Table 2")}
    assert throws_of(stored, "die").groups == ("Table 2", "Table 10")
