"""The model comes from words or from the user, and a class's verdict allows for its size."""

from types import SimpleNamespace

import numpy as np
import pytest

from murmel import Edition, MurmelError, read_throws
from murmel.chance.fit.goodness import suspicious_among
from murmel.chance.fit.models import model_of
from murmel.tallies import choosing
from murmel.tallies.findings import Findings
from murmel.tallies.throws import Throws

DEFAULT = Edition()
DICE = [f"die --sides {n}" for n in (4, 8, 10, 12, 20)]


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Stick A,Stick B/1,2", "both"),
        ("Bâtonnet B/1/2", "b"),
        ("Sum of both sticks/1/2", "sum"),
        ("Pips,Stick A,Stick B/0,4,5/1,6,7", "stick"),
        ("Würfel 1;Würfel 2/6;2", "dice"),
        ("W8/1/2", "die --sides 8"),
        ("Result/H/T", "coin"),
        ("Result/claw/wand", "symbol"),
        ("Pips/0/1/2/3", None),
        ("A,B/1,2", None),
        ("Sum of 3 sticks/1/2", None),
        ("Total number of sticks,Count/0,6/1,25", None),
        ("flip,heads/1,0/2,1/3,1", None),
        ("Dice showing 5 or 6,Count/2,40/3,90/4,110/12,1", None),
        ("Dice,Count/2,40/3,90/6,110", None),
        ("Die 1,Die 2/0,3/2,1", None),
        ("Shells/1/2/3/4/5/6", None),
    ],
)
def test_only_the_files_own_words_give_a_model(text, choice):
    try:
        throws = read_throws(text.replace("/", "\n"))
    except MurmelError:
        throws = read_throws(text.replace("/", "\n"), tally=True)
    model = choosing.stated_model(throws, DEFAULT)
    assert (model and model.choice) == choice


@pytest.mark.parametrize(
    ("outcomes", "offered"),
    [
        ([0, 1], ["stick", "a", "b", "sum", "coin", "die --sides 10"]),
        (range(7), ["sum", "die --sides 10"]),
        (range(1, 7), ["sum", "die", *DICE[1:]]),
        (range(2, 13), ["dice-sum", *DICE[3:]]),
        (range(13), []),
        ([(0, 1), (3, 3)], ["both", "a", "b", "sum"]),
    ],
)
def test_only_models_that_allow_every_outcome_are_offered(outcomes, offered):
    for each in (1, 1000):  # how often they came makes no difference
        throws = Throws({"": dict.fromkeys(outcomes, each)})
        assert [model.choice for model in choosing.possible_models(throws, DEFAULT)] == offered


@pytest.mark.parametrize(
    "text", ["0: 1/2\n0: 1/2", "0: 1/2\n1:", "0: 2\n1: -1", "x: 1", "0: 1e999", "0: 1/0", ""]
)
def test_chances_that_make_no_model(text):
    with pytest.raises(MurmelError):
        choosing.given_model(text)


@pytest.mark.parametrize(
    ("p_values", "accused"),
    [
        ([0.01, 0.04, 0.03, 0.005], {0, 3}),  # against 0.0125, 0.0167 and 0.025, in their order
        ([0.02, 0.04], {0, 1}),
        ([0.03, 0.04], set()),
    ],
)
def test_holms_method(p_values, accused):
    assert (
        suspicious_among({n: SimpleNamespace(p_value=p) for n, p in enumerate(p_values)}) == accused
    )


@pytest.mark.parametrize("throws", [12, 100])
def test_one_class_in_twenty_sees_a_fair_group_accused(throws):
    rng, model, classes = np.random.default_rng(0), model_of("stick", DEFAULT), 1000
    accused = 0
    for counts in rng.multinomial(throws, [1 / 4] * 4, (classes, 15)):
        found = Findings(Throws({str(n): dict(enumerate(x)) for n, x in enumerate(counts)}), model)
        accused += any(map(found.is_suspicious, found.by_group))
    assert 0.02 < accused / classes < 0.065
