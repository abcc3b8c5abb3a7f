import pytest
from pypdf import PdfReader

import murmel
from murmel.cli import main
from tests.places import ROOT


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_it_writes_the_game_here_and_keeps_an_old_file(tmp_path, capsys):
    (tmp_path / "murmel-fiff.pdf").write_bytes(b"mine")
    assert main(["print"]) == 0
    assert (tmp_path / "murmel-fiff.pdf").read_bytes() == b"mine"
    assert len(PdfReader("murmel-fiff-2.pdf").pages) == 8
    assert "murmel-fiff-2.pdf" in capsys.readouterr().out


def test_the_printed_rules_follow_the_switches(capsys):
    assert main(["print", "--no-swap", "--deposit", "all"]) == 0
    rules = " ".join(PdfReader("murmel-fiff.pdf").pages[0].extract_text().split())
    assert "nobody swaps" in rules and "stores all own" in rules and "swap your whole" not in rules
    assert main(["print", "--no-swap", "--lesson", "2"]) == 1
    assert "usual rules" in capsys.readouterr().err


def test_a_named_file_is_replaced_only_when_asked(tmp_path, capsys):
    (tmp_path / "game.pdf").write_bytes(b"mine")
    assert main(["print", "-o", "game"]) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert (tmp_path / "game.pdf").read_bytes() == b"mine"
    assert main(["print", "-o", "game.pdf", "--overwrite", "--paper", "Letter"]) == 0
    assert PdfReader("game.pdf").pages[0].mediabox.width == 612


def test_an_edition_is_printed_with_a_word_on_its_weights(capsys):
    stick = [murmel.Face(1, weight=50), murmel.Face(2, weight=51)]
    murmel.save_edition(murmel.Edition("Ours", stick_b=stick), "ours.toml")
    assert main(["print", "--edition", "ours.toml", "-o", "new/"]) == 0
    assert "Stick B: Paper cannot give" in capsys.readouterr().out
    assert "Edition: Ours" in PdfReader("new/murmel-fiff.pdf").pages[2].extract_text()


def test_worksheets_with_and_without_answers(tmp_path):
    assert main(["print", "--lesson", "all", "-o", "sheets"]) == 0
    assert names(tmp_path / "sheets") == [
        f"murmel-lesson-{n:02}.pdf"
        for n in range(1, len(list(ROOT.glob("notebooks/[0-9]*.ipynb"))) + 1)
    ]
    assert main(["print", "--lesson", "01", "--teacher"]) == 0
    with_answers = (tmp_path / "murmel-lesson-01-answers.pdf").read_bytes()
    assert with_answers != (tmp_path / "sheets" / "murmel-lesson-01.pdf").read_bytes()


@pytest.mark.parametrize(
    ("words", "way_out"),
    [
        (["--paper", "a5"], "'letter'"),
        (["--answers"], "--lesson"),
        (["--lesson", "99"], "'all'"),
        (["--lesson", "all", "-o", "one.pdf"], "folder"),
        (["--lesson", "1", "--edition", "ours.toml"], "Leave out --edition"),
        (["--edition", "missing.toml"], "no file"),
        (["-o", "nowhere/game.pdf"], "another name or folder"),
        (["-o", "x" * 300], "another name or folder"),
        (["-o", ""], "not the name of a file"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(words, way_out, tmp_path, capsys):
    assert main(["print", *words]) == 1
    assert way_out in capsys.readouterr().err
    assert names(tmp_path) == []
