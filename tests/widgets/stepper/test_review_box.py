"""The review in the stepper: it shows its point, and says who chose."""

import html
import re

import pytest

import murmel
from murmel.widgets.panel import Text
from murmel.widgets.stepper import stepper as stepper_module
from murmel.widgets.stepper.review import ReviewBox
from tests.operating import chart, control, parts, press, text_of
from tests.positions import classic
from tests.widgets.stepper.test_stepper import send

FIFF = murmel.Choice("symbol", "fiff")


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr("murmel.chance.best_play.review.MOST_PLAYOUTS", 400)


def at_the_wand():
    """Red picks a symbol. The lightning would win at once."""
    two = {"marmots": ("red", "green")}
    start = classic("trade", (0, None, 4, None), ("r", "", "g", ""), (3, 0, 3, 0), **two)
    for seed in range(999):
        game = murmel.Game(seed, position=start.to_dict(), **two)
        if game.throw() and game.moves == ((0, 2),):
            game.choose(murmel.Choice("move", 2))
            played = game.branch().play()
            choices = [x.turn for x in played.states[2:] if x.choices()]
            if played.moves[2] == FIFF and choices.count("red") == 1:  # also the computer's pick
                return game
    raise AssertionError


def choose(stepper, choice):
    while not (open_now := stepper._story.choices):
        press(stepper, "Next")
    send(stepper, choice=open_now.index(choice))


def sentence(stepper):
    (text,) = (x for x in parts(stepper, Text) if "murmel-look" in x._dom_classes)
    return text.text


def reviewed(stepper):
    """The sentence on Red's blunder, and all that the review says."""
    control(stepper, "Step").value = 10_000
    press(stepper, "Was it luck?")
    control(stepper, "Whose luck").value = "red"
    press(stepper, "Costliest choice")
    (box,) = parts(stepper, ReviewBox)
    labels = [x.get_text() for x in chart(box).figure.axes[1].get_xticklabels()]
    return sentence(stepper), html.unescape(text_of(box)) + " ".join(labels)


def says_you(words):
    return bool(re.search(r"\byour?\b", words, re.IGNORECASE))


def walked(**players):
    """A stepper in which a person has walked with Red."""
    stepper = murmel.Stepper(game=at_the_wand().branch(0), players={"red": "person"} | players)
    choose(stepper, ("move", 2))
    return stepper


def test_a_persons_blunder_is_marked_until_another_step_is_shown(monkeypatch):
    marked, draw = [], stepper_module.board_svg
    monkeypatch.setattr(stepper_module, "board_svg", lambda *x: marked.append(x[5]) or draw(*x))
    stepper = walked()
    choose(stepper, FIFF)
    said, rest = reviewed(stepper)
    assert said.startswith("You chose to pick Fiff") and "Your\nchoices" in rest
    made, better = marked[-1]
    assert (made[:2], better[:2]) == ((FIFF, False), (("symbol", "lightning"), True))
    figures = [re.search(r"\d+", mark.label)[0] for mark in (made, better)]
    assert figures == re.findall(r"wins (\d+)", said) and figures[1] == "100"
    control(stepper, "Speed of Play").index = 0
    assert sentence(stepper) == said
    for button in ("Back", "Next"):
        press(stepper, button)
        assert (sentence(stepper), marked[-1]) == ("", ())


@pytest.mark.parametrize("player", ["person", "random"], ids=["by Next", "taken over"])
def test_a_choice_by_the_computer_is_not_called_yours(player):
    stepper = walked()
    control(stepper, "Red is played by").value = player
    control(stepper, "Step").value = 10_000
    control(stepper, "Red is played by").value = "person"
    said, rest = reviewed(stepper)
    assert said.startswith("For Red, the computer chose to pick Fiff")
    assert "The computer made 1 of the 2 choices for Red." in rest and not says_you(rest)
    choose(stepper, FIFF)  # as the notice invites
    assert reviewed(stepper)[0].startswith("You chose")


def test_a_computers_marmot_is_not_called_you():
    stepper = walked()
    choose(stepper, FIFF)
    reviewed(stepper)
    control(stepper, "Whose luck").value = "green"
    assert not says_you(text_of(next(parts(stepper, ReviewBox))))


def test_a_choice_for_the_computer_in_a_branch_is_yours_but_the_others_are_not():
    game = at_the_wand()
    game.choose(murmel.Choice("symbol", "lightning"))
    stepper = murmel.Stepper(game=game, players={"green": "person"})
    control(stepper, "Step").value = len(game.branch(2).events)
    choose(stepper, FIFF)
    said, rest = reviewed(stepper)
    assert said.startswith("You chose") and not says_you(rest)


def test_where_nobody_knows_who_chose_the_marmot_is_named():
    said, rest = reviewed(murmel.Stepper(game=at_the_wand().play()))
    assert "Red" in said and not says_you(said + rest) and "computer" not in said + rest


@pytest.mark.parametrize(("people", "start"), [(["red"], "You"), (["green"], "For Red, the comp")])
def test_by_default_people_chose_for_their_marmots_and_the_computer_for_the_rest(people, start):
    looks = []
    box = ReviewBox(murmel.Stepper()._wiring, looks.append)
    box.offer(at_the_wand().play(), people)
    press(box, "Was it luck?")
    control(box, "Whose luck").value = "red"
    press(box, "Costliest choice")
    assert looks[0].moves == 2 and looks[0].sentence.startswith(start)
