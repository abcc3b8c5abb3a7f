"""Each column's role. Headers say which are possible, and the numbers rule some readings out."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations, islice, pairwise, product
from typing import Any

from murmel.chance.fit.models import DICE
from murmel.tallies.reading import cells
from murmel.tallies.reading.headers import Says, outcome_in
from murmel.tallies.reading.tables import Column, Table, filled_on, quoted, some
from murmel.text import _, as_text, pick


class Role(StrEnum):
    OUTCOME = "outcome"
    A = "a"
    B = "b"
    COUNT = "count"
    GROUP = "group"
    THROWS = "throws"  # of the group that the header names
    COUNTS = "counts"  # likewise
    TALLIED = "tallied"  # the count of the outcome that the header names
    TOTAL = "total"
    UNUSED = "unused"


Roles = dict[Column, Role]  # of the columns that are used
OUTCOME, A, B, COUNT, GROUP, THROWS, COUNTS, TALLIED, TOTAL, UNUSED = Role
OF_THROWS, OF_COUNTS = (OUTCOME, A, B, THROWS), (COUNT, COUNTS, TALLIED)
ASIDE = (Says.OTHER, Says.GROUP, Says.PERSON)
POSSIBLE = {
    Says.PIPS: [OUTCOME, TOTAL],
    Says.SUM: [OUTCOME, TOTAL],
    Says.TOTAL: [OUTCOME, TOTAL, COUNT],
    Says.A: [A, COUNTS],
    Says.B: [B, COUNTS],
    Says.STICK: [OUTCOME],
    Says.NTH: [OUTCOME],
    Says.COUNT: [COUNT, TOTAL],
    Says.NAME: [THROWS, COUNTS],
    Says.OUTCOME: [TALLIED],
}
_MANY = (Says.NTH, Says.OUTCOME)  # a row may have several such throws
FACES = [[*range(4)], [*range(7)], [*range(2, 13)], *([*range(1, n + 1)] for n in DICE)]


def having(roles: Roles, *wanted: Role) -> list[Column]:
    return [column for column, role in roles.items() if role in wanted]


def settle(table: Table) -> tuple[list[Roles], str]:
    """The readings, the likeliest first, and the doubt if the headers do not settle on one."""
    numbers = [column for column in table.columns if column.has_numbers]
    unknown = [column for column in numbers if not column.is_known]
    if table.is_list and not (table.rows[2:] and numbers and numbers[0].counts_up):
        first, *rest = table.columns
        is_name = (
            not first.has_numbers and first.top[0][1:] or first.top[0].isupper() and not first.kind
        )
        return [{first: GROUP if is_name else OUTCOME} | dict.fromkeys(rest, OUTCOME)], ""
    found = _readings(table, unknown)
    if unknown and numbers[1:]:
        names = some([quoted(column.name) for column in unknown if column.header])
        doubt = (
            _("Columns with unknown headers: {names}.", names=names)
            if names
            else _("Some columns have no header.")
        )
    elif numbers and not found or found[1:] and not unknown:
        doubt = _("The headers do not say how these columns go together.")
    elif not (doubt := _oddity(table, found[0]) if found else ""):
        return found[:1], ""
    found = found or _readings(table, unknown, may_repeat=True)
    if unknown != numbers:  # the known headers may mislead
        found += _readings(table, [x for x in numbers if x.says is not Says.GROUP])
    if running := found and _running_totals(table, found[0]):
        return [x for x in found if all(n <= 20 for y in x for n in y.numbers)], running
    return found, doubt


def _readings(table: Table, unknown: list[Column], may_repeat: bool = False) -> list[Roles]:
    known = [x for x in table.columns if x.is_known and x not in unknown and x.says not in ASIDE]
    known = [x for x in known if x.has_numbers or x.says not in (Says.STICK, Says.ROW, Says.ROLL)]
    if any(column.says is Says.OUTCOME for column in known):
        known = [x for x in known if x.has_numbers or not x.distinct]
    # Columns with like headers take like roles.
    kinds = {x: (x.says, x.header if x.says.is_single else "") for x in known}
    options = {
        kind: _possible(column, known) for kind, column in {y: x for x, y in kinds.items()}.items()
    }
    ends = dict.fromkeys(unknown[:3] + unknown[-2:] if len(unknown) < 100 else [])
    found = []
    for choice in islice(product(*options.values()), 100):
        chosen = dict(zip(options, choice, strict=True))
        headed = {x: chosen[kind] for x, kind in kinds.items() if chosen[kind] is not UNUSED}
        for unused in (x for n in range(4) for x in combinations(ends, n)):
            kept = [column for column in unknown if column not in unused]
            for shape in _shapes(kept):
                roles = _with_groups(table, headed | dict(zip(kept, shape, strict=True)))
                if go_together(roles) and _is_possible(table, roles):
                    if may_repeat or _counts_each_once(roles):
                        found.append(roles)
    found.sort(key=lambda roles: _surprise(table, roles))
    first = {frozenset(roles.values()): roles for roles in reversed(found)}  # of each shape
    return [x for n, x in enumerate(found) if n < 3 or first[frozenset(x.values())] is x]


def _possible(column: Column, known: list[Column]) -> list[Role]:
    if column.says in (Says.ROW, Says.ROLL):
        is_short = len(column.numbers) < 8 or column.says is Says.ROLL
        if not column.counts_up:
            return [OUTCOME]
        return [UNUSED, OUTCOME] if column.numbers in FACES and is_short else [UNUSED]
    alike = [x.header for x in known if x.says is column.says]
    if alike == [str(n) for n in range(1, len(alike) + 1)] and "\\" not in known[0].header:
        return [TALLIED, OUTCOME]  # they may number each group's throws
    sticks = [x for x in known if x.says in (Says.A, Says.B)]
    return [*POSSIBLE[column.says], OUTCOME] if sticks == [column] else POSSIBLE[column.says]


def _shapes(columns: list[Column]) -> Iterator[tuple[Role, ...]]:
    """Roles for columns without known headers. Of two that are as likely, the earlier leads."""
    n, headers = len(columns), [column.header for column in columns]
    is_named = n > 1 and all(header and not header.isdecimal() for header in headers)
    shapes = [[THROWS if is_named else OUTCOME] * n, [A, B] * (n // 2), [A, B, TOTAL]]
    if n == 2 and not all(x.istitle() and x[2:] for x in headers):
        shapes.reverse()  # "red, blue" and not "Owls, Foxes"
    for throws, end in product(
        ([], [OUTCOME], [A, B], [GROUP, OUTCOME], [GROUP, A, B], [A]), ([], [TOTAL])
    ):
        left = n - len(throws + end)
        shapes += [
            throws + [COUNTS if left > 1 else COUNT] * left + end,
            throws + [TALLIED] * left + end,
        ]
    shapes += [[COUNT, OUTCOME], [THROWS] * n, [COUNTS], [B]]
    return (shape for shape in dict.fromkeys(map(tuple, shapes)) if len(shape) == n)


def _with_groups(table: Table, roles: Roles) -> Roles:
    """Adds the columns that tell whose throws a row has. In a list of throws, names do not."""
    free = [x for x in table.columns if x not in roles and (x.is_known or not x.has_numbers)]
    groups = [x for x in free if x.says is Says.GROUP]
    sticks = [x for x in free if x.says is Says.STICK and not x.has_numbers]
    is_wide = having(roles, *OF_COUNTS) or having(roles, OUTCOME)[1:]
    names = [x for x in free if x.says is Says.PERSON and is_wide]
    if not sticks:
        words = [
            x
            for x in free
            if x.says in (Says.NOTHING, Says.PIPS)
            and x.top
            and x.top[0][:1].isalpha()
            and not x.has_numbers
        ]
        names += [x for x in words if is_wide or not _is_listing([], [x])]
    return roles | dict.fromkeys((groups or names[:1]) + sticks, GROUP)


def go_together(roles: Roles) -> bool:
    n = Counter(roles.values())
    if n[TALLIED]:  # with one stick down the side, the other is along the top
        return not (n[COUNT] or n[COUNTS] or n[OUTCOME] or n[THROWS]) and n[A] + n[B] < 2
    ways = [size for size in (n[OUTCOME], n[THROWS], n[A]) if size]
    return n[A] == n[B] and len(ways) == 1 and (ways == [1] or not (n[COUNT] or n[COUNTS]))


def _is_possible(table: Table, roles: Roles) -> bool:
    throws, counts = having(roles, *OF_THROWS), having(roles, *OF_COUNTS)
    above, totals = _above(table, roles), having(roles, TOTAL)
    unnamed_groups = [x for x in having(roles, GROUP) if x.has_numbers and not x.is_known]
    return (
        len({x.kind for x in throws} - {None}) < 2
        and not any(x.strokes for x in throws + totals)
        and {x.kind for x in counts + having(roles, A, B, TOTAL) + unnamed_groups} <= {int, None}
        and all(
            x.numbers == sorted(x.numbers) and 1 < len(x.distinct) < len(x.top) / 2
            for x in unnamed_groups
        )
        and (
            not having(roles, OUTCOME)[1:] or all(x.says in _MANY or not x.is_known for x in throws)
        )
        and not (counts and THROWS in roles.values())
        and all(throws[0].place < x.place for x in having(roles, COUNTS))
        # A second plain count must be that of the tally marks beside it.
        and all(x.says is Says.COUNT or x.strokes for x in having(roles, COUNT) if counts[1:])
        and all(x.is_known for x in having(roles, COUNTS) if COUNT in roles.values())
        and len({roles[x] is COUNTS for x in roles if x.is_known and x.says in (Says.A, Says.B)})
        < 2
        and (not above or None not in above and len(set(above)) == len(above) > 1)
        and (not above or bool(table.headers) or above in FACES)
        and (not throws or all(map(_is_int, above)))
        # Each of several totals follows its two sticks.
        and (
            _adds_up(totals[0], counts or throws)
            if len(totals) == 1
            else len(totals) in (0, len(having(roles, A)))
        )
    )


def _adds_up(total: Column, parts: list[Column]) -> bool:
    """Mostly, for a wrong total is to be named."""
    rows = zip(total.top, *(column.values for column in parts), strict=True)
    sums = ((cell, sum(sum(cells.pips(value)) for value in row)) for cell, *row in rows)
    wrong = sum(cell not in ("", cells.FORMULA) and cells.count(cell) != n for cell, n in sums)
    is_sum = total.says is not Says.COUNT or bool(parts[1:])
    return is_sum and wrong <= len(total.top) / (2 if total.is_known else 5)


def _counts_each_once(roles: Roles) -> bool:
    """A tally has one row for each outcome of each group."""
    throws = having(roles, *OF_THROWS)
    return not (throws and having(roles, *OF_COUNTS)) or _is_listing(having(roles, GROUP), throws)


def _above(table: Table, roles: Roles) -> list[Any]:
    """The outcomes along the top, which are in the first row if there are no headers."""
    return [outcome_in(x.header if table.headers else x.top[0]) for x in having(roles, TALLIED)]


def _is_int(value: object) -> bool:
    return isinstance(value, int)


def _is_listing(groups: list[Column], columns: list[Column]) -> bool:
    """Whether no row repeats another of its group."""
    rows = zip(*(filled_on(x.top) for x in groups), *(x.top for x in columns), strict=True)
    filled = [row for row in rows if row[-1]]
    return len(set(filled)) == len(filled)


def _surprise(table: Table, roles: Roles) -> float:
    """Roughly the logarithm of how many tables this reading would explain as well as this one."""
    throws, counts = having(roles, *OF_THROWS), having(roles, *OF_COUNTS)
    cost = 0.0
    for column in (column for column in table.columns if column.has_numbers):
        role, numbers = roles.get(column, UNUSED), column.numbers
        if column.is_known or column.says in (Says.A, Says.B, Says.COUNT, *ASIDE):
            if role not in POSSIBLE.get(
                column.says, [UNUSED, GROUP] if column.says in ASIDE else [role]
            ):
                cost += 30 if column.is_known else 5
        if role is GROUP or role is UNUSED and column.is_regular:
            cost += 1
        elif role is UNUSED:  # pairs, words and tally marks are there for a reason
            cost += 4 + 2 * math.log1p(max(numbers, default=0)) + _spread([column])
            cost += 9 + len(column.top) if column.kind in (tuple, str) or column.strokes else 0
        else:  # one typo says little
            cost += 4 * max(column.typos - 1, 0)
    cost += sum(3 for column in throws for n in column.numbers if n > 20)
    cost += sum(2 for column in throws if column.is_regular and not counts)
    cost += 2 * math.log1p(max((n for column in counts for n in column.numbers), default=0) // 30)
    if not counts:
        has_gaps = len({column.top.count("") for column in throws}) > 1
        return cost + _spread(throws) + (1 if has_gaps and A in roles.values() else 0)
    for column in throws:  # a tally lists its outcomes in order, and each stick's several times
        listed = list(dict.fromkeys(column.numbers))
        if (
            listed != sorted(listed)
            or 0 < len(listed) < 3
            or throws[1:]
            and listed == column.numbers
        ):
            cost += 9 + 3 * len(column.top)
        cost += 3 * column.top.count("") + (0 if not listed or listed in FACES else 2)
    cost += 2 if (above := _above(table, roles)) and _is_int(above[0]) and above not in FACES else 0
    cost += 1 if throws and throws[0].numbers == FACES[-1] else 0  # twenty throws are likelier
    return cost + _spread(counts, skip=1 if above and not table.headers else 0) - 0.5


def _spread(columns: list[Column], skip: int = 0) -> float:
    """The surprise in columns that are alike."""
    numbers = [n for column in columns for n in column.numbers[skip:]]
    return len(numbers) * math.log(max(numbers) - min(numbers) + 1) if numbers else 0


def _oddity(table: Table, roles: Roles) -> str:
    """What speaks against the one reading that the headers allow."""
    if running := _running_totals(table, roles):
        return running
    if tallied := having(roles, TALLIED):
        if all(x.numbers[2:] and 2 * x.numbers[-1] == sum(x.numbers) for x in tallied):
            is_labelled = any(x.top[-1] for x in table.columns if x not in tallied)
            return (
                _("The last line adds up the others. If it is their total, call it Total.")
                if is_labelled
                else ""
            )
        return ""
    first, *rest = having(roles, *OF_THROWS, *OF_COUNTS)
    name = quoted(first.name)
    beside = [x for x in table.columns if x is not first and x.says in (Says.NOTHING, Says.OTHER)]
    if (
        not rest
        and first.top[2:]
        and _is_listing([], [first])
        and any(x.distinct[1:] for x in beside)
    ):
        if first.numbers == sorted(first.numbers):
            return _("{name} may only list the outcomes, or number the rows.", name=name)
    if first.kind is tuple and first.top[1:] and all("-" in cell for cell in first.top):
        if all(x and y and y[0] == x[1] + 1 for x, y in pairwise(first.values)):
            return _("{name} may hold ranges, which cannot be tested.", name=name)
    is_odd = 0 < len(first.header) < 3 or outcome_in(first.header) is not None
    if is_odd and not first.is_known:
        return _("{name} may be a header, or a throw with a typo.", name=name)
    return ""


def _running_totals(table: Table, roles: Roles) -> str:
    """Says so if all that would be read only ever grows, beside the number of throws so far."""
    growing = [
        x for x in table.columns if len(set(x.numbers)) > 2 and x.numbers == sorted(x.numbers)
    ]
    read = having(roles, TALLIED) or having(roles, *OF_THROWS, *OF_COUNTS)
    is_tally = having(roles, COUNT, COUNTS) and max(read[0].numbers, default=0) <= 20
    if is_tally or len(growing) < 2 or not set(read) <= set(growing):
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
    for own in _readings(table, [x for x in table.columns if x.has_numbers and not x.is_known]):
        used = having(own, A) + having(own, OUTCOME, B, THROWS) + having(own, *OF_COUNTS)
        is_told = used == chosen if names else all(x.is_known for x in free)
        has = bool(having(own, A)), bool(having(own, *OF_COUNTS))
        if (
            is_told
            and all(x.is_known for x in used)
            and pairs in (None, has[0])
            and tally in (None, has[1])
        ):
            return own
    n = len(chosen)
    if (
        tally is None
        and n > 1
        and table.rows[1:]
        and (pairs is None or not names and chosen[0].counts_up)
    ):
        tally = _is_listing(
            having(_with_groups(table, dict.fromkeys(chosen, COUNT)), GROUP), chosen[:1]
        )
        if tally and not (names and chosen[0].numbers == sorted(chosen[0].numbers)):
            return None
    are_outcomes = n > 1 and all(column.says is Says.OUTCOME for column in chosen)
    throws = (
        [A, B]
        if pairs or pairs is None and names and n == 2 and not tally and chosen[0].kind is int
        else [OUTCOME]
    )
    if tally:
        shape = throws + ([COUNTS] * n if n > len(throws) + 1 else [COUNT])
        shape = [TALLIED] * n if are_outcomes else shape
    elif (
        throws == [OUTCOME] and n > 1 and (pairs is False or chosen[0].header and not are_outcomes)
    ):
        shape = [THROWS] * n
    else:
        shape = throws * n
    roles = _with_groups(table, dict(zip(chosen, shape, strict=False)))
    is_open = n == 2 and not (names or tally) and pairs is None
    return roles if go_together(roles) and not is_open else None


def _named(table: Table, names: list[Any]) -> list[Column]:
    """Numbers are headers if all of them are, and else places."""
    by_name = {column.name: column for column in reversed(table.columns)}
    names = list(map(as_text, names))
    if not set(names) <= set(by_name):
        by_name |= {str(column.place + 1): column for column in table.columns}
    allowed = [column.name for column in table.columns[:40]]
    return [by_name.get(name) or by_name[pick(name, allowed, "columns")] for name in names]
