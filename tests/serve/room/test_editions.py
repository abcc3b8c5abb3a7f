"""A class with an edition of its own: no throw is ever read with other sticks."""

from contextlib import closing, contextmanager

import pytest

import murmel
from murmel import Face
from murmel.cli import main
from murmel.game.edition import DEFAULT_EDITION
from murmel.serve.room import pooling, taps
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.menu import explored_games, pupils_views
from murmel.serve.room.room import Room
from murmel.serve.room.teacher import TeacherView
from tests.operating import control, downloads, parts, press, table_of
from tests.serve.room.groups import group_of
from tests.serve.room.test_teacher import (
    choose,
    class_chart_of,
    lesson_of,
    no_waiting,  # noqa: F401
    pad_of,
    reveal,
    seen,
)

# The sums 1, 2, 7 and 8 have the chances 1/8, 3/8, 1/8 and 3/8.
OWLS = murmel.Edition(
    "Owls", stick_a=[Face(0), Face(1, weight=3)], stick_b=[Face(1), Face(7, ["wand"])]
)


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "100")

    @contextmanager
    def start(edition=None):
        with closing(ClassFile(tmp_path / "class", edition=edition)) as file:
            room = Room(file, pupils_views((), file.round().edition), "http://127.0.0.1/?token=a")
            press(teacher := TeacherView(room), "Guess and throw")
            yield room, teacher

    return start


def exact_chances(page):
    return {row[0]: row[-1].split()[0] for row in table_of(class_chart_of(page))[1:]}


def test_every_page_but_the_lessons_has_the_edition(served):
    with served(OWLS) as (room, teacher):
        pages = [view.make() for view in room.views.values() if view.make]
        for page in (*pages, pad_of(room, "Foxes"), teacher):
            shown = (str(getattr(part, "value", "")) for part in parts(page))
            assert any("Edition: Owls." in text for text in shown), page
        lesson = seen(lesson_of(room, "Foxes", 2))
        assert "Owls" not in lesson and "not for your class's edition" in lesson
        assert "One stick" not in dict(control(teacher, "In the next round we throw").options)


def test_each_round_is_shown_and_tested_with_the_sticks_that_were_thrown(served):
    with served() as (room, _teacher):
        pad_of(room, "Foxes", "3312")
    with served(OWLS) as (room, teacher):
        pad = pad_of(room, "Foxes", "8827" * 10, guess="8")
        reveal(teacher, "Exact answer")
        ours = {"1": "1/8", "2": "3/8", "7": "1/8", "8": "3/8"}
        assert exact_chances(teacher) == exact_chances(pad) == ours
        choose(teacher, "Show", "Round 1")
        reveal(teacher, "Exact answer")
        assert exact_chances(teacher)["2"] == "3/16" and exact_chances(pad) == ours
        assert "4 throws" in seen(teacher) and "not for your class's edition" in seen(teacher)
    with served(DEFAULT_EDITION) as (room, teacher):
        assert "0 throws counted" in seen(pad_of(room, "Foxes"))
        choose(teacher, "Show", "Round 2")
        press(teacher, "Test the throws")
        assert "earlier edition: Owls" in seen(teacher) and exact_chances(teacher) == ours
        assert "weighted as in the edition" in seen(teacher)


def test_a_tap_that_waited_through_a_restart_counts_for_the_sticks_that_it_was_of(served):
    with served(OWLS) as (room, _teacher):
        ticket = taps.ticket(room.file, group_of(room.file, "Foxes").id, 1, OWLS)
    with served(DEFAULT_EDITION) as (room, _teacher):
        sent = [{"name": x, "ticket": ticket, "model": "sum", "label": x} for x in "83"]
        forged = sent[0] | {"name": "x", "label": "3", "ticket": ticket.replace(".1.1.", ".1.0.")}
        assert "not counted" in taps.take(room.file, [*sent, forged])[1]
        counts = [pooling.pooled_counts(room.file, x)[0] for x in pooling.pools(room.file)]
        assert counts == [{}, {8: 1}]


def test_a_lessons_stick_is_pooled_apart_from_the_editions(served):
    coin = [Face(0), Face(1, ["wand"])]
    with served(murmel.Edition(stick_a=coin, stick_b=coin)) as (room, teacher):
        room.file.start_round("stick")
        pad, lesson = pad_of(room, "Foxes", "11"), lesson_of(room, "Foxes", 4)
        press(next(parts(lesson, murmel.TallyPad)), "3")
        assert "2 throws counted" in seen(pad) and "1 throw counted" in seen(lesson)
        room.send("lesson-4")
        teacher.look()
        reveal(teacher, "Exact answer")
        assert exact_chances(teacher) == dict.fromkeys("0123", "1/4")
        assert "1 throw, in 1 group" in seen(teacher) and class_chart_of(pad).value == ""


def test_a_download_is_tested_only_with_its_own_sticks(served, tmp_path, capsys):
    with served(OWLS) as (room, teacher):
        pad = pad_of(room, "Foxes", "1222" * 5)  # the usual sticks have these sums too
        of_pad, of_teacher = downloads(pad), downloads(teacher)
        press(pad, "Download CSV")
        press(teacher, "Export CSV")
    assert main(["fit", str(tmp_path / "class")]) == 1
    assert "export a round" in capsys.readouterr().err
    murmel.save_edition(OWLS, owls := tmp_path / "owls.toml")
    murmel.save_edition(murmel.Edition(lap=32), other := tmp_path / "other.toml")
    for n, ((name, content),) in enumerate([of_pad.items(), of_teacher.items()]):
        (folder := tmp_path / str(n)).mkdir()
        (folder / name).write_bytes(content)
        for words in ([folder], [folder / name], [folder / name, "--edition", other]):
            assert main(["fit", *map(str, words)]) == 1
            assert "was thrown with other sticks" in capsys.readouterr().err
        assert main(["fit", str(folder / name), f"--edition={owls}"]) == 0


def test_the_explorer_opens_with_fewer_games_where_they_never_end(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "20000")
    endless = murmel.Edition(stick_a=[Face(0), Face(1)], stick_b=[Face(0), Face(0)])
    assert explored_games(DEFAULT_EDITION) is None and explored_games(endless) <= 100
