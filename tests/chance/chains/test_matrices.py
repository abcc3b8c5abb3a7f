"""A chain from its transition matrix."""

import io
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import murmel
from murmel import Chain, MurmelError

DAYS = [[0.9, 0.1], [0.5, 0.5]]
NAMES = ["sun", "rain"]
TABLE = pd.DataFrame(DAYS, NAMES, NAMES)
H = F(1, 2)
RUIN = [[1, 0, 0, 0], [H, 0, H, 0], [0, H, 0, H], [0, 0, 0, 1]]


@pytest.mark.parametrize(
    "arguments",
    [
        (DAYS, NAMES),
        (np.array(DAYS), np.array(NAMES)),
        (np.array(DAYS, np.float32), NAMES),
        (TABLE,),
        (TABLE[["rain", "sun"]],),
        (TABLE.loc[["rain", "sun"]], NAMES),
        (pd.DataFrame(DAYS, columns=NAMES),),
        (pd.DataFrame(DAYS, index=NAMES),),
        (pd.DataFrame(DAYS), NAMES),
    ],
)
def test_any_way_to_write_it(arguments):
    weather = Chain.from_matrix(*arguments)
    assert weather.states == ("sun", "rain") and weather.start == "sun"
    assert weather.stationary() == pytest.approx({"sun": 5 / 6, "rain": 1 / 6})


def test_numbered_states_from_a_csv_file():
    table = pd.read_csv(io.StringIO(",2,1\n1,0.1,0.9\n2,0.5,0.5\n"), index_col=0)
    assert Chain.from_matrix(table).after(1) == {1: 0.9, 2: 0.1}


def test_a_textbooks_absorbing_states_end_it_and_no_state_is_lost():
    ruin = Chain.from_matrix(RUIN)
    assert ruin.matrix().to_numpy().tolist() == RUIN
    with pytest.raises(MurmelError, match="0, is a final one.*start="):
        ruin.length()
    broke = ruin.starting_at(0)
    assert (broke.endings(), broke.mean_steps(), broke.length().variance()) == ({0: 1}, 0, 0)
    for gambler in (ruin.starting_at(1), Chain.from_matrix(RUIN, start=1)):
        assert (gambler.start, gambler.states) == (1, (0, 1, 2, 3))
        assert gambler.endings() == {0: F(2, 3), 3: F(1, 3)}
        assert gambler.stationary() == {0: F(2, 3), 1: 0, 2: 0, 3: F(1, 3)}
        assert (gambler.mean_steps(), gambler.length().variance()) == (2, 2)
        assert gambler.after(1) == {0: H, 1: 0, 2: H, 3: 0}
    assert murmel.ChainExplorer(ruin.starting_at(2), steps=2).notice == ""


def test_a_circle_that_cannot_be_reached_does_no_harm():
    chain = Chain.from_matrix([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, H, H], [0, 0, 0, 1]], start=2)
    assert chain.mean_steps() == 2 and chain.stationary() == {0: 0, 1: 0, 2: 0, 3: 1}
    assert chain.starting_at(0).stationary() == {0: H, 1: H, 2: 0, 3: 0}


def test_a_chain_takes_its_own_matrix():
    walk = murmel.meadow_walk()
    assert Chain.from_matrix(walk.matrix()).after(3) == walk.after(3)
    again = Chain.from_matrix(walk.sparse_matrix(), walk.states)
    assert again.after(3) == pytest.approx(walk.after(3))
    pairs = Chain((0, 0), {(0, 0): {(0, 0): H, (0, 1): H}, (0, 1): {}})
    assert Chain.from_matrix(pairs.matrix()).length().at_most(2) == F(3, 4)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (([[0.9, 0.2], [0.5, 0.5]], NAMES), "row of 'sun': the probabilities add up to 1.1"),
        ((np.transpose(DAYS),), "transpose"),
        (([[1, 0], [0, 0]],), "row of 1: the probabilities add up to 0"),
        (([[1.5, -0.5], [0, 1]],), "1.5 is no probability"),
        (([[1, None], [0, 1]],), "None is no probability"),
        (([[0.5, 0.5]],), "as many rows"),
        (([[1], [0.5, 0.5]],), "as many rows"),
        (([],), "as many rows"),
        ((DAYS, ["sun"]), "each of the 2 rows"),
        ((DAYS, ["sun", "sun"]), "different"),
        ((DAYS, NAMES, "snow"), "'snow' is no state"),
        ((TABLE.rename(columns={"rain": "Rain"}),), "same states"),
        ((np.zeros((3000, 3000)),), "sparse"),
    ],
)
def test_mistakes(arguments, says):
    with pytest.raises(MurmelError, match=says):
        Chain.from_matrix(*arguments)
