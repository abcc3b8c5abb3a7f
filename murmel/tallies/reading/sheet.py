"""A grid of text, which every kind of file becomes first, and the limits on its size."""

from dataclasses import dataclass, field

from murmel.text import MurmelError, _, number

MOST_BYTES = 50_000_000
MOST_ROWS = 1_000_000
MOST_COLUMNS = 20_000
MOST_CELLS = 10_000_000
MOST_FILES = 1_000

Row = list[str]


@dataclass
class Sheet:
    """The rows that are not empty, their cells stripped, with the line number of each."""

    name: str = ""
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    hidden: bool = False

    def add(self, line: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows.append(cells)
            self.lines.append(line)


def check_shape(rows: int, columns: int = 1) -> None:
    """Refuse a table past the limits. Its header is not counted."""
    if rows > MOST_ROWS:
        raise MurmelError(
            _(
                "There are more than {most} rows. Count the throws and give their tally.",
                most=number(MOST_ROWS),
            )
        )
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise MurmelError(
            _(
                "The table has more than {columns} columns or {cells} cells. "
                "Keep only the throws in it.",
                columns=number(MOST_COLUMNS),
                cells=number(MOST_CELLS),
            )
        )


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:60])
    return _("“{text}”", text=shown + "…" * (len(text) > 60))
