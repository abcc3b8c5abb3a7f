"""What must hold for each lesson in notebooks/. `-k 03` picks one."""

import json
import re
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import ipywidgets
import nbformat
import pypdf
import pytest

import murmel
from murmel.cli import main
from murmel.course.copies import lesson_copy
from murmel.course.pictures import PICTURES, drawn
from murmel.course.questions import KINDS, RIGHT, WRONG
from murmel.course.source import NOTEBOOKS, PICTURE, lesson_paths, source_of
from murmel.course.typesetting import as_html
from murmel.course.views.lesson import checked
from murmel.course.worksheets import worksheet_pdf
from murmel.text import LANGUAGES
from tests.operating import answer, control, parts, press, run_cells, text_of

pytestmark = pytest.mark.parametrize("number", lesson_paths(), ids="{:02}".format)
ONE_AND_A_PLURAL = re.compile(
    r"(?<![0-9.,/−])(?<!and |.et )(?<!\+ )\b1 ((?!is|has|was|fois|sans|dans|plus|pas|bis|aus)"
    r"[a-zé]+s|Äpfel|Augen|Felder|Würfe|Zauberstäbe|Minuten|Partien|Lose)n?\b"
)
in_all = pytest.mark.parametrize("code", LANGUAGES)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_typed(question, value):
    if question.kind == "choice":
        return str(value)
    if isinstance(value, int | Fraction):
        return str(Fraction(value))
    return f"{value:.6f}"


def verdict(question, value):
    return question.judge(question.accept(as_typed(question, value)))


def posed(source):
    """Without the programs, which have tests of their own."""
    return {name: card.own for name, card in source.cards.items() if not card["test"]}


def solutions(source):
    """Solutions, hints and notes. A very short one might be in the lesson by chance."""
    texts = [t for w in posed(source).values() for t in (w.solution, *w.hints.values())]
    texts += [cell.text for cell in source.cells if "teacher" in cell.only]
    return [text for text in texts if len(text) > 30]


def test_the_source_is_clean_and_was_run(number):
    path = lesson_paths()[number]
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    stored = path.read_text(encoding="utf-8")
    assert not re.search(
        r"image/|vnd\.jupyter|attachments|/(home|tmp|work|Users)/|\w:\\\\U", stored
    )
    assert "widgets" not in notebook.metadata
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code), "nbval passes a cell that was never run"
    assert code[-1].source.endswith(f'check("{path.name}", globals())') and code[-1].outputs
    lines = (
        line
        for cell in source_of(number).cells
        if cell.kind == "facts"
        for line in cell.text.splitlines()
    )
    assert [line for line in lines if "import" in line and "murmel." in line] == []  # private names


def test_the_stored_picture_is_current_and_small(number):
    name = PICTURE.search(source_of(number).opening.text)[2]
    stored, now = (NOTEBOOKS / name).read_text(encoding="utf-8"), drawn(name, "en").decode()
    is_current = sorted(stored.split("<")) == sorted(now.split("<"))  # in any order
    assert int(ElementTree.fromstring(stored).get("height")) <= 340
    assert is_current, "call murmel.course.checking.redraw_pictures()"
    assert len(stored) < 60_000 and "base64" not in stored


@in_all
def test_it_has_all_the_parts_of_a_lesson(number, code):
    murmel.set_language(code)
    source = source_of(number)
    cards, kinds = source.cards.values(), [cell.kind for cell in source.cells]
    assert PICTURE.search(source.opening.text)[2] in PICTURES
    assert kinds.count("guess") == kinds.count("result") > 0 and "extra question" in kinds
    assert any(card.own.question.kind == "open" for card in cards)
    assert sum(card.own.question.is_exercise and not card.is_extra for card in cards) >= 3
    assert any(card.varies for card in cards)
    assert any("python" in cell.only and cell.is_code for cell in source.cells) == (
        source.age >= 13
    )
    for card in cards:
        question, hints = card.own.question, card.own.hints
        assert card.own.solution
        if question.is_exercise and question.kind == "choice":
            assert WRONG in hints or hints.keys() == card.own.options.keys() - {question.right}
        elif question.is_exercise:
            assert WRONG in hints and len(hints) > 1, card.name


