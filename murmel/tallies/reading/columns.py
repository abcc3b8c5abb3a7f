"""A table's column: what its header says, and what its cells look like."""

from collections import Counter
from functools import cached_property
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Any

from murmel.tallies.reading import cells
from murmel.tallies.reading.grids import Row
from murmel.tallies.reading.headers import MARKS, Says, meaning, words
from murmel.text import _

TOP = 100  # rows that are looked at to find the headers, and to order the readings


def filled_on(texts: list[str]) -> list[str]:
    """A merged cell has its text only where it begins."""
    return list(accumulate(texts, lambda before, text: str(text or before)))


class Column:
    """`above` is the upper header, where there are two."""

    def __init__(self, place: int, header: str, above: str, rows: list[Row]) -> None:
        self.place, self.header, self.above, self._rows = place, header, above, rows
        self.says, self.is_known = meaning(header)
        self.name = f"{above} {header}".strip() or str(place + 1)
        self.top = [row[place].strip() for row in rows[:TOP]]

    @property
    def label(self) -> str:
        return self.name[:40] if self.header else _("Column {n}", n=self.name)

    @cached_property
    def cells(self) -> list[str]:
        return list(map(itemgetter(self.place), self._rows))

    @cached_property
    def distinct(self) -> list[str]:
        """Its cells that are not empty, each once."""
        found = dict.fromkeys(map(str.strip, dict.fromkeys(self.cells)))
        return [cell for cell in found if not cells.MISSING.fullmatch(cell)]

    @cached_property
    def sample(self) -> list[str]:
        return [x for x in self.top if not cells.MISSING.fullmatch(x)] or self.distinct[:TOP]

    @cached_property
    def kind(self) -> type | None:
        """Whether it holds whole numbers, pairs or words. If 2,1 is common, 3,0 is a pair too."""
        kinds = Counter(type(cells.throw(cell)) for cell in self.sample)
        if 3 * kinds[tuple] > len(self.sample):
            return tuple
        return str if 2 * kinds[str] > len(self.sample) else int if kinds[int] else None

    @cached_property
    def strokes(self) -> str:
        """What its tally marks are made of, if it has any."""
        if MARKS.intersection(words(self.header)) and not "".join(self.top).strip("1 "):
            return "1" if any("111" in cell for cell in self.top) else ""
        marks = sum(bool(cells.bundles(cell)) for cell in self.sample)
        return cells.STROKES if 2 * marks > len(self.sample) else ""

    @cached_property
    def has_numbers(self) -> bool:
        """Or throws in words, or tally marks. Dates are none."""
        if self.kind or self.strokes:
            return True
        is_aside = self.is_known and self.says is Says.OTHER
        looked_at = self.sample if is_aside else self.distinct
        return any(cells.is_figure(x) and not cells.DATE.fullmatch(x) for x in looked_at)

    @cached_property
    def values(self) -> list[Any]:
        """Of the top rows: each cell's throw or count, or else None."""
        if self.strokes:
            return [sum(cells.bundles(cell, self.strokes)) for cell in self.top]
        throws = ((cell, cells.throw(cell, self.kind is tuple)) for cell in self.top)
        return [cells.count(cell) or None if throw is None else throw for cell, throw in throws]

    @cached_property
    def numbers(self) -> list[int]:
        return [value for value in self.values if isinstance(value, int)]

    @cached_property
    def typos(self) -> int:
        unread = (x for x, value in zip(self.top, self.values, strict=True) if value is None)
        return sum(not cells.MISSING.fullmatch(cell) for cell in unread)

    @cached_property
    def counts_up(self) -> bool:
        """As row numbers do, which may have gaps or start again."""
        steps = [b - a for a, b in pairwise(self.numbers) if b > 1 or b > a]
        return steps.count(1) >= 0.8 * len(steps) and 2 * len(steps) >= len(self.numbers) - 1 >= 0

    @cached_property
    def is_regular(self) -> bool:
        """Whether it counts up, keeps one step or never changes, for long enough to tell."""
        steps = {b - a for a, b in pairwise(self.numbers)}
        is_first = self.place == 0 and (self.numbers[:2] == [1, 2] or len(self.numbers) > 3)
        is_telling = is_first or len(self.numbers) > 6
        return is_telling and (self.counts_up or len(steps) == 1)
