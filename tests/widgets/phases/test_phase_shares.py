import asyncio
import subprocess
import sys

import pytest

import murmel
from murmel.chance.simulation import batches
from murmel.widgets import long_job
from tests.operating import control, press, text_of


def test_it_tells_of_the_games_that_the_seed_gives():
    throws = sorted(murmel.Game(3, number=n).play().throws for n in range(20))
    shares = murmel.PhaseShares(20, seed=3)
    assert (
        f"over after {throws[9]} throws. "
        f"The shortest game took {throws[0]} throws and the longest {throws[-1]}."
    ) in text_of(shares)
    control(shares, "After throw").value = 15  # sixteen apples take sixteen throws
    assert "Harvest: 20 · Trade: 0 · Race: 0 · Game over: 0" in text_of(shares)
    press(shares, "Play 20 new games")
    assert "Seed 3." not in text_of(shares)


def test_endless_games_are_reported():
    stick = [murmel.Face(1), murmel.Face(2)]
    no_wand = murmel.Edition(stick_a=stick, stick_b=stick)
    shares = murmel.PhaseShares(2, variant="magic_apple", edition=no_wand)
    assert "10,000 throws, and kept with no winner: 2 of 2 games." in text_of(shares)


def test_stop_is_heard_between_games_and_keeps_those_played(monkeypatch):
    monkeypatch.setattr(long_job, "SLICE", -1)  # one game at each turn of the loop
    monkeypatch.setattr(batches, "loaded", set())  # on the engine, as when a lesson opens

    async def stop_after_three():
        shares = murmel.PhaseShares(1000, seed=1)
        while control(shares, "Playing").value < 3:
            await asyncio.sleep(0)
        press(shares, "Stop")
        while not shares.notice:
            await asyncio.sleep(0)
        return shares

    shares = asyncio.run(asyncio.wait_for(stop_after_three(), 60))
    assert shares.notice == "Stopped."
    assert f"The phases of {control(shares, 'Playing').value} games" in text_of(shares)
    assert control(shares, "Playing").value < 10


def test_a_cap_shortens_the_usual_run_and_refuses_a_chosen_one(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "5")
    assert "The phases of 5 games" in text_of(murmel.PhaseShares())
    with pytest.raises(murmel.MurmelError, match="at most 5"):
        murmel.PhaseShares(6)


@pytest.mark.parametrize("wrong", [{"games": 0}, {"games": 10_001}, {"seed": -1}, {"shelterr": 1}])
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(murmel.MurmelError):
        murmel.PhaseShares(**wrong)


def test_it_loads_no_large_library():
    code = "import sys, murmel; murmel.PhaseShares(2); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "murmel.draw.charts.runs" in loaded
    assert not {"pandas", "scipy", "numba"} & set(loaded)
