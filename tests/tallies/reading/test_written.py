"""Known throws give the right counts or a question, in whatever shape they are written."""

import pytest

from murmel import UnclearColumns, read_throws
from tests.tallies.reading.written import written


@pytest.mark.parametrize("start", range(0, 1600, 400))
def test_the_counts_are_right_or_there_is_a_question(start):
    firsts = []
    for table in map(written, range(start, start + 400)):
        try:
            assert read_throws(table.text).counts() == table.counts, table.text
        except UnclearColumns as question:
            # Typed lines have no headers, and 1, 2, 3… along the top may number the throws.
            is_open = table.shape in ("typed_lines", "tally_row_per_group")
            assert table.headers != "clear" or table.unrelated or is_open, table.text
            first = next(iter(question.readings.values()))
            firsts.append(read_throws(table.text, **first).counts() == table.counts)
    assert len(firsts) > 100 and sum(firsts) > 0.85 * len(firsts)
