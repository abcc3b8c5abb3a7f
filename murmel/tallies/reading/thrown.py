"""What a table's own words say was thrown."""

from murmel.chance.fit.models import sides_in, thing_in
from murmel.tallies.reading import cells
from murmel.tallies.reading.headers import DIE, MANY, STICKS, Says, outcome_in, words
from murmel.tallies.reading.roles import OF_THROWS, Role, Roles, having
from murmel.tallies.reading.tables import Table
from murmel.text import MurmelError, _, some

_WHAT_WAS_THROWN = ("what was thrown", "ce qui a été lancé", "was geworfen wurde")  # in exports


def thrown_in(table: Table, roles: Roles) -> tuple[str | None, int]:
    """A model's key, and the sides of its die."""
    for column in table.columns:
        if column.header.casefold() in _WHAT_WAS_THROWN and (things := column.distinct):
            if things[1:]:
                message = _("Different things were thrown: {things}. Keep them apart.")
                raise MurmelError(message.format(things=some(sorted(things))))
            if thing := thing_in(things[0]):
                key, sides = thing
                return "dice" if key == "die" and Role.A in roles.values() else key, sides
    throws = having(roles, *OF_THROWS)
    if not throws or not all(column.is_known and column.kind is not str for column in throws):
        return None, 6
    first, said = throws[0], set(words(throws[0].header))
    is_pair = first.kind is tuple or roles[first] in (Role.A, Role.B)
    if first.says in (Says.SUM, Says.TOTAL):  # of the two sticks, and not of three
        is_of_sticks = STICKS.intersection([*said, *words(" ".join(table.titles[-1:]))])
        is_of_others = any(outcome_in(word) not in (None, 2) for word in said) or said & MANY
        return "sum" if is_of_sticks and not is_of_others else None, 6
    if said & STICKS and (
        is_pair or not throws[1:] and not any(x[-1] == "s" for x in said & STICKS)
    ):
        return "both" if is_pair else {Says.A: "a", Says.B: "b"}.get(first.says, "stick"), 6
    named, *others = {sides_in(column.header) for column in throws}
    # A die may be any die. Only a six, and nothing higher, leaves the usual one.
    faces = {cells.throw(cell) for column in throws for cell in column.distinct}
    if not others and (named or said & DIE and 6 in faces and faces <= set(range(1, 7))):
        return "dice" if is_pair else "die", named or 6
    return None, 6
