"""Write a lesson and read its paper, as a teacher would."""

import nbformat
import pypdf

from tests.operating import control, press


def edit(old, new, path="mine.ipynb"):
    notebook = nbformat.read(path, 4)
    (cell,) = (cell for cell in notebook.cells if old in cell.source)
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


def write(*cells, **noted):
    """A lesson from scratch. A cell that begins with ">" is code."""
    new = nbformat.v4
    made = [new.new_code_cell(c[1:]) if c[0] == ">" else new.new_markdown_cell(c) for c in cells]
    nbformat.write(new.new_notebook(cells=made, metadata={"murmel": noted}), "mine.ipynb")
    return "mine.ipynb"


def pages(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def hand_in(lesson, name):
    widget = lesson.show("hand-in")
    control(widget, "Your name").value = name
    press(widget, "Hand in")
