"""A new build replaces the last one, and nothing else."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

import pytest

from murmel import MurmelError
from murmel.serve.site import build as site_folder
from murmel.serve.site.build import RECEIPT, publish
from tests.places import DATA


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "public"


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def build(folder, files):
    site = Path(tempfile.mkdtemp(dir=folder.parent))
    fill(site, files)
    publish(site, folder)


def content(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECEIPT]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_a_new_build_replaces_the_old_and_keeps_what_was_added(folder):
    folder.mkdir()
    build(folder, {"index.html": "old", "gone/a.js": "a", "edited.js": "b"})
    fill(folder, {".git/HEAD": "mine", "edited.js": "mine too"})
    build(folder, {"index.html": "new"})
    assert content(folder) == {"index.html": "new", ".git/HEAD": "mine", "edited.js": "mine too"}
    assert not (folder / "gone").exists()


@pytest.mark.parametrize("name", ["files/01.ipynb", "files/02.ipynb"])
def test_an_edited_or_added_file_in_the_way_stops_the_build(folder, name):
    build(folder, {"a.html": "old", "files/01.ipynb": "one"})
    fill(folder, {name: "mine"})
    before = content(folder)
    with pytest.raises(MurmelError, match=f"{Path(name).name} was changed or added"):
        build(folder, {"a.html": "new", "files/01.ipynb": "one", "files/02.ipynb": "two"})
    assert content(folder) == before


def test_a_build_that_was_cut_short_can_be_run_again(folder, monkeypatch):
    def write_until_b(path, data, write=site_folder.write_bytes):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, data)

    build(folder, {"a": "1", "b": "1"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(site_folder, "write_bytes", write_until_b)
        build(folder, {"a": "2", "b": "2"})
    build(folder, {"a": "3", "b": "3"})
    assert content(folder) == {"a": "3", "b": "3"}


def test_nothing_outside_the_folder_is_removed(folder):
    files = [["../notes.txt", hashlib.sha256(b"mine").hexdigest()]]
    fill(folder, {RECEIPT: json.dumps({"format": 1, "files": files}), "../notes.txt": "mine"})
    build(folder, {"index.html": "new"})
    assert (folder.parent / "notes.txt").exists()


@pytest.mark.parametrize(
    ("receipt", "cause"),
    [('{"format": 2}', "newer version"), ("{", "not a site"), ("[]", "not a site")],
)
def test_a_receipt_that_cannot_be_read_protects_the_folder(folder, receipt, cause):
    fill(folder, {RECEIPT: receipt})
    with pytest.raises(MurmelError, match=cause):
        build(folder, {"index.html": "new"})
    assert content(folder) == {}


def test_the_first_format_still_opens(folder):
    fill(folder, {"index.html": "old"})
    shutil.copy(DATA / "formats/site-1.json", folder / RECEIPT)
    build(folder, {"index.html": "new"})
    assert content(folder) == {"index.html": "new"}
