"""What a still picture holds. tests/browser/test_export.py follows it into an exported page."""

import asyncio

import ipywidgets
import pytest
from bs4 import BeautifulSoup

import murmel
from murmel.course.source import lesson_paths
from murmel.widgets import still
from murmel.widgets.panel import Panel, Text, folded, set_visible
from murmel.widgets.still import Still
from tests.operating import answer, control, press


def picture_of(widget):
    return Still(widget, None).html()


def test_a_hidden_part_is_left_out_until_it_shows():
    solution = Text("It is 42.")
    panel = Panel(folded("Solution", solution))
    assert "Solution" in picture_of(panel) and "It is 42." not in picture_of(panel)
    control(panel, "Solution").value = True
    assert "It is 42." in picture_of(panel)
    set_visible(solution, False)
    assert "It is 42." not in picture_of(panel)


def test_controls_show_their_values_as_text():
    typed = "</template><script>"
    panel = Panel(
        ipywidgets.Text(typed, description=typed),
        ipywidgets.Dropdown(options=["first", typed + "!"], index=1),
        ipywidgets.RadioButtons(options=[("no", 0), (typed, 1)], value=1),
        ipywidgets.Checkbox(True, description="Exact"),
        ipywidgets.Password("secret"),
    )
    html = picture_of(panel)
    page = BeautifulSoup(html.replace("<template", "<div"), "html.parser")
    shown = " ".join(page.get_text(" ").split())
    assert f"{typed} {typed} {typed}! ○ no ◉ {typed} ☑ Exact" in shown
    assert not page.script and "first" not in shown and "secret" not in html


def test_a_file_that_was_downloaded_is_not_kept():
    pad = murmel.TallyPad(model="sum", files=False)
    press(pad, "3")
    press(pad, "Download CSV")
    assert "1 throw counted" in picture_of(pad) and "base64" not in picture_of(pad)


def test_a_reply_comes_only_with_the_answer():
    question = murmel.lesson(1, files=False).show("most")
    assert "murmel-right" not in picture_of(question)
    answer(question, "6")
    assert 'murmel-right"' in picture_of(question) and ">6<" in picture_of(question)


@pytest.mark.parametrize("number", [1, max(lesson_paths())])
def test_a_whole_lesson_is_small_and_has_nothing_to_press(number):
    page = murmel.lesson_page(number)
    html = picture_of(page)
    assert len(html) < 500_000 and not any(x in html for x in ("<input", "<select", "onload"))


def test_quick_changes_are_sent_once_and_new_parts_are_followed(monkeypatch):
    monkeypatch.setattr(still, "DELAY", 0)
    sent, panel, text = [], Panel(), Text("one")

    async def work():
        Still(panel, lambda data, *_more, **_named: sent.append(data.get("text/html"))).show()
        panel.children += (text,)
        await asyncio.sleep(0.01)
        for words in ("two", "three", "four"):
            text.show(words)
        await asyncio.sleep(0.01)

    asyncio.run(work())
    assert len(sent) == 4 and ">one<" in sent[2] and ">four<" in sent[3]
