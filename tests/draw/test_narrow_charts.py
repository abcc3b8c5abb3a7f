"""The words of a narrow chart, where the picture really has them."""

import cmath
import math
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.path import Path

import murmel
from murmel.draw.charts import drawing
from murmel.draw.charts.fit import Share, counts_chart, groups_chart, misfit_chart
from murmel.widgets.browser import SCREEN, WIDTHS
from tests.operating import chart, press

SHARE = Share(0.25, 0.15, 0.4, 0.25)
NAMES = ["Alle zusammen", "⚠ Die Murmeltiere der Klasse 7b", *(f"Gruppe {n}" for n in range(14))]
TITLE = "Normaler Würfel mit 20 Seiten – Alle zusammen, 3.017 Würfe"
PAIRS = [f"{a}+{b}" for a in range(4) for b in range(4)]
LUCK = np.random.default_rng(0).chisquare(3, 9999)
CHARTS = {
    "sticks": lambda: chart(murmel.StickCharts(seed=1, throws=1000)).figure.drawing,
    "actions": lambda: chart(murmel.StickCharts(seed=1, throws=9, show="action")).figure.drawing,
    "pairs": lambda: counts_chart(TITLE, "A + B", dict.fromkeys(PAIRS, SHARE)),
    "d20": lambda: counts_chart(TITLE, "Augen", {str(n): SHARE for n in range(1, 21)}),
    "misfit": lambda: misfit_chart(TITLE, 5.8, LUCK),
    "groups": lambda: groups_chart(TITLE, NAMES, {f"A: {n}": [SHARE] * 16 for n in range(8)}),
}


@pytest.fixture
def written(monkeypatch):
    """The size and the outline of all words that are drawn from now on."""
    found, draw_text = [], RendererSVG.draw_text

    def note(renderer, gc, x, y, words, font, angle, *rest, **named):
        width, height, descent = renderer.get_text_width_height_descent(words, font, False)
        corners = np.array([0, width, width - 1j * height, -1j * height, 0]) + 1j * descent
        corners = complex(x, y) + corners * cmath.rect(1, -math.radians(angle))
        found.append((words, font.get_size(), Path(np.c_[corners.real, corners.imag])))
        draw_text(renderer, gc, x, y, words, font, angle, *rest, **named)

    monkeypatch.setattr(RendererSVG, "draw_text", note)
    return found


@pytest.mark.parametrize(("language", "pixels"), [("de", WIDTHS[0]), ("fr", WIDTHS[1])])
@pytest.mark.parametrize("name", CHARTS)
def test_words_are_large_enough_and_whole_and_apart(name, language, pixels, written):
    murmel.set_language(language)
    narrow = CHARTS[name]().narrowed(pixels)
    written.clear()
    drawing._background.cache_clear()
    *_corner, width, height = map(float, ElementTree.fromstring(narrow.svg).get("viewBox").split())
    assert min(size for _words, size, _box in written) * pixels / width >= 11
    for words, _size, box in written:
        assert (box.vertices >= 0).all() and (box.vertices <= (width, height)).all(), words
    for (one, _, box), (other, _, other_box) in combinations(written, 2):
        assert not box.intersects_path(other_box), (one, other)


def tell_width(widget, width):
    """As panel.js does."""
    SCREEN.get().ruler.value = f'{{"murmel-chart-{chart(widget).model_id}": {width}}}'


def test_a_click_draws_one_picture_on_a_phone_too(written):
    sticks = murmel.StickCharts(seed=1)
    tell_width(sticks, WIDTHS[0])
    written.clear()
    press(sticks, "10 throws")
    assert [words for words, *_look in written].count("Seen in 10 throws") == 1


def test_a_chart_keeps_its_language_and_takes_only_our_widths():
    sticks = murmel.StickCharts(seed=1, throws=10)
    wide = chart(sticks).value
    murmel.set_language("fr")
    tell_width(sticks, WIDTHS[0])
    assert chart(sticks).value != wide
    for width in (0, 3, '"250"', "[250]"):
        tell_width(sticks, width)
        assert chart(sticks).value == wide
