"""Writing files on computers that get in the way."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import murmel
from murmel import MurmelError, files
from murmel.cli import main
from murmel.widgets.panel import Panel
from tests.operating import control, downloads, press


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


def test_a_file_that_another_program_holds_is_left_as_it_was(monkeypatch):
    def held(*_paths):
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = 32
        raise error

    Path("work").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", held)
    with pytest.raises(MurmelError, match="work cannot be written .*Close any program"):
        files.write_bytes("work", b"new")
    assert os.listdir() == ["work"] and Path("work").read_bytes() == b"old"


def test_a_crash_leaves_the_old_file_whole_and_frees_its_lock():
    Path("work").write_bytes(b"old")
    crash = """
import os, murmel.files as files
with files.locked("work"), files.writing("work") as file:
    file.write(b"new"), file.flush(), os._exit(0)
"""
    subprocess.run([sys.executable, "-c", crash], check=True)
    with files.locked(Path("work"), "taken"):
        assert Path("work").read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_nothing_is_written_without_its_lock(monkeypatch, capsys, code):
    monkeypatch.setattr("fcntl.flock", failing(code))
    pad, five = murmel.TallyPad(model="sum"), murmel.lesson(2).show("five")
    press(pad, "3")
    control(five, "Your answer").value = "1/8"
    press(five, "Check")
    assert main(["serve", "class", "--no-browser", "--port=0"]) == 1
    for said in (pad.notice, five.notice, capsys.readouterr().err):
        assert "cannot lock files" in said
    assert not [*Path().rglob("*.json"), *Path().rglob("*.sqlite")]


def test_a_browsers_python_needs_no_lock(monkeypatch):
    pad = murmel.TallyPad(model="sum")
    with monkeypatch.context() as browser:
        browser.setattr(sys, "platform", "emscripten")
        browser.setitem(sys.modules, "filelock", None)
        press(pad, "3")
    assert murmel.TallyPad(model="sum").throws.sequence() == [3]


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
    monkeypatch.setattr("murmel.commands.lab.write_settings", failing(errno.ENOSPC))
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
