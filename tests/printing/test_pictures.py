"""Each kind of file is opened again, by another library than the one that wrote it."""

import io
import re
import sys
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageColor, ImageSequence
from pypdf import PdfReader

import murmel
from murmel import MurmelError
from murmel.draw.board.film import scenes
from murmel.draw.palette import FILL
from murmel.draw.words import note_given
from murmel.printing.pictures import save_picture
from murmel.text import speaking

NAME = "<b>Éßœ & $x$"
GAME = murmel.Game(3, names={"red": NAME}).play()
THINGS = {  # each with some words that it must show
    "state": (lambda: GAME.states[40], "our reconstruction"),
    "position": (lambda: GAME.states[40].position, "Stacks"),
    "game": (lambda: GAME, NAME),
    "phases": (murmel.phase_graph, "Harvest"),
    "any graph": (lambda: nx.path_graph(["$a$", "<b>"]), "$a$"),
    "chain": (murmel.meadow_walk, "our reconstruction"),
    "tree": (lambda: murmel.tree_diagram("wand", tries=2), "3/16"),
    "Venn": (lambda: murmel.venn_diagram("claw", "doublet"), "Total: 16"),
    "two-way table": (lambda: murmel.two_way_table("claw", "doublet"), "our reconstruction"),
    "distribution": (murmel.distribution, "4/16"),
    "frame": (lambda: pd.DataFrame({NAME: [1.5, 2.25]}), NAME),
    "series": (lambda: pd.Series({NAME: 7}), NAME),
    "axes": (lambda: Figure().add_subplot(title="Mine"), "Mine"),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(thing, name):
    save_picture(thing, name)
    with open(name, "rb") as file:
        return io.BytesIO(file.read())


def labels(svg):
    return [(x.text, float(x.get("x")), float(x.get("y"))) for x in svg.iterfind(".//{*}text")]


@pytest.mark.parametrize("name", THINGS)
def test_a_thing_is_saved_in_each_format(name):
    make, words = THINGS[name]
    thing = make()
    png = Image.open(saved(thing, "a.PNG"))
    assert png.format == "PNG" and png.width > 1200 and png.convert("L").getextrema()[0] < 60
    assert ElementTree.parse(saved(thing, "a.svg")).getroot().tag.endswith("}svg")
    (page,) = PdfReader(saved(thing, "a.pdf")).pages
    assert words in " ".join(page.extract_text().split())


def test_the_pieces_are_in_the_png_and_in_the_pdf():
    """Fur is on marmots alone, and they are drawn by reference."""
    from murmel.draw.board.art import FUR

    fur, state = ImageColor.getrgb(FUR), murmel.new_game()
    pixels = np.asarray(Image.open(saved(state, "a.png")).convert("RGB"))
    assert (pixels == fur).all(axis=2).sum() > 8 * 1000
    steps = PdfReader(saved(state, "a.pdf")).pages[0].get_contents().operations
    fills = [tuple(round(255 * x) for x in colour) for colour, kind in steps if kind == b"rg"]
    assert fills.count(fur) >= 8 and ImageColor.getrgb(FILL["red"]) in fills


def test_a_png_has_its_letters_without_the_computers_fonts():
    """Such names use none of them. A letter that the font lacked would be the same box in both."""
    one, other = (saved(murmel.Game(names={"red": x}), "a.png").read() for x in "œß")
    assert one != other


def test_the_note_is_in_the_language_and_stays_though_the_page_has_given_it():
    with speaking("fr"), note_given():
        assert "notre reconstitution" in saved(murmel.new_game(), "a.svg").read().decode()


def test_a_table_keeps_its_rows_and_columns():
    rows = pd.MultiIndex.from_tuples([("a", "x"), ("a", "y"), ("b", "x")])
    frame = pd.DataFrame({"one": [11, 21, 31], "<two>": [12, 22, 32]}, rows)
    at = {text: (x, y) for text, x, y in labels(ElementTree.parse(saved(frame, "a.svg")))}
    assert at["22"] == (at["<two>"][0], at["y"][1]) and at["31"] == (at["one"][0], at["b"][1])
    assert at["a"][0] < at["y"][0] < at["21"][0] < at["22"][0] and at["11"][1] < at["21"][1]


def test_a_blank_stays_blank():
    table = murmel.two_way_table("claw", "doublet", blanks=[("not claw", "not doublet")])
    svg = ElementTree.parse(saved(table, "a.svg"))
    shown = "".join(svg.getroot().itertext())
    assert "11" not in shown and "13" in shown and "a" in [text for text, *_at in labels(svg)]


def test_a_game_is_a_film_that_leaves_time_to_read():
    film = Image.open(saved(murmel.Game(3).play(limit=4), "a.gif"))
    frames = [
        (x.info["duration"], x.convert("RGB").tobytes()) for x in ImageSequence.Iterator(film)
    ]
    times, pictures = zip(*frames, strict=True)
    assert len(set(pictures)) == 5 and min(times) >= 1500 and times[-1] >= 10_000


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize("variant", ["classic", "magic_apple"])
def test_a_film_tells_each_throw_in_full(variant, language):
    game = murmel.Game(3, variant=variant, names={"red": "Wolfgang Amadeus " * 2}).play()
    with speaking(language):
        film = list(scenes(game))[1:]
    counts = []
    for scene in film:
        heading, *lines = (x.text for x in ElementTree.fromstring(scene.svg).findall("{*}text"))
        assert " ".join(lines) == scene.words != ""
        counts.append(int(re.search(r"\d+", heading)[0]))
    assert counts == sorted(counts) and set(counts) == set(range(1, game.throws + 1))
    assert language != "en" or film[-1].words.endswith("and wins!")


def test_an_endless_game_is_refused_with_a_part_that_fits():
    never = [murmel.Face(0)] * 3 + [murmel.Face(1, weight=1e-4)]
    game = murmel.Game(1, edition=murmel.Edition(stick_a=never, stick_b=never)).play(limit=501)
    with pytest.raises(MurmelError, match="501 throws") as refusal:
        save_picture(game, "a.gif")
    assert game.branch(int(re.search(r"branch\((\d+)", str(refusal.value))[1])).throws == 500


@pytest.mark.parametrize(
    ("thing", "path", "says"),
    [
        (GAME, "a.jpg", r"'a.jpg' must end in .png, .svg, .pdf or .gif"),
        (GAME, "a", "must end in"),
        ("a.png", GAME, r"comes last, as in save_picture\(state, 'a.png'\)"),
        (GAME, "nowhere/a.gif", "There is no folder .*nowhere"),
        (GAME, None, "not the name of a file"),
        (42, "old.png", "42 has no picture"),
        (murmel.Game, "old.png", "has no picture"),
        (murmel.Edition(), "old.png", "has no picture"),
        (murmel.Chain(0, lambda n: {(n + 1) % 99: 1}), "old.png", "more than 50 states"),
        (nx.Graph(), "old.png", "1 to 500 nodes"),
        (GAME.state, "a.gif", "shows a game that has been played"),
        (murmel.Game(), "a.gif", "shows a game that has been played"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_mistake_is_explained_and_changes_no_file(thing, path, says, tmp_path):
    (tmp_path / "old.png").write_bytes(b"old")
    with pytest.raises(MurmelError, match=says):
        save_picture(thing, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_huge_table_is_refused():
    with pd.option_context("display.max_rows", None), pytest.raises(MurmelError, match="1,500"):
        save_picture(pd.DataFrame({"a": range(800)}), "a.png")


def test_a_browser_says_what_it_lacks_and_what_works(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(MurmelError, match="needs resvg_py.*ends in .svg"):
        save_picture(GAME, "a.png")
