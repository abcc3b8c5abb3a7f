"""A form's error names the field as it is labelled, in every language."""

import pytest

import murmel
from murmel.text import _, speaking
from tests.operating import control, press, upload
from tests.places import DATA

TEAMS = "Two teams: Red and Green against Yellow and Blue"


@pytest.fixture(params=["en", "fr", "de"], autouse=True)
def language(request):
    with speaking(request.param):
        yield


def named(widget, label):
    return _("“{label}”", label=label) in widget.notice


def test_the_stepper():
    for label, value in [
        (_("Seed"), "abc"),
        (_("Name for {colour}", colour=_("Green")), "x" * 41),
        (_(TEAMS), True),
    ]:
        stepper = murmel.Stepper(marmots=("red", "green"))
        control(stepper, label).value = value
        press(stepper, _("Start a new game"))
        assert named(stepper, label)


def test_the_phase_explorer():
    for label, value in [(_("Squares in a lap"), 13), (_("Squares in a lap"), 0), (_(TEAMS), True)]:
        explorer = murmel.PhaseExplorer(10, marmots=("red", "green"))
        control(explorer, label).value = value
        assert named(explorer, label)


def test_the_designer():
    for label, value in [
        (_("Lap"), 4),
        (_("Name"), "x" * 201),
        (_("{face} weight", face="A1"), "-"),
    ]:
        designer = murmel.Designer()
        control(designer, label).value = value
        assert named(designer, label)


def test_the_designers_sticks():
    stick = [murmel.Face(0), murmel.Face(1, weight=0)]
    designer = murmel.Designer(murmel.Edition(stick_a=stick))
    for face in range(4):
        control(designer, _("{face} pips", face=f"B{face}")).value = 0
    assert all(named(designer, _("Stick {stick}", stick=stick)) for stick in "AB")
    control(designer, _("{face} weight", face="A0")).value = "0"
    assert named(designer, _("Stick {stick}", stick="A")) and "stick_" not in designer.notice


@pytest.mark.parametrize("label", ["Sheets", "Highest number"])
def test_the_options_for_reading(label):
    data, book = murmel.ClassData(files=False), DATA / "class-data/tally-groups-with-title.xlsx"
    upload(data, _("Upload files"), {book.name: book.read_bytes()})
    control(data, _(label)).value = "many"
    press(data, _("Read again"))
    assert named(data, _(label))
