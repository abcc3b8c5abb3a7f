"""Tables as HTML. Every cell is escaped, so users' text stays text."""

from collections.abc import Iterable, Sequence
from html import escape

MOST_ROWS = 30  # in a table that a cell shows by itself


def html_table(
    head: Sequence[object],
    rows: Iterable[Sequence[object]],
    caption: str = "",
    to_the_left: bool = False,
) -> str:
    """A table whose first row and first column are headers. Sentences go `to_the_left`."""
    side = ' style="text-align: left"' if to_the_left else ""

    def row(cells: Sequence[object]) -> str:
        first, *rest = (escape(str(cell)) for cell in cells)
        return (
            f'<tr><th scope="row">{first}</th>{"".join(f"<td{side}>{c}</td>" for c in rest)}</tr>'
        )

    top = "".join(
        f'<th scope="col"{side}>{escape(str(c))}</th>' if c != "" else "<td></td>" for c in head
    )
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    body = "".join(map(row, rows))
    return (
        f'<table class="murmel-table">{title}'
        f"<thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
    )
