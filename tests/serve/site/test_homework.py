"""A teacher's own lessons on the site, as far as they can be checked without a browser."""

import re
from pathlib import Path

import pytest

from murmel import MurmelError
from murmel.cli import main
from murmel.course.source import source_of
from murmel.serve.site import build, trial
from murmel.serve.site.python import COMPILED
from tests.course.authoring import edit, write

ASK = "### Question: four\n\nFour pips?\n\n- Answer: 3/16\n- Solution: Count three cells."


@pytest.fixture(autouse=True)
def without_jupyterlite(tmp_path, monkeypatch):
    """The browser tests have the real one. This only carries the lessons over."""

    def copy(source, site):
        (site / "lab").mkdir(parents=True)
        (site / "lab" / "index.html").touch()
        (source / "files").replace(site / "files")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(build, "_run_jupyterlite", copy)
    monkeypatch.setattr(build, "write_wheels", lambda folder: folder.mkdir() or [])


def listed():
    return re.findall(r"\[(.*)\]\(.*-pupil", Path("public/files/00-start.md").read_text("utf-8"))


def test_an_earlier_lesson_stays_until_its_file_is_deleted(capsys):
    Path(write("# One", "### Teacher\n\nMind Max.", ASK, id="one")).rename("one.ipynb")
    assert main(["site", "public", "--lesson", "one.ipynb"]) == 0
    first = Path("public/files/one-pupil.ipynb").read_text("utf-8")
    assert "Four pips?" in first and not re.search("Mind Max|three cells|3/16", first)

    Path("one.ipynb").rename("twin.ipynb")
    assert main(["site", "public", "--lesson", "twin.ipynb"]) == 1
    assert "answers would mix" in capsys.readouterr().err
    assert main(["site", "public", "--lesson", write("# Two", ASK, id="two")]) == 0
    assert listed() == ["Two", "One"]
    assert Path("public/files/one-pupil.ipynb").read_text("utf-8") == first

    Path("public/files/one-pupil.ipynb").unlink()
    assert main(["site", "public"]) == 0 and listed() == ["Two"]


def test_a_lesson_with_a_mistake_is_named_and_nothing_is_written(capsys):
    write("# One", ASK)
    edit("3/16", "3/0")
    assert main(["site", "public", "--lesson", "mine.ipynb"]) == 1
    assert "mine.ipynb, cell 2" in capsys.readouterr().err and not Path("public").exists()


def test_a_picture_on_another_server_is_named(capsys):
    write("# One\n\n![A die](https://example.org/die.png)", ASK)
    assert main(["site", "public", "--lesson", "mine.ipynb"]) == 0
    assert "https://example.org/die.png" in capsys.readouterr().out


def test_each_cell_that_the_site_cannot_run_is_named_with_what_it_lacks():
    cells = {
        "# Mixed": None,
        '>lesson.show("sample")': "matplotlib",  # which it loads only at a press
        '>lesson.show("table")': "matplotlib",
        '>lesson.show("game")': None,
        '>lesson.show("venn-diagram", "claw", "doublet")': None,
        '>murmel.tree_diagram("wand", tries=2)': None,
        "### Guess: long\n\nHow long?\n\n- Answer: `len(simulate(3))`\n- Kind: count": "pandas",
        ">1 / 0  # mend this": None,
        ">import reportlab": "reportlab",
        ">open('throws.csv')": "throws.csv",
        "># Teacher\nimport scipy": None,
    }
    Path("throws.csv").touch()
    with pytest.raises(MurmelError) as refusal:
        trial.refuse_what_cannot_run([source_of(write(*cells))], ["numpy"])
    named = re.findall(r"cell (\d+) .* lacks (\S+)\.", str(refusal.value))
    assert named == [(str(n), lacks) for n, lacks in enumerate(cells.values(), 1) if lacks]


def test_with_every_library_a_chart_passes_but_not_a_file_that_the_facts_read():
    Path("n.txt").write_text("4", encoding="utf-8")
    lesson = write("# Charts", '>lesson.show("sample")', "># Facts\nn = 4")
    trial.refuse_what_cannot_run([source_of(lesson)], COMPILED)
    edit("n = 4", "n = int(open('n.txt').read())")
    with pytest.raises(MurmelError, match="cell 3 .* lacks n.txt"):
        trial.refuse_what_cannot_run([source_of(lesson)], COMPILED)
