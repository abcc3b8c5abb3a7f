"""Numbers beyond the reach of a float get an answer or a MurmelError, at every door."""

import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction as F

import pytest

import murmel
from murmel import Distribution, Edition, Face, MurmelError, goodness_of_fit
from murmel.chance.exact import Exact
from murmel.course.views.experiments import box_plots, sample
from tests.operating import press

pytestmark = pytest.mark.filterwarnings("error")

HUGE, TINY = 10**400, F(1, 10**400)
NUMBERS = {
    "huge": HUGE,
    "unprintable": -(10**5000),
    "huge fraction": F(HUGE, 3),
    "largest float": 1.7e308,
    "large": 10**30,
    "infinity": math.inf,
    "nan": math.nan,
    "tiny": TINY,
    "small": F(1, 10**20),
    "smallest float": 5e-324,
    "almost 1": 1 - TINY,
    "decimal": Decimal("1e999999999"),
}
EACH = pytest.mark.parametrize("x", NUMBERS.values(), ids=NUMBERS)
DIE = Distribution(dict.fromkeys(range(1, 7), 1))


def attempt(door, *arguments, **named):
    """What the door gives, shown in every way that a notebook shows it; None for a refusal."""
    try:
        found = door(*arguments, **named)
    except MurmelError:
        return None
    repr(found)
    getattr(found, "_repr_html_", str)()
    if isinstance(found, Exact):
        assert f"{found:.2f}" and str(found)
        attempt(round, found, 2)
    return found


def question(law, x):
    for name in ("mean", "variance", "std", "median", "mode"):
        attempt(getattr(law, name))
    for name in ("chance", "at_most", "more_than", "at_least", "quantile"):
        for argument in (x, 0.5, 2000):
            attempt(getattr(law, name), argument)
    attempt(law.sample, x)
    attempt(law.sample, 3)
    attempt(law.sample, 3, x)


def weighted(x):
    return Edition(stick_b=[Face(1), Face(1, ["wand"], x)])


@EACH
def test_as_an_outcome_or_a_weight(x):
    many = dict.fromkeys(range(70), 1)
    for weights in ({x: 1}, {x: 1, 1: 2}, {x: math.pi, 0.5: 1}, {0: x, 1: 1}, many | {x: 1}):
        if law := attempt(Distribution, weights):
            question(law, x)
            attempt(law.to_series)
            attempt(law.sum_of, 3)
            for operate in (law.__add__, law.__mul__, law.__truediv__):
                attempt(operate, law)
                attempt(operate, 0.5)
    attempt(Distribution.of, [x, 1])
    attempt(DIE.map, lambda _outcome: x)


@EACH
def test_as_an_argument(x):
    wait = murmel.wand_wait()
    for law in (DIE, DIE / 10, wait, murmel.lap_length()):
        question(law, x)
    for door in (DIE.sum_of, DIE.__add__, DIE.__truediv__, wait.chances, murmel.throw_sticks):
        attempt(door, x)
    for name in ("what", "pips", "at_least", "at_most", "stick_a"):
        attempt(murmel.event, **{name: x})
    attempt(murmel.event, lambda _a, _b: x)
    attempt(murmel.distribution, given=x)
    attempt(murmel.two_way_table, "claw", 3, out_of=x)
    for name in ("tries", "out_of"):
        attempt(murmel.tree_diagram, "claw", **{name: x})
    for name in ("seed", "follow", "throws", "sizes"):
        attempt(murmel.StickCharts, **{name: x})
    attempt(murmel.ThrowTable, event=x)


@EACH
def test_in_a_chart(x):
    for weights in ({x: 1}, {0: x, 1: 1}, dict.fromkeys([*range(20), x], 1)):
        if law := attempt(Distribution, weights):
            attempt(law.plot)
    attempt(murmel.tree_diagram, {"a": x, "b": 1})
    for view in (sample, box_plots):
        if widget := attempt(view, {x: 1}, tries=20):
            press(widget, "20 tries")


@EACH
def test_as_the_weight_of_a_face(x):
    with suppress(MurmelError):
        edition = weighted(x)
        attempt(murmel.distribution, "action", edition)
        attempt(murmel.throw_sticks, 5, 1, edition)
        attempt(murmel.two_way_table, "wand", 2, edition)
        attempt(murmel.tree_diagram, "wand", 2, edition)
        attempt(murmel.ThrowTable, edition, event="wand")
        attempt(murmel.StickCharts, edition, show="action", throws=5)
        for make in (murmel.wand_wait, murmel.turn_length):
            if wait := attempt(make, edition):
                question(wait, x)
                attempt(wait.plot)


@EACH
def test_in_a_goodness_of_fit(x):
    attempt(goodness_of_fit, {0: x, 1: 5}, {0: 0.5, 1: 0.5})
    attempt(goodness_of_fit, {x: 1, 1: 5}, {0: 0.5, 1: 0.5})
    attempt(goodness_of_fit, {0: 5}, {0: 0.5, 1: 0.5}, seed=x)
    for seen in (0, 10**8):
        attempt(goodness_of_fit, {0: seen, 1: 5}, {0: x, 1: 1})


def test_what_can_be_exact_is_answered():
    wide = Distribution({0: 1, HUGE: 1})
    assert (wide.mean(), wide.variance(), wide.at_most(1.5)) == (HUGE // 2, HUGE**2 // 4, F(1, 2))
    assert (DIE / 10).at_most(HUGE) == 1 and Distribution({0.0: 1}).at_least(TINY) == 0
    assert f"{wide.mean():.1e}" == "5.0e+399" and "1.00000e+400" in wide._repr_html_()


def test_a_rare_wand_has_its_median():
    wait = murmel.wand_wait(weighted(F(1, 10**20 - 1)))
    assert (wait.mode(), wait.mean()) == (1, 10**20)
    assert wait.median() == pytest.approx(math.log(2) * 1e20, rel=1e-14)
    assert murmel.wand_wait().quantile(1 - TINY) == math.ceil(400 / math.log10(4 / 3))


def test_numbers_that_floats_cannot_tell_apart_get_a_bar_each():
    (axes,) = Distribution({10**30: 1, 10**30 + 1: 3}).plot().axes
    assert [bar.get_height() for bar in axes.patches] == [0.25, 0.75]


def test_a_number_too_long_to_print_can_be_a_name():
    long = 10**5000
    assert DIE.named(long).plot(xlabel=long).axes[0].get_xlabel() == "…"
    assert "…" in repr(murmel.event("wand").named(long))
    with pytest.raises(MurmelError, match="language"):
        murmel.set_language(long)
    assert round(DIE.chance(1), 10**9) == 1 / 6


LONG = 10**5000


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Edition(lap=LONG), "lap: … is not possible"),
        (lambda: murmel.tree_diagram({"a": F(1, LONG), "b": F(1, 2)}), "add up to …"),
        (lambda: DIE.map(lambda x: {}[LONG]), "KeyError: …"),
        (
            lambda: murmel.simulate(1, 0, {"red": lambda state, rng: murmel.Choice("move", LONG)}),
            "returned …",
        ),
    ],
)
def test_a_number_too_long_to_print_does_not_break_its_message(call, says):
    with pytest.raises(MurmelError, match=says):
        call()


def test_a_number_too_long_to_print_gets_its_verdict():
    assert murmel.mark(LONG, 1) == "unclear"
    assert "… can never come up" in goodness_of_fit({(LONG,): 3, (1,): 2}, {(1,): 1}).verdict
