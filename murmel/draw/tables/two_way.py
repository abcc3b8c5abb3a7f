"""The two-way table of two events: counts first, fractions on request."""

from fractions import Fraction
from html import escape

from murmel.chance.one_throw import denominator
from murmel.chance.throw_events import EventLike, ThrowEvent, as_event, shared_edition
from murmel.draw.tables import html_table
from murmel.draw.tables.chances import LONGEST_DENOMINATOR, equally_likely, fraction_text
from murmel.draw.words import edition_note
from murmel.game.edition import EditionLike
from murmel.game.switches import check_switch
from murmel.text import _, in_columns, number, whole_number


class TwoWayTable:
    """`chances` and `counts` are rows of cells: the event first, then its opposite."""

    def __init__(
        self, rows: ThrowEvent, columns: ThrowEvent, fractions: bool, out_of: int | None
    ) -> None:
        self._rows, self._columns = (rows, ~rows), (columns, ~columns)
        self._edition, self._fractions = rows.edition, fractions
        self.chances = tuple(
            tuple((row & column).chance() for column in self._columns) for row in self._rows
        )
        whole = denominator(self._edition)
        self.out_of = out_of or (whole if whole <= LONGEST_DENOMINATOR else 1000)
        self.counts = tuple(tuple(map(self._count, row)) for row in self.chances)

    def _count(self, chance: Fraction) -> int | Fraction:
        count = chance * self.out_of
        return int(count) if count.denominator == 1 else count

    def _cell(self, chance: Fraction) -> str:
        if self._fractions:
            return fraction_text(chance, self.out_of)
        count = self._count(chance)
        return number(count) if isinstance(count, int) else f"≈ {number(count, 1)}"

    def _caption(self) -> str:
        if self._fractions:
            return _("Chances on one throw")
        if equally_likely(self._edition) and self.out_of == len(self._edition.throws):
            return _("Of the {n} equally likely throws", n=number(self.out_of))
        return _("Expected in {n} throws", n=number(self.out_of))

    def _lines(self) -> list[list[str]]:
        totals = tuple(a + b for a, b in zip(*self.chances, strict=True))
        names = [*(row.name for row in self._rows), _("Total")]
        return [["", *(column.name for column in self._columns), _("Total")]] + [
            [name, *map(self._cell, (one, other, one + other))]
            for name, (one, other) in zip(names, [*self.chances, totals], strict=True)
        ]

    def __repr__(self) -> str:
        return f"{self._caption()}\n{in_columns(self._lines(), gap=2)}"

    def _repr_html_(self) -> str:
        head, *rows = self._lines()
        table = html_table(head, rows, self._caption())
        large = table.replace("<table", '<table style="font-size: 18px"', 1)
        return f"{large}<small>{escape(edition_note(self._edition))}</small>"


def two_way_table(
    rows: EventLike,
    columns: EventLike,
    edition: EditionLike = None,
    *,
    fractions: bool = False,
    out_of: int | None = None,
) -> TwoWayTable:
    """How often two events come together, alone, or not at all.

    rows, columns: each a `murmel.event(...)`, or what that takes first, such as "claw" or 3.
    edition: an `Edition` or the path of its file. None is that of the events.
    fractions: True shows chances in place of counts.
    out_of: the number of throws to expect the counts in. By default it is the smallest that makes
        every throw's count whole, or 1,000 if that passes 10,000.

    The result has `counts`, `chances` and `out_of`.

    >>> import murmel
    >>> murmel.two_way_table("claw", "doublet")
    Of the 16 equally likely throws
              doublet  not doublet  Total
    claw            2            2      4
    not claw        1           11     12
    Total           3           13     16
    """
    edition = shared_edition(edition, rows, columns)
    return TwoWayTable(
        as_event(rows, edition),
        as_event(columns, edition),
        check_switch(fractions, "fractions"),
        None if out_of is None else whole_number(out_of, 1, 10**9, "out_of"),
    )
