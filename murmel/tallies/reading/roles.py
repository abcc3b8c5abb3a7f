"""Each column's role. Headers say which are possible, and the numbers rule some readings out."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from itertools import combinations, islice, pairwise, product
from typing import Any

from murmel.chance.fit.models import DICE
from murmel.tallies.reading import cells
from murmel.tallies.reading.columns import Column, filled_on
from murmel.tallies.reading.headers import Says, outcome_in, words
from murmel.tallies.reading.tables import Table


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
_NUMBERING = (Says.ROLL, Says.NUMBER, Says.ROW)
_SINGLE = (Says.PIPS, Says.SUM, Says.TOTAL, *_NUMBERING)  # two such may differ in role
_SEVERAL = (Says.NTH, Says.OUTCOME)  # a row may have several such throws
FACES = [[*range(4)], [*range(7)], [*range(2, 13)], *([*range(1, n + 1)] for n in DICE)]


def having(roles: Roles, *wanted: Role) -> list[Column]:
    return [column for column, role in roles.items() if role in wanted]


def readings(table: Table, unknown: list[Column], may_repeat: bool = False) -> list[Roles]:
    """Every way to read the table that its known headers and its numbers allow."""
    known = [x for x in table.columns if x.is_known and x not in unknown and x.says not in ASIDE]
    known = [x for x in known if x.has_numbers or x.says not in (Says.STICK, *_NUMBERING)]
    lists = [x for x in known if x.says is Says.PIPS]  # tallies side by side repeat the outcomes
    known = [x for x in known if x not in lists[1:] or x.top != lists[0].top or not x.top[2:]]
    if any(column.says is Says.OUTCOME for column in known):  # then "Pips" heads the groups
        known = [x for x in known if x.has_numbers or not x.sample]
    # Columns with like headers take like roles.
    kinds = {x: (x.says, x.header if x.says in _SINGLE else "") for x in known}
    examples = {kind: column for column, kind in kinds.items()}
    options = [_possible(column, known) for column in examples.values()]
    ends = dict.fromkeys(unknown[:3] + unknown[-2:] if len(unknown) < 100 else [])
    found = []
    for choice in islice(product(*options), 100):
        chosen = dict(zip(examples, choice, strict=True))
        headed = {x: chosen[kind] for x, kind in kinds.items() if chosen[kind] is not UNUSED}
        for unused in (x for n in range(4) for x in combinations(ends, n)):
            kept = [column for column in unknown if column not in unused]
            found += [headed | dict(zip(kept, shape, strict=True)) for shape in _shapes(kept)]
    found = [with_groups(table, x) for x in found if _is_possible(table, x)]
    return [roles for roles in found if may_repeat or _counts_each_once(roles)]


def _possible(column: Column, known: list[Column]) -> list[Role]:
    if column.says in _NUMBERING:
        is_short = len(column.numbers) < 8 or column.says is not Says.ROW
        may_list = not column.counts_up or column.numbers in FACES and is_short
        possible = {UNUSED: column.counts_up, OUTCOME: may_list and not words(column.header)[2:]}
        if column.says is Says.NUMBER:  # how often each pupil threw is no count of an outcome
            possible |= {COUNT: column is not known[0] and len(set(column.top)) > 1, TOTAL: True}
        return [role for role in possible if possible[role]]
    alike = [x.header for x in known if x.says is column.says]
    if column.says is Says.PIPS and alike.count(column.header) > 1:
        return [THROWS]
    if alike == [str(n) for n in range(1, len(alike) + 1)] and "\\" not in known[0].header:
        return [TALLIED, OUTCOME]  # they may number each group's throws
    sticks = [x for x in known if x.says in (Says.A, Says.B)]
    return [*POSSIBLE[column.says], OUTCOME] if sticks == [column] else POSSIBLE[column.says]


def _shapes(columns: list[Column]) -> Iterator[tuple[Role, ...]]:
    """Roles for columns without known headers. Of two that are as likely, the earlier leads."""
    n, headers = len(columns), [column.header for column in columns]
    is_named = n > 1 and all(header and not header.isdecimal() for header in headers)
    shapes = [[THROWS if is_named else OUTCOME] * n, [A, B] * (n // 2), [A, B, TOTAL]]
    are_groups = n != 2 or all(header.istitle() and header[2:] for header in headers)
    if not are_groups or any(column.says is Says.A for column in columns):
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


def with_groups(table: Table, roles: Roles) -> Roles:
    """Adds the columns that tell whose throws a row has. In a list of throws, pupils do not."""
    free = [x for x in table.columns if x not in roles and (x.is_known or not x.has_numbers)]
    groups = [x for x in free if x.says is Says.GROUP]
    sticks = [x for x in free if x.says is Says.STICK and not x.has_numbers]
    is_wide = having(roles, *OF_COUNTS) or having(roles, OUTCOME)[1:]
    pupils = [x for x in free if x.says is Says.PERSON and is_wide]
    if pupils and not any(len(set(x.sample)) > 1 for x in groups):
        groups = pupils
    for column in free if not (groups or sticks) else ():
        is_text = column.says in (Says.NOTHING, Says.PIPS) and not column.has_numbers
        is_name = is_text and column.top and column.top[0][:1].isalpha()
        varies = len(set(column.top)) > 1 or not column.header or len(column.top) == 1
        if is_name and varies and (is_wide or not is_listing([], [column])):
            return roles | {column: GROUP}
    return roles | dict.fromkeys(groups + sticks, GROUP)


def go_together(roles: Roles) -> bool:
    n = Counter(roles.values())
    if n[TALLIED]:  # with one stick down the side, the other is along the top
        return not (n[COUNT] or n[COUNTS] or n[OUTCOME] or n[THROWS]) and n[A] + n[B] < 2
    ways = [size for size in (n[OUTCOME], n[THROWS], n[A]) if size]
    return n[A] == n[B] and len(ways) == 1 and (ways == [1] or not (n[COUNT] or n[COUNTS]))


def _is_possible(table: Table, roles: Roles) -> bool:
    if not (go_together(roles) and _suit_the_cells(roles) and _suit_the_headers(roles)):
        return False
    on_top, totals = outcomes_on_top(table, roles), having(roles, TOTAL)
    throws, counts = having(roles, *OF_THROWS), having(roles, *OF_COUNTS)
    if on_top:
        whose = {(x.above, n) for x, n in zip(having(roles, TALLIED), on_top, strict=True)}
        are_outcomes = None not in on_top if table.headers else on_top in FACES
        are_pips = all(isinstance(outcome, int) for outcome in on_top)
        if not (are_outcomes and len(whose) == len(on_top) > 1 and (are_pips or not throws)):
            return False
    if len(totals) == 1:
        return _adds_up(totals[0], counts or throws)
    return len(totals) in (0, len(having(roles, A)))  # each follows its two sticks


def _suit_the_cells(roles: Roles) -> bool:
    throws, groups = having(roles, *OF_THROWS), having(roles, GROUP)
    return (
        len({x.kind for x in throws} - {None}) < 2
        and {x.kind for x in having(roles, A, B, TOTAL, GROUP, *OF_COUNTS)} <= {int, None}
        and not any(x.strokes for x in throws + having(roles, TOTAL))
        and all(x.numbers == sorted(x.numbers) for x in groups)
        and all(1 < len(set(x.top)) < len(x.top) / 2 for x in groups)
    )


def _suit_the_headers(roles: Roles) -> bool:
    throws, counts = having(roles, *OF_THROWS), having(roles, *OF_COUNTS)
    known = {role: [x for x in having(roles, role) if x.is_known] for role in Role}
    sticks = [x for x in roles if x.is_known and x.says in (Says.A, Says.B)]
    # A second plain count must be that of the tally marks beside it.
    ordered = sorted(counts, key=lambda column: column.place)
    seconds = [(x, y) for x, y in pairwise(ordered) if roles[y] is COUNT and x.above == y.above]
    return (
        (not having(roles, OUTCOME)[1:] or all(x.says in _SEVERAL for x in known[OUTCOME]))
        and not (counts and THROWS in roles.values())
        and not (known[COUNTS] and known[A])  # "Stick 3" counts nothing
        and len({roles[x] is COUNTS for x in sticks}) < 2
        and all(throws[0].place < x.place for x in having(roles, COUNTS))
        and all(
            x.is_known and y.is_known and (x.strokes or y.strokes or not (x.kind and y.kind))
            for x, y in seconds
        )
        and not any(x.is_regular and x.place < throws[0].place for x in known[COUNT])
        and (COUNT not in roles.values() or known[COUNTS] == having(roles, COUNTS))
        and (bool(counts) or all(x.says not in (Says.COUNT, Says.NUMBER) for x in known[TOTAL]))
    )


def _adds_up(total: Column, parts: list[Column]) -> bool:
    """Mostly, for a wrong total is to be named."""
    is_sum = parts[1:] or total.says not in (Says.COUNT, Says.NUMBER) and not parts[0].strokes
    share = 1 / 5 if total.says is Says.NAME or not total.is_known else 1 / 2
    return bool(is_sum) and wrong_sums(total, parts) <= share * len(total.numbers or total.top)


def wrong_sums(total: Column, parts: list[Column]) -> int:
    rows = zip(total.top, *(column.values for column in parts), strict=True)
    sums = ((cell, sum(sum(cells.pips(value)) for value in row)) for cell, *row in rows)
    return sum(cell not in ("", cells.FORMULA) and cells.count(cell) != n for cell, n in sums)


def _counts_each_once(roles: Roles) -> bool:
    """A tally has one row for each outcome of each group."""
    throws = having(roles, *OF_THROWS)
    return not (throws and having(roles, *OF_COUNTS)) or is_listing(having(roles, GROUP), throws)


def outcomes_on_top(table: Table, roles: Roles) -> list[Any]:
    """The outcomes along the top, which are in the first row if there are no headers."""
    return [outcome_in(x.header if table.headers else x.top[0]) for x in having(roles, TALLIED)]


def is_listing(groups: list[Column], columns: list[Column]) -> bool:
    """Whether no row repeats another of its group."""
    rows = zip(*(filled_on(x.top) for x in groups), *(x.top for x in columns), strict=True)
    filled = [row for row in rows if row[-1]]
    return len(set(filled)) == len(filled)