@in_all
def test_each_question_takes_its_answer_and_gives_each_hint(number, code):
    lesson = murmel.lesson(number, lang=code)
    for name, one in posed(source_of(number)).items():
        widget, question = lesson.show(name), one.question
        if question.kind == "open":
            assert "murmel-reply " in answer(widget, "Because.")
        elif question.is_prediction:
            reveal = lesson.show(f"{name}.result")
            button = next(parts(reveal, ipywidgets.Button))
            assert button.disabled
            answer(widget, as_typed(question, question.right))
            assert as_html(one.solution) not in text_of(reveal) + text_of(widget)
            press(reveal, button.description)
            assert as_html(one.solution) in text_of(reveal)
        else:
            for slip in one.hints.keys() - {WRONG}:
                reply = answer(widget, as_typed(question, question.mistakes.get(slip, slip)))
                assert "✗" in reply and as_html(one.hints[slip]) in reply, (name, slip)
            assert "✓" in answer(widget, as_typed(question, question.right)), name


@in_all
def test_with_fresh_numbers_no_mistake_meets_the_right_answer(number, code):
    murmel.set_language(code)
    for card in (card for card in source_of(number).cards.values() if card.varies):
        for seed in range(200 if code == "en" else 20):
            fresh = card.fresh(Random(seed))
            question, right = fresh.question, fresh.question.right
            assert fresh.ask != card.own.ask and "{" not in fresh.ask + fresh.key
            assert not ONE_AND_A_PLURAL.search(fresh.ask + fresh.key), fresh.ask + fresh.key
            if question.kind not in KINDS:
                continue
            assert {"chance": 0 <= right <= 1, "count": right % 1 == 0}.get(question.kind, True)
            assert verdict(question, right) == RIGHT
            for mistake in question.slips.values():
                assert verdict(question, mistake) in question.slips, (card.name, seed)
            key = re.split(" [=≈] ", question.written(right))[-1]
            assert question.judge(question.accept(key)) == RIGHT, (card.name, key)


@in_all
def test_an_unlocked_copy_is_a_sound_lesson_with_the_same_questions(number, code):
    murmel.set_language(code)
    assert main(["new-lesson", "mine", "--from", str(number), "--lang", code]) == 0
    mine, ours = checked("mine.ipynb"), source_of(number)
    assert mine.id != number and "<!--" not in Path("mine.ipynb").read_text(encoding="utf-8")
    assert [(c.label, c.own.ask, c.own.key) for c in mine.cards.values()] == [
        (c.label, c.own.ask, c.own.key) for c in ours.cards.values()
    ]
    if code == "en":  # the next test runs the translations
        assert len(run_cells({"cells": without_python(mine)})) > len(ours.cards)


def without_python(source):
    python = {cell.id for cell in source.cells if "python" in cell.only}
    return [cell for cell in lesson_copy(source, False)["cells"] if cell["id"] not in python]


