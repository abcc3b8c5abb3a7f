"""How a table is to be read: as its headers say, as the caller says, or as we propose."""

import math
import re
from itertools import pairwise
from typing import Any

from murmel.tallies.reading.columns import Column
from murmel.tallies.reading.headers import Says, is_total, outcome_in
from murmel.tallies.reading.roles import (
    ASIDE,
    FACES,
    OF_COUNTS,
    OF_THROWS,
    POSSIBLE,
    Role,
    Roles,
    go_together,
    having,
    is_listing,
    outcomes_on_top,
    readings,
    with_groups,
    wrong_sums,
)
from murmel.tallies.reading.tables import Table
from murmel.text import _, as_text, pick, quoted, some

MOST_PIPS = 20  # on any usual die


def propose(table: Table) -> tuple[list[Roles], str]:
    """The readings, the likeliest first, and the doubt unless the headers leave just one."""
    numbers = [column for column in table.columns if column.has_numbers]
    unknown = [column for column in numbers if not column.is_known]
    if table.is_list and numbers and not (table.rows[2:] and numbers[0].counts_up):
        first, *rest = table.columns
        is_name = not first.has_numbers and first.top[0] not in "abcdefghijklmnopqrstuvwxyz"
        return [
            {first: Role.GROUP if is_name else Role.OUTCOME} | dict.fromkeys(rest, Role.OUTCOME)
        ], ""
    found = _likeliest(table, readings(table, unknown))
    names = some([quoted(column.name) for column in unknown if column.header])
    if unknown and numbers[1:] and names:
        doubt = _("These headers do not say what their numbers are: {names}.", names=names)
    elif unknown and numbers[1:]:
        doubt = _("No headers say what these numbers are.")
    elif numbers and not found or found[1:] and not unknown:
        doubt = _("The headers do not say how these columns go together.")
    elif not (doubt := _oddity(table, found[0]) if found else ""):
        return found[:1], ""
    found = found or _likeliest(table, readings(table, unknown, may_repeat=True))
    if unknown != numbers:  # the known headers may mislead
        found += _likeliest(
            table, readings(table, [x for x in numbers if x.says is not Says.GROUP])
        )
    if not unknown and found and is_listing([], list(found[0])[:1]) and len(found[0]) == 1:
        found.sort(key=lambda roles: not having(roles, *OF_COUNTS))
    if running := found and _running_totals(table, found[0]):
        return [x for x in found if not any(_too_high(column) for column in x)], running
    return found, doubt


def _likeliest(table: Table, found: list[Roles]) -> list[Roles]:
    """The best three, and the best of every other shape."""
    found.sort(key=lambda roles: _surprise(table, roles))
    best = {frozenset(roles.values()): roles for roles in reversed(found)}
    return [x for n, x in enumerate(found) if n < 3 or best[frozenset(x.values())] is x]


