"""Tables as HTML. Every cell is escaped, so users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from html import escape

MOST_ROWS = 30  # in a table that a cell shows by itself
_PROSE = re.compile(r"[^\W\d]{3}|\n|×\)")  # a word, a second line, or a list such as "1/7 (2×)"
_LEFT = ' style="text-align: left; white-space: pre-wrap"'


def html_table(
    head: Sequence[object],
    rows: Iterable[Sequence[object]],
    caption: str = "",
    to_the_left: bool = False,
) -> str:
    """A table whose first row and first column are headers.

    A column with words in it goes to the left and keeps its line breaks, as all do `to_the_left`.
    """
    texts = [list(map(str, cells)) for cells in rows]
    prose = {n for cells in texts for n, text in enumerate(cells) if _PROSE.search(text)}

    def side(column: int) -> str:
        return _LEFT if to_the_left or column in prose else ""

    def row(cells: list[str]) -> str:
        rest = (f"<td{side(n)}>{escape(text)}</td>" for n, text in enumerate(cells) if n)
        return f'<tr><th scope="row">{escape(cells[0])}</th>{"".join(rest)}</tr>'

    top = "".join(
        f'<th scope="col"{side(n) if n else ""}>{escape(str(c))}</th>' if c != "" else "<td></td>"
        for n, c in enumerate(head)
    )
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    body = "".join(map(row, texts))
    return (
        f'<table class="murmel-table">{title}'
        f"<thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
    )
