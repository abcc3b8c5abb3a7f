"""A screen says "our reconstruction" once, and a part of a page that says it, not at all."""

import io
from contextlib import nullcontext

import pypdf
import pytest

import murmel
from murmel.chance.chains.examples import lap_chain
from murmel.draw.words import note_given
from murmel.printing.game import game_pdf
from murmel.serve.room.class_file import ClassFile
from murmel.serve.room.group_pages import GroupPad
from murmel.serve.room.menu import pupils_views
from murmel.serve.room.room import Room
from murmel.serve.room.teacher import TeacherView
from tests.operating import control, parts, press
from tests.serve.room.groups import group_of

THROWS = "Pips,Count\n0,35\n1,15\n2,35\n3,15"
OURS = murmel.Edition("Owls", lap=32)


def in_sight(widget):
    if widget.layout.display == "none":
        return ""
    if hasattr(widget, "moment") or not hasattr(widget, "children"):  # a stepper's screen, a leaf
        return str(getattr(widget, "value", ""))
    return "".join(map(in_sight, widget.children))


def notes(widget):
    return in_sight(widget).count("our reconstruction")


def walk(widget, steps):
    """The notes at the start and after each step: a button's label, or a label and a value."""
    yield notes(widget)
    for step in steps:
        if isinstance(step, str):
            press(widget, step)
        else:
            control(widget, step[0]).value = step[1]
        assert widget.notice == "" or "chose at random" in widget.notice
        yield notes(widget)


WALKS = {
    "stepper": (lambda: murmel.Stepper(3), ["Next", "Next phase", "Start a new game"]),
    "designer": (murmel.Designer, ["Play this edition", "Next", ("Lap", 32), "Play this edition"]),
    "phases": (lambda: murmel.PhaseExplorer(5, 1, view="wins"), ["Open the longest", "Next"]),
    "shares": (lambda: murmel.PhaseShares(5, seed=1), [("After throw", 3)]),
    "charts": (murmel.StickCharts, ["10 throws"]),
    "table": (murmel.ThrowTable, []),
    "chains": (murmel.ChainExplorer, [("Chain", "meadow"), "Next step", ("Chain", "lap")]),
    "long lap": (lambda: murmel.ChainExplorer(lap_chain(murmel.Edition(lap=60))), []),
    "pad": (
        lambda: murmel.TallyPad(files=False),
        [("We throw", "sum"), "3", "Test the throws", ("Show", "misfit"), "3"],
    ),
    "class": (
        lambda: murmel.ClassData(THROWS, model="a", files=False),
        [("Tap throws in", True), "3", "Test the throws", ("Tap throws in", True), "3"],
    ),
    "class, with dice on the pad": (
        lambda: murmel.ClassData(THROWS.replace("Pips", "Stick B"), files=False),
        [("Test as", "a"), ("Tap throws in", True), ("We throw", "die"), ("We throw", "a")],
    ),
}


@pytest.mark.parametrize("page, wanted", [(nullcontext, 1), (note_given, 0)])
@pytest.mark.parametrize("name", WALKS)
def test_every_state_of_a_widget(name, page, wanted):
    build, steps = WALKS[name]
    with page():
        widget = build()
    assert list(walk(widget, steps)) == [wanted] * (len(steps) + 1)


def test_the_served_pad_and_the_teachers_view(tmp_path):
    room = Room(ClassFile(tmp_path), pupils_views(), "http://127.0.0.1:8000/?token=code")
    assert set(walk(GroupPad(room, group_of(room.file, "Foxes")), ["3"])) == {1}
    steps = ["Guess and throw", "Test the throws", "Answers", "Groups"]
    assert set(walk(TeacherView(room), steps)) == {1}


def test_a_widget_that_is_driven_by_code_stays_as_it_was_built():
    with note_given():
        stepper, pad = murmel.Stepper(3), murmel.TallyPad(files=False)
    stepper.show_game(murmel.Game(edition=OURS))
    pad.refresh()
    assert (notes(stepper), notes(pad)) == (0, 0)
    assert "Edition: Owls." in in_sight(stepper)


def test_the_designers_stepper_names_the_edition_that_it_plays():
    designer = murmel.Designer(OURS)
    press(designer, "Play this edition")
    control(designer, "Name").value = "Foxes"
    assert "Edition: Owls." in in_sight(next(parts(designer, murmel.Stepper)))


@pytest.mark.parametrize(
    "draw",
    [
        lambda: murmel.new_game()._repr_svg_(),
        lambda: murmel.meadow_walk().diagram()._repr_svg_(),
        lambda: murmel.two_way_table("wand", "doublet")._repr_html_(),
        lambda: murmel.Edition().throws._repr_html_(),
        lambda: murmel.distribution("pips", given="claw")._repr_html_(),
        lambda: str(murmel.draw_graph(murmel.board_graph()).axes[0].texts[-1]),
    ],
)
def test_a_picture_leaves_it_out_only_inside_the_block(draw):
    assert "our reconstruction" in draw()
    with note_given():
        assert "our reconstruction" not in draw()
    assert "our reconstruction" in draw()


def test_the_paper_game_keeps_it():
    with note_given():
        pdf = pypdf.PdfReader(io.BytesIO(game_pdf()))
    assert "our reconstruction" in pdf.pages[0].extract_text()


def test_a_distribution_names_its_own_sticks_and_a_die_none():
    assert "Edition: &lt;b&gt;." in murmel.distribution(edition=murmel.Edition("<b>"))._repr_html_()
    assert "reconstruction" not in murmel.Distribution({1: 1, 2: 1})._repr_html_()
