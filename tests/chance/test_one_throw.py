"""Distributions, events, waits and samples."""

import math
from fractions import Fraction as F

import icepool
import pytest
from hypothesis import given

import murmel
from murmel import Edition, Face, MurmelError, distribution, event
from murmel.chance.samples import Sample
from tests.editions import COINS, FLATTENED, LARGEST, editions


def sixteenths(outcomes, counts):
    return {outcome: F(count, 16) for outcome, count in zip(outcomes, counts, strict=True)}


def test_the_default_sticks():
    assert distribution("pips") == sixteenths(range(7), [1, 2, 3, 4, 3, 2, 1])
    actions = ["lightning", "claw", "wand", "fiff", "apple"]
    assert sixteenths(actions, [4, 4, 4, 2, 2]) == distribution("action")
    assert distribution("doublet") == {True: F(3, 16), False: F(13, 16)}
    assert distribution("doublet", blank_doublet=True)[True] == F(4, 16)
    assert repr(distribution("doublet")) == "{True: 3/16, False: 13/16}"
    assert "<td>4/16</td><td>25%</td>" in distribution("action")._repr_html_()
    assert distribution("stick_a", FLATTENED)[0] == F(35, 100)


def die(stick):
    scale = math.lcm(*(face.weight.denominator for face in stick))
    return icepool.Die([face.pips for face in stick], [int(f.weight * scale) for f in stick])


@given(editions)
def test_icepool_agrees_on_any_sticks(edition):
    a, b = die(edition.stick_a), die(edition.stick_b)
    pips, total = distribution("pips", edition), a + b
    assert pips == {n: total.probability(n) for n in total.outcomes() if total.quantity(n)}
    assert pips.mean() == total.mean()
    assert pips.median() == total.median()
    assert pips.mode() == total.mode()[0]
    doublet = icepool.map(lambda x, y: x == y != 0, a, b).probability(True)
    assert distribution("doublet", edition)[True] == doublet
    assert event("doublet", edition=edition).chance() == doublet
    assert event(lambda x, y: x > y, edition=edition).chance() == (a > b).probability(True)
    assert sum(distribution("action", edition).values()) == 1


def test_sticks_with_no_action_or_several():
    both = Face(1, ["claw", "fiff"])
    edition = Edition(stick_a=[both, Face(2, ["claw"])], stick_b=[both, Face(2)])
    chances = {o: chance for o, chance in distribution("action", edition).items() if chance}
    assert chances == {"claw": F(1, 4), "several": F(1, 4), "none": F(1, 2)}
    assert event("claw", edition=edition).chance() == F(1, 2)


def test_the_lessons_examples():
    lightning, claw, doublet = event("lightning"), event("claw"), event("doublet")
    assert lightning.given(3) == event(3).given(lightning) == F(1, 4)
    assert (lightning.given(0), event(pips=0).given(lightning)) == (1, F(1, 4))
    assert (claw.given(doublet), doublet.given(claw)) == (F(2, 3), F(1, 2))
    assert lightning.is_independent_of("even") and not claw.is_independent_of(doublet)
    assert lightning.is_disjoint_from(doublet) and not claw.is_disjoint_from(doublet)
    assert (claw | doublet).chance() == F(4 + 3 - 2, 16)
    assert ~(claw | doublet) == ~claw & ~doublet


def test_conditions_and_names():
    assert repr(event(stick_a=1, at_least=3)) == "P(at least 3 pips and A shows 1 pip) = 1/8"
    assert event(stick_b=[0, 3], at_most=1).throws == {(0, 0), (1, 0)}
    assert (~event("claw") & (event(1) | "wand")).name == "(not claw) and (1 pip or wand)"
    assert (~event(range(3))).name == "not (0, 1 or 2 pips)"
    assert repr(event("odd").named("I win")) == "P(I win) = 1/2"


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: distribution("pip"), "Did you mean 'pips'"),
        (lambda: distribution("doublet", blank_doublet="no"), "True or False"),
        (lambda: distribution("action").mean(), "mode"),
        (lambda: event(), "Name an event"),
        (lambda: event("clow"), "Did you mean 'claw'"),
        (lambda: event(pips=2.5), "pips: 2.5"),
        (lambda: event(pips=[]), "at least one"),
        (lambda: event(lambda a: a), "event: .*takes 1 positional argument but 2"),
        (lambda: event(lambda a, b: a + b), "gave 2"),
        (lambda: event("claw") and event("wand"), "signs &"),
        (lambda: event("claw").given(7), "never happens"),
        (lambda: event(1) & event(1, edition=COINS), "other sticks"),
        (lambda: murmel.wand_wait(COINS), "no end"),
        (lambda: murmel.wand_wait().at_most(10**9), "0 to 1,000"),
        (lambda: murmel.turn_length(Edition("", 8, stick_a=ONES, stick_b=ONES)), "no end"),
    ],
)
def test_mistakes(ask, says):
    with pytest.raises(MurmelError, match=says):
        ask()


ONES = [Face(1), Face(1)]


def test_the_wait_for_the_wand():
    wait = murmel.wand_wait()
    assert (wait.mode(), wait.median(), wait.mean()) == (1, 3, 4)
    assert (wait.chance(0), wait.at_most(3), wait.at_most(4)) == (0, F(37, 64), F(175, 256))
    assert wait.up_to(3) == {1: F(1, 4), 2: F(3, 16), 3: F(9, 64), "more": F(27, 64)}
    assert "<td>243/1024</td>" in wait._repr_html_()


@pytest.mark.parametrize("weight", [F(1, 100), F(1, 7), F(2, 5), F(5, 12), 1, 3])
def test_a_median_is_the_first_to_reach_a_half(weight):
    wait = murmel.wand_wait(Edition(stick_b=[Face(1), Face(1, ["wand"], weight)]))
    assert wait.at_most(wait.median() - 1) < F(1, 2) <= wait.at_most(wait.median())


def test_a_turns_length():
    doublet = icepool.map(lambda a, b: int(a == b != 0), icepool.d4 - 1, icepool.d4 - 1)
    extra = doublet.explode([1], depth=6)
    assert all(murmel.turn_length().chance(n + 1) == extra.probability(n) for n in range(6))
    assert murmel.turn_length().mean() == F(16, 13)
    assert murmel.turn_length(blank_doublet=True).mean() == F(4, 3)


@pytest.mark.parametrize("edition", [Edition(), LARGEST])
def test_a_sample_has_the_throws_of_that_game(edition):
    game = murmel.Game(2**64 - 1, number=3, edition=edition).play(limit=40)
    faces = [move for move in game.moves if not isinstance(move, murmel.Choice)]
    sample = Sample(edition, 2**64 - 1, 3, len(faces))
    assert len(faces) > 10
    assert [(sample[n].a, sample[n].b) for n in range(len(faces))] == faces


def test_a_sample_follows_the_weights():
    sample = Sample(FLATTENED, 1, 0, 100_000)
    counts = sample.counts("stick_a")
    assert counts == pytest.approx({0: 35_000, 1: 15_000, 2: 35_000, 3: 15_000}, abs=600)
    assert sample.so_far("stick_a", 1)[-1] == counts[1]


def test_a_name_joins_an_event_from_either_side():
    doublet = murmel.event("doublet")
    assert repr(("claw" & doublet).chance()) == "1/8"
    assert repr(-("claw" | doublet).chance()) == "-5/16"
