"""What must hold for each lesson in notebooks/. `-k 03` picks one."""

import json
import re
from fractions import Fraction
from io import BytesIO
from xml.etree import ElementTree

import ipywidgets
import nbformat
import pypdf
import pytest

import murmel
from murmel.course.copies import lesson_copy
from murmel.course.questions import WRONG
from murmel.course.source import NOTEBOOKS, PICTURE, lesson_paths, source_of
from murmel.course.views.questions import as_html
from murmel.course.worksheets import worksheet_pdf
from tests.operating import answer, control, parts, press, run_cells, text_of

pytestmark = pytest.mark.parametrize("number", lesson_paths(), ids="{:02}".format)
in_both = pytest.mark.parametrize("code", ["en", "fr"])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_typed(question, value):
    if question.kind == "choice" or isinstance(value, int | Fraction):
        return str(value)
    return f"{value:.6f}"


def solutions(source):
    """Solutions, hints and notes. A very short one might be in the lesson by chance."""
    texts = [t for w in source.wordings.values() for t in (w.solution, *w.hints.values())]
    texts += [cell.text for cell in source.cells if "teacher" in cell.tags]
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
    assert code[-1].source.endswith(f'check("{path.name}")') and code[-1].outputs
    assert f"(pictures/{number:02}.svg)" in notebook.cells[0].source


def words_and_colours(svg):
    words = "".join(ElementTree.fromstring(svg).itertext()).split()
    return words, re.findall(r"fill: (#\w+)", svg)


def test_the_stored_picture_is_current_and_small(number):
    stored = (NOTEBOOKS / "pictures" / f"{number:02}.svg").read_text(encoding="utf-8")
    source = source_of(number)
    if isinstance(source.plan.picture(), str):
        is_current = sorted(stored.split("<")) == sorted(source.picture().split("<"))  # any order
        assert int(ElementTree.fromstring(stored).get("height")) <= 340
    else:  # matplotlib's coordinates depend on its version
        is_current = words_and_colours(stored) == words_and_colours(source.picture())
    assert is_current, "call murmel.course.checking.redraw_pictures()"
    assert len(stored) < 60_000 and "base64" not in stored


@in_both
def test_it_has_all_the_parts_of_a_lesson(number, code):
    murmel.set_language(code)
    source = source_of(number)
    questions, cells = source.plan.questions, [cell.text for cell in source.cells]
    assert PICTURE.search(cells[0])
    assert ElementTree.fromstring(source.picture()).tag.endswith("svg")
    assert source.wordings.keys() == questions.keys()
    assert any(question.is_prediction for question in questions.values())
    assert any(question.kind == "open" for question in questions.values())
    main = [questions[name] for name, wording in source.wordings.items() if not wording.is_extra]
    assert sum(question.is_exercise for question in main) >= 3 and len(main) < len(questions)
    for name, question in questions.items():
        wording = source.wordings[name]
        assert f'lesson.show("{name}")' in cells and wording.solution
        assert (f'lesson.show("{name}.result")' in cells) == question.is_prediction
        assert (
            question.right in wording.options if question.kind == "choice" else not wording.options
        )
        if question.is_exercise and question.kind == "choice":
            wrong = wording.options.keys() - {question.right}
            assert wording.hints.keys() - {WRONG} <= wrong, name
            assert WRONG in wording.hints or wording.hints.keys() == wrong, name
        elif question.is_exercise:
            assert wording.hints.keys() == {*question.mistakes, WRONG}, name


