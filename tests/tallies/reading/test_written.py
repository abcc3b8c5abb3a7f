"""Known throws give the right counts or a question, in whatever shape they are written."""

import pytest

from murmel import UnclearColumns, read_throws
from tests.tallies.reading.written import written

SEEDS = range(2500)


def is_a_default(table):
    """What no reader could tell, so that the manual states what is assumed."""
    if table.headers == "clear":
        return False
    # Among unnamed columns, further small numbers look like one more group or stick.
    is_like_them = table.unrelated is not None
    two_groups = "column" in table.shape and "tally" not in table.shape and table.groups == 2
    # Unnamed, 1 to 20 beside small numbers are row numbers.
    return is_like_them or two_groups or (table.kind == "d20" and "tally" in table.shape)


@pytest.fixture(scope="module")
def results():
    found = []
    for table in map(written, SEEDS):
        if table.headers != "none" and not is_a_default(table):
            try:
                found.append((table, read_throws(table.text).counts()))
            except UnclearColumns as question:
                found.append((table, question))
    return found


def test_the_counts_are_right_or_there_is_a_question(results):
    read = [(table, counts) for table, counts in results if isinstance(counts, dict)]
    assert [table.text for table, counts in read if counts != table.counts] == []
    assert len({(table.shape, table.kind) for table, _counts in read}) == 11 * 9


def test_clear_headers_need_no_question(results):
    clear = [(t, result) for t, result in results if t.headers == "clear" and not t.unrelated]
    assert len(clear) > 400
    assert [table.text for table, result in clear if not isinstance(result, dict)] == []


def test_a_question_about_other_numbers_offers_the_right_reading(results):
    asked = [(t, q) for t, q in results if t.headers == "clear" and not isinstance(q, dict)]
    assert len(asked) > 150
    for table, question in asked:
        offered = [read_throws(table.text, **how).counts() for how in question.readings.values()]
        assert table.counts in offered, table.text
