"""Real throws, by group: what a file or a tally pad gave."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from html import escape
from typing import Any

from murmel.chance.fit.models import (
    COIN,
    OF_ONE_STICK,
    WORDS,
    outcome_label,
    outcomes_label,
    thing_in,
)
from murmel.text import MurmelError, _, as_text, brief, listing, ngettext, number

# The pips of one throw, those of stick A and of stick B, a symbol's name, "heads" or "tails".
Outcome = int | tuple[int, int] | str
Order = Sequence[tuple[str, Outcome]]  # each throw with its group


class UnclearColumns(MurmelError):
    r"""A `MurmelError`: the table could mean several things, so `read_throws` does not guess.

    message: what is in doubt.
    columns: the names of the table's columns.
    readings: each way to read the table, in words, with the arguments that ask for it.

    The likeliest reading comes first. These lines may be a tally, or seven numbered throws:

    >>> import murmel
    >>> text = "0,1\n1,2\n2,3\n3,4\n4,3\n5,2\n6,1"
    >>> try:
    ...     murmel.read_throws(text)
    ... except murmel.UnclearColumns as error:
    ...     error.columns, list(error.readings.values())[:2]
    (('1', '2'), [{'roles': ['outcome', 'count']}, {'roles': ['unused', 'outcome']}])
    >>> len(murmel.read_throws(text, columns=[1, 2])), len(murmel.read_throws(text, columns=[2]))
    (16, 7)
    """

    def __init__(
        self,
        message: str,
        columns: Iterable[str] = (),
        readings: Mapping[str, dict[str, Any]] | None = None,
    ) -> None:
        self.columns, self.readings, self._question = tuple(columns), dict(readings or {}), message
        lines = [f"  roles={how['roles']!r}: {words}" for words, how in self.readings.items()]
        advice = _("Give the right one of these arguments, or roles=[...] of your own.")
        super().__init__("\n".join([message, *lines, advice]) if lines else message)

    @property
    def question(self) -> str:
        """The message without the readings, for a screen that offers them in its own way."""
        return self._question


class Throws:
    """Throws of sticks, dice or coins. Those of no group are in the group named ""."""

    def __init__(
        self,
        counts: Mapping[str, Mapping[Any, int]],
        report: Iterable[str] = (),
        order: Order | Callable[[], Order] | None = None,  # a function gives it when it is needed
        thrown: str | None = None,  # a model's key, if a pad or the table has said what it was
        sides: int = 6,  # of the die that the table names
    ) -> None:
        self._counts = {
            group: {_plain(outcome): int(n) for outcome, n in tally.items() if n}
            for group, tally in counts.items()
        }
        self._report = tuple(report)
        self._given_order, self.thrown, self.sides = order, thrown, sides
        seen = {outcome for tally in self._counts.values() for outcome in tally}
        kinds = {type(outcome) for outcome in seen}
        if kinds == {int, tuple}:
            raise MurmelError(
                _("Some throws give both sticks and others one number. Keep the two kinds apart.")
            )
        if len(kinds) > 1 or len({outcome in COIN for outcome in seen}) > 1:
            raise MurmelError(_("Pips, symbols and coins are mixed here. Keep the kinds apart."))
        self._has_pairs = tuple in kinds

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[str, Any]], report: Iterable[str] = ()) -> "Throws":
        """From (group, throw) rows in the order thrown. A throw is pips, or a pair of pips."""
        order = [(group, _plain(outcome)) for group, outcome in rows]
        counts: dict[str, dict[Outcome, int]] = {}
        for (group, outcome), n in Counter(order).items():
            counts.setdefault(group, {})[outcome] = n
        return cls(counts, report, order)

    @property
    def groups(self) -> tuple[str, ...]:
        """The groups' names, as they first appear; empty if no throw has a group."""
        return tuple(self._counts) if any(self._counts) else ()

    @property
    def has_pairs(self) -> bool:
        """Whether each throw gives both sticks."""
        return self._has_pairs

    @property
    def report(self) -> tuple[str, ...]:
        """Sentences on how the throws were read, and on what was set aside."""
        return self._report

    def counts(self, group: str | None = None) -> dict[Any, int]:
        """How often each outcome was seen, in one group or in all together."""
        if group is not None:
            return dict(sorted(self._counts[self._name(group)].items()))
        if self.are_mixed:
            message = _("Different things were thrown, so name one group: {groups}.")
            raise MurmelError(message.format(groups=listing(map(repr, self.groups[:8]), "or")))
        return self.pooled()

    def pooled(self) -> dict[Any, int]:
        """The counts of all groups, whatever they threw."""
        pooled: Counter[Any] = Counter()
        for tally in self._counts.values():
            pooled.update(tally)
        return dict(sorted(pooled.items()))

    @cached_property
    def _order(self) -> Order | None:
        return self._given_order() if callable(self._given_order) else self._given_order

    @cached_property
    def things(self) -> dict[str, tuple[str, int]]:
        """What each group threw, if all are named after that."""
        things = {group: thing for group in self.groups if (thing := thing_in(group))}
        return things if len(things) == len(self.groups) and not self.thrown else {}

    @property
    def are_mixed(self) -> bool:
        """Whether the groups threw things whose outcomes differ, such as a d6 and a d20."""
        things = set(self.things.values())
        return len(things) > 1 and any(key not in OF_ONE_STICK for key, _sides in things)

    def sequence(self, group: str | None = None) -> list[Any] | None:
        """The throws line by line, from left to right, or None if any came as a tally."""
        name = None if group is None else self._name(group)
        if self._order is None:
            return None
        return [outcome for whose, outcome in self._order if name in (None, whose)]

    def _name(self, group: object) -> str:
        if as_text(group) in self._counts:
            return as_text(group)
        if not self.groups:
            raise MurmelError(_("These throws have no groups. Leave the group out."))
        raise MurmelError(
            _(
                "There is no group {given}. Use {allowed}.",
                given=brief(group),
                allowed=listing([repr(name) for name in self.groups[:40]], "or"),
            )
        )

    def __len__(self) -> int:
        return sum(sum(tally.values()) for tally in self._counts.values())

    @property
    def headline(self) -> str:
        """How many throws and groups there are."""
        if self.has_pairs:
            line = ngettext("{n} throw of both sticks", "{n} throws of both sticks", len(self))
        else:
            line = ngettext("{n} throw", "{n} throws", len(self))
        if self.groups:
            line += ", " + ngettext("in {n} group", "in {n} groups", len(self.groups))
        return line + "."

    def as_table(self) -> tuple[list[str], list[list[str]]]:
        """The head and the rows of the counts: of the first 30 outcomes and 10 groups."""
        counts = self.pooled()
        if self.has_pairs:
            firsts, seconds = (sorted(set(side))[:30] for side in zip(*counts, strict=True))
            rows = [[f"A: {a}", *(number(counts.get((a, b), 0)) for b in seconds)] for a in firsts]
            return ["", *(f"B: {b}" for b in seconds)], rows
        lines = [(group, self._counts[group]) for group in self.groups[:10]]
        if len(lines) != 1 and not self.are_mixed:
            lines.append((_("All together") if lines else _("Throws"), counts))
        shown = list(counts)[:30]
        rows = [[name, *(number(own.get(x, 0)) for x in shown)] for name, own in lines]
        return [outcomes_label(counts), *map(outcome_label, shown)], rows

    def __repr__(self) -> str:
        counts = {x: self.counts(x) for x in self.groups} if self.are_mixed else self.counts()
        return "\n".join([self.headline, *self._report, repr(counts)])

    def _repr_html_(self) -> str:
        from murmel.draw.tables import html_table

        notes = "".join(f"<li>{escape(sentence)}</li>" for sentence in self._report)
        return (
            f"<p><b>{escape(self.headline)}</b></p><ul>{notes}</ul>{html_table(*self.as_table())}"
        )


def _plain(outcome: Any) -> Outcome:
    if isinstance(outcome, tuple | list):
        first, second = outcome
        return int(first), int(second)
    return str(outcome) if isinstance(outcome, str) and outcome in WORDS else int(outcome)
