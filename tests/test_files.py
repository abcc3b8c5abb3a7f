"""Writing files on computers that get in the way."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import murmel
from murmel import MurmelError, files
from murmel.cli import main
from murmel.course.folder import _put_aside
from murmel.widgets.panel import Panel
from tests.operating import control, downloads, press

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failing(code):
    def fail(path="", *_given, **_named):
        raise OSError(code, os.strerror(code), str(path))

    return fail


def refuse_folder(monkeypatch, name, code):
    """Permissions would not do: they stop neither root nor Windows."""
    mkdir = Path.mkdir

    def make(path, *given, **named):
        (failing(code) if path.name == name else mkdir)(path, *given, **named)

    monkeypatch.setattr(Path, "mkdir", make)


def hold(monkeypatch, times, winerror):
    """The first tries to replace a file fail as on Windows. Gives the pauses between them."""
    replace, pauses = Path.replace, []

    def held(old, new):
        if len(pauses) >= times:
            return replace(old, new)
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = winerror
        raise error

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", pauses.append)
    return pauses


@pytest.mark.parametrize("winerror", [5, 32])
def test_a_file_that_is_held_for_a_moment_is_replaced_or_renamed(monkeypatch, winerror):
    Path("work").write_bytes(b"old")
    pauses = hold(monkeypatch, 3, winerror)
    files.write_bytes("work", b"new")
    assert os.listdir() == ["work"] and len(pauses) == 3
    pauses.clear()
    assert _put_aside(Path("work")).read_bytes() == b"new"
    assert os.listdir() == ["work-earlier"] and len(pauses) == 3


@pytest.mark.parametrize(
    ("winerror", "way_out"), [(32, "Close any program"), (19, "folder of your own")]
)
def test_a_file_that_stays_held_is_left_as_it_was(monkeypatch, winerror, way_out):
    Path("work").write_bytes(b"old")
    pauses = hold(monkeypatch, 1000, winerror)
    with pytest.raises(MurmelError, match=f"work cannot be written .*{way_out}"):
        files.write_bytes("work", b"new")
    assert os.listdir() == ["work"] and Path("work").read_bytes() == b"old"
    assert 0 < sum(pauses) < files.PATIENCE if winerror == 32 else not pauses


def test_only_our_own_old_drafts_are_swept_up():
    stale = {".0123456789ab.part": 2 * DAY}
    kept = {".ba9876543210.part": DAY / 2, ".aaaaaaaaaaaa.part": -2 * DAY}
    others = ["essay.part", ".essay.part", "0123456789ab.part", ".0123456789ab.part.json"]
    kept |= dict.fromkeys([*others, ".0123456789abc.part", "lesson-02.json"], 100 * DAY)
    for name, age in (stale | kept).items():
        Path(name).touch()
        os.utime(name, (time.time() - age,) * 2)
    Path(".bbbbbbbbbbbb.part").mkdir()
    os.utime(".bbbbbbbbbbbb.part", (DAY, DAY))
    files.write_bytes("new", b"")
    assert set(os.listdir()) == {*kept, ".bbbbbbbbbbbb.part", "new"}


def test_a_real_crash_leaves_a_draft_that_is_swept_up():
    crash = "import os, murmel.files\nwith murmel.files.writing('work'): os._exit(0)"
    subprocess.run([sys.executable, "-c", crash], check=True)
    (draft,) = os.listdir()
    os.utime(draft, (DAY, DAY))
    files.write_bytes("work", b"")
    assert os.listdir() == ["work"]


def test_a_full_disk_is_named(monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(MurmelError, match="work cannot be written .* The disk is full"):
        files.write_bytes("work", b"new")
    assert os.listdir() == []


@pytest.mark.parametrize("code", [errno.EACCES, errno.EROFS])
def test_start_afresh_in_a_read_only_folder_says_why_and_has_a_way_out(monkeypatch, code):
    refuse_folder(monkeypatch, "murmel-answers", code)
    lesson = murmel.lesson(2)
    five, end = lesson.show("five"), lesson.show("hand-in")
    got = downloads(end)
    control(end, "Your name").value = "Ana"
    press(end, "Hand in")
    control(five, "Your answer").value = "1/8"  # so what was handed in is not all
    press(five, "Check")
    press(end, "Start afresh")
    assert f"{Path('murmel-answers').absolute()} cannot be made ({os.strerror(code)})" in end.notice
    assert "You may not save there" in end.notice and "press “Hand in”" in end.notice
    assert control(five, "Your answer").value == "1/8"
    press(end, "Hand in")
    press(end, "Start afresh")
    assert b"1/8" in got["lesson-02-by-Ana.json"]
    assert end.notice == "The lesson is ready for a fresh start."
    assert control(five, "Your answer").value == control(end, "Your name").value == ""


def test_handing_in_works_when_the_copy_cannot_be_saved(monkeypatch):
    end = murmel.lesson(2).show("hand-in")
    control(end, "Your name").value = "Ana"
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    press(end, "Hand in")
    assert end.notice.startswith("Give the file") and "copy" not in end.notice


@pytest.mark.parametrize(
    "words", [["lessons", "here"], ["print", "-o", "here"], ["serve", "here"]], ids=str
)
def test_a_command_names_the_folder_that_it_cannot_make(monkeypatch, capsys, words):
    Path("here").mkdir()
    refuse_folder(monkeypatch, "here", errno.EROFS)
    assert main(words) == 1
    assert "here cannot be made (Read-only file system). You may not" in capsys.readouterr().err


def test_an_unforeseen_refusal_is_explained_in_the_shell_and_in_a_widget(monkeypatch, capsys):
    monkeypatch.setattr("murmel.commands.lab_ready.write_settings", failing(errno.ENOSPC))
    monkeypatch.setenv("MURMEL_LANG", "en")
    assert main(["lab"]) == 1
    assert "cannot be used (No space left on device). The disk is full" in capsys.readouterr().err
    panel = Panel()
    panel._attempt(lambda: failing(errno.EACCES)("there"))
    assert panel.notice.startswith("there cannot be used (Permission denied). You may not save")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="only Linux has a disk that is full")
def test_output_to_a_full_disk_is_explained():
    with open("/dev/full", "wb") as full:
        command = [sys.executable, "-m", "murmel", "lessons"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert done.returncode == 1 and done.stderr == (
        "murmel: The system refused that (No space left on device). "
        "The disk is full. Free some space, and try again.\n"
    )