@pytest.mark.parametrize("spoken, hand_in", [("fr", "Rendre mon travail"), ("de", "Abgeben")])
def test_the_fullest_copy_runs_wherever_it_is_opened_and_every_view_can_be_operated(
    number, spoken, hand_in
):
    """The teacher's copy holds all of the pupil's code, and a translation uses the catalogue."""
    murmel.set_language(spoken)
    notebook, source = lesson_copy(source_of(number), teacher=True), source_of(number)
    text = "\n".join(cell["source"] for cell in notebook["cells"]).replace("\n> ", "\n")
    assert all(c.own.solution.split("\n")[0] in text for c in source.cards.values())
    pupils = [
        cell
        for cell in lesson_copy(source_of(number), False)["cells"]
        if cell["cell_type"] == "code"
    ]
    assert all(cell in notebook["cells"] for cell in pupils)
    murmel.set_language("en")
    english = source_of(number).views
    shown, asked = run_cells(notebook), (*source.cards, "hand-in", "name")
    assert control(shown['lesson.show("hand-in")'], hand_in)
    if spoken != "fr":  # each view is operated once, and again where a catalogue changes its code
        asked += tuple(x for x, view in source.views.items() if view.text == english[x].text)
    for code in (cell["source"] for cell in pupils if cell["id"] != "set-up"):
        if "lesson.show" in code and not any(re.search(f'"{name}[".]', code) for name in asked):
            is_still = re.search("<img|<table", text_of(shown[code]))
            assert operate(shown[code]) or is_still, f"{code} shows nothing"


def operate(view):
    """Change each control and press each button once. A fault in a callback is raised."""
    done = 0
    for part in list(parts(view)):
        if getattr(part, "disabled", False):
            continue
        if isinstance(part, ipywidgets.Button):
            part.click()
            if part.description == "Pause":
                part.click()
        elif isinstance(part, ipywidgets.Checkbox | ipywidgets.ToggleButton):
            part.value = not part.value
            part.value = not part.value
        elif isinstance(part, ipywidgets.Dropdown | ipywidgets.RadioButtons) and part.options:
            part.index = min(1, len(part.options) - 1)
        elif isinstance(part, ipywidgets.IntSlider | ipywidgets.FloatSlider):
            part.value += part.step if part.value < part.max else -part.step
        else:
            continue
        done += 1
    return done


@in_all
def test_the_pupils_copy_is_locked_and_holds_no_solution(number, code):
    murmel.set_language(code)
    notebook = lesson_copy(source_of(number), teacher=False)
    nbformat.validate(nbformat.reads(json.dumps(notebook), 4))
    text = "\n".join(cell["source"] for cell in notebook["cells"])
    assert [s for s in solutions(source_of(number)) if s in text] == []
    assert "<!--" not in text and "checking" not in text
    for cell in notebook["cells"]:
        assert cell["metadata"]["deletable"] is False and not cell.get("outputs")
        assert cell["cell_type"] == "code" or cell["metadata"]["editable"] is False


def test_a_lesson_without_programming_is_a_page_that_sends_no_solution(number, tmp_path):
    if number in (10, 13):
        with pytest.raises(murmel.MurmelError, match="needs a notebook"):
            murmel.lesson_page(number)
        return
    page = murmel.lesson_page(number)
    states = [value for part in parts(page) for value in part.get_state().values()]
    sent = "\n".join(map(str, states))
    assert as_html(source_of(number).cells[0].text.split("\n\n")[-1]) in sent
    assert [s for s in solutions(source_of(number)) if s in sent or as_html(s) in sent] == []
    assert "lesson.show" not in sent and "in Python" not in sent and "data:image/svg+xml" in sent
    assert list(tmp_path.iterdir()) == []


@in_all
def test_the_worksheet_asks_and_only_the_key_answers(number, code):
    def letters(text):
        return re.sub(r"[\W_]", "", text)

    def printed(**options):
        pages = pypdf.PdfReader(BytesIO(worksheet_pdf(source_of(number), **options))).pages
        return letters("".join(page.extract_text() for page in pages))

    murmel.set_language(code)
    sheet, key = printed(answers=False, paper="a4"), printed(answers=True, paper="letter")
    source = source_of(number)
    assert not re.search("ShiftEnter|MajEntrée|UmschaltEnter", sheet)
    for one in posed(source).values():
        ask, solution = letters(one.ask), letters(one.solution)
        assert ask[:30] in sheet and ask[:30] in key
        assert solution[:60] in key and (len(solution) < 30 or solution[:60] not in sheet)
