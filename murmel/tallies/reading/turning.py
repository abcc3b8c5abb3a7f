"""Which way a table lies: down the page, on its side, or with one stick each way."""

import re
from enum import Enum, auto

from murmel.tallies.reading import cells
from murmel.tallies.reading.header_words import NUMBERING, Role, meaning, role, words
from murmel.tallies.reading.table_top import (
    Row,
    figures_on_top,
    filled,
    labels_down,
    may_be_dice_sums,
)


class Lie(Enum):
    UPRIGHT = auto()
    SIDEWAYS = auto()
    A_DOWN = auto()
    B_DOWN = auto()
    UNCLEAR = auto()


def lie_of(header: Row, above: Row, body: list[Row], chosen: bool) -> Lie:
    found = figures_on_top(header)
    if not found:
        return (
            Lie.SIDEWAYS if _headers_down_the_side([header, *body[:4]], len(body)) else Lie.UPRIGHT
        )
    start, top = found
    corner = " ".join(filled(header[:start]))
    down = labels_down(body[:200], start - 1) if start else []
    side = [cells.whole(label) for label in down]
    title = " ".join(filled(above))
    unclear = Lie.UPRIGHT if chosen else Lie.UNCLEAR
    names_sticks = role(re.split(r"[\\/]", corner)[0]) is Role.STICK
    if down and None not in side:
        if (names_sticks and len(side) <= 21) or (side == top and role(corner) is not Role.GROUP):
            if top[0] and not names_sticks and corner and not re.search(r"[\\/]", corner):
                return unclear
            return _crossed(corner, title, body, start)
        if role(corner) not in (Role.GROUP, Role.OTHER):
            return Lie.UPRIGHT  # numbered groups, or the numbers that pandas gives to columns
    if role(corner) in (Role.PIPS, Role.SUM, Role.STICK) or top != list(range(1, len(top) + 1)):
        return Lie.SIDEWAYS
    if any(role(label) in (Role.STICK, Role.PIPS) for label in down):
        return Lie.SIDEWAYS
    if role(corner) in NUMBERING and [role(r[0]) for r in body[:2]] == [Role.SUM]:
        return unclear if len(top) == 6 and words(body[0][0]) == ["total"] else Lie.SIDEWAYS
    if any(role(row[start - 1]) is Role.COUNT for row in body[:200] if 0 < start <= len(row)):
        return Lie.SIDEWAYS
    if role(title) in (Role.PIPS, Role.SUM) and len(words(title)) <= 3:
        return Lie.SIDEWAYS
    # The figures count from 1: the faces of a die, or each pupil's first, second… throw.
    rows = [row for row in body[:200] if not start or labels_down([row], start - 1)]
    values = [[cells.count(cell) or 0 for cell in row[start : start + len(top)]] for row in rows]
    highest = max((value for row in values for value in row), default=0)
    if len(top) in (4, 6, 8, 12, 20) or highest > 20:
        if role(corner) is Role.THROW and highest <= 6:
            return Lie.UPRIGHT
        if may_be_dice_sums(corner, values):
            return unclear
        same_totals = len(values) > 2 and len(set(map(sum, values))) == 1
        return (
            Lie.SIDEWAYS
            if highest > max(12, len(top)) or same_totals or (len(top) <= 6 < highest)
            else unclear
        )
    return Lie.UPRIGHT if start else unclear


def _crossed(corner: str, title: str, body: list[Row], start: int) -> Lie:
    beside = [cell for row in body[:200] for cell in filled(row[: start - 1])]
    for label in (re.split(r"[\\/]", corner)[0], *beside[:1]):
        if meaning(label).side is not None:
            return Lie.B_DOWN if meaning(label).side else Lie.A_DOWN
    return Lie.B_DOWN if meaning(title).side == 0 and len(words(title)) <= 2 else Lie.A_DOWN


def _headers_down_the_side(rows: list[Row], length: int) -> bool:
    """As in a row for stick A above one for stick B, or a row of pips above one of counts."""
    rows = [filled(row) for row in rows if row]
    if length > 4 or len(rows) < 2 or not all(map(cells.is_number, rows[0][1:2])):
        return False
    said = [meaning(row[0]) for row in rows if len(row) > 2]
    sides = sorted(each.side for each in said if each.side is not None)
    roles = [each.role for each in said]
    is_tally = Role.COUNT in roles[1:] and roles[0] in (Role.PIPS, Role.SUM, Role.STICK, Role.THROW)
    return is_tally or (sides == [0, 1] and len(rows[0]) > 2)