@in_both
def test_each_question_takes_its_answer_and_gives_each_hint(number, code):
    lesson = murmel.lesson(number, lang=code)
    source = source_of(number)
    for name, question in source.plan.questions.items():
        widget, wording = lesson.show(name), source.wordings[name]
        if question.kind == "open":
            assert "murmel-reply " in answer(widget, "Because.")
        elif question.is_prediction:
            reveal = lesson.show(f"{name}.result")
            button = next(parts(reveal, ipywidgets.Button))
            assert button.disabled
            answer(widget, as_typed(question, question.right))
            assert as_html(wording.solution) not in text_of(reveal) + text_of(widget)
            press(reveal, button.description)
            assert as_html(wording.solution) in text_of(reveal)
        else:
            for slip in wording.hints.keys() - {WRONG}:
                reply = answer(widget, as_typed(question, question.mistakes.get(slip, slip)))
                assert "✗" in reply and as_html(wording.hints[slip]) in reply, (name, slip)
            assert "✓" in answer(widget, as_typed(question, question.right)), name


def test_the_fullest_copy_runs_wherever_it_is_opened_and_every_view_can_be_operated(number):
    """The teacher's copy in French: it holds all of the pupil's code, and uses the catalogue."""
    murmel.set_language("fr")
    notebook, source = lesson_copy(number, teacher=True), source_of(number)
    text = "\n".join(cell["source"] for cell in notebook["cells"]).replace("\n> ", "\n")
    assert all(wording.solution.split("\n")[0] in text for wording in source.wordings.values())
    pupils = [cell for cell in lesson_copy(number, False)["cells"] if cell["cell_type"] == "code"]
    assert all(cell in notebook["cells"] for cell in pupils)
    murmel.set_language("en")
    shown, asked = run_cells(notebook), (*source.plan.questions, "hand-in")
    assert control(shown['lesson.show("hand-in")'], "Rendre mon travail")
    for code in (cell["source"] for cell in pupils if cell["id"] != "set-up"):
        if not any(re.search(f'"{name}[".]', code) for name in asked):
            assert operate(shown[code]), f"{code} shows nothing that can be operated"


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


@in_both
def test_the_pupils_copy_is_locked_and_holds_no_solution(number, code):
    murmel.set_language(code)
    notebook = lesson_copy(number, teacher=False)
    nbformat.validate(nbformat.reads(json.dumps(notebook), 4))
    text = "\n".join(cell["source"] for cell in notebook["cells"])
    assert [s for s in solutions(source_of(number)) if s in text] == []
    assert "<!--" not in text and "checking" not in text
    for cell in notebook["cells"]:
        assert cell["metadata"]["deletable"] is False and not cell.get("outputs")
        assert cell["cell_type"] == "code" or cell["metadata"]["editable"] is False


def test_a_lesson_without_programming_is_a_page_that_sends_no_solution(number, tmp_path):
    if number > 9:
        with pytest.raises(murmel.MurmelError, match="needs a notebook"):
            murmel.lesson_page(number)
        return
    page = murmel.lesson_page(number)
    states = [value for part in parts(page) for value in part.get_state().values()]
    sent = "\n".join(map(str, states))
    assert as_html(source_of(number).cells[0].text.splitlines()[-1]) in sent
    assert [s for s in solutions(source_of(number)) if s in sent or as_html(s) in sent] == []
    assert "lesson.show" not in sent and "data:image/svg+xml" in sent
    assert list(tmp_path.iterdir()) == []


@in_both
def test_the_worksheet_asks_and_only_the_key_answers(number, code):
    def letters(text):
        return re.sub(r"[\W_]", "", text)

    def printed(**options):
        pages = pypdf.PdfReader(BytesIO(worksheet_pdf(number, **options))).pages
        return letters("".join(page.extract_text() for page in pages))

    murmel.set_language(code)
    sheet, key = printed(answers=False, paper="a4"), printed(answers=True, paper="letter")
    source = source_of(number)
    on_screen = {cell.question for cell in source.cells if "screen" in cell.tags}
    for name in source.wordings.keys() - on_screen:
        ask, solution = (letters(getattr(source.wordings[name], p)) for p in ("ask", "solution"))
        assert ask[:30] in sheet and ask[:30] in key
        assert solution[:60] in key and (len(solution) < 30 or solution[:60] not in sheet)