def _surprise(table: Table, roles: Roles) -> float:
    """How much of the table this reading leaves to chance, roughly as a logarithm.

    It only puts the proposals in order. benchmarks/reading.py counts how often the first is right.
    """
    throws, counts = having(roles, *OF_THROWS), having(roles, *OF_COUNTS)
    cost = sum(_surprise_of(x, roles.get(x, Role.UNUSED)) for x in table.columns if x.has_numbers)
    cost += 3 * sum(map(_too_high, throws))
    if len(totals := having(roles, Role.TOTAL)) == 1:
        cost += 4 * wrong_sums(totals[0], counts or throws) ** 2
    places = [column.place for column in throws + counts]
    left_out = (x for x in table.columns if x.has_numbers and not x.header and x not in roles)
    cost += sum(6 for x in left_out if not x.is_regular and min(places) < x.place < max(places))
    if not counts:
        has_gaps = Role.A in roles.values() and len({x.top.count("") for x in throws}) > 1
        return (
            cost + _spread(throws) + sum(2 for x in throws if x.is_regular) + (1 if has_gaps else 0)
        )
    for column in throws:  # a tally lists the faces in order, and each of two sticks several times
        listed = list(dict.fromkeys(column.numbers))
        listed = (
            sorted(listed)
            if column is not throws[0] and throws[0].numbers == sorted(throws[0].numbers)
            else listed
        )
        if (
            listed != sorted(listed)
            or 0 < len(listed) < 3
            or throws[1:]
            and listed == column.numbers
        ):
            cost += 9 + 3 * len(column.top)
        cost += 3 * column.top.count("") + _unusual(listed)
    on_top = outcomes_on_top(table, roles)
    cost += _unusual([n for n in on_top if isinstance(n, int)])
    cost += 2 * math.log1p(max((n for column in counts for n in column.numbers), default=0) // 30)
    return cost + _spread(counts, skip=1 if on_top and not table.headers else 0) - 0.5


def _surprise_of(column: Column, role: Role) -> float:
    allowed = (
        [Role.UNUSED, Role.GROUP] if column.says in ASIDE else POSSIBLE.get(column.says, [role])
    )
    allowed = [*allowed, Role.THROWS] if column.says in (Says.A, Says.B) else allowed
    is_hint = column.says in (Says.A, Says.B, Says.COUNT, *ASIDE)
    cost = 0 if role in allowed else 30 if column.is_known else 5 if is_hint else 0
    if role is Role.GROUP or role is Role.UNUSED and column.is_regular:
        return cost + (3 if role is Role.GROUP else 1)
    if role is not Role.UNUSED:
        return cost + 4 * max(column.typos - 1, 0)  # one typo says little
    if column.kind in (tuple, str) or column.strokes:  # these are there for a reason
        cost += 9 + len(column.top)
    return cost + 4 + 2 * math.log1p(max(column.numbers, default=0)) + _spread([column])


def _spread(columns: list[Column], skip: int = 0) -> float:
    """The surprise in columns whose numbers are alike."""
    numbers = [n for column in columns for n in column.numbers[skip:]]
    return len(numbers) * math.log(max(numbers) - min(numbers) + 1) if numbers else 0


def _unusual(faces: list[int]) -> int:
    """Twenty numbered throws are likelier than the tally of a d20."""
    return 0 if not faces or faces in FACES[:-1] else 1 if faces in FACES else 2


def _too_high(column: Column) -> int:
    return sum(n > MOST_PIPS for n in column.numbers)


def _oddity(table: Table, roles: Roles) -> str:
    """What speaks against the one reading that the headers allow."""
    if running := _running_totals(table, roles):
        return running
    totals = [line for line, row in table.summaries.items() if any(map(is_total, row))]
    if totals and table.rows and table.lines[0] < max(totals) < table.lines[-1]:
        return _(
            "There is more below the total in line {n}. Delete it, unless it holds throws.",
            n=max(totals),
        )
    if re.search("(?i)%|per ?cent|pourcent|prozent", table.title):
        return _("{name} may hold percentages, which cannot be tested.", name=quoted(table.title))
    if having(roles, Role.TALLIED):
        return ""
    first, *rest = having(roles, *OF_THROWS) + having(roles, *OF_COUNTS)
    name = quoted(first.name)
    if roles[first] is Role.THROWS and first.says is Says.PIPS:
        return _("The headers do not say how these columns go together.")
    beside = [
        x for x in table.columns if x is not first and (x.says is Says.OTHER or not x.is_known)
    ]
    is_rising = first.top[1:] and is_listing([], [first]) and first.numbers == sorted(first.numbers)
    pairs = [value for value in first.values if isinstance(value, tuple)]
    if is_rising and not rest:
        for shares in (x for x in beside if abs(sum(x.numbers) - 100) < 3):
            return _(
                "{name} may hold percentages, which cannot be tested.", name=quoted(shares.name)
            )
        is_beside = any(not x.sample or first.top[2:] and len(set(x.top)) > 1 for x in beside)
        if is_beside or [a for a, _b in pairs] in FACES:
            return _("{name} may only list the outcomes, or number the rows.", name=name)
    are_dashed = pairs[1:] and all("-" in cell for cell in first.top)
    if are_dashed and all(y[0] == x[1] + 1 for x, y in pairwise(pairs)):
        return _("{name} may hold ranges, which cannot be tested.", name=name)
    if not first.is_known and (0 < len(first.header) < 3 or outcome_in(first.header) is not None):
        return _("{name} may be a header, or a throw with a typo.", name=name)
    return ""


def _running_totals(table: Table, roles: Roles) -> str:
    """Says so if all that would be read only ever grows, beside the number of throws so far."""
    growing = {
        x for x in table.columns if len(set(x.numbers)) > 2 and x.numbers == sorted(x.numbers)
    }
    read = having(roles, Role.TALLIED) or having(roles, *OF_THROWS) + having(roles, *OF_COUNTS)
    is_tally = having(roles, Role.COUNT, Role.COUNTS) and not _too_high(read[0])
    if is_tally or len(growing) < 2 or not growing.issuperset(read):
        return ""
    return _(
        "The numbers in {name} look like running totals, which cannot be tested. Give each "
        "throw, or only the last counts.",
        name=quoted(read[-1].name),
    )


def as_told(table: Table, names: list[Any], pairs: bool | None, tally: bool | None) -> Roles | None:
    """The roles that these arguments of `read_throws` give, unless they leave a doubt."""
    free = [x for x in table.columns if x.has_numbers and x.says not in (*ASIDE, Says.ROW)]
    chosen = _named(table, names) if names else free
    by_headers = readings(table, []) if all(column.is_known for column in chosen) else []
    for own in _likeliest(table, by_headers):
        a, counts = having(own, Role.A), having(own, *OF_COUNTS)
        used = a + having(own, Role.OUTCOME, Role.B, Role.THROWS) + counts
        if (
            (used == chosen or not names)
            and pairs in (None, bool(a))
            and tally in (None, bool(counts))
        ):
            return own
    if not chosen or not names and not tally and pairs is None and len(chosen) == 2:
        return None
    first, n = chosen[0], len(chosen)
    if pairs is None and not tally and [x.says for x in chosen] == [Says.B, Says.A]:
        pairs = True
    if (
        tally is None
        and n > 1
        and table.rows[1:]
        and (pairs is None or not names and first.counts_up)
    ):
        groups = having(with_groups(table, dict.fromkeys(chosen, Role.COUNT)), Role.GROUP)
        tally = is_listing(groups, [first])
        if tally and not (names and first.numbers == sorted(first.numbers)):
            return None
    if pairs is None and n == 2 and not tally and first.kind is int:
        pairs = True
    on_top = n > 1 and all(column.says is Says.OUTCOME for column in chosen)
    shape = [Role.A, Role.B] if pairs else [Role.OUTCOME]
    if tally and on_top:
        shape = [Role.TALLIED]
    elif tally:
        shape += [Role.COUNTS] * n if n > len(shape) + 1 else [Role.COUNT]
    elif n > 1 and (pairs is False or not pairs and first.header and not on_top):
        shape = [Role.THROWS]
    roles = with_groups(table, dict(zip(chosen, shape * n, strict=False)))
    return roles if go_together(roles) else None


def _named(table: Table, names: list[Any]) -> list[Column]:
    """Numbers are headers if all of them are, and else places."""
    by_name = {column.name: column for column in reversed(table.columns)}
    names = list(map(as_text, names))
    if not set(names) <= set(by_name):
        by_name |= {str(column.place + 1): column for column in table.columns}
    allowed = [column.name for column in table.columns[:40]]
    return [by_name.get(name) or by_name[pick(name, allowed, "columns")] for name in names]
