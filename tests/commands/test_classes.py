"""Which class `murmel serve` serves, in which language and with which edition."""

import io
from contextlib import closing

import pytest

import murmel
from murmel.cli import main
from murmel.serve.room import server
from murmel.serve.room.class_file import ClassFile
from murmel.text import language


@pytest.fixture
def serve(monkeypatch, tmp_path):
    """Gives the folder and the language that were served, or None. Typing makes it a terminal."""
    served = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MURMEL_MOST_GAMES", "")
    monkeypatch.setattr(server, "warm_up", lambda room: None)
    monkeypatch.setattr(
        server, "serve", lambda room, *_: served.append((room.file.path.parent.name, language()))
    )

    def run(*words, typed=None):
        murmel.set_language(None)
        monkeypatch.setattr("sys.stdin", keys := io.StringIO(typed))
        keys.isatty = lambda: typed is not None
        return None if main(["serve", "--port=0", "--games=1000", *words]) else served.pop()

    return run


def test_a_second_class_is_never_pooled_with_the_first(serve, tmp_path, capsys):
    assert serve() == ("murmel-class", "en")
    assert serve() is None and "murmel serve murmel-class" in capsys.readouterr().err
    assert serve(typed="\n") is None
    assert serve(typed="\n9\n7b\n") == ("7b", "en")
    assert serve(typed="2\n") == ("murmel-class", "en")
    assert {x.name for x in tmp_path.iterdir()} == {"7b", "murmel-class"}


def test_a_class_keeps_its_language_until_another_is_given(serve):
    serve("7b", "--lang=fr")
    assert [serve("7b"), serve("7c")] == [("7b", "fr"), ("7c", "en")]
    assert [serve("7b", "--lang=en"), serve("7b")] == [("7b", "en")] * 2


def test_a_class_keeps_its_edition_and_each_change_starts_a_round(serve, tmp_path, capsys):
    def laps_after(*words):
        assert serve("7b", *words)
        with closing(ClassFile(tmp_path / "7b", read_only=True)) as file:
            return [each.edition.lap for each in file.rounds()]

    murmel.save_edition(murmel.Edition("Owls", lap=32), "owls.toml")
    assert laps_after("--edition=owls.toml") == laps_after("--edition=owls.toml") == [32]
    murmel.save_edition(murmel.Edition("Owls", lap=40), "owls.toml")
    assert laps_after() == [32]
    assert laps_after("--edition=owls.toml") == [32, 40]
    assert laps_after("--no-edition") == laps_after() == [32, 40, 24]
