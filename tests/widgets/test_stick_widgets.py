import re
import subprocess
import sys

import pytest

from murmel import MurmelError, StickCharts, ThrowTable, event, set_language
from tests.editions import COINS, FLATTENED, LARGEST
from tests.operating import chart, control, press, text_of


def words(widget):
    return re.sub("<[^>]*>", "", text_of(widget))


def lit(table):
    return re.findall(r'<td class="murmel-lit">.*?<b>(\d+)</b>', text_of(table))


def test_choosing_events_lights_their_cells():
    table = ThrowTable()
    assert lit(table) == []
    control(table, "Event").label = "doublet"
    assert lit(table) == ["2", "4", "6"]
    control(table, "Second event").label = "claw"
    assert "P(doublet and claw) = 2/16 = 1/8 = 12.5%" in words(table)
    control(table, "Not the second event").value = True
    assert lit(table) == ["4"]
    control(table, "Not the second event").value = False
    control(table, "Combine with").label = "or"
    assert table.event == event("doublet") | "claw"
    assert len(lit(table)) == 5
    control(table, "Combine with").label = "given"
    assert "P(doublet given claw) = 2/4 = 1/2 = 50%" in words(table)
    assert text_of(table).count('<td class="murmel-out"') == 12


def test_a_table_opens_on_any_event():
    mine = event(lambda a, b: a > b).named("<i>A wins")
    table = ThrowTable(event=mine)
    assert "P(&lt;i&gt;A wins) = 6/16" in words(table)
    assert len(lit(ThrowTable(event="doublet", blank_doublet=True))) == 4
    assert "never happens" in words(ThrowTable(event=3, combine="given", second=9))


def test_weighted_cells_are_not_counted_as_equal():
    shown = words(ThrowTable(FLATTENED, event=0))
    assert "not equally likely" in shown and "P(0 pips) = 7/80" in shown


def test_throws_add_up_or_start_anew():
    charts = StickCharts(seed=1)
    press(charts, "10 throws")
    press(charts, "100 throws")
    assert charts.counts == StickCharts(seed=1, throws=110).counts
    assert sum(charts.counts.values()) == charts.throws == 110
    control(charts, "Add to the throws so far").value = False
    press(charts, "100 throws")
    first = charts.counts
    press(charts, "100 throws")
    assert charts.throws == 100 and charts.counts != first
    press(charts, "Start again")
    assert charts.throws == 0


def test_the_chart_shows_the_sample_settling():
    charts = StickCharts(seed=2, throws=100_000)
    control(charts, "Show").label = "Action"
    control(charts, "Follow").label = "Fiff"
    bars, line = chart(charts).figure.axes
    heights = [bar.get_height() for bar in bars.patches]
    assert heights == pytest.approx([0.25, 0.125, 0.125, 0.25, 0.25], abs=0.006)
    assert line.lines[0].get_ydata()[-1] == charts.counts["fiff"] / 100_000
    assert "P(Fiff) = 2/16 = 1/8" in words(charts)


def test_exact_chances_can_wait():
    charts = StickCharts(seed=1, show="doublet", throws=10, exact=False)
    bars, line = chart(charts).figure.axes
    assert "3/16" not in words(charts)
    assert not bars.texts and not bars.collections and len(line.lines) == 1
    press(charts, "Show the exact chances")
    assert "P(Doublet) = 3/16" in words(charts)


@pytest.mark.parametrize(("code", "label"), [("fr", "10 lancers"), ("de", "10 Würfe")])
def test_plurals_are_translated(code, label):
    set_language(code)
    charts = StickCharts()
    press(charts, label)
    assert label in words(charts)


def test_a_cap_keeps_the_sample(monkeypatch):
    monkeypatch.setenv("MURMEL_MOST_GAMES", "10")
    charts = StickCharts(throws=5)
    press(charts, "1,000 throws")
    assert "at most 1,000 throws" in charts.notice and charts.throws == 5


@pytest.mark.parametrize("edition", [COINS, LARGEST])
def test_other_editions(edition):
    table, charts = ThrowTable(edition, event="odd"), StickCharts(edition, 1, throws=50)
    assert len(lit(table)) == len(edition.throws) // 2
    for view in ("Action", "Doublet", "Pips of stick B"):
        control(charts, "Show").label = view
        assert sum(charts.counts.values()) == 50
    assert "<b>Largest" not in text_of(table) + text_of(charts)


@pytest.mark.parametrize(
    "options", [{"show": "sum"}, {"follow": 9}, {"throws": -1}, {"sizes": [0]}, {"seed": "x"}]
)
def test_a_wrong_argument_is_named(options):
    with pytest.raises(MurmelError, match=next(iter(options))):
        StickCharts(**options)


def test_the_large_libraries_stay_unloaded():
    code = (
        "import sys, murmel; murmel.StickCharts(throws=9); murmel.ThrowTable(event=3);"
        "assert not {'pandas', 'scipy', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
